"""The errors that every package shares. Each carries its facts as typed fields."""

import re
import unicodedata

import attrs

__all__ = ["InputError", "InvalidValueError", "JsonError", "LimitError", "Place", "RigidcatError"]

_EXCERPT_WIDTH = 72
_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey rather than show."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """`printable`, with tabs and line ends spelled out too."""
    return text if text.isprintable() else printable(text).translate({9: "\\t", 10: "\\n"})


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def quoted(text: str) -> str:
    """Quote a user's text for a message, shortened if it is long."""
    shown = text if len(text) <= _EXCERPT_WIDTH else f"{text[:48]}…{text[-16:]}"
    return f"'{printable(shown)}'"


def display_width(text: str) -> int:
    """The number of terminal columns that a text fills."""
    if text.isascii():
        return len(text)
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


@attrs.frozen
class Place:
    """A place in a text. Lines and columns count from 1."""

    source: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        parts = (self.source, self.line, self.column)
        return ":".join(str(part) for part in parts if part is not None)


class RigidcatError(Exception):
    """The root of all errors that rigidcat raises."""


@attrs.define(auto_exc=True)
class InputError(RigidcatError, ValueError):
    """Text that cannot be read. `excerpt` is the line at fault, shown with a caret."""

    problem: str
    place: Place
    excerpt: str = attrs.field(default="", repr=False)

    def __str__(self) -> str:
        message = printable(f"{self.place}: {self.problem}")
        if not self.excerpt or self.place.column is None:
            return message
        at = self.place.column - 1
        start = max(0, at - _EXCERPT_WIDTH // 2)
        line = self.excerpt.replace("\t", " ")
        before = ("…" if start else "") + printable(line[start:at])
        end = start + _EXCERPT_WIDTH
        after = printable(line[at:end]) + ("…" if end < len(line) else "")
        return f"{message}\n  {before}{after}\n  {' ' * display_width(before)}^"


@attrs.define(auto_exc=True)
class InvalidValueError(RigidcatError, ValueError):
    """An argument is out of range, or a value would break its invariant."""

    problem: str

    def __str__(self) -> str:
        return printable(self.problem)


@attrs.define(auto_exc=True)
class LimitError(RigidcatError, ValueError):
    """A job is past a stated limit. `what` names the measure, such as "words in a sentence"."""

    what: str
    limit: int

    def __str__(self) -> str:
        return printable(f"too many {self.what}: the limit is {self.limit:,}")


@attrs.define(auto_exc=True)
class JsonError(RigidcatError, ValueError):
    """JSON that is not the saved value asked for. `path` leads to the fault, as `$.value[3]`."""

    problem: str
    path: str
    source: str

    def __str__(self) -> str:
        return printable(f"{self.source}: at {self.path}: {self.problem}")
