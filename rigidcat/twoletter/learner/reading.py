"""Samples as files of one string a line."""

import itertools
from collections.abc import Iterable, Iterator

import attrs

from rigidcat.errors import InputError, Place, quoted
from rigidcat.text.reading import Source, name_of, read_line_batches
from rigidcat.twoletter.stages.counts import LetterError, extend_letters

_BLANKS = " \t"


@attrs.define(auto_exc=True, slots=False)
class ThirdLetterError(InputError):
    """A file of strings has a third letter.

    Attributes:
        letter: The third letter.
        letters: The two that came before it.

    Examples:
        >>> import io
        >>> try:
        ...     list(read_sample(io.StringIO("aba\\nabc")))
        ... except ThirdLetterError as error:
        ...     error.letter, error.place.line
        ('c', 2)
    """

    letter: str = ""
    letters: str = ""


def read_sample(source: Source, *, letters: str = "", encoding: str = "utf-8") -> Iterator[str]:
    """The strings of a file, lazily.

    Blank lines are skipped, and white space around a string is dropped. It is kept only where it
    must be a letter: when it stands inside a string, and there is just one other letter.

    Args:
        source: A path or an open file.
        letters: The letters already known, when learning goes on from a hypothesis.
        encoding: The file's encoding.

    Raises:
        ThirdLetterError: The file has more than two letters.

    Examples:
        >>> import io
        >>> list(read_sample(io.StringIO("aba\\n\\n  abaab\\n")))
        ['aba', 'abaab']
    """
    name, batches = name_of(source), read_line_batches(source, encoding)
    first_lines, seen = _read_until_settled(batches, letters)
    if not _is_settled(seen):
        _refuse_padding(first_lines, name)
    elif len(seen) == 2:
        letters = "".join(sorted(seen))
    padding = "".join(blank for blank in _BLANKS if blank not in letters)
    first_number = 1
    for lines in itertools.chain([first_lines], batches):
        strings = [line.strip(padding) for line in lines]
        try:
            letters = extend_letters(letters, "".join(strings)) if any(strings) else letters
        except LetterError as error:
            raise _located(error, lines, padding, name, first_number) from None
        yield from filter(None, strings)
        first_number += len(lines)


def _read_until_settled(batches: Iterator[list[str]], letters: str) -> tuple[list[str], set[str]]:
    """Read until it is clear whether white space is a letter. Gives the lines and their letters."""
    lines: list[str] = []
    seen = set(letters)
    while not _is_settled(seen):
        batch = next(batches, None)
        if batch is None:
            break
        lines += batch
        for line in batch:
            seen.update(line.strip(_BLANKS))
    return lines, seen


def _is_settled(seen: set[str]) -> bool:
    return len(seen) >= 2


def _refuse_padding(lines: Iterable[str], name: str) -> None:
    for number, line in enumerate(lines, 1):
        if line.strip(_BLANKS) not in ("", line):
            problem = "cannot tell whether the white space is padding or the second letter"
            raise InputError(problem, Place(name, number, 1), line)


def _located(
    error: LetterError, lines: list[str], padding: str, name: str, first_number: int
) -> ThirdLetterError:
    """The error for the first of some lines that holds the third letter."""
    at = next(at for at, line in enumerate(lines) if error.letter in line.strip(padding))
    line = lines[at]
    indent = len(line) - len(line.lstrip(padding))
    place = Place(name, first_number + at, line.index(error.letter, indent) + 1)
    first, second = map(quoted, error.letters)
    problem = f"{quoted(error.letter)} is a third letter beside {first} and {second}"
    return ThirdLetterError(problem, place, line, error.letter, error.letters)
