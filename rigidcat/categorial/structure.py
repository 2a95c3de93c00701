"""Functor-argument structures: binary trees over words that say which side is the functor."""

import io
import re
from collections.abc import Callable, Iterator
from typing import TypeVar

import attrs

from rigidcat.categorial.types import Slash
from rigidcat.errors import InputError, InvalidValueError, Place, quoted
from rigidcat.text.brackets import escape_brackets
from rigidcat.text.reading import Source, name_of, read_lines

_Value = TypeVar("_Value")

LEAF = "."
ARROWS: dict[Slash, str] = {"/": ">", "\\": "<"}
# No word starts with a BOM, which it would lose when written at the start of a line.
_TOKEN = re.compile(r"[()]|(?!\ufeff)[^ \t\f\v()]+")


@attrs.frozen(repr=False)
class Structure:
    """A sentence and its tree. The tree is kept flat, so it may be of any depth.

    Attributes:
        shape: The tree in postfix order: `.` for the next word, `>` to join two phrases with the
            functor on the left, and `<` with the functor on the right.

    Examples:
        >>> parse_structure("(< (> a man) swims)").shape
        '..>.<'
    """

    words: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    shape: str

    def __attrs_post_init__(self) -> None:
        phrases = 0
        for step in self.shape:
            phrases += 1 if step == LEAF else -1
            if phrases < 1 or step not in ".<>":
                raise InvalidValueError(f"{quoted(self.shape)} is not the shape of a tree")
        if phrases != 1 or self.shape.count(LEAF) != len(self.words) or not all(self.words):
            raise InvalidValueError("a structure needs one tree, with a word for each leaf")

    def fold(
        self, leaf: Callable[[int], _Value], join: Callable[[_Value, _Value, Slash], _Value]
    ) -> _Value:
        """Compute bottom-up with `leaf(position)` and `join(functor, argument, slash)`."""
        stack: list[_Value] = []
        position = 0
        for step in self.shape:
            if step == LEAF:
                stack.append(leaf(position))
                position += 1
            else:
                right, left = stack.pop(), stack.pop()
                stack.append(join(left, right, "/") if step == ">" else join(right, left, "\\"))
        return stack[0]

    def __str__(self) -> str:
        openings: list[list[str]] = [[] for _ in self.words]
        closings = [0] * len(self.words)

        def join(one: tuple[int, int], other: tuple[int, int], slash: Slash) -> tuple[int, int]:
            first, last = min(one[0], other[0]), max(one[1], other[1])
            openings[first].append(f"({ARROWS[slash]} ")
            closings[last] += 1
            return first, last

        self.fold(lambda position: (position, position), join)
        return " ".join(
            "".join(reversed(before)) + escape_brackets(word) + ")" * after
            for before, word, after in zip(openings, self.words, closings, strict=True)
        )

    def __repr__(self) -> str:
        return f"Structure({self.words!r}, {self.shape!r})"

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)


def read_structures(source: Source, *, encoding: str = "utf-8") -> Iterator[Structure]:
    """Read bracketed structures lazily. One may span lines; a line of one word is one too."""
    words: list[str] = []
    shape: list[str] = []
    # The open brackets, each with its (line, column, text) and its items so far, arrow first.
    groups: list[tuple[tuple[int, int, str], list[str]]] = []

    def fault(problem: str, where: tuple[int, int, str]) -> InputError:
        return InputError(problem, Place(name_of(source), *where[:2]), where[2])

    for number, line in enumerate(read_lines(source, encoding), 1):
        tokens = list(_TOKEN.finditer(line))
        if not groups and line.lstrip().startswith("#") and len(tokens) > 1:
            continue
        for found in tokens:
            token, here = found[0], (number, found.start() + 1, line)
            if groups and not groups[-1][1]:
                if token not in ("<", ">"):
                    raise fault("expected > or < to say which side is the functor", here)
                groups[-1][1].append(token)
                continue
            if token == ")":
                if not groups:
                    raise fault("this bracket closes nothing", here)
                opened, (arrow, *parts) = groups.pop()
                if len(parts) != 2:
                    raise fault(f"expected a functor and an argument, found {len(parts)}", opened)
                shape.append(arrow)
            elif groups and len(groups[-1][1]) == 3:
                raise fault("this bracket is not closed after its two parts", groups[-1][0])
            elif token == "(":
                groups.append((here, []))
                continue
            elif not groups and len(tokens) > 1:
                raise fault(f"the word {quoted(token)} is outside any bracket", here)
            else:
                words.append(token)
                shape.append(LEAF)
            if groups:
                groups[-1][1].append(token)
            else:
                yield Structure(words, "".join(shape))
                words, shape = [], []
    if groups:
        raise fault("this bracket is never closed", groups[0][0])


def parse_structure(text: str) -> Structure:
    """Read one structure from a text."""
    structures = list(read_structures(io.StringIO(text)))
    if len(structures) != 1:
        raise InputError(f"expected one structure, found {len(structures)}", Place("<text>"))
    return structures[0]
