"""The complete search on structures: of k + 1 types of a word, two must be one."""

import itertools
from collections.abc import Iterable

from rigidcat.categorial import Grammar, Structure
from rigidcat.unification.search.budget import Meter
from rigidcat.unification.search.complete.backtracking import Demand, Lack, Lexicon, Option, State
from rigidcat.unification.terms.snapshot import Snapshot, named_lexicon
from rigidcat.unification.terms.unifier import Unifier


class Structures:
    """Adds the general form of each structure that the grammar does not derive, shortest first."""

    def __init__(self, structures: Iterable[Structure], k: int, meter: Meter) -> None:
        self._structures = sorted(structures, key=lambda s: (len(s.words), s.words, s.shape))
        self._k, self._meter = k, meter
        self.unifier, self._lexicon, self.start = Unifier(), Lexicon(), State(0, 0)

    def advance(self, snapshot: Snapshot, state: State) -> Lack | Grammar:
        """Go on until some word has too many types."""
        done, lexicon = state.done, self._lexicon
        lexicon.rewind(state.changes)
        while True:
            latest_words = self._structures[done - 1].words if done else ()
            for word in latest_words:
                merges = self._merges(word, snapshot)
                if merges:
                    return Lack(State(done, lexicon.changes), merges)
            if done == len(self._structures):
                return Grammar(named_lexicon(self.unifier, lexicon.nodes))
            self._add(self._structures[done], snapshot)
            done += 1

    def _merges(self, word: str, snapshot: Snapshot) -> list[Option]:
        """If a word has too many distinct types, the ways to make them fewer."""
        nodes = self._lexicon.nodes[word]
        if len(nodes) <= self._k:
            return []
        self._meter.spend(len(nodes) // 4)
        nodes = tuple(dict.fromkeys(map(snapshot.canonical, nodes)))
        self._lexicon.put(word, nodes)
        if len(nodes) <= self._k:
            return []
        pairs = itertools.combinations(nodes[: self._k + 1], 2)
        return [Option(Demand(one, None, other)) for one, other in pairs]

    def _add(self, structure: Structure, snapshot: Snapshot) -> None:
        self._meter.spend(3 * len(structure.words))
        if snapshot.derives(structure, self._lexicon.nodes):
            return
        needed: dict[str, list[int]] = {}
        for word, node in zip(structure.words, self.unifier.general_form(structure), strict=True):
            needed.setdefault(word, []).append(node)
        for word, nodes in needed.items():
            self._lexicon.put(word, (*self._lexicon.nodes.get(word, ()), *nodes))
