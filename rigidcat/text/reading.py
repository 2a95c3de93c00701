"""Text from a path, a gzip file or a stream, with line ends made `\\n` and no BOM."""

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, TypeAlias

from rigidcat.errors import InputError, InvalidValueError, LimitError, Place, quoted

FilePath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = FilePath | IO[str] | IO[bytes]
"""A path or an open stream. A path that ends in `.gz` is decompressed."""

MAX_LINE = 1 << 28
_CHUNK = 1 << 18
_FIELD = re.compile(r"[^ \t\n\r\f\v]+")


def fields(line: str) -> list[str]:
    """Split at ASCII white space only: a no-break space belongs to its word."""
    # The space is the only printable character at which `str.split` splits.
    return line.split() if line.isprintable() else _FIELD.findall(line)


def is_document(text: str) -> bool:
    """Whether a text is meant as JSON rather than in one of our other formats."""
    return re.match(r'\s*\{\s*"', text) is not None


def name_of(source: Source) -> str:
    """What messages call a source."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "<text>"))


def named_text(text: str | bytes, name: str) -> Source:
    """A text, or its UTF-8, as a source that messages call by a name."""
    stream = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    stream.name = name
    return stream


def read_utf8(source: Source, encoding: str = "utf-8") -> Iterator[bytes]:
    """Whole lines of valid UTF-8, as many at a time as have arrived, each with its `\\n`."""
    line = 1
    try:
        for arrived in _whole_lines(_with_plain_line_ends(_utf8_chunks(source, encoding))):
            lines = _without_boms(arrived)
            _require_text(lines, encoding)
            yield lines
            line += len(lines) - len(lines.replace(b"\n", b""))  # Faster than `count`.
    except _EndlessLineError:
        raise LimitError(f"bytes in line {line} of {name_of(source)}", MAX_LINE) from None
    except _UnreadableError as error:
        *whole_lines, start_of_line = error.before.decode(errors="replace").split("\n")
        place = Place(name_of(source), line + len(whole_lines), len(start_of_line) + 1)
        raise InputError(error.problem, place) from None


class _UnreadableError(Exception):
    """The text breaks off. `before` is the part of it that has not been passed on."""

    def __init__(self, problem: str, before: bytes = b"") -> None:
        self.problem, self.before = problem, before


class _EndlessLineError(Exception):
    """A line is longer than `MAX_LINE`."""


def _open(source: Source) -> AbstractContextManager[IO[str] | IO[bytes] | gzip.GzipFile]:
    if isinstance(source, str | os.PathLike):
        return gzip.open(source) if os.fspath(source).endswith(".gz") else open(source, "rb")
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, found a {type(source).__name__}")
    return nullcontext(source)


def _utf8_chunks(source: Source, encoding: str) -> Iterator[bytes]:
    """The text as it arrives, recoded as UTF-8 unless it claims to be that already."""
    try:
        "\n".encode(encoding)  # Refuses codecs that are not text encodings, such as "hex".
    except (LookupError, ValueError):
        raise InvalidValueError(f"unknown encoding {quoted(encoding)}") from None
    decoder = codecs.getincrementaldecoder(encoding)()
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    with _open(source) as stream:
        read = getattr(stream, "read1", stream.read)  # `read1` does not wait for a full chunk.
        try:
            while data := read(_CHUNK):
                if isinstance(data, bytes) and not is_utf8:
                    data = decoder.decode(data)
                yield data.encode(errors="surrogatepass") if isinstance(data, str) else data
            yield decoder.decode(b"", final=True).encode()
        except UnicodeDecodeError as error:
            yield error.object[: error.start].decode(encoding, "replace").encode()
            raise _UnreadableError(_not_text(encoding, error.object[error.start])) from None
        except (UnicodeError, gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise _UnreadableError(f"the file is damaged: {error}") from None


def _with_plain_line_ends(chunks: Iterator[bytes]) -> Iterator[bytes]:
    is_after_return = False
    for chunk in filter(None, chunks):
        data = chunk.removeprefix(b"\n") if is_after_return else chunk  # A CRLF, cut in two.
        is_after_return = chunk.endswith(b"\r")
        yield data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same text, cut only at line ends. The last line gets one."""
    unfinished = bytearray()
    try:
        for chunk in chunks:
            # A null byte is passed on at once, to be refused even if no line end ever comes.
            end = len(chunk) if 0 in chunk else chunk.rfind(b"\n") + 1
            if end:
                yield b"".join((unfinished, memoryview(chunk)[:end]))
                unfinished.clear()
            unfinished += chunk[end:]
            if len(unfinished) > MAX_LINE:
                raise _EndlessLineError
    except _UnreadableError as error:
        raise _UnreadableError(error.problem, bytes(unfinished)) from None
    if unfinished.removeprefix(codecs.BOM_UTF8):
        yield bytes(unfinished) + b"\n"


def _without_boms(lines: bytes) -> bytes:
    """Files that were joined by `cat` have them on later lines too."""
    if codecs.BOM_UTF8[0] not in lines:  # Looking for one byte is far faster.
        return lines
    return lines.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")


def _require_text(lines: bytes, encoding: str) -> None:
    """Refuse the first byte that is null or not UTF-8."""
    bad = lines.find(0)
    try:
        (lines if bad < 0 else lines[:bad]).decode()
    except UnicodeDecodeError as error:
        bad = error.start
    if bad >= 0:
        raise _UnreadableError(_not_text(encoding, lines[bad]), lines[:bad])


def _not_text(encoding: str, byte: int) -> str:
    return f"byte 0x{byte:02x} is not {encoding} text; save the file as UTF-8 or name its encoding"


def read_text(source: Source, encoding: str = "utf-8") -> str:
    """The whole text."""
    return b"".join(read_utf8(source, encoding)).decode()


def read_line_batches(source: Source, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The lines that have arrived, without their ends: many from a file, one from a typist."""
    return (lines.decode().split("\n")[:-1] for lines in read_utf8(source, encoding))


def read_lines(source: Source, encoding: str = "utf-8") -> Iterator[str]:
    """Every line, blank ones too, without its end."""
    for lines in read_line_batches(source, encoding):
        yield from lines
