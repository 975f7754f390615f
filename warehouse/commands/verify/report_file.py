"""The report of `verify`, in the form of PyPTO's own."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warehouse.base.atomic import is_stream
from warehouse.base.errors import WarehouseError, about_file
from warehouse.edits.file_kinds import PARQUET, ROWS, kind_of
from warehouse.edits.guard import check_outputs, other_kind, write_same_kind
from warehouse.edits.result_files import write_rows
from warehouse.exporters.tables import Format, csv_text, format_named
from warehouse.loaders.core.source import Source

REPORT_NAME = "dep_check_report.csv"

# PyPTO's headings, and the columns of `dump_findings` that fill them.
_COLUMNS = {
    "category": "category",
    "rule": "rule",
    "slot": "slot",
    "tensor": "tensor_names",
    "func": "func_names",
    "cell": "cell",
    "message": "message",
}


@dataclass
class ReportFiles:
    """The reports of one run: the file that the user named, or else one in each dump's folder."""

    paths: list[Path]
    is_default: bool
    raw: bool

    def check(self, dump_files: Iterable[Path]) -> None:
        """An earlier report may be replaced even if it was synced with its dump."""

        def objection(path: Path) -> str | None:
            return None if _has_headings(path) else other_kind(path, None, (ROWS, PARQUET))

        protected = dict.fromkeys(dump_files, "is a file of the dump; give --report another file")
        with self._with_advice():
            check_outputs(self.paths, protected=protected, objection=objection, may_be_synced=_has_headings)
            for path in self.paths:
                format_named(path)

    def write(self, path: Path, findings: Iterable[Mapping[str, Any]], *, name_dumps: bool = False) -> None:
        columns = {"dump": "path", **_COLUMNS} if name_dumps else _COLUMNS
        rows = [[finding[column] for column in columns.values()] for finding in findings]
        form = format_named(path) or Format.CSV
        with self._with_advice():
            if form == Format.CSV:  # PyPTO writes a byte-order mark too.
                write_same_kind(path, [csv_text([list(columns), *rows], raw=self.raw).encode("utf-8-sig")], ["csv"])
            else:
                write_rows(path, list(columns), rows, form, raw=self.raw)

    @contextmanager
    def removed_on_failure(self) -> Iterator[None]:
        """An earlier report would pass for the result of this run."""
        try:
            yield
        except BaseException:
            for path in self.paths:
                with suppress(WarehouseError):  # The first error is the one to report.
                    remove_report(path)
            raise

    @contextmanager
    def _with_advice(self) -> Iterator[None]:
        try:
            yield
        except WarehouseError as error:
            raise WarehouseError(f"{error}{'; name another file with --report' if self.is_default else ''}") from error


def remove_report(path: Path) -> None:
    """Any other file stays: its name may have been given by mistake."""
    with about_file(path, "be removed"):
        if not is_stream(path) and os.path.isfile(path) and _is_report(path):
            path.resolve().unlink()


def _has_headings(path: Path) -> bool:
    head = Source.at(path).head[:200]
    return all(heading in head for heading in ("category", "rule"))


def _is_report(path: Path) -> bool:
    source = Source.at(path)
    if kind_of(source) == PARQUET:
        data = path.read_bytes()
        return all(heading.encode() in data for heading in _COLUMNS)
    # JSON without rows has no headings.
    is_empty = not path.stat().st_size or source.head.strip() == "[]"
    return is_empty or (_has_headings(path) and all(heading in source.head for heading in _COLUMNS))
