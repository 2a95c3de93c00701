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
_CHUNK = 1 << 19
_FIELD = re.compile(r"[^ \t\n\r\f\v]+")


def fields(line: str) -> list[str]:
    """Split at ASCII white space only: a no-break space belongs to its word."""
    # The space is the only printable character at which `str.split` splits.
    return line.split() if line.isprintable() else _FIELD.findall(line)


def name_of(source: Source) -> str:
    """What messages call a source."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "<text>"))


def _open(source: Source) -> AbstractContextManager[IO[str] | IO[bytes] | gzip.GzipFile]:
    if not isinstance(source, str | os.PathLike):
        return nullcontext(source)
    return gzip.open(source) if os.fspath(source).endswith(".gz") else open(source, "rb")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "\n".encode(encoding)  # Refuses codecs that are not text encodings, such as "hex".
    except (LookupError, UnicodeError):
        raise InvalidValueError(f"unknown encoding {quoted(encoding)}") from None
    return codecs.getincrementaldecoder(encoding)()


def read_chunks(source: Source, encoding: str = "utf-8") -> Iterator[str]:
    """The text in pieces, each as soon as it arrives."""
    decoder = _decoder(encoding)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, column, problem, ended = 1, 1, "", False
    with _open(source) as stream:
        read = getattr(stream, "read1", stream.read)
        while not (ended or problem):
            try:
                data = read(_CHUNK)
                ended = not data
                text = data if isinstance(data, str) else decoder.decode(data, ended)
            except UnicodeDecodeError as error:
                text = error.object[: error.start].decode(encoding, "replace")
                problem = _wrong_encoding(encoding, f"byte 0x{error.object[error.start]:02x}")
            except UnicodeError as error:
                text, problem = "", _wrong_encoding(encoding, str(error))
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                text, problem = "", f"damaged gzip file: {error}"
            if "\0" in text:
                text, problem = text[: text.index("\0")], _wrong_encoding(encoding, "a null byte")
            text = newlines.decode(text, ended or bool(problem))
            if "\ufeff" in text:
                # Files joined by `cat` have their BOMs at the starts of later lines.
                text = text.removeprefix("\ufeff" * (column == 1)).replace("\n\ufeff", "\n")
            last = text.rfind("\n")
            line += text.count("\n") if last >= 0 else 0
            column = len(text) - last if last >= 0 else column + len(text)
            if column > MAX_LINE:
                raise LimitError(f"characters in line {line} of {name_of(source)}", MAX_LINE)
            if text:
                yield text
    if problem:
        raise InputError(problem, Place(name_of(source), line, column))


def _wrong_encoding(encoding: str, found: str) -> str:
    return f"this is not {encoding} text ({found}); save it as UTF-8 or name its encoding"


def read_text(source: Source, encoding: str = "utf-8") -> str:
    """The whole text."""
    return "".join(read_chunks(source, encoding))


def read_line_batches(source: Source, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The lines that have arrived, without their ends: many from a file, one from a typist."""
    unfinished: list[str] = []
    for chunk in read_chunks(source, encoding):
        *lines, rest = chunk.split("\n")
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished = []
            yield lines
        if rest:
            unfinished.append(rest)
    if unfinished:
        yield ["".join(unfinished)]


def read_lines(source: Source, encoding: str = "utf-8") -> Iterator[str]:
    """Every line, blank ones too, without its end."""
    for lines in read_line_batches(source, encoding):
        yield from lines
