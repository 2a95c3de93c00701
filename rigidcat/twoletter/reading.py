"""Samples as files of one string a line."""

from collections.abc import Iterable, Iterator

from rigidcat.errors import InputError, Place, quoted
from rigidcat.text.reading import Source, name_of, read_line_batches
from rigidcat.twoletter.counts import LetterError, extend_letters

_BLANK = " \t"


def read_sample(source: Source, *, letters: str = "", encoding: str = "utf-8") -> Iterator[str]:
    """The strings of a file, lazily. `letters` are those already known.

    Blank lines are skipped, and white space around a string is dropped. It is kept only where it
    must be a letter: when it stands inside a string, and there is just one other letter.
    """
    held: list[str] = []
    done = 0
    for lines in read_line_batches(source, encoding):
        held += lines
        if len(letters) < 2:
            seen = {*letters, *(c for line in held for c in set(line.strip(_BLANK)))}
            if len(seen - set(_BLANK)) < 2 and not seen & set(_BLANK):
                continue  # Until a second letter shows, white space could be one.
            letters += "".join(seen & set(_BLANK)) if len(seen | set(letters)) == 2 else ""
        padding = "".join(set(_BLANK) - set(letters))
        strings = [line.strip(padding) for line in held]
        letters = _check(strings, held, done, letters, source)
        yield from filter(None, strings)
        done, held = done + len(held), []
    for number, line in enumerate(held, done + 1):
        if line.strip(_BLANK) not in ("", line):
            problem = "cannot tell whether the white space is padding or the second letter"
            raise InputError(problem, Place(name_of(source), number, 1), line)
    yield from (line for line in held if line.strip(_BLANK))


def _check(
    strings: list[str], lines: Iterable[str], done: int, letters: str, source: Source
) -> str:
    try:
        return extend_letters(letters, text) if (text := "".join(strings)) else letters
    except LetterError as error:
        first, second = map(quoted, error.letters)
        problem = f"{quoted(error.letter)} is a third letter beside {first} and {second}"
        number, line, string = next(
            (number, line, string)
            for number, (line, string) in enumerate(zip(lines, strings, strict=True), done + 1)
            if error.letter in string
        )
        column = line.index(string) + string.index(error.letter) + 1
        raise InputError(problem, Place(name_of(source), number, column), line) from None
