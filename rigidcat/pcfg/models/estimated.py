"""From a model's counts to weights: what the parser takes, and the same as a plain grammar."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import attrs
import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.jit import Longs
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.protocol import Prepared
from rigidcat.pcfg.lexicon.smoothing import NO_PLAIN_TAG, SmoothedLexicon, smoothed_lexicon
from rigidcat.pcfg.lexicon.sparse import Sparse
from rigidcat.pcfg.masses import terms_of
from rigidcat.pcfg.models.coarser import Coarsening
from rigidcat.pcfg.models.symbol_counts import SymbolCounts
from rigidcat.pcfg.rules import LexicalRule, NonLexicalRule, Rule, word_tag

MOST_WRITTEN_OUT = 1_000_000
"""Past this many lexical rules, the marked tags of an exported grammar share their words."""


def _with_one_root(counts: SymbolCounts) -> SymbolCounts:
    return counts.with_one_root()


@attrs.frozen(eq=False)
class Estimated:
    """One distribution over trees, with the coarser ones that stand behind it.

    Attributes:
        counts: What the weights are estimated from.
        category: Gives the label that the model knows for a tag that a user gives.
        coarsenings: Each makes, from the counts before it, those of the next model to fall back on.
    """

    counts: SymbolCounts = attrs.field(converter=_with_one_root)
    category: Callable[[str], str]
    coarsenings: Sequence[Coarsening]

    @collector_paused()
    def prepared(self) -> Prepared:
        """The model as the parser takes it."""
        symbols = self.counts.symbols
        return Prepared(
            rules=self.counts.numbered_rules(),
            lexicon=self.lexicon,
            names=list(map(str, symbols)),
            labels=[symbol.label if symbol.role == "node" else None for symbol in symbols],
            fallback=_Coarser(self) if self.coarsenings else "pieces",
        )

    @cached_property
    def lexicon(self) -> SmoothedLexicon:
        """The rules from tags to words and to classes of words."""
        counts = self.counts
        word, tag = counts.entries.columns.astype(np.int64)
        times = counts.entries.counts.astype(np.float64)
        seen = Sparse(word, tag, times, len(counts.words), len(counts.symbols))
        shown_as = _ShownAs(counts, self.category)
        return smoothed_lexicon(counts.words, seen, _plain_tags(counts), counts.uses(), shown_as)

    @collector_paused()
    def grammar(self) -> Grammar:
        """The same distribution, with each symbol and each class of words spelled as text."""
        rules, names = self.counts.numbered_rules(), list(map(str, self.counts.symbols))
        weights: dict[Rule, float] = {
            NonLexicalRule(names[lhs], [names[child] for child in children]): weight
            for lhs, weight, children in terms_of(rules)
        }
        return Grammar(names[rules.start], weights | self._lexical_rules(names))

    def _lexical_rules(self, names: Sequence[str]) -> dict[Rule, float]:
        lexicon = self.lexicon
        tags = np.flatnonzero(lexicon.shared)
        words_of_plain_tag = np.bincount(lexicon.plain.columns)
        if words_of_plain_tag[lexicon.plain_of[tags]].sum() <= MOST_WRITTEN_OUT:
            return self._rules_in(lexicon.table(), dict(enumerate(names)))
        weights = self._rules_in(lexicon.own, dict(enumerate(names)))
        pools: dict[int, str] = {}
        for tag in tags.tolist():
            pool = pools.setdefault(int(lexicon.plain_of[tag]), self._pool_of(tag))
            weights[NonLexicalRule(names[tag], [pool])] = float(lexicon.shared[tag])
        return weights | self._rules_in(lexicon.plain, pools)

    def _rules_in(self, table: Sparse, tags: Mapping[int, str]) -> dict[Rule, float]:
        """The rules of a table of the lexicon, whose columns have the names `tags`."""
        terminals = self.lexicon.terminals
        return {
            LexicalRule(tags[tag], terminals[at]): weight for at, tag, weight in table.entries()
        }

    def _pool_of(self, tag: int) -> str:
        """The hidden symbol for the words that all marked forms of a tag share."""
        return word_tag(f"any:{attrs.evolve(self.counts.symbols[tag], context=())}")


@attrs.frozen(eq=False)
class _Coarser:
    """The next model behind one. It is made only when a sentence needs it."""

    finer: Estimated

    def prepared(self) -> Prepared:
        coarsen, *further = self.finer.coarsenings
        return Estimated(coarsen(self.finer.counts), self.finer.category, further).prepared()


def _plain_tags(counts: SymbolCounts) -> Longs:
    """A number for each tag's label and role, unless the tag is kept for one word."""
    plain_of = np.full(len(counts.symbols), NO_PLAIN_TAG)
    numbers: dict[tuple[str, str], int] = {}
    for tag in _tags(counts):
        symbol = counts.symbols[tag]
        if not symbol.word:
            plain_of[tag] = numbers.setdefault((symbol.label, symbol.role), len(numbers))
    return plain_of


def _tags(counts: SymbolCounts) -> list[int]:
    tags: list[int] = np.flatnonzero(np.bincount(counts.entries.columns[1])).tolist()
    return tags


@attrs.frozen(eq=False)
class _ShownAs:
    """Gives the tags of the words that a tree shows right under a label."""

    counts: SymbolCounts
    category: Callable[[str], str]

    def __call__(self, label: str) -> Sequence[int]:
        return self._by_label.get(label) or self._by_label.get(self.category(label), [])

    @cached_property
    def _by_label(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for tag in _tags(self.counts):
            found.setdefault(self.counts.symbols[tag].label, []).append(tag)
        return found
