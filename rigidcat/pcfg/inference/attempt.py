"""One model's attempt at one sentence, and what is tried if it finds no tree."""

from collections.abc import Iterator
from functools import cached_property

import attrs

from rigidcat.pcfg.inference.charts.chart import Chart
from rigidcat.pcfg.inference.charts.engine import Engine
from rigidcat.pcfg.inference.charts.hypergraph import Derivation, Hypergraph, SummedHypergraph
from rigidcat.pcfg.inference.charts.packed import Packed, packed
from rigidcat.pcfg.inference.charts.pruning import EVERYTHING, Pruning
from rigidcat.pcfg.inference.questions.pieces import best_pieces
from rigidcat.pcfg.inference.questions.ranking import ranked
from rigidcat.pcfg.inference.questions.trees import tree_of
from rigidcat.pcfg.inference.results import NoParse, Parse
from rigidcat.pcfg.inference.semirings import Best, Semiring
from rigidcat.pcfg.inference.sentence import Sentence, require_short
from rigidcat.treebank import Tree

_PATIENCE = 1000  # Derivations in a row that may show trees which came before.


@attrs.frozen(eq=False)
class Attempt:
    """The working state behind a `Forest`. Each part is made when it is first needed.

    Attributes:
        engine: The model.
        given: The sentence as the user gave it.
        pruning: What the search for the best trees may leave out.
        max_words: Longer sentences are refused.
    """

    engine: Engine
    given: Sentence
    pruning: Pruning
    max_words: int

    def parses(self) -> Iterator[Parse]:
        """Every tree, best first; if there is none, those of the next coarser model."""
        graph = self._packed.best if self._obstacle is None else None
        if graph is None:
            if self._coarser is not None:
                yield from self._coarser.parses()
            return
        # A model's hidden symbols can give one tree several derivations.
        seen, repeats = set[Tree](), 0
        for derivation in ranked(graph):
            parse = self.parse_of(graph, derivation)
            if parse.tree in seen:
                repeats += 1
            else:
                seen.add(parse.tree)
                repeats = 0
                yield parse
            if repeats > _PATIENCE:
                return

    def parse_of(self, graph: Hypergraph, derivation: Derivation) -> Parse:
        """A derivation as users see it."""
        tree = tree_of(graph.tables, derivation.nodes, self.given.words, self.unknown_tags)
        return Parse(tree, graph.log_weight(derivation))

    def best_effort(self) -> Parse | NoParse:
        """What is left when there are no `parses`: the coarsest model's pieces, or a reason."""
        if self._coarser is not None:
            return self._coarser.best_effort()
        if self._obstacle is None and self.engine.tables.prepared.fallback == "pieces":
            return best_pieces(self.chart(Best(), EVERYTHING), self.given, self.unknown_tags)
        return self.failure

    @cached_property
    def summed(self) -> SummedHypergraph | None:
        """All trees together. Only a model that lost them by pruning falls back for this."""
        require_short(self.given.words, self.max_words)
        graph = self._packed.summed if self._obstacle is None else None
        was_pruned = self.engine.tables.prepared.rescorer is not None
        if graph is None and was_pruned and self._coarser is not None:
            return self._coarser.summed
        return graph

    def chart(self, semiring: Semiring, pruning: Pruning) -> Chart:
        """A fresh chart of the sentence."""
        require_short(self.given.words, self.max_words)
        return self.engine.chart(semiring, self._usable, pruning)

    @property
    def failure(self) -> NoParse:
        """Why there is no tree, given that there is none."""
        if self._obstacle is None:
            return NoParse(self.given.words, "no derivation")
        return self._obstacle

    @cached_property
    def unknown_tags(self) -> dict[int, str]:
        """The given tags that the model lacks, by position."""
        if self.given.tags is None:
            return {}
        pairs = enumerate(zip(self.given.tags, self.engine.entries(self.given), strict=True))
        return {at: tag for at, (tag, entry) in pairs if tag and len(entry.tags) == 0}

    @cached_property
    def _usable(self) -> Sentence:
        """The sentence without those tags, if the model makes do without them."""
        prepared = self.engine.tables.prepared
        if not self.unknown_tags or prepared.fallback is None or not prepared.keeps_unknown_tags:
            return self.given
        given = enumerate(self.given.tags or ())
        return attrs.evolve(
            self.given, tags=[None if at in self.unknown_tags else tag for at, tag in given]
        )

    @cached_property
    def _obstacle(self) -> NoParse | None:
        """Why there is no tree, if that shows without parsing."""
        words, tables = self.given.words, self.engine.tables
        if len(words) > self.max_words:
            return NoParse(words, "too long")
        if not words and not tables.rules.is_nullable[tables.start]:
            return NoParse(words, "empty")
        if self.unknown_tags and self._usable is self.given:
            return NoParse(words, "unknown tag", dict.fromkeys(self.unknown_tags.values()))
        entries = zip(words, self.engine.entries(self._usable), strict=True)
        unknown = [word for word, entry in entries if len(entry.tags) == 0]
        return NoParse(words, "unknown word", dict.fromkeys(unknown)) if unknown else None

    @cached_property
    def _packed(self) -> Packed:
        return packed(self.engine, self._usable, self.pruning)

    @cached_property
    def _coarser(self) -> "Attempt | None":
        if self.failure.reason in ("empty", "too long") or self.engine.coarser is None:
            return None
        return attrs.evolve(self, engine=self.engine.coarser)
