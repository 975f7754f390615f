"""Read large, repetitive block-style YAML to exactly the values that PyYAML gives, many times as fast.

A logic file says `DepthU: 16` thousands of times. So the text is cut at its indentation into small pieces, and
PyYAML reads each distinct piece once. Cutting is safe because a wrong cut, inside brackets or quotes, leaves a piece
that does not parse. Then, as for anything else unusual, PyYAML reads the whole text, and reports any error.

Equal pieces share one value object: treat the result as read-only.
"""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import accumulate, repeat
from typing import Any

import orjson
import yaml

from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_document import Address, Document
from warehouse.loaders.core.yaml_numbers import NUMBER, NUMBER_LIST, SizeTable
from warehouse.loaders.core.yaml_values import MAX_ALIASED_CHARS, Anchors, GuardedLoader, read_with_pyyaml

_LINE_DEPTH = 3
_CUT_DEPTH = 6
_REMEMBERED_PIECES = 20_000
_LARGE_PIECE_CHARS = 8192
_SECTION = "section"
# Tensile sorts a solution's keys. Cut before these, three quarters of its lines are in sections that were seen before.
_SECTION_INITIALS = ("D", "G", "K", "L", "M", "N", "P", "S", "Sou", "T", "V")

_BLANK_LINES = r"(?: *(?:#[ -~]*)?\n)*+"
_OPENING = re.compile(rf"{_BLANK_LINES}(?:--- *\n{_BLANK_LINES})?")
_CLOSING = re.compile(rf"\n\.\.\. *(?:\n{_BLANK_LINES})?\Z")
_DOCUMENT_MARKER = re.compile(r"^(?:---|\.\.\.|%)", re.MULTILINE)
_KEY = re.compile(r"\w+:(?: |\n|\Z)", re.ASCII)
_WORD = r"(?!(?i:yes|no|true|false|on|off|null)\b)[A-Za-z]\w{0,99}"  # One that YAML 1.1 reads as text.
_KEY_THEN_BLOCK = re.compile(rf"({_WORD}): *\n{_BLANK_LINES}( *)", re.ASCII)
# Names are nearly all distinct, so they bypass PyYAML. From six letters up, no word is a boolean or null.
_NAME_PAIR = re.compile(r"([A-Za-z_]\w{5,99}): ([A-Za-z]\w{5,})", re.ASCII)
# The nodes of a decision tree, which are all distinct too.
_NUMBERS_BY_KEY = re.compile(rf"\{{{_WORD}: {NUMBER}(?:, {_WORD}: {NUMBER})*+\}}", re.ASCII)
_NUMBERS = re.compile(f"{NUMBER}|{NUMBER_LIST}")
_PLAIN_PAIR = re.compile(rf"({_WORD}): (true|false|{NUMBER}|{NUMBER_LIST})", re.ASCII)


