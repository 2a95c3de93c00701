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


def named_text(text: str, name: str) -> IO[str]:
    """A text as a source that messages call by a name."""
    stream = io.StringIO(text)
    stream.name = name
    return stream


def _open(source: Source) -> AbstractContextManager[IO[str] | IO[bytes] | gzip.GzipFile]:
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError(f"expected a path or an open file, found a {type(source).__name__}")
        return nullcontext(source)
    return gzip.open(source) if os.fspath(source).endswith(".gz") else open(source, "rb")


class _UnreadableError(Exception):
    """The stream broke; only its reader knows at which line."""


def _utf8_chunks(source: Source, encoding: str) -> Iterator[bytes]:
    """The text as it arrives, recoded as UTF-8 unless it claims to be that already."""
    try:
        "\n".encode(encoding)  # Refuses codecs that are not text encodings, such as "hex".
    except (LookupError, ValueError):
        raise InvalidValueError(f"unknown encoding {quoted(encoding)}") from None
    decoder = codecs.getincrementaldecoder(encoding)()
    as_it_is = codecs.lookup(encoding).name == "utf-8"
    with _open(source) as stream:
        read = getattr(stream, "read1", stream.read)
        try:
            while data := read(_CHUNK):
                data = data if as_it_is or isinstance(data, str) else decoder.decode(data)
                yield data.encode(errors="surrogatepass") if isinstance(data, str) else data
            yield decoder.decode(b"", final=True).encode()
        except UnicodeDecodeError as error:
            yield error.object[: error.start].decode(encoding, "replace").encode()
            raise _UnreadableError(_not_text(encoding, error.object[error.start])) from None
        except (UnicodeError, gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise _UnreadableError(f"the file is damaged: {error}") from None


def _not_text(encoding: str, byte: int) -> str:
    return f"byte 0x{byte:02x} is not {encoding} text; save the file as UTF-8 or name its encoding"


def read_utf8(source: Source, encoding: str = "utf-8") -> Iterator[bytes]:
    """Whole lines of valid UTF-8, as many at a time as have arrived, each with its `\\n`."""
    line, held, after_return = 1, bytearray(), False

    def fault(problem: str, before: bytes) -> InputError:
        column = len(before.rpartition(b"\n")[2].decode(errors="replace")) + 1
        return InputError(problem, Place(name_of(source), line + before.count(b"\n"), column))

    def checked(lines: bytes) -> bytes:
        if codecs.BOM_UTF8[:1] in lines:  # Files joined by `cat` have BOMs on later lines too.
            lines = lines.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
        bad = lines.find(0)
        try:
            lines.decode()
        except UnicodeDecodeError as error:
            bad = error.start if bad < 0 else min(bad, error.start)
        if bad >= 0:
            raise fault(_not_text(encoding, lines[bad]), lines[:bad])
        return lines

    try:
        for data in _utf8_chunks(source, encoding):
            data, after_return = data.removeprefix(b"\n" * after_return), data.endswith(b"\r")
            if b"\r" in data:
                data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            # A null byte ends the reading, even if no line end ever comes.
            if end := len(data) if 0 in data else data.rfind(b"\n") + 1:
                yield (lines := checked(b"".join((held, memoryview(data)[:end]))))
                line += len(lines) - len(lines.replace(b"\n", b""))  # Faster than `count`.
                held.clear()
            held += data[end:]
            if len(held) > MAX_LINE:
                raise LimitError(f"bytes in line {line} of {name_of(source)}", MAX_LINE)
    except _UnreadableError as error:
        raise fault(str(error), bytes(held)) from None
    if last := checked(bytes(held)):
        yield last + b"\n"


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
