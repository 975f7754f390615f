"""Cut a logarithmic axis of the kernel map into cells, and choose the size that stands for each."""

import math
from itertools import pairwise
from typing import NamedTuple

_MOST_CELLS = 40
_USUAL_MULTIPLE = 8  # Many kernels need such a multiple, so other sizes would speckle the map.


class Cell(NamedTuple):
    """The sizes above `low`, up to and including `high`. A grid rounds up, so its borders lie between cells."""

    low: float
    high: int
    sample: int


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
