"""A file as a loader sees it: unzipped and decoded, wherever its bytes are."""

import codecs
import gzip
import io
import re
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

import stringzilla

from warehouse.base.errors import LoadError

HEAD_BYTES = 256 * 1024
BLOCK_BYTES = 1024 * 1024
SMALL_BLOCK_BYTES = 64 * 1024
MAX_LINE_CHARS = 16 * 1024 * 1024
MAX_TEXT_BYTES = 512 * 1024 * 1024
MAX_FILE_BYTES = 20 * 1024**3

_MARK = "\ufeff"
_MARKED_CODECS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_UNMARKED_CODECS = ("utf-8", "cp1252", "gb18030")
_NOT_ASCII = re.compile(rb"[A-Za-z]?(?:[\x80-\xff][0-~]?)+")


def codec_of(data: bytes) -> str:
    """The Python codec that reads these bytes. It keeps a byte-order mark as the first character."""
    for codec in _MARKED_CODECS:  # A mark states the byte order, which an edit must keep and chardet does not report.
        if data.startswith(_MARK.encode(codec)):
            return codec
    import chardet  # Its import and first call take 0.15 s, which most runs do not need.

    # Among many English words, chardet takes a few Chinese ones for Windows-1252. So it gets only what is not ASCII.
    sample = b" ".join([*_NOT_ASCII.findall(data), b""])
    return chardet.detect(sample, include_encodings=_UNMARKED_CODECS, compat_names=False)["encoding"] or "utf-8"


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

    def encode(self, text: str) -> bytes:
        """An edited text, saved in the same way as the file."""
        data = (_MARK * self.marks + text).encode(self.codec)
        return gzip.compress(data, mtime=0) if self.is_gzipped else data

    @property
    def is_lfs_pointer(self) -> bool:
        return self.head.startswith("version https://git-lfs")

    def require_text(self) -> None:
        """Raise an error that names the cause if the file does not hold its data as text."""
        if self.is_lfs_pointer:
            raise self.error(
                1, "this is a Git LFS pointer, not the data; run `git lfs pull`, and name the checked-out files"
            )
        if "\0" in self._decoded_head and not self.head:
            line = self._decoded_head.partition("\0")[0].count("\n") + 1
            raise self.error(line, "a NUL byte, as in a workbook or a damaged file; save it as UTF-8 text")

    def unended_line(self) -> tuple[int, str] | None:
        """The number and text of the last line, if it has no line end."""
        if not self.is_gzipped:
            with self.location.open("rb") as file:  # Most files then need no second reading.
                file.seek(max(self.location.stat().st_size - 1, 0))
                if file.read() in (b"", b"\n", b"\r"):
                    return None
        for line, block in deque(self.blocks(), maxlen=1):
            if not block.endswith(("\n", "\r")):
                return line, block
        return None

    def unzipped(self, limit: int = MAX_FILE_BYTES, size: int = BLOCK_BYTES) -> Iterator[bytes]:
        """The bytes, in pieces that go on to a line end where one is near, so as not to split a character."""
        with self._open() as file:
            while data := file.read(size) + file.readline(size):
                if file.tell() > limit:
                    raise self._too_large(limit)
                yield data

    def text(self) -> str:
        """The whole text, with its own line ends."""
        if self.location.stat().st_size > MAX_TEXT_BYTES:
            raise self._too_large(MAX_TEXT_BYTES)
        return "".join(self._decoded(MAX_TEXT_BYTES, BLOCK_BYTES, "strict"))

    def blocks(self) -> Iterator[tuple[int, str]]:
        """The text in large pieces of whole lines, each with the number of its first line."""
        line = 1
        for block in self._whole_lines(BLOCK_BYTES, "strict"):
            yield line, block
            line += stringzilla.count(block, self._line_end)

    def console_blocks(self) -> Iterator[bytes]:
        """Console output as UTF-8, in pieces of whole lines that fit a CPU cache. Lines end in LF.

        Many programs write to one console, so a byte that is not valid text is replaced rather than refused.
        """
        for block in self._whole_lines(SMALL_BLOCK_BYTES, "replace"):
            yield (block.replace("\r\n" if self._line_end == "\n" else "\r", "\n") if "\r" in block else block).encode()

    def lines(self, errors: str = "strict") -> Iterator[str]:
        """Each line with its own line end."""
        for block in self._whole_lines(BLOCK_BYTES, errors):
            yield from io.StringIO(block, newline="\n" if self._line_end == "\n" else "")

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
    def codec(self) -> str:
        return next((codec_of(data) for data in self.unzipped() if not data.isascii()), "utf-8")

    @property
    def marks(self) -> int:
        """How many byte-order marks come first. A tool that saves a file again can add one each time."""
        return len(self._decoded_head) - len(self._decoded_head.lstrip(_MARK))

    @cached_property
    def _decoded_head(self) -> str:
        with self._open() as file:
            data = file.read(HEAD_BYTES)
        return data.decode("ascii" if data.isascii() else self.codec, "replace")

    @cached_property
    def _head_text(self) -> str:
        return "" if "\0" in self._decoded_head[:256] else self._decoded_head.lstrip(_MARK)

    @cached_property
    def _line_end(self) -> str:
        """A lone CR, with which progress bars redraw, ends a line only in a file without LF."""
        pieces = self._decoded(MAX_FILE_BYTES, SMALL_BLOCK_BYTES, "replace")
        return "\n" if "\r" not in self._decoded_head or any("\n" in piece for piece in pieces) else "\r"

    def _whole_lines(self, size: int, errors: str) -> Iterator[str]:
        rest = ""
        for number, piece in enumerate(self._decoded(MAX_FILE_BYTES, size, errors)):
            end = piece.rfind(self._line_end) + 1
            if end:
                yield rest + piece[:end]
            rest = piece[end:] if end else rest + piece
            if len(rest) > MAX_LINE_CHARS:
                so_far = islice(self._decoded(MAX_FILE_BYTES, size, errors), number + 1)
                line = 1 + sum(text.count(self._line_end) for text in so_far)
                raise self.error(line, f"this line is longer than the limit of {MAX_LINE_CHARS >> 20} MB")
        if rest:
            yield rest

    def _decoded(self, limit: int, size: int, errors: str) -> Iterator[str]:
        decoder, marks = None, self.marks
        try:
            for data in self.unzipped(limit, size):
                if decoder is None and not data.isascii():
                    decoder = codecs.getincrementaldecoder(self.codec)(errors)
                yield (decoder.decode(data) if decoder else data.decode("ascii"))[marks:]
                marks = 0
            if decoder:
                yield decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            line = next((number for number, text in enumerate(self.lines("replace"), 1) if "\ufffd" in text), None)
            raise self.error(line, "not valid text; save the file as UTF-8") from error

    def _too_large(self, limit: int) -> LoadError:
        return self.error(None, f"larger than the limit of {limit >> 20:,} MB for its kind; split the file")
