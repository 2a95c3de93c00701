"""Functor-argument structures: binary trees over words that say which side is the functor."""

import io
import json
import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeVar

import attrs

from rigidcat.categorial.types import Slash
from rigidcat.errors import InputError, InvalidValueError, Place, quoted
from rigidcat.text.notebook import Drawn
from rigidcat.text.reading import Source, name_of, read_lines

_Value = TypeVar("_Value")

LEAF = "."
ARROWS: dict[Slash, str] = {"/": ">", "\\": "<"}

# No word starts with a BOM, which it would lose when written at the start of a line.
_BARE = re.compile(r"(?!\ufeff)[^ \t\f\v\r\n\0()]+")
# A JSON string with a bracket or an escape in it. It has no space, so that quotation marks that
# are words of their own are never taken for its ends.
_QUOTED = re.compile(
    r'"(?=[^\s"]*[()\\])(?:[^\s"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})+"(?![^\s()])'
)
_TOKEN = re.compile(f"[()]|(?P<quoted>{_QUOTED.pattern})|{_BARE.pattern}")


@attrs.frozen(repr=False)
class Structure(Drawn):
    """A sentence and its tree. The tree is kept flat, so it may be of any depth.

    Attributes:
        words: The words, from left to right.
        shape: The tree in postfix order: `.` for the next word, `>` to join two phrases with the
            functor on the left, and `<` with the functor on the right.

    Examples:
        >>> print(Structure(["a", "man", "swims"], "..>.<"))
        (< (> a man) swims)
    """

    words: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    shape: str

    def __attrs_post_init__(self) -> None:
        phrases = 0
        for step in self.shape:
            if step == LEAF:
                phrases += 1
            elif phrases > 1 and step in "<>":
                phrases -= 1
            else:
                raise InvalidValueError(f"{quoted(self.shape)} is not the shape of a tree")
        if phrases != 1 or self.shape.count(LEAF) != len(self.words) or not all(self.words):
            raise InvalidValueError("a structure needs one tree, with a word for each leaf")

    def fold(
        self, leaf: Callable[[int], _Value], join: Callable[[_Value, _Value, Slash], _Value]
    ) -> _Value:
        """Compute bottom-up with `leaf(position)` and `join(functor, argument, slash)`.

        Examples:
            >>> structure = parse_structure("(< (> a man) swims)")
            >>> structure.fold(structure.words.__getitem__, lambda f, a, _: f"{f}({a})")
            'swims(a(man))'
        """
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
        if self.shape == LEAF and self.words[0].startswith("#"):  # It would be a comment.
            return _as_json(self.words[0]).replace("#", "\\u0023")
        openings: list[list[str]] = [[] for _ in self.words]  # Before each word, innermost first.
        closings = [0] * len(self.words)

        def join(functor: range, argument: range, slash: Slash) -> range:
            span = range(min(functor.start, argument.start), max(functor.stop, argument.stop))
            openings[span.start].append(f"({ARROWS[slash]} ")
            closings[span.stop - 1] += 1
            return span

        self.fold(lambda position: range(position, position + 1), join)
        return " ".join(
            "".join(reversed(before)) + _written(word) + ")" * after
            for before, word, after in zip(openings, self.words, closings, strict=True)
        )

    def __repr__(self) -> str:
        return f"Structure({self.words!r}, {self.shape!r})"


def shape_of(
    dependents: Sequence[Sequence[int]], functors: Container[int] = ()
) -> tuple[str, list[int]]:
    """The shape of a projective dependency tree, and the dependent that each of its arrows adds.

    Args:
        dependents: At 0 the root, and at each word's number its dependents as it takes them.
        functors: The dependents that are the functors of their heads, not the arguments.
    """
    shape, attached = [], []
    pending = [(root, "") for root in dependents[0]]  # A word's phrase, or a step for the word.
    while pending:
        head, step = pending.pop()
        if step:
            shape.append(step)
            if step != LEAF:
                attached.append(head)
            continue
        phrase = [(word, "") for word in reversed(dependents[head]) if word < head]
        phrase.append((head, LEAF))
        for word in dependents[head]:
            if word > head:
                phrase += (word, ""), (word, "<" if word in functors else ">")
            else:
                phrase.append((word, ">" if word in functors else "<"))
        pending += reversed(phrase)
    return "".join(shape), attached


