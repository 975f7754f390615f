"""Logs of the Tensile and TensileLite clients: CSV rows buried in console output.

Python looks only at the lines whose punctuation is not that of a row. The rest go to DuckDB as they are, behind their
line numbers.
"""

import io
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby, islice
from typing import BinaryIO, NamedTuple

from warehouse.base.errors import excerpt
from warehouse.loaders.core.delimited import CUT_OFF
from warehouse.loaders.core.numbers import Cell, Numbers, may_have_commas
from warehouse.loaders.core.rows import Rows, SkippedLines, numbered
from warehouse.loaders.core.source import Source
from warehouse.loaders.results.bench_log_layout import SIZE_PIECES, LogColumns, punctuation, split_cells
from warehouse.loaders.results.bench_rows import PROBLEM_TYPE, Devices, read_problem_types

SECTION_BYTES = 80 * 1024 * 1024  # Two row groups of typical rows: DuckDB copies smaller insertions twice.
MAX_ROW_BYTES = 1024 * 1024

_ROW = re.compile(r"""[,;\t|][ "]{0,9}(?:Contraction_|\d{1,9}/\d{1,9}[ "]{0,9}[,;\t|][ "]{0,9}\d{1,9}/)""")
_ROW_START = re.compile(r"\d+, ?\d+/\d*(?:, ?\d*)?")
_STEP = re.compile(r"# Benchmark ?Step: (C[a-z]+_A\w+)_\d+ ")
_SIGNS = re.compile(
    r"""\n(?:\#\ +Tensile\ v\d.*\n\#\ +Config:|\#\ Benchmark\ ?Step:\ C|loading\ config\ file\ .*\.ini\n
    |\d+,\ ?\d+/\d+,\ ?\d+/\d+,\ ?Contraction_)""",
    re.VERBOSE,
)
_NOT_LOGS = (".md", ".rst", ".py", ".yaml", ".yml", ".json", ".html", ".cpp", ".hpp", ".sh")


def recognises(source: Source) -> bool:
    if source.suffix in _NOT_LOGS:
        return False
    if _SIGNS.search(f"\n{source.head}"):
        return True
    lines = source.head.split("\n") if "validation" in source.head.lower() else []
    return any(layout and "validation" in layout.keys for layout in map(LogColumns.of_header, lines))


def load(source: Source, rows: Rows) -> None:
    with closing(_Log(source, rows)) as log:
        for block in source.console_blocks():
            log.read(block)
        log.finish()


def _row_cells(text: str, layout: LogColumns) -> list[str]:
    """A progress bar can share the line, before the row or after it."""
    parts = [part for part in text.replace("\0", "").split("\r") if _ROW.search(part)]
    return split_cells(parts[0], layout.delimiter) if len(parts) == 1 and len(text) < MAX_ROW_BYTES else []


class _Section(NamedTuple):
    """What holds for all rows of one staged file."""

    layout: LogColumns
    arch: str | None
    step_type: str | None


