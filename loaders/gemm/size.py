"""What the loaders of size lists share: the row that they make, and the ways to write a transpose."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from warehouse.base.errors import excerpt
from warehouse.loaders.core.rows import Rows, SkippedLines
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.features import UNSTATED, Features

LEADING_DIMENSIONS = ("ldd", "ldc", "lda", "ldb")

_TRANSPOSES = {"n": "N", "t": "T", "c": "C", "false": "N", "true": "T", "0": "N", "1": "T"}


class Size(NamedTuple):
    """A row of `raw_gemm_sizes`, from its third column to its features."""

    line: int
    m: int
    n: int
    batch: int
    k: int
    ldd: int | None = None
    ldc: int | None = None
    lda: int | None = None
    ldb: int | None = None
    trans_a: str | None = None
    trans_b: str | None = None
    dtype: str | None = None
    dest_dtype: str | None = None
    compute_dtype: str | None = None
    calls: int = 1
    logged: bool = False
    transposes_from_name: bool = False
    features: Features = UNSTATED

    def with_valid_leading_dimensions(self) -> "Size":
        """Tensile and the bench tools raise one that is too small. Where transposes decide it, it may be unknown."""

        def raised(given: int | None, transposed: str | None, plain: int, other: int) -> int | None:
            if given is None or given >= max(plain, other):
                return given
            return None if transposed is None else max(given, plain if transposed == "N" else other)

        ldd, ldc = raised(self.ldd, "N", self.m, self.m), raised(self.ldc, "N", self.m, self.m)
        lda, ldb = raised(self.lda, self.trans_a, self.m, self.k), raised(self.ldb, self.trans_b, self.k, self.n)
        if (ldd, ldc, lda, ldb) == (self.ldd, self.ldc, self.lda, self.ldb):
            return self
        return self._replace(ldd=ldd, ldc=ldc, lda=lda, ldb=ldb)


def add_sizes(source: Source, rows: Rows, sizes: Iterable[Size]) -> None:
    empty_calls = SkippedLines()

    def has_batch(size: Size) -> bool:
        if size.batch == 0 and not size.logged:
            raise source.error(size.line, "the batch is 0; write 1 or more, and no separators within numbers")
        if size.batch == 0:  # A program can make such a call, and the library does nothing.
            empty_calls.add(size.line, "a batch of 0")
        return size.batch > 0

    def numbered() -> Iterator[tuple[Any, ...]]:
        calls = 0
        for size_no, size in enumerate(filter(has_batch, sizes), 1):
            calls += size.calls
            if calls >= 2**63:  # The views add them up as BIGINT.
                raise source.error(size.line, "the call counts up to here add up to 2^63 or more; scale them down")
            yield size_no, *size[:-1], *size.features, None  # No list states a time.

    rows.add("raw_gemm_sizes", numbered())
    empty_calls.report(rows, "a call that runs a kernel")


def transpose(source: Source, line: int, column: str, text: str) -> str:
    letter = _TRANSPOSES.get(text.strip(" \t\"'").lower())
    if letter is None:
        raise source.error(line, f"{column} is {excerpt(text.strip())}; write N, T or C")
    return letter
