"""Numbers in the forms on which YAML 1.1 and JSON agree, so that the much faster JSON parser can read them."""

import re
from array import array
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain
from typing import Any

import orjson

_WHOLE = r"(?:[1-9][0-9]{0,17}+|0|-[1-9][0-9]{0,17}+)"
NUMBER = rf"(?:{_WHOLE}|-0(?=\.))(?:\.[0-9]{{1,20}}+(?:e[-+][0-9]{{2}})?)?"
NUMBER_LIST = rf"\[{NUMBER}(?:, {NUMBER})*+\]"

_BLOCK_CHARS = 64 * 1024


@cache
def _size_table(indent: int) -> re.Pattern[str]:
    entry = rf"- - \[{_WHOLE}(?:, {_WHOLE})*+\]\n {{{indent}}}  - \[{_WHOLE}, {NUMBER}\]"
    return re.compile(rf"{entry}(?:\n {{{indent}}}{entry})*+")


class SizeTable:
    """A list of `[[whole numbers], [whole number, number]]`, two lines each, whose entries are parsed when asked for.

    As Python lists, its entries would take eight times the memory of their text.
    """

    def __init__(self, text: str, indent: int) -> None:
        self.text = text
        self._next_entry = f"\n{' ' * indent}- - "
        self._second_line = f"\n{' ' * indent}  - "
        self._length = text.count(self._next_entry) + 1

    @classmethod
    def of(cls, text: str, indent: int) -> "SizeTable | None":
        """None unless the whole text, which starts in column `indent`, has exactly that form."""
        return cls(text, indent) if _size_table(indent).fullmatch(text) else None

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self._blocks())

    def __getitem__(self, position: int) -> Any:
        starts = self._starts
        return self._parse(self.text[starts[position] : starts[position + 1] - len(self._next_entry)])[0]

    @cached_property
    def _starts(self) -> "array[int]":
        """Where each entry's size starts, and where one more would."""
        later = map(re.Match.end, re.finditer(self._next_entry, self.text))
        return array("q", chain([len("- - ")], later, [len(self.text) + len(self._next_entry)]))

    def _parse(self, entries: str) -> Any:
        return orjson.loads(f"[[{entries.replace(self._next_entry, '],[').replace(self._second_line, ',')}]]")

    def _blocks(self) -> Iterator[list[Any]]:
        text, start = self.text, len("- - ")
        while start < len(text):
            end = text.find(self._next_entry, start + _BLOCK_CHARS)
            block = text[start:end] if end >= 0 else text[start:]
            yield self._parse(block)
            start += len(block) + len(self._next_entry)
