"""Wording that messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def closest(name: str, choices: Iterable[str], least_likeness: float = 0.6) -> str | None:
    return next(iter(get_close_matches(name.lower(), list(choices), n=1, cutoff=least_likeness)), None)
