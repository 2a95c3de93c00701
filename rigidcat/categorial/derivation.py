"""Derivations: structures whose words have types that fit together."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from rigidcat.categorial.structure import ARROWS, LEAF, Structure
from rigidcat.categorial.types import Functor, Slash, Type, TypeTable, shared_functor
from rigidcat.errors import InvalidValueError
from rigidcat.text.notebook import Drawn


@attrs.frozen
class Phrase:
    r"""A node of a derivation.

    Attributes:
        start: The position of its first word, from 0.
        end: The position after its last word.
        type: The type of those words together.
        slash: That of the functor which made it, or `None` for a word.

    Examples:
        >>> from rigidcat.categorial import T
        >>> Derivation(Structure(["rain"], "."), [T]).phrases()
        [Phrase(start=0, end=1, type=Primitive(name='t'), slash=None)]
    """

    start: int
    end: int
    type: Type
    slash: Slash | None


@attrs.frozen
class Derivation(Drawn):
    r"""A structure and the type of each of its words, from which all other types follow.

    Attributes:
        structure: The words, and how they combine.
        types: The type of each word. Each functor must take its argument.

    Examples:
        >>> from rigidcat.categorial import parse_structure, parse_type
        >>> types = [parse_type("np"), parse_type(r"np\t")]
        >>> print(Derivation(parse_structure("(< owls hunt)"), types).type)
        t
    """

    structure: Structure
    types: tuple[Type, ...] = attrs.field(converter=tuple[Type, ...])

    def __attrs_post_init__(self) -> None:
        if len(self.types) != len(self.structure.words):
            raise InvalidValueError("a derivation needs one type for each word")
        _ = self.type

    @property
    def type(self) -> Type:
        """The type of the whole."""
        table = TypeTable()

        def apply(functor: Type, argument: Type, slash: Slash) -> Type:
            if (
                isinstance(functor, Functor)
                and functor.slash == slash
                and table.same(functor.argument, argument)
            ):
                return functor.result
            raise InvalidValueError("in a derivation, each functor must take its argument")

        return self.structure.fold(self.types.__getitem__, apply)

    def phrases(self) -> list[Phrase]:
        """Every node, in the postfix order of the structure's shape."""
        found: list[Phrase] = []

        def leaf(position: int) -> Phrase:
            found.append(Phrase(position, position + 1, self.types[position], None))
            return found[-1]

        def apply(functor: Phrase, argument: Phrase, slash: Slash) -> Phrase:
            assert isinstance(functor.type, Functor)
            start, end = min(functor.start, argument.start), max(functor.end, argument.end)
            found.append(Phrase(start, end, functor.type.result, slash))
            return found[-1]

        self.structure.fold(leaf, apply)
        return found

    def __str__(self) -> str:
        return str(self.structure)


class Leaf(NamedTuple):
    """A word of a derivation, with its type."""

    word: str
    type: Type


def assemble(steps: Iterable[Leaf | Slash]) -> Derivation:
    """The derivation with these steps in postfix order. A slash joins the last two phrases."""
    words, types, shape = [], [], []
    for step in steps:
        if isinstance(step, Leaf):
            words.append(step.word)
            types.append(step.type)
            shape.append(LEAF)
        else:
            shape.append(ARROWS[step])
    return Derivation(Structure(words, "".join(shape)), types)


def typed_from_the_top(structure: Structure, taken: Sequence[Type], whole: Type) -> Derivation:
    """The derivation of a whole whose arguments have these types, in postfix order."""
    types, wanted, arguments = [], [whole], list(taken)
    for step in reversed(structure.shape):
        result = wanted.pop()
        if step == LEAF:
            types.append(result)
            continue
        argument = arguments.pop()
        if step == ARROWS["/"]:
            wanted += shared_functor(result, "/", argument), argument
        else:
            wanted += argument, shared_functor(result, "\\", argument)
    return Derivation(structure, types[::-1])