class _Log:
    def __init__(self, source: Source, rows: Rows) -> None:
        self._source = source
        self._rows = rows
        self._line = 0
        self._devices = Devices()
        self._step_type: str | None = None
        self._section: _Section | None = None
        self._row_punctuation: bytes | None = None
        self._awaits_first_row = False
        self._staged: BinaryIO | None = None
        self._staged_bytes = 0
        self._has_rows = False
        self._numbers: Numbers | None = None
        self._has_commas = may_have_commas(source.head, ",")
        self._headerless = SkippedLines()
        self._skipped = SkippedLines()

    def read(self, block: bytes) -> None:
        marks = punctuation(block)
        count = marks.count(b"\n")
        if not block.endswith(b"\n"):
            self._read_last(block)
        elif self._row_punctuation and len(block) < MAX_ROW_BYTES and marks == self._row_punctuation * count:
            self._read_plain_rows(block, count)
        else:
            self._read_mixed(block, marks)
        if self._staged_bytes > SECTION_BYTES:
            self._end_section()

    def finish(self) -> None:
        self._end_section()
        if count := self._headerless.count:
            message = f"result rows with no header above them: {count:,}; add the log's `run,problem-progress,...` line"
            if not self._has_rows:
                raise self._source.error(self._headerless.line, message)
            self._rows.warn(self._headerless.line, message)
        if self._skipped.count:
            self._rows.warn(self._skipped.line, f"rows of solutions that the client skipped: {self._skipped.count:,}")
        if self._has_rows:
            self._rows.run("bench_log_figures")
            read_problem_types(self._rows)
        elif self._section or recognises(self._source):
            self._rows.warn(None, "the log holds no results")
        else:
            self._source.require_text()
            formats = "a client log, a wide CSV, a TunableOp file, or the output of rocblas-bench or hipblaslt-bench"
            raise self._source.error(None, f"no benchmark results found; give {formats}")

    def close(self) -> None:
        if self._staged:
            self._staged.close()

    def _read_last(self, text: bytes) -> None:
        warnings = len(self._rows.diagnostics)
        self.read(text + b"\n")
        ends_with_a_number = self._section and self._section.layout.ends_with_a_number
        if ends_with_a_number and warnings == len(self._rows.diagnostics) and _ROW.search(text.decode()):
            self._rows.warn(self._line, CUT_OFF)

    def _read_plain_rows(self, lines: bytes, count: int) -> None:
        self._stage(numbered(lines, self._line + 1, count))
        self._line += count

    def _read_mixed(self, block: bytes, marks: bytes) -> None:
        lines = io.BytesIO(block)
        for line_marks, alike in groupby(io.BytesIO(marks)):
            run = list(islice(lines, len(list(alike))))
            if line_marks == self._row_punctuation and max(map(len, run)) <= MAX_ROW_BYTES:
                self._read_plain_rows(b"".join(run), len(run))
                continue
            for line in run:  # The first of them may tell what a plain row looks like.
                if line_marks == self._row_punctuation and len(line) <= MAX_ROW_BYTES:
                    self._read_plain_rows(line, 1)
                else:
                    self._line += 1
                    self._read_other(line[:-1].decode())

    def _read_other(self, text: str) -> None:
        if "Solution Skipped" in text:
            self._skipped.add(self._line, text)
        elif _ROW.search(text) or _ROW_START.fullmatch(text):
            self._read_row(text)
        elif layout := LogColumns.of_header(text):
            self._read_header(layout)
        elif "with ISA" in text:
            self._devices.note(text)
        elif step := _STEP.search(text):
            self._step_type = step[1]

    def _read_header(self, layout: LogColumns) -> None:
        if layout.fault:
            raise self._source.error(self._line, layout.fault)
        pieces = self._section.layout.size_pieces if self._section else SIZE_PIECES
        self._enter(_Section(replace(layout, size_pieces=pieces), self._devices.arch(), self._step_type))
        self._row_punctuation, self._awaits_first_row = None, True

    def _read_row(self, text: str) -> None:
        if self._section is None:
            self._headerless.add(self._line, text)
            return
        layout = self._section.layout
        cells = _row_cells(text, layout)
        width = len(layout.keys)
        if len(cells) < width or "".join(cells[width:]).strip() or not cells[layout.sizes_at].strip():
            found = f"{len(cells)} cells under {width} headings"
            self._rows.warn(self._line, f"row not read, because it is cut off or garbled ({found}): {excerpt(text)}")
            return
        if self._awaits_first_row:
            layout = replace(layout, size_pieces=min(cells[layout.sizes_at].count(",") + 1, SIZE_PIECES))
            self._enter(self._section._replace(layout=layout))
            self._awaits_first_row, self._has_rows = False, True
            self._row_punctuation = None if self._has_commas else layout.row_punctuation
        # A log as the client wrote it is never read a second time to decide about its numbers.
        if not self._numbers and (self._has_commas or layout.delimiter != "," or may_have_commas(text, ",")):
            self._numbers = Numbers(self._source, self._rows, layout.delimiter, self._figures)
        self._stage(numbered(layout.staged_row(cells[:width], self._numbers), self._line, 1))

    def _figures(self) -> Iterator[Cell]:
        layout = None
        for line, text in enumerate(self._source.lines("replace"), 1):
            if not _ROW.search(text):
                layout = LogColumns.of_header(text.rstrip()) or layout
            elif layout and len(cells := _row_cells(text.rstrip("\n"), layout)) >= len(layout.keys):
                yield from ((line, name, cells[place]) for place, name in layout.figures)

    def _enter(self, section: _Section) -> None:
        if section != self._section:
            self._end_section()
            self._section = section

    def _stage(self, lines: bytes) -> None:
        self._staged = self._staged or self._rows.stage().open("wb")
        self._staged_bytes += self._staged.write(lines)

    def _end_section(self) -> None:
        if self._staged and self._section:
            self._staged.close()
            layout = self._section.layout
            self._rows.run(
                "bench_log",
                path=self._staged.name,
                columns=layout.staged_columns(),
                has_settings=bool({"biastype", "factordim", "activationtype"} & set(layout.keys)),
                per_cu=layout.per_cu,
                arch=self._section.arch,
                step_type=self._section.step_type,
                type_pattern=PROBLEM_TYPE,
            )
        self._staged, self._staged_bytes = None, 0
