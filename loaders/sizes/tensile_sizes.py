"""The sizes that one `Exact` or `Range` entry of Tensile stands for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.features import UNSTATED, Features
from warehouse.loaders.gemm.size import Size

MAX_RANGE_SIZES = 5_000_000
MAX_FILE_RANGE_SIZES = 20_000_000

_LARGEST = 10**18
_FORMS = {True: "m, n, batch, k", False: "m, n, k", None: "m, n, batch, k or m, n, k"}


class ProblemType(NamedTuple):
    batched: bool | None = None
    """None where only the length of an entry tells."""
    trans_a: str | None = None
    trans_b: str | None = None
    dtype: str | None = None
    dest_dtype: str | None = None
    compute_dtype: str | None = None
    transposes_from_name: bool = False
    features: Features = UNSTATED


@dataclass
class Entries:
    source: Source
    rows: Rows
    range_sizes: int = 0

    def sizes(self, line: int, entry: Any, problem: ProblemType) -> Iterator[Size]:
        if not isinstance(entry, dict) or not entry:
            raise self.source.error(line, f"expected `- Exact: [...]` or `- Range: [...]`; found {excerpt(entry)}")
        for kind, value in entry.items():
            if kind == "Exact" and isinstance(value, dict):
                yield self._with_strides(line, value, problem)
            elif kind == "Exact":
                numbers = self._numbers(line, value)
                yield _size(line, numbers, self._indices(line, len(numbers), problem), problem)
            elif kind == "Range":
                yield from self._range(line, value, problem)
            elif kind in ("MinStride", "Conv"):
                self.rows.warn(line, f"skipped, because a {kind} entry is not a GEMM size")
            else:
                raise self.source.error(line, f"unknown entry {excerpt(kind)}; write Exact or Range")

    def _numbers(self, line: int, value: Any) -> list[int]:
        if isinstance(value, list) and all(type(number) is int and abs(number) < _LARGEST for number in value):
            sizes = value[:3] if len(value) == 7 else value[:4]  # A leading dimension may be -1, for the default.
            if min(sizes, default=0) >= 0:
                return value
        raise self.source.error(
            line, f"expected a list of whole numbers such as [64, 64, 1, 256]; found {excerpt(value)}"
        )

    def _indices(self, line: int, length: int, problem: ProblemType) -> int:
        """How many of an entry's numbers are sizes. The others are leading dimensions."""
        if length % 4 in (0, 3) and 3 <= length <= 8 and problem.batched in (None, length % 4 == 0):
            return length % 4 or 4
        why = "" if problem.batched is None else f", as Batched is {problem.batched}"
        expected = f"{_FORMS[problem.batched]}{why}, then perhaps ldd, ldc, lda, ldb"
        raise self.source.error(line, f"{length} numbers in this entry; write {expected}")

    def _with_strides(self, line: int, entry: dict[Any, Any], problem: ProblemType) -> Size:
        numbers = self._numbers(line, entry.get("sizes"))
        indices = self._indices(line, len(numbers), problem)
        leading: list[int | None] = []
        for key in ("stridesD", "stridesC", "stridesA", "stridesB"):
            strides = entry.get(key) or []
            if not isinstance(strides, list):
                raise self.source.error(line, f"{key} is {excerpt(strides)}; write a list such as [-1, 64, -1]")
            leading.append(None if strides[1:2] in ([], [-1]) else self._numbers(line, strides[1:2])[0])
        return _size(line, [*numbers[:indices], *leading], indices, problem)

    def _range(self, line: int, dimensions: Any, problem: ProblemType) -> Iterator[Size]:
        if not isinstance(dimensions, list) or not dimensions:
            raise self.source.error(line, "expected a Range such as [[64, 64, 512], 0, [1], [256]]")
        if problem.batched is not None:
            dimensions = dimensions + [0] * (3 + problem.batched - len(dimensions))
        indices = self._indices(line, len(dimensions), problem)
        # The first dimension varies fastest, and in a product the last does.
        free = [index for index in reversed(range(len(dimensions))) if type(dimensions[index]) is not int]
        places = [self._place(line, dimensions, free, index) for index in range(len(dimensions))]
        values = [self._values(line, dimensions[index]) for index in free]
        count = math.prod(map(len, values))
        self.range_sizes += count
        if count > MAX_RANGE_SIZES:
            raise self._too_many(line)
        if self.range_sizes > MAX_FILE_RANGE_SIZES:
            limit = f"{MAX_FILE_RANGE_SIZES:,}"
            raise self.source.error(line, f"the Ranges up to here exceed the limit of {limit} sizes; split the file")
        if count == 0:
            self.rows.warn(line, "this Range is empty, as a minimum is above its maximum")
            return
        for chosen in product(*values):
            yield _size(line, [chosen[place] for place in places], indices, problem)

    def _place(self, line: int, dimensions: list[Any], free: list[int], index: int) -> int:
        """A bare number is the index of the dimension to equal."""
        target = index if index in free else dimensions[index]
        if target not in free:
            raise self.source.error(
                line, f"a bare {target} in a Range is an index, not a size; for the size write [{target}]"
            )
        return free.index(target)

    def _values(self, line: int, dimension: Any) -> Sequence[int]:
        match self._numbers(line, dimension):
            case [only]:
                return [only]
            case [first, last] if first:
                return range(first, last + 1, first)
            case [first, step, last] | [first, step, 0, last] if step:
                return range(first, last + 1, step)
            case [value, step, growth, last] if growth:
                values: list[int] = []
                while value <= last:
                    if len(values) == MAX_RANGE_SIZES:
                        raise self._too_many(line)
                    values.append(value)
                    value, step = value + step, step + growth
                return values
        forms = "[size], [min, max], [min, step, max] or [min, step, growth, max], with a step above 0"
        raise self.source.error(line, f"{excerpt(dimension)} is not a dimension of a Range; write {forms}")

    def _too_many(self, line: int) -> LoadError:
        return self.source.error(
            line, f"this Range has more than the limit of {MAX_RANGE_SIZES:,} sizes; take larger steps"
        )


def _size(line: int, numbers: list[Any], indices: int, problem: ProblemType) -> Size:
    dimensions = numbers if indices == 4 else [*numbers[:2], 1, *numbers[2:]]
    leading = [] if len(dimensions) == 8 else [None] * 4
    size = Size._make((line, *dimensions, *leading, *problem[1:6], 1, False, *problem[6:]))
    return size if leading else size.with_valid_leading_dimensions()
