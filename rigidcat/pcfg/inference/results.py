"""What parsing a sentence gives."""

import math
from collections.abc import Iterable
from typing import Literal

import attrs

from rigidcat.errors import InvalidValueError, LimitError, quoted
from rigidcat.text.notebook import Drawn
from rigidcat.treebank import Tree
from rigidcat.treebank.tree import NOPARSE

MAX_CHART_WORDS = 40


def as_items(
    items: Iterable[tuple[int, int, str, float]],
) -> tuple[tuple[int, int, str, float], ...]:
    return tuple(map(tuple, items))  # type: ignore[arg-type]


def exp(logarithm: float) -> float:
    """`math.exp`, but `inf` where that would raise."""
    return math.exp(logarithm) if logarithm < 709.78 else math.inf


@attrs.frozen
class Parse(Drawn):
    """A tree with its weight.

    Attributes:
        tree: The tree.
        log_probability: The natural logarithm of its weight.
        is_partial: Whether the grammar cannot cover the sentence, so that the tree is a best
            effort: the best pieces under a root labelled `PARTIAL`. The weight is then theirs.

    Examples:
        >>> from rigidcat.pcfg import Parser, parse_grammar
        >>> parse = Parser(parse_grammar("S -> 'yes' [0.5] | 'no' [0.5]")).parse("yes")
        >>> print(parse.tree, parse.probability)
        (S yes) 0.5
    """

    tree: Tree
    log_probability: float
    is_partial: bool = False

    @property
    def probability(self) -> float:
        """The weight itself, which for a long sentence rounds to 0."""
        return exp(self.log_probability)

    def __str__(self) -> str:
        return str(self.tree)


@attrs.frozen
class NoParse:
    """A sentence without a tree, and why. It is false in a condition.

    Attributes:
        words: The sentence.
        reason: What kept it from having a tree.
        unknown: The words that have no tag, or the given tags that the grammar lacks.

    Examples:
        >>> from rigidcat.pcfg import Parser, parse_grammar
        >>> Parser(parse_grammar("S -> 'yes' | 'no'")).parse("maybe").message
        "no rule gives a tag to 'maybe'"
    """

    words: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    reason: Literal[
        "empty", "too long", "out of memory", "unknown word", "unknown tag", "no derivation"
    ]
    unknown: tuple[str, ...] = attrs.field(default=(), converter=tuple[str, ...])

    @property
    def tree(self) -> Tree:
        """The words under a root labelled `NOPARSE`, which scoring counts as wrong."""
        return Tree(NOPARSE, self.words)

    @property
    def message(self) -> str:
        """The reason in words."""
        unknown = ", ".join(map(quoted, self.unknown))
        return {
            "empty": "the sentence has no words",
            "too long": f"a sentence of {len(self.words):,} words is too long",
            "out of memory": f"the chart of {len(self.words):,} words does not fit in memory",
            "unknown word": f"no rule gives a tag to {unknown}",
            "unknown tag": f"the grammar has no tag {unknown}",
            "no derivation": "the grammar has no tree for the sentence, or none within the beams",
        }[self.reason]

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return str(self.tree)


@attrs.frozen
class CkyChart(Drawn):
    """The items that a parser found, each with a weight. Its picture is the chart of a lecture.

    Attributes:
        words: The sentence, of at most 40 words.
        items: Each (start, end, symbol, log weight), the best of a cell first.

    Examples:
        >>> from rigidcat.pcfg import Parser, parse_grammar
        >>> Parser(parse_grammar("S -> A A [1]\\nA -> 'a' [1]")).chart("a a").items
        ((0, 1, 'A', 0.0), (0, 2, 'S', 0.0), (1, 2, 'A', 0.0))
    """

    words: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    items: tuple[tuple[int, int, str, float], ...] = attrs.field(converter=as_items)

    def __attrs_post_init__(self) -> None:
        if len(self.words) > MAX_CHART_WORDS:
            raise LimitError("words in a chart to look at", MAX_CHART_WORDS)
        if not all(0 <= start < end <= len(self.words) for start, end, _, _ in self.items):
            raise InvalidValueError("an item must span some of the words")
