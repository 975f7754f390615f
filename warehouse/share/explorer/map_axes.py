"""Cut a logarithmic axis of the kernel map into cells, and choose the size that stands for each."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

_MOST_CELLS = 40
_USUAL_MULTIPLE = 8  # Many kernels need such a multiple, so other sizes would speckle the map.


class Cell(NamedTuple):
    """The sizes above `low`, up to and including `high`. A grid rounds up, so its borders lie between cells."""

    low: float
    high: int
    sample: int

    @property
    def width(self) -> float:
        """As drawn. The cells of small sizes are wider, because a size is a whole number."""
        return math.log2(self.high / self.low)


def areas(rows: Iterable[Mapping[str, Any]], m_cells: list[Cell], n_cells: list[Cell]) -> list[float]:
    """The share of the map that each row covers. A tuned size is a dot, and covers none."""
    m_widths, n_widths = ({cell.sample: cell.width for cell in cells} for cells in (m_cells, n_cells))
    whole = sum(m_widths.values()) * sum(n_widths.values())
    return [0 if row["tuned"] else m_widths[row["m"]] * n_widths[row["n"]] / whole for row in rows]


def cells(first_power: int, last_power: int) -> list[Cell]:
    """Cover the sizes from 2 ** first_power to 2 ** last_power. Each power of two ends a cell."""
    steps = max(_MOST_CELLS // max(last_power - first_power, 1), 1)
    powers = range(first_power * steps - 1, last_power * steps + 1)
    edges = sorted({math.floor(2 ** (power / steps)) for power in powers})
    return [Cell(low or 0.6, high, _sample(low, high)) for low, high in pairwise(edges)]


def _sample(low: int, high: int) -> int:
    """A size near the middle. The cell's edge is often a tuned size, whose kernel may serve that size alone."""
    middle = (low + high + 1) // 2
    rounded = round(middle / _USUAL_MULTIPLE) * _USUAL_MULTIPLE
    return rounded if low < rounded <= high else middle
