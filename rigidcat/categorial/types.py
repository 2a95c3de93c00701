"""The types of classical categorial grammar (Seginer, Sect. 2).

A learned type can be exponentially larger as a tree than as a graph of shared parts, and
thousands of levels deep. So everything here visits a shared part once, and nothing recurses.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

import attrs

from rigidcat.errors import InvalidValueError, quoted

Slash: TypeAlias = Literal["/", "\\"]
Row: TypeAlias = str | tuple[int, Slash, int]
"""A primitive's name, or a functor's result, slash and argument; numbers are earlier rows."""

NAME = re.compile(r"(?!#)[^\s(){}/\\@,:]+")
_HUGE = 2**60


@attrs.frozen
class Primitive:
    """A type without parts. `t` is the type of sentences."""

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
        object.__setattr__(self, "size", min(self.result.size + self.argument.size, _HUGE))
        object.__setattr__(self, "_hash", hash((self.result, self.slash, self.argument)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Functor) or self._hash != other._hash:
            return False
        return self is other or len(set(TypeTable().add_all([self, other]))) == 1

    def __str__(self) -> str:
        from rigidcat.categorial.notation import format_types

        return format_types([self])[0]

    def __repr__(self) -> str:
        return f"parse_type({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        table = TypeTable()
        table.add(self)
        return _last_type, (table.rows,)


Type: TypeAlias = Primitive | Functor

T = Primitive("t")
"""The distinguished type, that of sentences."""


@attrs.define
class TypeTable:
    """Numbers the distinct parts of types, each part before the types that hold it."""

    rows: list[Row] = attrs.field(factory=list, init=False)
    types: list[Type] = attrs.field(factory=list, init=False)
    numbers: dict[Row, int] = attrs.field(factory=dict, init=False)
    # Holding each object keeps its id from being given to another.
    _visited: dict[int, tuple[int, Type]] = attrs.field(factory=dict, init=False)

    def add(self, whole: Type) -> int:
        visited, pending = self._visited, [whole]
        while pending:
            part = pending[-1]
            row: Row
            if isinstance(part, Primitive):
                row = part.name
            elif (result := visited.get(id(part.result))) is None:
                pending.append(part.result)
                continue
            elif (argument := visited.get(id(part.argument))) is None:
                pending.append(part.argument)
                continue
            else:
                row = (result[0], part.slash, argument[0])
            number = self.numbers.setdefault(row, len(self.rows))
            if number == len(self.rows):
                self.rows.append(row)
                self.types.append(part)
            visited[id(pending.pop())] = number, part
        return number

    def add_all(self, types: Iterable[Type]) -> list[int]:
        return [self.add(each) for each in types]


def types_of_rows(rows: Sequence[Row]) -> list[Type]:
    """The type of each row of a `TypeTable`."""
    types: list[Type] = []
    for row in rows:
        if isinstance(row, str):
            types.append(Primitive(row))
        elif 0 <= row[0] < len(types) and 0 <= row[2] < len(types):
            types.append(Functor(types[row[0]], row[1], types[row[2]]))
        else:
            raise InvalidValueError(f"type {len(types)} must be made of earlier types")
    return types


def _last_type(rows: Sequence[Row]) -> Type:
    return types_of_rows(rows)[-1]
