"""A name of its own for each column, so that no cell hides another."""

from collections.abc import Callable, Iterable
from itertools import count


def named(cells: Iterable[str]) -> list[str]:
    """The headings of a CSV, where a blank one is called by its position."""
    return [cell.strip() or f"column{position}" for position, cell in enumerate(cells, 1)]


def distinct(names: Iterable[str], *, key: Callable[[str], str] = str, by_position: bool = True) -> list[str]:
    """A name whose `key` is taken gets a number: its position, or else the lowest that is free, as in DuckDB."""
    taken: dict[str, str] = {}
    for position, name in enumerate(names, 1):
        numbers, unique = count(position if by_position else 1), name
        while key(unique) in taken:
            unique = f"{name}_{next(numbers)}"
        taken[key(unique)] = unique
    return list(taken.values())
