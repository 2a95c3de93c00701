"""A trained latent grammar as a distribution: for the parser, and written out as a plain PCFG."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import attrs
import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.jit import Floats, Longs
from rigidcat.pcfg.counts import normalize
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.lexicon.smoothing import SmoothedLexicon
from rigidcat.pcfg.lexicon.sparse import Sparse
from rigidcat.pcfg.models.latent.description import name_of
from rigidcat.pcfg.models.latent.em import smoothed
from rigidcat.pcfg.models.latent.grammar import Annotated, Layout
from rigidcat.pcfg.models.latent.kernels import Tables, grouped
from rigidcat.pcfg.models.latent.rows import Row, Rows
from rigidcat.pcfg.models.latent.words import WordGroups
from rigidcat.pcfg.rules import LexicalRule, NonLexicalRule, Rule, word_tag


@attrs.frozen(eq=False)
class Weighted:
    """A latent grammar as the kernels take it. The weights of each substate sum to 1."""

    layout: Layout
    weights: Tables


@attrs.frozen(eq=False)
class LatentLexicon:
    """The X-bar grammar's lexical rules, and the ratios that share each out among the substates."""

    coarse: SmoothedLexicon
    groups: WordGroups

    @cached_property
    def table(self) -> Sparse:
        """The weight of each terminal under each tag of the X-bar grammar."""
        return self.coarse.table()

    @cached_property
    def rows(self) -> Longs:
        """For each entry of `table`, its row in a table of ratios."""
        return self.groups.rows_of_terminals(self.table.rows, self.table.columns)

    def masses(self, ratios: Rows) -> Rows:
        """For each substate of each symbol, the summed weights of its lexical rules."""
        by_row = np.bincount(self.rows, self.table.values, len(ratios)).astype(np.float32)
        return grouped(ratios * by_row[:, np.newaxis], self.groups.tag_of_row, self.table.width)


def weighted(grammar: Annotated, lexicon: LatentLexicon) -> Weighted:
    """The weights of EM, divided by their sums, which smoothing leaves some percent off 1."""
    layout, weights = grammar.layout, smoothed(grammar, lexicon.groups)
    lhs_of_pair, symbols = layout.lhs[layout.pair_rules], len(layout.sizes)
    sums = lexicon.masses(weights.words)
    sums += grouped(weights.pairs, lhs_of_pair, symbols)
    sums += grouped(weights.parents, layout.lhs, symbols)
    sums[sums == 0] = 1  # The substates that a symbol lacks.
    weights.pairs[:] /= sums[lhs_of_pair]
    weights.parents[:] /= sums[layout.lhs]
    weights.words[:] /= sums[lexicon.groups.tag_of_row]
    return Weighted(layout, weights)


@attrs.frozen(eq=False)
class WrittenOut:
    """The same distribution, with a symbol for each substate."""

    grammar: Weighted
    lexicon: LatentLexicon

    @collector_paused()
    def whole(self) -> Grammar:
        """All of it as a plain grammar."""
        weights = self._phrasal_weights()
        for name in self._places:
            words, own = self.words(name)
            rules = [LexicalRule(name, word) for word in words]
            weights.update(zip(rules, own.tolist(), strict=True))
        # The kernels' numbers have seven digits, which is too few for sums that are to be 1.
        return normalize(Grammar(self._start, weights))

    @collector_paused()
    def skeleton(self) -> Grammar:
        """A far smaller grammar, in which one rule stands for all the `words` of a substate."""
        weights = self._phrasal_weights()
        masses = self.lexicon.masses(self.grammar.weights.words)
        for name, place in self._places.items():
            weights[LexicalRule(name, "word")] = float(masses[place])
        return Grammar(self._start, weights)

    def words(self, name: str) -> tuple[Sequence[str], Floats]:
        """The words of a substate, and the weights of their rules."""
        lexicon, (tag, substate) = self.lexicon, self._places[name]
        entries = np.flatnonzero(lexicon.table.columns == tag)
        ratios = self.grammar.weights.words[lexicon.rows[entries], substate]
        words = [lexicon.coarse.terminals[row] for row in lexicon.table.rows[entries].tolist()]
        return words, lexicon.table.values[entries] * ratios

    def _phrasal_weights(self) -> dict[Rule, float]:
        weights = dict(_pair_rules(self.grammar, self._names))
        weights.update(_back_off_rules(self.grammar, self._names))
        return weights

    @property
    def _start(self) -> str:
        (start,) = self._names[self.grammar.layout.start]
        return start

    @cached_property
    def _names(self) -> list[list[str]]:
        return _substates(self.grammar.layout)

    @cached_property
    def _places(self) -> dict[str, tuple[int, int]]:
        """For each name, its symbol of the X-bar grammar and its number among the substates."""
        return {
            name: (symbol, substate)
            for symbol, names in enumerate(self._names)
            for substate, name in enumerate(names)
        }


def _substates(layout: Layout) -> list[list[str]]:
    """For each symbol, the names of its substates. Trees show just those of the trees' labels."""
    names = []
    for symbol, size in zip(layout.xbar.symbols, layout.sizes.tolist(), strict=True):
        own = [f"{name_of(symbol)}_{substate}" for substate in range(size)]
        names.append(own if symbol.role == "node" else list(map(word_tag, own)))
    names[layout.start] = [layout.xbar.symbols[layout.start].label]
    return names


def _each(names: Sequence[str], row: Row) -> Iterator[tuple[str, float]]:
    """The substates of a symbol, each with its number in a row."""
    return zip(names, row[: len(names)].tolist(), strict=True)


def _pair_rules(grammar: Weighted, names: list[list[str]]) -> Iterator[tuple[Rule, float]]:
    layout = grammar.layout
    for pair, rule in enumerate(layout.pair_rules.tolist()):
        lhs, left, right = layout.xbar.rules.columns[:, rule]
        children = [names[left][layout.pairs.left[pair]]]
        if right != NO_CHILD:
            children.append(names[right][layout.pairs.right[pair]])
        for parent, weight in _each(names[lhs], grammar.weights.pairs[pair]):
            yield NonLexicalRule(parent, children), weight


def _back_off_rules(grammar: Weighted, names: list[list[str]]) -> Iterator[tuple[Rule, float]]:
    """In a back-off, each child is a hidden symbol that picks a substate by itself."""
    weights = grammar.weights
    for rule, (lhs, left, right) in enumerate(grammar.layout.xbar.rules.columns.T.tolist()):
        pickers = {word_tag(f"left:{rule}"): _each(names[left], weights.lefts[rule])}
        if right != NO_CHILD:
            pickers[word_tag(f"right:{rule}")] = _each(names[right], weights.rights[rule])
        for parent, weight in _each(names[lhs], weights.parents[rule]):
            yield NonLexicalRule(parent, list(pickers)), weight
        for picker, substates in pickers.items():
            for child, weight in substates:
                yield NonLexicalRule(picker, [child]), weight
