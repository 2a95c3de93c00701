"""The errors that every package shares, and how their messages show a user's text.

Each error carries its facts as typed fields, so that no code needs to read its message. None has
slots: pickle, and Dask's own way of sending an error, look for its state in its `__dict__`.
"""

import re
import unicodedata

import attrs

__all__ = ["InputError", "InvalidValueError", "JsonError", "LimitError", "Place", "RigidcatError"]

_EXCERPT_WIDTH = 72
# Control characters but tab and line feed, those that turn the writing round, and non-characters.
_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey rather than show."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """`printable`, with tabs and line ends spelled out too."""
    if text.isprintable():
        return text
    return printable(text).replace("\t", "\\t").replace("\n", "\\n")


def shortened(text: str, longest: int) -> str:
    """A text, cut off after `longest` characters."""
    return text if len(text) <= longest else f"{text[:longest]}…"


def quoted(text: str) -> str:
    """Quote a user's text for a message, shortened if it is long."""
    shown = text if len(text) <= _EXCERPT_WIDTH else f"{text[:48]}…{text[-16:]}"
    return f"'{printable(shown)}'"


def display_width(text: str) -> int:
    """The number of terminal columns that a text fills."""
    if text.isascii():
        return len(text)
    return sum(map(_columns, text))


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):  # Accents and invisible marks.
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


@attrs.frozen
class Place:
    """A place in a text.

    Attributes:
        source: The name of the file or stream.
        line: The line, counted from 1, if it is known.
        column: The column, likewise.

    Examples:
        >>> print(Place("trees.mrg", 3, 14))
        trees.mrg:3:14
    """

    source: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        parts = (self.source, self.line, self.column)
        return ":".join(str(part) for part in parts if part is not None)


class RigidcatError(Exception):
    """The root of all errors that rigidcat raises.

    Examples:
        >>> issubclass(InputError, RigidcatError)
        True
    """


@attrs.define(auto_exc=True, slots=False)
class InputError(RigidcatError, ValueError):
    """Text that cannot be read.

    Attributes:
        problem: What is wrong.
        place: Where.
        excerpt: The line at fault, which the message shows with a caret.

    Examples:
        >>> print(InputError("this bracket closes nothing", Place("a.mrg", 1, 6), "(A a))"))
        a.mrg:1:6: this bracket closes nothing
          (A a))
               ^
    """

    problem: str
    place: Place
    excerpt: str = attrs.field(default="", repr=False)

    def __str__(self) -> str:
        message = printable(f"{self.place}: {self.problem}")
        if not self.excerpt or self.place.column is None:
            return message
        return f"{message}\n{_with_caret(self.excerpt, self.place.column - 1)}"


def _with_caret(line: str, at: int) -> str:
    """The part of a line around a place, and a caret under that place."""
    line = line.replace("\t", " ")
    start = max(0, at - _EXCERPT_WIDTH // 2)
    before = printable(line[start:at])
    if start > 0:
        before = f"…{before}"
    after = printable(shortened(line[at:], start + _EXCERPT_WIDTH - at))
    return f"  {before}{after}\n  {' ' * display_width(before)}^"


@attrs.define(auto_exc=True, slots=False)
class InvalidValueError(RigidcatError, ValueError):
    """An argument is out of range, or a value would break its invariant.

    Attributes:
        problem: What is wrong.

    Examples:
        >>> print(InvalidValueError("k is 1 or more"))
        k is 1 or more
    """

    problem: str

    def __str__(self) -> str:
        return printable(self.problem)


@attrs.define(auto_exc=True, slots=False)
class LimitError(RigidcatError, ValueError):
    """A job is past a stated limit.

    Attributes:
        what: The things that there are too many of.
        limit: How many there may be.

    Examples:
        >>> print(LimitError("nodes in a picture", 5000))
        too many nodes in a picture: the limit is 5,000
    """

    what: str
    limit: int

    def __str__(self) -> str:
        return printable(f"too many {self.what}: the limit is {self.limit:,}")


@attrs.define(auto_exc=True, slots=False)
class JsonError(RigidcatError, ValueError):
    """JSON that is not the saved value asked for.

    Attributes:
        problem: What is wrong.
        path: The way from the root of the document to the fault.
        source: The name of the file or stream.

    Examples:
        >>> print(JsonError("expected a string, found null", "$.value.tau", "h.json"))
        h.json: at $.value.tau: expected a string, found null
    """

    problem: str
    path: str
    source: str

    def __str__(self) -> str:
        return printable(f"{self.source}: at {self.path}: {self.problem}")
