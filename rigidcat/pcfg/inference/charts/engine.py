"""A model made ready to fill charts, with all that can be kept from one sentence to the next."""

import itertools
from functools import cached_property
from typing import NamedTuple

import attrs
import numpy as np

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.pcfg.inference.charts.chart import Chart, fill
from rigidcat.pcfg.inference.charts.pruning import Pruning
from rigidcat.pcfg.inference.kernels.arrays import Lattice, Weights
from rigidcat.pcfg.inference.protocol import Parsable, Prepared
from rigidcat.pcfg.inference.semirings import Best, Semiring, Sum
from rigidcat.pcfg.inference.sentence import Sentence
from rigidcat.pcfg.inference.tables.binarising import leans_left
from rigidcat.pcfg.inference.tables.filters import Corners, Filter, corners_of
from rigidcat.pcfg.inference.tables.rules import Tables, tables_of
from rigidcat.pcfg.inference.tables.weights import weights_in

_KEPT_WORDS, _KEPT_FILTER_BYTES = 100_000, 1 << 26


class Entry(NamedTuple):
    """The tags of a word, and their weights."""

    tags: Ints
    weights: Floats


@attrs.frozen(eq=False)
class Engine:
    """The tables of a model, and caches that threads may share."""

    tables: Tables
    _weights: dict[object, Weights] = attrs.field(factory=dict, init=False)
    _entries: dict[tuple[str, bool, str | None], Entry] = attrs.field(factory=dict, init=False)
    _filters: dict[bytes, Filter] = attrs.field(factory=dict, init=False)

    @cached_property
    def coarser(self) -> "Engine | None":
        """The engine for a sentence that this one has no tree for."""
        fallback = self.tables.prepared.fallback
        return engine_of(fallback.prepared()) if isinstance(fallback, Parsable) else None

    @cached_property
    def room_for_words(self) -> Floats | None:
        """What each symbol's rules leave of 1 for a word; `None` if they are no probabilities."""
        binary = self.tables.binary
        taken = np.bincount(binary.parent, binary.weights, binary.symbols)
        if (taken > 1.001).any() or not np.isfinite(self.weights(Sum()).chains.cycles).all():
            return None
        return np.asarray(1 - taken)

    def weights(self, semiring: Semiring) -> Weights:
        """The weights of the rules in a semiring."""
        key = type(semiring), semiring  # As tuples, different semirings can be equal.
        if key not in self._weights:
            self._weights[key] = weights_in(semiring, self.tables)
        return self._weights[key]

    def entries(self, sentence: Sentence) -> list[Entry]:
        """What the lexicon has for each word."""
        pairs = itertools.zip_longest(sentence.words, sentence.tags or ())
        return [self._entry(word, at == 0, tag) for at, (word, tag) in enumerate(pairs)]

    def chart(
        self, semiring: Semiring, sentence: Sentence, pruning: Pruning, scales: Floats | None = None
    ) -> Chart:
        """The inside weights of a sentence. Each word's weights are multiplied by its scale."""
        if scales is None:
            scales = np.ones(len(sentence.words))
        rules = self.tables.rules
        step = -1 if rules.mirrored else 1
        words = self._lattice(semiring, self.entries(sentence)[::step], scales[::step])
        if pruning.keeps_useless:
            words = words._replace(may_start=np.ones_like(words.may_start))
        limits = pruning.limits(sentence, rules.mirrored)
        work = fill(semiring, rules, self.weights(semiring), words, limits)
        return Chart(self.tables, work, np.concatenate([[0.0], np.log(scales).cumsum()]))

    def _lattice(self, semiring: Semiring, entries: list[Entry], scales: Floats) -> Lattice:
        """Some words as the kernels take them, each with its weights times its scale."""
        sizes = [len(entry.tags) for entry in entries]
        weights = np.concatenate([np.empty(0), *[entry.weights for entry in entries]])
        filters = [self._first_filter, *[self._filter_after(entry.tags) for entry in entries[:-1]]]
        core = self.tables.rules.core
        return Lattice(
            length=len(entries),
            first_tag=np.array([0, *itertools.accumulate(sizes)], np.int32),
            tag=np.concatenate([np.empty(0, np.int32), *[entry.tags for entry in entries]]),
            tag_weight=semiring.lift(weights * scales.repeat(sizes)),
            may_start=np.concatenate([each.may_start for each in filters]),
            may_end=np.concatenate([each.may_end[:core] for each in filters]),
        )

    def _entry(self, word: str, first: bool, given: str | None) -> Entry:
        entry = self._entries.get((word, first, given))
        if entry is None:
            if len(self._entries) > _KEPT_WORDS:
                self._entries.clear()
            tags, weights = self.tables.prepared.lexicon.tags(word, first, given)
            entry = Entry(self.tables.from_model[tags], weights)
            self._entries[word, first, given] = entry
        return entry

    def _filter_after(self, tags: Ints) -> Filter:
        found = self._filters.get(tags.tobytes())
        if found is None:
            if 2 * len(self._filters) * self.tables.rules.symbols > _KEPT_FILTER_BYTES:
                self._filters.clear()
            found = self._filters[tags.tobytes()] = self._corners.filter_after(tags)
        return found

    @cached_property
    def _first_filter(self) -> Filter:
        return self._corners.filter_at_start(self.tables.start)

    @cached_property
    def _corners(self) -> Corners:
        return corners_of(self.tables)


def engine_of(prepared: Prepared) -> Engine:
    """The fastest engine for a model.

    Raises:
        CycleError: A cycle of unary rules multiplies to more than 1.
    """
    engine = Engine(tables_of(prepared, mirrored=leans_left(prepared.rules)))
    engine.weights(Best())
    return engine
