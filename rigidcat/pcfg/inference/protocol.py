"""All that the parser knows of a grammar or a model.

The parser works on numbers. A model says which rules it has, which tags a word can take, and what
a tree shows for each symbol.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol, runtime_checkable

import attrs

from rigidcat._runtime.jit import Floats, Ints, Longs

NO_CHILD = -1
"""Stands for a child that an edge does not have."""

LEXICAL = -1
"""Stands for the rule of an edge from a tag to its word."""


@attrs.frozen(eq=False)
class NumberedRules:
    """The rules that have no word, over symbols that are numbered from 0.

    A rule may have any number of children, or none. Ties between trees go by the order of the
    symbols and rules, so that order must not depend on the hash seed.

    Attributes:
        start: The start symbol.
        lhs: The left side of each rule.
        bounds: Rule r has the children `rhs[bounds[r] : bounds[r + 1]]`.
        rhs: The children of all rules, end to end.
        weights: The weight of each rule, above 0.
    """

    start: int
    lhs: Ints
    bounds: Ints
    rhs: Ints
    weights: Floats


class Lexicon(Protocol):
    """The rules from tags to words."""

    def tags(self, word: str, first: bool, given: str | None) -> tuple[Ints, Floats]:
        """The symbols that can rewrite to a word, each once, and their weights, above 0.

        `first` tells whether the word starts its sentence. `given` is a tag that the user asks
        for, as a tree shows it; the answer is empty if the lexicon has no such tag.
        """

    def knows(self, word: str) -> bool:
        """Whether the word has rules of its own, rather than those of a class."""

    def masses(self) -> Floats:
        """For each symbol, the summed weights of its rules for all words and classes of words."""

    def mixture(self, shares: Floats) -> Mapping[str, float]:
        """For each word and each class of words, the sum of `shares[tag]` times its weight."""


@attrs.frozen(eq=False)
class Edges:
    """A forest that is written out: a few items, and the ways to make them.

    An item is a symbol over a span. Children come before their parents, and the root is last.
    Each item has an edge, and is part of some tree.

    Attributes:
        symbol: The symbol of each item.
        start: The first word of each item.
        end: The word after the last of each item.
        bounds: Item i is made by the edges from `bounds[i]` up to `bounds[i + 1]`.
        rule: The number of each edge's rule, or `LEXICAL`.
        left: The item that is each edge's first child, or `NO_CHILD`.
        right: The item that is each edge's second child, or `NO_CHILD`.
        weight: The weight of each edge's rule; for a word, the one that the lexicon gave.
    """

    symbol: Ints
    start: Ints
    end: Ints
    bounds: Ints
    rule: Ints
    left: Ints
    right: Ints
    weight: Floats


@attrs.frozen(eq=False)
class Rescored:
    """What a finer model makes of some `Edges`.

    Attributes:
        log_total: The logarithm of the probability of all their trees; `-inf` if it is 0.
        posteriors: For each edge, the share of that probability in the trees that use it.
        scores: For each edge a number, or `-inf`. Trees are ranked by the sum over their edges.
        log_total_of: Gives `log_total` for the trees that are made of just some edges, in order.
    """

    log_total: float
    posteriors: Floats
    scores: Floats
    log_total_of: Callable[[Longs], float]


class Rescorer(Protocol):
    """A model that is too large for a chart, and so weighs what a coarse grammar leaves.

    The coarse rules must have one or two children, and no cycle of unary rules.
    """

    @property
    def threshold(self) -> float:
        """The least posterior under the coarse grammar for an edge to be kept."""

    def rescore(self, words: Sequence[str], edges: Edges) -> Rescored:
        """Weigh the edges of a sentence."""


@attrs.frozen(eq=False)
class Prepared:
    """A grammar or a model as the parser takes it.

    Attributes:
        rules: The rules that have no word.
        lexicon: The rules that have one.
        names: Each symbol spelled out, for charts and messages.
        labels: What a tree shows for each symbol. With `None`, the node's children take its place.
        fallback: What to do for a sentence without a tree: try another model, give the fewest
            pieces that cover it, or give up.
        rescorer: The finer model, if the rules only serve to prune for it.
        keeps_unknown_tags: Whether a model with a fallback may show a given tag that it lacks. If
            not, such a sentence has no tree.
    """

    rules: NumberedRules
    lexicon: Lexicon
    names: Sequence[str]
    labels: Sequence[str | None]
    fallback: "Parsable | Literal['pieces'] | None" = None
    rescorer: Rescorer | None = None
    keeps_unknown_tags: bool = True


@runtime_checkable
class Parsable(Protocol):
    """Any kind of model. `Parser` takes these, and plain grammars.

    Examples:
        >>> from rigidcat import pcfg, treebank
        >>> isinstance(pcfg.train([treebank.parse_tree("(S (N owls) (V hunt))")]), Parsable)
        True
    """

    def prepared(self) -> Prepared:
        """The model's rules, its lexicon, and how its derivations are shown."""
