"""All trees of one sentence as one value, and the questions that it answers."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import cast

import attrs
import numpy as np

from rigidcat._runtime.jit import Floats
from rigidcat.errors import InvalidValueError, LimitError, RigidcatError, quoted
from rigidcat.pcfg.inference.attempt import Attempt
from rigidcat.pcfg.inference.charts.chart import Numbers
from rigidcat.pcfg.inference.charts.hypergraph import SummedHypergraph
from rigidcat.pcfg.inference.charts.marginals import Marginals
from rigidcat.pcfg.inference.charts.pruning import EVERYTHING, EXACT
from rigidcat.pcfg.inference.questions.consensus import consensus_tree
from rigidcat.pcfg.inference.questions.counting import count_derivations
from rigidcat.pcfg.inference.questions.matching import log_weight_of
from rigidcat.pcfg.inference.questions.posteriors import Posteriors, posteriors_of
from rigidcat.pcfg.inference.questions.sampling import sampled
from rigidcat.pcfg.inference.results import CkyChart, NoParse, Parse, exp
from rigidcat.pcfg.inference.semirings import Best, LogSum
from rigidcat.pcfg.inference.sentence import Sentence
from rigidcat.text.brackets import escape_brackets
from rigidcat.treebank import Tree

MAX_TREES = 100_000


@attrs.define(auto_exc=True, slots=False)
class NoTreeError(RigidcatError, ValueError):
    """A question needs a tree, and the sentence has none.

    Attributes:
        failure: The sentence, and why it has no tree.

    Examples:
        >>> print(NoTreeError(NoParse((), "empty")))
        the sentence has no words
    """

    failure: NoParse

    def __str__(self) -> str:
        return self.failure.message


@attrs.frozen(eq=False, repr=False)
class Forest:
    """All trees of a sentence, which `Parser.forest` gives. Each question works when it is asked.

    Sums cover all trees, whatever the parser's beams. Questions that need a tree raise
    `NoTreeError` if there is none. A latent model answers from the trees that pruning leaves;
    its `count`, its charts and its inside and outside weights are those of its coarse grammar.
    It ranks trees by how much of them it expects to be right, so their probabilities need not fall.

    Examples:
        >>> from rigidcat.pcfg import Parser, parse_grammar
        >>> forest = Parser(parse_grammar("S -> S S [0.3] | 'a' [0.7]")).forest("a a a")
        >>> forest.count(), round(forest.probability(), 5), round(forest.entropy(), 5)
        (2, 0.06174, 1.0)
        >>> for parse in forest.trees():
        ...     print(parse)
        (S (S a) (S (S a) (S a)))
        (S (S (S a) (S a)) (S a))
    """

    _attempt: Attempt

    @property
    def sentence(self) -> Sentence:
        """The words, with any tags and brackets that the trees respect."""
        return self._attempt.given

    @property
    def unknown_tags(self) -> tuple[str, ...]:
        """The given tags that the grammar lacks.

        A plain grammar then has no tree. A trained model parses those words as if they had no tag,
        and its parses show the tags that were given.
        """
        return tuple(dict.fromkeys(self._attempt.unknown_tags.values()))

    # Single trees

    def best(self) -> Parse | NoParse:
        """The likeliest tree.

        If a trained model has none, its coarser grammars are tried, and then the best pieces.
        """
        return self.kbest(1)[0]

    def kbest(self, k: int) -> tuple[Parse, ...] | tuple[NoParse]:
        """The `k` best trees, or as many as there are. If there is none, just what `best` gives."""
        if k < 1:
            raise InvalidValueError("k is 1 or more")
        if k > MAX_TREES:
            raise LimitError("trees for one sentence", MAX_TREES)
        try:
            found = tuple(itertools.islice(self.trees(), k)) or (self._attempt.best_effort(),)
        except MemoryError:
            return (NoParse(self.sentence.words, "out of memory"),)
        return cast("tuple[Parse, ...] | tuple[NoParse]", found)

    def trees(self) -> Iterator[Parse]:
        """Every tree, lazily, the likeliest first. Cycles of rules make them endless."""
        return self._attempt.parses()

    def samples(self, seed: int = 0) -> Iterator[Parse]:
        """Random trees without end, each as likely as its share of the total weight."""
        graph = self._distribution
        return (self._attempt.parse_of(graph, derivation) for derivation in sampled(graph, seed))

    def consensus(self, cost: float = 0.0) -> Tree:
        """The tree with the most expected brackets. The grammar itself need not have it.

        Args:
            cost: What each bracket must be worth. With 0, the tree has as many right as can be
                expected. With 0.5, it has just the brackets that are likelier than not.
        """
        return consensus_tree(self._distribution, cost, self.sentence.words)

    # All trees together

    def count(self) -> int | None:
        """The exact number of trees; `None` if cycles of rules make them infinitely many."""
        return count_derivations(lambda semiring: self._attempt.chart(semiring, EXACT))

    def log_probability(self, tree: Tree | None = None) -> float:
        """The natural logarithm of the summed weight of all trees, or of the weight of one.

        It is `-inf` if there is no such tree, and `inf` if cycles make the sum diverge.
        """
        if tree is not None and not isinstance(tree, Tree):
            raise TypeError(
                f"expected a treebank.Tree, found a {type(tree).__name__}; get one from "
                "parse.tree, treebank.parse_tree or interop.tree_from_nltk"
            )
        if self._attempt.summed is None:
            return -math.inf
        if tree is None:
            return self._attempt.summed.log_total
        words = map(escape_brackets, self.sentence.words)
        if list(map(escape_brackets, tree.leaves())) != list(words):
            return -math.inf
        return log_weight_of(self._distribution, tree)

    def probability(self, tree: Tree | None = None) -> float:
        """The summed weight of all trees, or the weight of one. A long sentence's rounds to 0."""
        return exp(self.log_probability(tree))

    def posterior(self, tree: Tree) -> float:
        """The probability of a tree, given the sentence."""
        return exp(self.log_probability(tree) - self._distribution.log_total)

    def posteriors(self, least: float = 1e-9) -> Posteriors:
        """The probability of each labelled span, given the sentence.

        Args:
            least: Items that are no likelier than this are left out. Under a grammar from a
                treebank, nearly all are far less likely, and listing them takes long.
        """
        if not least >= 0:
            raise InvalidValueError("the least posterior is 0 or more")
        return posteriors_of(self._distribution, self.sentence.words, least)

    def entropy(self) -> float:
        """How uncertain the tree is, in bits: 0 for one tree, and 1 for two equally likely."""
        return self._distribution.entropy() / math.log(2)

    # The chart

    def log_inside(self, symbol: str, start: int, end: int) -> float:
        """The log of the summed weight of a symbol's trees over the words `start` up to `end`."""
        return float(
            self._everything.chart.log_inside(self._number(symbol, start, end), start, end)
        )

    def log_outside(self, symbol: str, start: int, end: int) -> float:
        """The log of the summed weight of all that the sentence's trees have around such an item.

        It is `-inf` for an item that is in no tree.
        """
        return float(self._everything.log_outside(self._number(symbol, start, end), start, end))

    def chart(self) -> CkyChart:
        """The best weight of each symbol over each part of a sentence of up to 40 words."""
        self._require_drawable()
        pruning = attrs.evolve(self._attempt.pruning, keeps_useless=True)
        return self._cky_chart(self._attempt.chart(Best(), pruning).log_inside)

    def inside_chart(self) -> CkyChart:
        """Like `chart`, with the summed weights."""
        self._require_drawable()
        return self._cky_chart(self._everything.chart.log_inside)

    def outside_chart(self) -> CkyChart:
        """Like `chart`, with the outside weights of the items that are in some tree."""
        self._require_drawable()
        return self._cky_chart(self._everything.log_outside)

    def __repr__(self) -> str:
        return f"<Forest of {quoted(' '.join(self.sentence.words))}>"

    @property
    def _distribution(self) -> SummedHypergraph:
        """The summed trees, if their weights can be read as shares of a whole."""
        if self._attempt.summed is None:
            raise NoTreeError(self._attempt.failure)
        if self._attempt.summed.log_total == math.inf:
            raise InvalidValueError("cycles make the weights of the trees sum to infinity")
        return self._attempt.summed

    @cached_property
    def _everything(self) -> Marginals:
        return Marginals(self._attempt.chart(LogSum(), EVERYTHING))

    def _require_drawable(self) -> None:
        CkyChart(self.sentence.words, ())  # Refuses a long sentence before it is parsed.
        if not self.sentence.words:
            raise InvalidValueError("the sentence has no words")

    def _number(self, symbol: str, start: int, end: int) -> int:
        n, tables = len(self.sentence.words), self._attempt.engine.tables
        if not 0 <= start < end <= n:
            raise InvalidValueError(f"{start, end} is no span of {n} words")
        if symbol not in tables.numbers:
            raise InvalidValueError(f"the grammar has no symbol {quoted(symbol)}")
        return tables.numbers[symbol]

    def _cky_chart(self, log_weights: Callable[[Numbers, Numbers, Numbers], Floats]) -> CkyChart:
        tables, n = self._attempt.engine.tables, len(self.sentence.words)
        items = []
        for start, end in itertools.combinations(range(n + 1), 2):
            weights = log_weights(tables.from_model, start, end)
            alive = np.flatnonzero(weights > -math.inf).tolist()
            cell = sorted((-float(weights[at]), tables.prepared.names[at]) for at in alive)
            items += [(start, end, name, 0.0 - cost) for cost, name in cell]
        return CkyChart(self.sentence.words, items)
