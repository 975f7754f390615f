"""Tensile's result CSVs: a row for each problem, and a column of GFLOPS for each solution."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Record
from warehouse.loaders.core.numbers import Cell, Numbers, parse_real
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.size import LEADING_DIMENSIONS
from warehouse.loaders.results.bench_rows import (
    PROBLEM_TYPE,
    BenchProblem,
    BenchRows,
    read_problem_types,
)

_NOT_SOLUTIONS = re.compile(
    "|gflops(percu)?|size[a-z]|ld[a-e]|totalflops|tilespercu|totalgranularity|gbpsbw"
    "|winner(freq|power|temperature|gflops|timeus|idx|name)"
)
_SCORES = "a solution"  # Their columns all hold GFLOPS, so they count as one.
_FIRST_SIZE = re.compile("size[ _]?i")
_PLAIN_CELLS = re.compile(r"(?:-?+[0-9]++(?:\.[0-9]++)?+(?:e[-+][0-9]{2})?+ )*+")
_TYPE_IN_FILE_NAME = re.compile(r"(C[a-z]+_A[a-z]+C?_B[a-z]+C?_\w+?)(?:_\d+)?(?:_CSVWinner)?\.")
_ISA = re.compile(r"_ISA(9\d[0-9a]|1\d{3})(?![^_])")


def recognises(source: Source) -> bool:
    return bool(_FIRST_SIZE.search(source.head.lower())) and delimited.find_start(source, _is_header) is not None


def load(source: Source, rows: Rows) -> None:
    start = delimited.require_start(source, _is_header, "header that starts `GFlops, SizeI`")
    delimited.warn_of_titles(source, start, rows)
    results = BenchRows(rows)
    numbers = Numbers(source, rows, start.delimiter, lambda: _score_cells(delimited.records(source, start)))
    records = delimited.records(source, start)
    header: Record | None = next(records)
    while header:
        header = _Section(source, rows, results, header, numbers).read(records)
    results.finish()
    delimited.warn_if_unended(source, rows)
    read_problem_types(rows)
    if results.lacks_flops:
        rows.run("bench_speeds")


def _is_header(cells: list[str]) -> bool:
    if cells[0].strip().isdigit():
        return False
    return {"gflops", "sizei"} <= {delimited.column_key(cell).removesuffix("percu") for cell in cells}


def _score_cells(records: Iterator[Record]) -> Iterator[Cell]:
    columns: list[str] = []
    for line, cells in records:
        if _is_header(cells):
            columns = [
                cell.strip('" ') if _NOT_SOLUTIONS.fullmatch(delimited.column_key(cell)) else _SCORES for cell in cells
            ]
        else:
            yield from ((line, column, cell.strip('" ')) for column, cell in zip(columns, cells, strict=False))


class _Section:
    """A header and the rows below it. Files that were joined have several."""

    def __init__(self, source: Source, rows: Rows, results: BenchRows, header: Record, numbers: Numbers) -> None:
        self._source, self._rows, self._results, self._numbers = source, rows, results, numbers
        self._headings = [cell.strip('" ') for cell in delimited.without_blank_tail(header.cells)]
        keys = [delimited.column_key(heading) for heading in self._headings]
        self._known = {key: place for place, key in enumerate(keys) if _NOT_SOLUTIONS.fullmatch(key)}
        self._sizes = [self._known[key] for key in sorted(self._known) if key.startswith("size")]
        self._places = [place for place, key in enumerate(keys) if key not in self._known]
        self._names = [self._headings[place] for place in self._places]
        if not self._names:
            raise source.error(header.line, "the header names no solution; use the file as Tensile wrote it")
        self._per_cu = "gflopspercu" in keys
        self._index_at = self._known["gflopspercu" if self._per_cu else "gflops"]  # The heading names the cells' unit.
        self._problem_type = self._type_of_solutions(header.line)
        isas = {found[1] for found in map(_ISA.search, self._names) if found}
        self._arch = f"gfx{isas.pop()}" if len(isas) == 1 else None

    def read(self, records: Iterator[Record]) -> Record | None:
        """Load the rows up to the next header, and return that."""
        path, longest, following = self._rows.stage(), 0, None
        with path.open("w", encoding="ascii", newline="") as file:
            for record in records:
                if _is_header(record.cells):
                    following = record
                    break
                if self._is_whole(record):
                    longest = max(longest, file.write(self._staged(record)))
        if longest:
            self._rows.run(
                "bench_wide",
                path=str(path),
                solution_ids=[self._results.solution_id(name) for name in self._names],
                width=len(self._names),
                per_cu=self._per_cu,
                longest_line=max(longest + 2, 2**21),
            )
        return following

    def _type_of_solutions(self, line: int) -> str | None:
        types = sorted({found[1] for name in self._names if (found := re.match(PROBLEM_TYPE, name, re.ASCII))})
        if len(types) > 1:
            raise self._source.error(line, f"solutions for both {types[0]} and {types[1]}; keep one type in a file")
        in_name = _TYPE_IN_FILE_NAME.search(PurePosixPath(self._source.name).name)
        return types[0] if types else in_name[1] if in_name else None

    def _is_whole(self, record: Record) -> bool:
        width = len(self._headings)
        if "".join(record.cells[width:]).strip():
            raise self._source.error(
                record.line, f"{len(record.cells)} cells under {width} headings; remove the extra cells"
            )
        if len(record.cells) >= width and record.cells[width - 1].strip():
            return True
        found = len(delimited.without_blank_tail(record.cells))
        self._rows.warn(record.line, f"row not read, because it is cut off ({found} cells under {width} headings)")
        return False

    def _staged(self, record: Record) -> str:
        line, cells = record

        def number(place: int) -> int:
            return delimited.whole_number(self._source, line, self._headings[place], cells[place])

        index, sizes = number(self._index_at), [number(place) for place in self._sizes]
        ldd, ldc, lda, ldb = (number(self._known[key]) if key in self._known else None for key in LEADING_DIMENSIONS)
        problem = BenchProblem(
            f"({','.join(map(str, sizes))})",
            self._arch,
            self._per_cu,
            ldd=ldd,
            ldc=ldc,
            lda=lda,
            ldb=ldb,
            problem_type=self._problem_type,
        )
        stated = cells[self._known["totalflops"]] if "totalflops" in self._known else ""
        flops = self._numbers.real("TotalFlops", stated) or ""
        self._results.lacks_flops |= not flops
        problem_id = self._results.problem_id(line, problem, index)
        # No line holds 2^24 cells, so these ids keep file order.
        return f"{line << 24},{line},{problem_id},{index},{flops},{self._scores(record)}\n"

    def _scores(self, record: Record) -> str:
        scores = [record.cells[place].strip() for place in self._places]
        joined = " ".join(scores)
        is_plain = _PLAIN_CELLS.fullmatch(f"{joined} ") and joined.count(" ") == len(scores) - 1
        if is_plain and self._numbers.thousands_mark(_SCORES) is None:
            return joined
        scores = [self._numbers.with_point(_SCORES, score.strip('"')) for score in scores]
        for name, score in zip(self._names, scores, strict=True):
            if parse_real(score) is None:
                message = f"expected GFLOPS under {excerpt(name)}, found {excerpt(score)}; write -1 for no result"
                raise self._source.error(record.line, message)
        return " ".join(scores)
