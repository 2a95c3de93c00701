"""The complete search on sentences: if one has no parse yet, two phrases of its chart combine."""

from collections import Counter
from collections.abc import Container, Mapping
from types import MappingProxyType

from rigidcat.categorial import Grammar, Type
from rigidcat.unification.search.budget import Meter
from rigidcat.unification.search.complete.backtracking import Demand, Lack, Lexicon, Option, State
from rigidcat.unification.search.complete.chart import Chart, Piece
from rigidcat.unification.search.complete.order import narrowest_first
from rigidcat.unification.search.task import Sentence, Task
from rigidcat.unification.terms.snapshot import Snapshot, named_lexicon
from rigidcat.unification.terms.unifier import Unifier

_NO_TYPES: Mapping[str, tuple[Type, ...]] = MappingProxyType({})


class Sentences:
    """Gives each word k variables, and parses each sentence with what is known of them.

    Args:
        task: What a grammar must do.
        meter: Counts the steps.
        first_types: Where some words start from instead. Their primitives are variables, but for
            the task's constants.
    """

    def __init__(
        self, task: Task, meter: Meter, first_types: Mapping[str, tuple[Type, ...]] = _NO_TYPES
    ) -> None:
        self._task, self._meter, self._constants = task, meter, task.constants
        self._order = narrowest_first(task)
        self._occurrences = Counter(word for sentence in task.sentences for word in sentence)
        self._furthest = 0
        self.unifier, self._lexicon = Unifier(), Lexicon()
        given = {**first_types, **task.known}
        all_types = [task.goal, *(each for types in given.values() for each in types)]
        nodes = iter(self.unifier.load(all_types, self._constants))
        self._goal = next(nodes)
        for word, types in given.items():
            self._lexicon.put(word, tuple(next(nodes) for _ in types))
        self.start = State(0, self._lexicon.changes)

    def reached(self) -> list[Sentence]:
        """The sentences that the search has looked at. If it found nothing, these are to blame."""
        return self._order[: self._furthest]

    def advance(self, snapshot: Snapshot, state: State) -> Lack | Grammar:
        """Go on until a sentence has no parse."""
        self._lexicon.rewind(state.changes)
        if self._derives_refused(snapshot):
            return Lack(state, [])
        while state.done < len(self._order):
            self._furthest = max(self._furthest, state.done + 1)
            sentence = self._order[state.done]
            state = self._with_words(state, sentence)
            chart = Chart(snapshot.terms, self._pieces(snapshot, state, sentence), self._meter)
            if snapshot.canonical(self._goal) not in chart.whole_types():
                return Lack(state, self._options(snapshot, state, chart))
            state = State(state.done + 1, state.changes)
        spare = self._spare(snapshot)
        lexicon = {
            word: [node for node in nodes if node not in spare] or nodes[:1]
            for word, nodes in self._lexicon.nodes.items()
        }
        return Grammar(named_lexicon(self.unifier, lexicon, self._constants), goal=self._task.goal)

    def _derives_refused(self, snapshot: Snapshot) -> bool:
        """Unifying only adds sentences, so a grammar that has a refused one is past mending."""
        lexicon = self._lexicon.nodes
        for sentence in self._task.refused:
            self._meter.spend(1)
            if all(word in lexicon for word in sentence):
                pieces = [
                    Piece(at, at + 1, [snapshot.canonical(node) for node in lexicon[word]])
                    for at, word in enumerate(sentence)
                ]
                chart = Chart(snapshot.terms, pieces, self._meter)
                if snapshot.canonical(self._goal) in chart.whole_types():
                    return True
        return False

    def _with_words(self, state: State, sentence: Sentence) -> State:
        """New words get their variables, but no more than they have occurrences."""
        for word in sentence:
            if word not in self._lexicon.nodes:
                count = min(self._task.k, self._occurrences[word])
                self._lexicon.put(word, tuple(self.unifier.new() for _ in range(count)))
        changes = self._lexicon.changes
        return state if changes == state.changes else State(state.done, changes)

    def _pieces(self, snapshot: Snapshot, state: State, sentence: Sentence) -> list[Piece]:
        """The words of a sentence, with those that a used option has joined as one phrase."""
        self._meter.spend(len(state.used) + len(sentence) // 20)
        joined: dict[int, Piece] = {}  # By their starts. A later one may hold earlier ones.
        for demand, site in state.used:
            term = snapshot.terms[snapshot.canonical(demand.one)]
            assert site is not None
            assert isinstance(term, tuple)
            result, _, _ = term
            joined[site.start] = Piece(site.start, site.end, [result])
        spare, pieces, start = self._spare(snapshot), [], 0
        while start < len(sentence):
            piece = joined.get(start)
            if piece is None:
                nodes = self._lexicon.nodes[sentence[start]]
                if spare:
                    nodes = _worth_trying(nodes, spare, sentence.count(sentence[start]))
                piece = Piece(start, start + 1, list(map(snapshot.canonical, nodes)))
            pieces.append(piece)
            start = piece.end
        return pieces

    def _options(self, snapshot: Snapshot, state: State, chart: Chart) -> list[Option]:
        """Make a type of the whole sentence the goal, or let two neighbours combine."""
        goal = snapshot.canonical(self._goal)
        wholes = [each for each in chart.whole_types() if not isinstance(snapshot.terms[each], str)]
        options = [Option(Demand(whole, None, goal)) for whole in wholes]
        unused = {(demand.canonical(snapshot), site) for demand, site in state.unused}
        return options + chart.options(but=unused)

    def _spare(self, snapshot: Snapshot) -> set[int]:
        """The types of words about which nothing is known, and which are part of no other."""
        if self._task.k == 1:
            return set()
        spare = set()
        for nodes in self._lexicon.nodes.values():
            for node in nodes:
                snapshot.canonical(node)  # So that the snapshot has every term.
                if self.unifier.is_untouched(node):
                    spare.add(node)
        for term in snapshot.terms.values():
            if isinstance(term, tuple):
                _, _, argument = term
                spare.discard(argument)
        return spare


def _worth_trying(
    nodes: tuple[int, ...], spare: Container[int], occurrences: int
) -> tuple[int, ...]:
    """A word's spare types are all alike, and one demand can involve at most two of them."""
    needless = [node for node in nodes if node in spare][min(occurrences, 2) :]
    return tuple(node for node in nodes if node not in needless)
