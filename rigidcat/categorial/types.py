"""The types of classical categorial grammar (Seginer, Sect. 2).

A learned type can be exponentially larger as a tree than as a graph of shared parts, and
thousands of levels deep. So everything here visits a shared part once, and only small types
are walked by recursion.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

import attrs

from rigidcat.categorial.rows import FunctorRow as FunctorRow
from rigidcat.categorial.rows import Row as Row
from rigidcat.categorial.rows import Slash as Slash
from rigidcat.categorial.rows import format_rows
from rigidcat.errors import InvalidValueError, quoted

NAME = re.compile(r"(?!#)[^\s(){}/\\@,:]+")
_SMALL = 32
_HUGE = 2**60


@attrs.frozen
class Primitive:
    """A type without parts. `t` is the type of sentences.

    Attributes:
        name: Any text without spaces, slashes, round or curly brackets, `@`, `,` or `:`.

    Examples:
        >>> Primitive("t") == T
        True
    """

    name: str

    def __attrs_post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            raise InvalidValueError(f"{quoted(self.name)} cannot name a primitive type")

    def __str__(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        """The number of primitives in the type."""
        return 1


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class Functor:
    r"""`x/y` takes a `y` on its right and gives an `x`; `y\x` takes it on its left.

    Attributes:
        result: The type that it gives.
        slash: The side on which it takes its argument.
        argument: The type that it takes.
        size: The number of primitives in the type when written out, up to 2**60.

    Examples:
        >>> print(Functor(T, "\\", Primitive("np")))
        np\t
    """

    result: "Type"
    slash: Slash
    argument: "Type"
    size: int = attrs.field(init=False)
    _hash: int = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        if self.slash not in ("/", "\\"):
            raise InvalidValueError(f"{quoted(self.slash)} is not a slash")
        if isinstance(self.result, str) or isinstance(self.argument, str):
            raise TypeError("a functor is made of types; parse_type reads one from a text")
        object.__setattr__(self, "size", min(self.result.size + self.argument.size, _HUGE))
        object.__setattr__(self, "_hash", hash((self.result, self.slash, self.argument)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Functor) or self._hash != other._hash:
            return False
        if self.size <= _SMALL:
            mine = (self.result, self.slash, self.argument)
            return mine == (other.result, other.slash, other.argument)
        return self is other or TypeTable().same(self, other)

    def __str__(self) -> str:
        table = TypeTable()
        root = table.add(self)
        return format_rows(table.rows, [root], "paper")[0]

    def __repr__(self) -> str:
        return f"parse_type({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        table = TypeTable()
        table.add(self)
        return _last_type, (table.rows,)


Type: TypeAlias = Primitive | Functor
"""Any type."""

T = Primitive("t")
"""The distinguished type, that of sentences."""

shared_functor = lru_cache(1 << 14)(Functor)
"""`Functor` for a corpus, which has few types. Sharing them saves memory and time."""


@attrs.define
class TypeTable:
    """Numbers the distinct parts of types, each part before the types that hold it.

    Attributes:
        rows: What each number is made of.
        types: The type that each number stands for.
        numbers: The number of each row.
    """

    rows: list[Row] = attrs.field(factory=list, init=False)
    types: list[Type] = attrs.field(factory=list, init=False)
    numbers: dict[Row, int] = attrs.field(factory=dict, init=False)
    # Objects are looked up by identity, as comparing two large types would walk them both.
    _by_id: dict[int, int] = attrs.field(factory=dict, init=False)
    # Holding each object keeps its id from being given to another.
    _held: list[Type] = attrs.field(factory=list, init=False)

    def add(self, whole: Type) -> int:
        """The number of a type, after numbering those of its parts that are new."""
        known = self._by_id
        pending = [] if id(whole) in known else [whole]
        while pending:
            part = pending[-1]
            if isinstance(part, Primitive):
                self._enter(pending.pop(), part.name)
            elif id(part.result) not in known:
                pending.append(part.result)
            elif id(part.argument) not in known:
                pending.append(part.argument)
            else:
                row = FunctorRow(known[id(part.result)], part.slash, known[id(part.argument)])
                self._enter(pending.pop(), row)
        return known[id(whole)]

    def _enter(self, part: Type, row: Row) -> None:
        number = self.numbers.setdefault(row, len(self.rows))
        if number == len(self.rows):
            self.rows.append(row)
            self.types.append(part)
        self._by_id[id(part)] = number
        self._held.append(part)

    def add_all(self, types: Iterable[Type]) -> list[int]:
        """`add` for each type."""
        return [self.add(each) for each in types]

    def same(self, one: Type, other: Type) -> bool:
        """Whether two types are equal. What one question has walked, the next does not."""
        if one is other:
            return True
        if one.size <= _SMALL:
            return one == other
        return self.add(one) == self.add(other)

    def __reduce__(self) -> tuple[object, ...]:
        return _table_of_rows, (self.rows,)  # The ids would mean nothing in another process.


def types_of_rows(rows: Sequence[str | tuple[int, Slash, int]]) -> list[Type]:
    """The type of each row of a `TypeTable`."""
    types: list[Type] = []
    for row in rows:
        if isinstance(row, str):
            types.append(Primitive(row))
            continue
        result, slash, argument = row
        if not (0 <= result < len(types) and 0 <= argument < len(types)):
            raise InvalidValueError(f"type {len(types)} must be made of earlier types")
        types.append(Functor(types[result], slash, types[argument]))
    return types


def _last_type(rows: Sequence[Row]) -> Type:
    return types_of_rows(rows)[-1]


def _table_of_rows(rows: Sequence[Row]) -> TypeTable:
    table = TypeTable()
    table.add_all(types_of_rows(rows))
    return table
