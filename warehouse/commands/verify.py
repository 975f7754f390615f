"""Check the dependencies in a PyPTO dump. The views of `sql/views/dumps/` hold the rules."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import require
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.edits.file_kinds import PARQUET, ROWS
from warehouse.edits.guard import check_outputs, other_kind, write_same_kind
from warehouse.edits.result_files import write_rows
from warehouse.exporters.tables import Format, csv_text, format_named
from warehouse.ingest.loading import as_given, enclosing_file_set, set_members
from warehouse.ingest.reading import read_files
from warehouse.loaders import registry
from warehouse.loaders.core.source import Source

REPORT_NAME = "dep_check_report.csv"

_DUMP = "dump"
# PyPTO's headings, and the columns of `dump_findings` that fill them.
_REPORT_COLUMNS = {
    "category": "category",
    "rule": "rule",
    "slot": "slot",
    "tensor": "tensor_names",
    "func": "func_names",
    "cell": "cell",
    "message": "message",
}


@dataclass
class VerifyReport:
    findings: Table
    """The rows of `dump_findings` in their order, without collection and path."""
    checked: list[str]
    """The rules that were checked."""
    unchecked: dict[str, str]
    """The others, each with what the dump lacks for it."""
    report: Path
    """The CSV file that was written."""
    warnings: list[Diagnostic]


def verify(
    dump: str | PathLike[str],
    report: str | PathLike[str] | None = None,
    *,
    op_bits: int | None = None,
    raw: bool = False,
    progress: bool = False,
) -> VerifyReport:
    """Check a dump, given as its folder or one of its files, and write PyPTO's report, by default into that folder.

    Raises if no rule can be checked. `raw` turns the report's guard against spreadsheet formulas off.
    """
    folder, files = _dump_files(Path(dump))
    target = folder / REPORT_NAME if report is None else Path(report)
    reason = "is a file of the dump; give --report another file"
    own_files = {folder / name: reason for name in registry.FILE_SETS[_DUMP]}
    _check_report(target, own_files, is_default=report is None)
    form = format_named(target) or Format.CSV
    with Database() as database:
        options = {"op_bits": op_bits}
        reading = read_files(database, _DUMP, files, kinds=(_DUMP,), what="dump", options=options, progress=progress)
        lacks = dict(database.execute("SELECT rule, lacks FROM dump_checks ORDER BY rule"))
        unchecked = {rule: what for rule, what in lacks.items() if what}
        if unchecked == lacks:
            needs = "; ".join(f"{rule} needs {what}" for rule, what in unchecked.items())
            cure = "run PyPTO with runtime_debug_mode=3, and keep its CSV files in dep_verify_dump/"
            raise WarehouseError(f"{dump}: no rule can be checked ({needs}); {cure}")
        findings = database.table("SELECT * EXCLUDE (collection, path) FROM dump_findings ORDER BY finding_no")
    rows = [list(_REPORT_COLUMNS), *([row[column] for column in _REPORT_COLUMNS.values()] for row in findings)]
    try:
        if form == Format.CSV:  # PyPTO writes a byte-order mark too.
            write_same_kind(target, [csv_text(rows, raw=raw).encode("utf-8-sig")], ["csv"])
        else:
            write_rows(target, rows[0], rows[1:], form, raw=raw)
    except WarehouseError as error:
        raise WarehouseError(f"{error}{'; name another file with --report' if report is None else ''}") from error
    return VerifyReport(
        findings, [rule for rule in lacks if rule not in unchecked], unchecked, target, reading.warnings
    )


def _check_report(target: Path, own_files: dict[Path, str], *, is_default: bool) -> None:
    """An earlier report may be replaced even if it was synced with its dump."""

    def is_report(path: Path) -> bool:
        head = Source.at(path).head[:200]
        return all(heading in head for heading in ("category", "rule"))

    def objection(path: Path) -> str | None:
        return None if is_report(path) else other_kind(path, None, (ROWS, PARQUET))

    try:
        check_outputs([target], protected=own_files, objection=objection, may_be_synced=is_report)
    except WarehouseError as error:
        raise WarehouseError(f"{error}{'; name another file with --report' if is_default else ''}") from error


def _dump_files(given: Path) -> tuple[Path, list[Path]]:
    """The dump's folder and its own files: other files and dumps below it are not read."""
    require(given)
    found = enclosing_file_set(given)
    folder = as_given(found[1], given) if found and found[0] == _DUMP else given
    files = [folder / name for name in set_members(_DUMP, folder)]
    if not files:
        raise WarehouseError(f"{given}: not a dump; name the folder that holds dyn_topo.txt and dep_verify_dump/")
    return folder, files
