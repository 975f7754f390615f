"""A file as a loader sees it: unzipped and decoded, wherever its bytes lie."""

import codecs
import gzip
import io
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from warehouse.base.errors import LoadError

HEAD_BYTES = 256 * 1024
BLOCK_BYTES = 1024 * 1024
SMALL_BLOCK_BYTES = 64 * 1024
MAX_LINE_CHARS = 16 * 1024 * 1024
MAX_TEXT_BYTES = 512 * 1024 * 1024
MAX_FILE_BYTES = 20 * 1024**3

_LONG_LINE = f"this line is longer than the limit of {MAX_LINE_CHARS >> 20} MB"

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Encoding(NamedTuple):
    """How a file's text is spelled in bytes, so that an edited text can be spelled the same way."""

    codec: str
    marks: bytes
    gzipped: bool

    def encode(self, text: str) -> bytes:
        data = self.marks + text.encode(self.codec)
        return gzip.compress(data, mtime=0) if self.gzipped else data


@dataclass
class Source:
    location: Path
    """Where the bytes are: the user's file, or a copy of the stored bytes."""
    name: str
    """The file's own absolute path, with `/`. Some formats keep facts in their file or folder name."""
    label: str
    """What messages call the file."""
    options: Mapping[str, Any] = field(default_factory=dict)
    companions: Mapping[str, "Source"] = field(default_factory=dict)
    """For a format made of several files: all that are present, by their path within the set."""
    parsed: dict[Any, Any] | None = None
    """For a file that is to be edited, and so parsed again: where its parser may keep what it has found."""

    @classmethod
    def at(cls, path: Path) -> "Source":
        return cls(path, path.absolute().as_posix(), str(path))

    def error(self, line: int | None, message: str) -> LoadError:
        return LoadError(self.label, line, message)

    @property
    def suffix(self) -> str:
        """The lower-case file extension, not counting `.gz`."""
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def head(self) -> str:
        """The start of the text, with `\\n` line ends, for recognising a format. Empty for a binary file."""
        return self._head_text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def head_lines(self) -> list[str]:
        """The same start, without line ends, in lines that are counted as by `lines`."""
        text = self._head_text.replace("\r\n", "\n")
        return text.replace("\r", " ").split("\n") if "\n" in text else text.split("\r")

    @cached_property
    def encoding(self) -> Encoding:
        """What a byte-order mark says; without one UTF-8, or Windows-1252 where the bytes are no UTF-8."""
        codec, marks = self._marked_encoding
        return Encoding(codec or ("utf-8" if self._is_utf8() else "cp1252"), marks, self.is_gzipped)

    @property
    def is_lfs_pointer(self) -> bool:
        return self.head.startswith("version https://git-lfs")

    def require_text(self) -> None:
        """Name the cause where a file has nothing for any loader to recognise."""
        if self.is_lfs_pointer:
            raise self.error(1, "this is a Git LFS pointer, not the data; run `git lfs pull`")
        if self._decoded_head and not self.head:
            line = self._decoded_head.partition("\0")[0].count("\n") + 1
            raise self.error(line, "a NUL byte, as in a workbook or a damaged file; save it as UTF-8 text")

    def unended_line(self) -> tuple[int, str] | None:
        """The number and text of the last line, if it has no line end."""
        if not self.is_gzipped and self._marked_encoding[0] in (None, "utf-8"):
            with self.location.open("rb") as file:  # Spares most files a pass.
                file.seek(max(self.location.stat().st_size - 1, 0))
                if file.read() in (b"", b"\n", b"\r"):
                    return None
        for line, block in deque(self.blocks(), maxlen=1):
            if not block.endswith(("\n", "\r")):
                return line, block
        return None

    def is_plain(self) -> bool:
        """Whether the bytes are ASCII text with LF line ends, as they lie."""
        if self.is_gzipped or self._marked_encoding[0]:
            return False
        return all(data.isascii() and b"\r" not in data for data in self._bytes(MAX_FILE_BYTES))

    def unzipped(self) -> Iterator[bytes]:
        """The bytes, with any byte-order mark."""
        yield self._marked_encoding[1]
        yield from self._bytes(MAX_FILE_BYTES)

    def text(self) -> str:
        """The whole text, with its own line ends."""
        if self.location.stat().st_size > MAX_TEXT_BYTES:
            raise self._too_large(MAX_TEXT_BYTES)
        return "".join(self._decoded(MAX_TEXT_BYTES))

    def blocks(self) -> Iterator[tuple[int, str]]:
        """The text in large pieces of whole lines, each with the number of its first line."""
        line, rest = 1, ""
        for piece in self._decoded(MAX_FILE_BYTES):
            text = rest + piece
            # A final CR may be half of a CRLF, so it waits for the next piece.
            end = (text.rfind("\n") + 1) or (text.rfind("\r", 0, -1) + 1)
            block, rest = text[:end], text[end:]
            if block:
                yield line, block
                line += block.count("\n") or block.count("\r")
            if len(rest) > MAX_LINE_CHARS:
                raise self.error(line, _LONG_LINE)
        if rest:
            yield line, rest

    def console_blocks(self) -> Iterator[bytes]:
        """Console output as UTF-8, in pieces of whole lines that fit a CPU cache. Lines end in LF.

        Many programs write to one console, so a byte that is no text is replaced rather than refused. A lone CR, with
        which progress bars redraw, ends a line only in a file without LF.
        """
        if self._marked_encoding[0] in (None, "utf-8"):
            pieces = self._bytes(MAX_FILE_BYTES, SMALL_BLOCK_BYTES)
        else:
            pieces = (text.encode() for text in self._decoded(MAX_FILE_BYTES))
        cr_ends_lines = b"\r" in self._head_bytes and not any(b"\n" in data for data in self._bytes(MAX_FILE_BYTES))
        rest = bytearray()
        for piece in pieces:
            lines, ending, tail = (piece.replace(b"\r", b"\n") if cr_ends_lines else piece).rpartition(b"\n")
            if ending:
                yield _as_utf8(b"".join((rest, lines, ending)))
                rest.clear()
            rest += tail
            if len(rest) > MAX_LINE_CHARS:
                for _ in self.blocks():  # It counts the lines, and so can name the long one.
                    pass
                raise self.error(None, _LONG_LINE)
        if rest:
            yield _as_utf8(bytes(rest))

    def lines(self) -> Iterator[str]:
        """Each line with its own line end. A lone CR ends a line only in a file without LF."""
        ending = None
        for _, block in self.blocks():
            ending = ending or ("\n" if "\n" in block else "\r")
            yield from io.StringIO(block, newline="\n" if ending == "\n" else "")

    @cached_property
    def is_gzipped(self) -> bool:
        with self.location.open("rb") as file:
            return file.read(3) == b"\x1f\x8b\x08"

    @contextmanager
    def _open(self) -> Iterator[io.BufferedIOBase]:
        try:
            with gzip.open(self.location) if self.is_gzipped else self.location.open("rb") as file:
                yield file
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise self.error(None, f"broken gzip data ({error}); fetch the file again") from error

    @cached_property
    def _head_bytes(self) -> bytes:
        with self._open() as file:
            return file.read(HEAD_BYTES)

    @cached_property
    def _head_text(self) -> str:
        return "" if "\0" in self._decoded_head[:256] else self._decoded_head

    @cached_property
    def _decoded_head(self) -> str:
        codec, marks = self._marked_encoding
        return self._head_bytes[len(marks) :].decode(codec or "utf-8", "replace")

    @cached_property
    def _marked_encoding(self) -> tuple[str | None, bytes]:
        head = self._head_bytes
        for mark, codec in _MARKS.items():
            marks = b""
            while head.startswith(marks + mark):  # Tools that re-save a file can add a mark each time.
                marks += mark
            if marks:
                return codec, marks
        return None, b""

    def _bytes(self, limit: int, size: int = BLOCK_BYTES) -> Iterator[bytes]:
        with self._open() as file:
            total = len(file.read(len(self._marked_encoding[1])))
            while data := file.read(size):
                total += len(data)
                if total > limit:
                    raise self._too_large(limit)
                yield data

    def _too_large(self, limit: int) -> LoadError:
        return self.error(None, f"larger than the limit of {limit >> 20:,} MB for its kind; split the file")

    def _is_utf8(self) -> bool:
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            for data in self._bytes(MAX_FILE_BYTES):
                decoder.decode(data)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return False
        return True

    def _decoded(self, limit: int) -> Iterator[str]:
        decoder = None
        try:
            for data in self._bytes(limit):
                # ASCII reads the same in both unmarked encodings, which spares most files a pass to tell them apart.
                if decoder is None and self._marked_encoding[0] is None and data.isascii():
                    yield data.decode("ascii")
                    continue
                decoder = decoder or codecs.getincrementaldecoder(self.encoding.codec)()
                yield decoder.decode(data)
            if decoder:
                yield decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            raise self.error(self._first_undecodable_line(), "not valid text; save the file as UTF-8") from error

    def _first_undecodable_line(self) -> int | None:
        with self._open() as data, io.TextIOWrapper(data, self.encoding.codec, "replace") as file:  # type: ignore[type-var]
            return next((number for number, line in enumerate(file, 1) if "\ufffd" in line), None)


def _as_utf8(lines: bytes) -> bytes:
    lines = lines.replace(b"\r\n", b"\n") if b"\r" in lines else lines
    return lines if lines.isascii() else lines.decode(errors="replace").encode()