def read_document(source: Source, text: str, tables: Container[Address] = ()) -> Document:
    """At the addresses in `tables`, the value may be a `SizeTable` in place of a list."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        reader = _BlockReader(source.parsed, tables)
        return Document(source, reader.read(text), reader.lines.get)
    except (_UnusualError, yaml.YAMLError):
        return read_with_pyyaml(source, text)


class _UnusualError(Exception):
    """The text cannot be read in pieces."""


@cache
def _item_start(indent: int) -> re.Pattern[str]:
    return re.compile("\n" + " " * indent + "- ")


@cache
def _key_start(indent: int) -> re.Pattern[str]:
    return re.compile("\n" + " " * indent + r"(?=\w)")


@cache
def _section_starts(indent: int) -> list[str]:
    return ["\n" + " " * indent + initial for initial in _SECTION_INITIALS]


def _sections(text: str, indent: int) -> Iterator[str]:
    """A mapping in runs of whole pairs."""
    start = 0
    for mark in _section_starts(indent):
        if (end := text.find(mark, start)) >= 0:
            yield text[start:end]
            start = end + 1 + indent
    yield text[start:]


@cache
def _size_entry(indent: int) -> re.Pattern[str]:
    return re.compile(rf"- ({NUMBER_LIST})\n {{{indent}}}- ({NUMBER_LIST})")


@cache
def _remembered(indent: int, prefix: str) -> dict[str, Any]:
    """Values by their text, kept across files. Pieces with an anchor or alias belong to one file, so stay out."""
    return {}


def _remember(piece: str, indent: int, prefix: str, value: Any) -> Any:
    remembered = _remembered(indent, prefix)
    if len(remembered) >= _REMEMBERED_PIECES:
        remembered.clear()
    if len(piece) <= _LARGE_PIECE_CHARS:
        remembered[piece] = value
    return value


def _may_have_anchors(piece: str) -> bool:
    return "&" in piece or "*" in piece


class _BlockReader:
    """Each method takes a text that starts in column `indent` of line `line`, without its last line end."""

    def __init__(self, parsed: dict[Any, dict[str, Any]] | None, tables: Container[Address]) -> None:
        self._parsed = parsed
        self._tables = tables
        self.lines: dict[Address, Sequence[int]] = {}
        self._anchors = Anchors()
        self._aliased: dict[tuple[int, str], tuple[Any, int]] = {}

    def read(self, text: str) -> Any:
        if not text.isascii() and re.search("[\x85\u2028\u2029\ufeff]", text):
            raise _UnusualError
        start = _OPENING.match(text).end()  # type: ignore[union-attr]
        closing = _CLOSING.search(text, max(start, len(text) - 1024))
        body = text[start : closing.start() if closing else len(text) - text.endswith("\n")]
        return self._collection(body, 0, text.count("\n", 0, start) + 1, ())

    def _collection(self, text: str, indent: int, line: int, address: Address) -> Any:
        if address in self._tables and (table := SizeTable.of(text, indent)):
            self.lines[address] = range(line, line + 2 * len(table), 2)
            return table
        if text.startswith("- "):
            return self._sequence(text, indent, line, address)
        if _KEY.match(text):
            return self._mapping(text, indent, line, address)
        raise _UnusualError

    def _first_lines(self, pieces: list[str], line: int) -> list[int]:
        return list(accumulate((piece.count("\n") + 1 for piece in pieces[:-1]), initial=line))

    def _sequence(self, text: str, indent: int, line: int, address: Address) -> list[Any]:
        pieces = _item_start(indent).split(text)
        pieces[0] = pieces[0][2:]
        lines: Any = repeat(line)
        if len(address) < _LINE_DEPTH:
            lines = self.lines[address] = self._first_lines(pieces, line)
        size_entry = _size_entry(indent + 2).fullmatch
        may_cut = len(address) < _CUT_DEPTH
        # Entries and solutions, from an earlier reading of this file. Neither has lines of its own to note.
        earlier = None
        if self._parsed is not None and 0 < len(address) < _LINE_DEPTH:
            earlier = self._parsed.setdefault((indent, address), {})
        items = []
        for piece, first_line in zip(pieces, lines, strict=False):
            if earlier and piece in earlier:
                items.append(earlier[piece])
            elif entry := size_entry(piece):
                items.append(orjson.loads(f"[{entry[1]},{entry[2]}]"))
                if earlier is not None:
                    earlier[piece] = items[-1]
            elif may_cut and (piece.startswith("- ") or _KEY.match(piece)):
                items.append(self._collection(piece, indent + 2, first_line, (*address, len(items))))
                if earlier is not None and isinstance(items[-1], dict) and not _may_have_anchors(piece):
                    earlier[piece] = items[-1]
            elif _NUMBERS.fullmatch(piece):
                items.append(orjson.loads(piece))
            elif _NUMBERS_BY_KEY.fullmatch(piece):
                items.append(orjson.loads(piece.replace("{", '{"').replace(", ", ', "').replace(":", '":')))
            else:
                items.append(self._piece(piece, indent, "- "))
        return items

    def _mapping(self, text: str, indent: int, line: int, address: Address) -> dict[Any, Any]:
        if len(address) < _LINE_DEPTH - 1:
            pieces = _key_start(indent).split(text)
            lines = self.lines[address] = self._first_lines(pieces, line)
            pairs = zip(pieces, lines, strict=True)
            return dict(
                self._block(piece, indent, at, address) or self._pair(piece, indent, address) for piece, at in pairs
            )
        mapping: dict[Any, Any] = {}
        known = _remembered(indent, _SECTION).get
        for section in _sections(text, indent):
            mapping |= known(section) or self._section(section, indent, address)
        return mapping

    def _section(self, text: str, indent: int, address: Address) -> dict[Any, Any]:
        known = _remembered(indent, "").get
        pairs = dict([known(piece) or self._pair(piece, indent, address) for piece in _key_start(indent).split(text)])
        return pairs if _may_have_anchors(text) else _remember(text, indent, _SECTION, pairs)

    def _block(self, piece: str, indent: int, line: int, address: Address) -> tuple[str, Any] | None:
        """A key and the collection below it, cut further; None for any other pair."""
        block = _KEY_THEN_BLOCK.match(piece)
        if block and len(address) < _CUT_DEPTH:
            rest, inner = piece[block.end() :], len(block[2])
            if (inner >= indent and rest.startswith("- ")) or (inner > indent and _KEY.match(rest)):
                return block[1], self._collection(rest, inner, line + block[0].count("\n"), (*address, block[1]))
        return None

    def _pair(self, piece: str, indent: int, address: Address) -> Any:
        if name := _NAME_PAIR.fullmatch(piece):
            return name.groups()
        if plain := _PLAIN_PAIR.fullmatch(piece):
            return _remember(piece, indent, "", (plain[1], orjson.loads(plain[2])))
        if pair := self._block(piece, indent, 0, address):
            return pair if _may_have_anchors(piece) else _remember(piece, indent, "", pair)
        return self._piece(piece, indent, "")

    def _piece(self, piece: str, indent: int, prefix: str) -> Any:
        """One list item (prefix `- `) or one `(key, value)` pair."""
        remembered = _remembered(indent, prefix)
        if piece in remembered:
            return remembered[piece]
        if _may_have_anchors(piece):
            return self._piece_with_anchors(prefix + piece, indent)
        return _remember(piece, indent, prefix, self._ask_pyyaml(prefix + piece, indent))

    def _piece_with_anchors(self, text: str, indent: int) -> Any:
        anchors = self._anchors
        if (indent, text) in self._aliased and "&" not in text:
            value, chars = self._aliased[indent, text]
            anchors.aliased_chars += chars
            if anchors.aliased_chars > MAX_ALIASED_CHARS:
                raise _UnusualError
            return value
        before = anchors.aliased_chars
        value = self._ask_pyyaml(text, indent)
        self._aliased[indent, text] = value, anchors.aliased_chars - before
        return value

    def _ask_pyyaml(self, text: str, indent: int) -> Any:
        text = f"{' ' * indent}{text}\n"
        loader = GuardedLoader(text, self._anchors)
        node = loader.get_single_node()
        # Both depend on the text around the piece.
        if loader.has_block_scalar or _DOCUMENT_MARKER.search(text):
            raise _UnusualError
        if not isinstance(node, yaml.CollectionNode) or len(node.value) != 1:
            raise _UnusualError
        value = loader.construct_document(node)
        return value[0] if isinstance(value, list) else value.popitem()