def _written(word: str) -> str:
    """A word as it is, or as a JSON string where it could not be read back bare."""
    if word.isalnum() or (_BARE.fullmatch(word) and not _QUOTED.fullmatch(word)):
        return word
    return _as_json(word)


def _as_json(word: str) -> str:
    return json.dumps(word, ensure_ascii=not word.isprintable()).replace(" ", "\\u0020")


def read_structures(source: Source, *, encoding: str = "utf-8") -> Iterator[Structure]:
    """Read bracketed structures lazily. One may span lines; a line of one word is one too.

    A word that holds a bracket is written as a JSON string, such as `"("`. Between structures,
    a line that starts with `#` is a comment.

    Args:
        source: A path or an open file.
        encoding: The file's encoding.

    Examples:
        >>> [each.words for each in read_structures(io.StringIO('(< owls hunt) (< hoot ":)")'))]
        [('owls', 'hunt'), ('hoot', ':)')]
    """
    reader = _Reader(name_of(source))
    for number, line in enumerate(read_lines(source, encoding), 1):
        reader.line_number = number
        if not reader.brackets and line.lstrip(" \t\f\v").startswith("#"):
            continue
        tokens = list(_TOKEN.finditer(line))
        for token in tokens:
            if reader.brackets:
                reader.take_inside(token)
            else:
                reader.take_outside(token, is_alone=len(tokens) == 1)
            if not reader.brackets:
                yield reader.finished()
    if reader.brackets:
        raise reader.fault_at("this bracket is never closed", reader.brackets[0])


def parse_structure(text: str) -> Structure:
    """Read the one structure in a text.

    Examples:
        >>> parse_structure("(< (> a man) swims)").shape
        '..>.<'
    """
    structures = list(read_structures(io.StringIO(text)))
    if len(structures) != 1:
        raise InputError(f"expected one structure, found {len(structures)}", Place("<text>"))
    return structures[0]


@attrs.define
class _Bracket:
    """An open bracket, with its arrow once that is read, and how many parts it has so far."""

    token: re.Match[str]
    line_number: int
    arrow: str = ""
    parts: int = 0


@attrs.define
class _Reader:
    """The structure that is being read."""

    source: str
    line_number: int = 0
    brackets: list[_Bracket] = attrs.Factory(list)
    words: list[str] = attrs.Factory(list)
    shape: list[str] = attrs.Factory(list)

    def take_inside(self, token: re.Match[str]) -> None:
        text, bracket = token[0], self.brackets[-1]
        if not bracket.arrow:
            if text not in ("<", ">"):
                raise self._fault("expected > or < to say which side is the functor", token)
            bracket.arrow = text
        elif text == ")":
            if bracket.parts != 2:
                problem = f"expected a functor and an argument, found {bracket.parts}"
                raise self.fault_at(problem, bracket)
            self.shape.append(self.brackets.pop().arrow)
        elif bracket.parts == 2:
            raise self.fault_at("this bracket is not closed after its two parts", bracket)
        else:
            bracket.parts += 1
            self._begin_part(token)

    def take_outside(self, token: re.Match[str], is_alone: bool) -> None:
        if token[0] == ")":
            raise self._fault("this bracket closes nothing", token)
        if token[0] != "(" and not is_alone:
            raise self._fault(f"the word {quoted(token[0])} is outside any bracket", token)
        self._begin_part(token)

    def _begin_part(self, token: re.Match[str]) -> None:
        text = token[0]
        if text == "(":
            self.brackets.append(_Bracket(token, self.line_number))
        else:
            self.words.append(json.loads(text) if token.lastgroup == "quoted" else text)
            self.shape.append(LEAF)

    def finished(self) -> Structure:
        structure = Structure(self.words, "".join(self.shape))
        self.words, self.shape = [], []
        return structure

    def _fault(self, problem: str, token: re.Match[str]) -> InputError:
        place = Place(self.source, self.line_number, token.start() + 1)
        return InputError(problem, place, token.string)

    def fault_at(self, problem: str, bracket: _Bracket) -> InputError:
        place = Place(self.source, bracket.line_number, bracket.token.start() + 1)
        return InputError(problem, place, bracket.token.string)
