"""The complete search and the local search, taking turns until one of them settles the matter.

The complete search proves things, but finishes only on few words. The local search finds a tight
grammar on many, but proves nothing. Which of them a sample needs cannot be told beforehand.
"""

import contextlib
from collections.abc import Iterator, Sequence

import attrs

from rigidcat.categorial import Grammar, Primitive
from rigidcat.unification.search.budget import BudgetError, Meter
from rigidcat.unification.search.clash import GrowingCore, smallest_clash
from rigidcat.unification.search.complete.backtracking import Backtracking
from rigidcat.unification.search.complete.generality import most_general
from rigidcat.unification.search.complete.sentences import Sentences
from rigidcat.unification.search.counting import WordCounts
from rigidcat.unification.search.finding import Finding, Proof
from rigidcat.unification.search.least_strings import with_least_strings
from rigidcat.unification.search.local.search import LocalSearch
from rigidcat.unification.search.stretching import stretched
from rigidcat.unification.search.task import Sentence, Task

_FIRST_TURN = 20_000  # In steps.
_LOCAL_TURNS = 4  # The local search's steps for each step of the complete one.
_LONG_SHOT = 4  # The complete search's turns are this much shorter while it looks hopeless.
_CLASH_TURNS = 2  # The turns that each test of a smaller clash may take.
_PATIENCE = 200  # Idle steps of the local search, for each word in a sample for k = 1.
_PATIENCE_IF_LOOSE = 10  # Times as many, while what fits is far from the best.
_FAR = 1.02  # The ratio of two description lengths.
_SHARE_FOR_PROOF = 4  # With a grammar in hand, a proof is worth this part of the budget.
_FIRST_FIND = 100_000  # Steps that the complete search may go without finding a grammar.
_FEW_WORDS = 5  # So few that the complete search mostly finishes.
_MOST_COMPARED = 1_000


class _Prover:
    """A complete search, and how it is getting on."""

    def __init__(self, task: Task, meter: Meter) -> None:
        self.problem = Sentences(task, meter)
        self.search = Backtracking(self.problem, meter)
        self.found: list[Grammar] = []
        self.spent, self._meter = 0, meter
        self.steps_to_go = 0.0

    def run(self, steps: int) -> Iterator[Grammar]:
        """Take a turn, and judge from its pace how long the rest would take."""
        start, share = self._meter.spent, self.search.share_done
        while not self.search.is_done and self._meter.spent - start < steps:
            for grammar in self.search.step():
                self.found.append(grammar)
                yield grammar
        self.spent += self._meter.spent - start
        gain = self.search.share_done - share
        self.steps_to_go = steps * (1 - share - gain) / gain if gain > 0 else float("inf")

    @property
    def found_nothing(self) -> bool:
        """Whether it has proved that nothing fits."""
        return self.search.is_done and not self.found


class Race:
    """Both searches on one task. Each turn is twice as long as the one before."""

    def __init__(self, task: Task, meter: Meter) -> None:
        self._task, self._meter = task, meter
        self._prover = _Prover(task, meter)
        self._local: LocalSearch | None = None
        self._core: GrowingCore | None = None
        self._stretched: Finding | None = None
        self._counts_agree = False
        self._clash: Task | None = None
        self._turn = _FIRST_TURN
        words = {word for sentence in task.sentences for word in sentence}
        self._has_few_words = len(words - task.known.keys()) <= _FEW_WORDS

    def grammars(self) -> Iterator[Grammar]:
        """Grammars that fit, as they are found, until the complete search ends."""
        while not self._is_proved:
            yield from self._round()

    def finding(self) -> Finding:
        """Run until the matter is settled or the budget is spent, and give the best there is."""
        with contextlib.suppress(BudgetError):
            while not self._is_proved and not self._is_good_enough:
                for _ in self._round():
                    pass  # Each search keeps what it finds.
            if self._prover.search.is_done and self._prover.found:
                return self._least()
        if self._clash is not None:
            clash = self._clash
            return Finding(
                clash.k, Proof.NOTHING_FITS, clash=clash.sentences, refused=clash.refused
            )
        return self._unproved()

    @property
    def _is_proved(self) -> bool:
        return self._prover.search.is_done or self._clash is not None

    @property
    def _has_grammar(self) -> bool:
        return bool(self._prover.found or self._stretched or (self._local and self._local.fitting))

    @property
    def _is_good_enough(self) -> bool:
        return self._has_grammar and self._local_rests and not self._may_finish

    @property
    def _may_finish(self) -> bool:
        """Whether the complete search is worth waiting for. Its pace misleads on few words."""
        allowed = self._meter.budget / _SHARE_FOR_PROOF
        if self._has_few_words and self._prover.spent < allowed:
            return True
        if self._has_grammar and not self._prover.found and self._prover.spent > _FIRST_FIND:
            return False  # It is still cutting off dead ends, whose pace says nothing of the rest.
        return self._prover.steps_to_go <= allowed

    @property
    def _patience(self) -> int:
        return _PATIENCE * sum(map(len, self._task.sentences)) * self._task.k**4

    @property
    def _local_rests(self) -> bool:
        """Whether the local search has gone long without gain, and some grammar is known."""
        local = self._local
        if local is None or not self._has_grammar:
            return local is not None and local.is_done
        patience = self._patience
        fitting, shortest = local.fitting, local.shortest
        if fitting is None or shortest is None or fitting.bits > _FAR * shortest.bits:
            patience *= _PATIENCE_IF_LOOSE
        return local.is_done or local.idle > patience

    def _round(self) -> Iterator[Grammar]:
        yield from self._prover.run(self._turn if self._may_finish else self._turn // _LONG_SHOT)
        if self._prover.found_nothing:
            self._blame(attrs.evolve(self._task, sentences=self._prover.problem.reached()))
        if self._is_proved:
            return
        self._local = local = self._local or LocalSearch(self._task, self._meter)
        end = self._meter.spent + _LOCAL_TURNS * self._turn
        while not self._local_rests and self._meter.spent < end:
            yield from local.step()
        if not self._has_grammar:
            self._check_counts()
        if not self._has_grammar and not self._clash and local.idle > self._patience:
            yield from self._stretch(local)
        if not self._has_grammar and not self._clash and local.shortest:
            yield from self._grow_core(local.shortest.missed)
        self._turn *= 2

    def _check_counts(self) -> None:
        """Look for a clash in the counts of words, which hold for rigid grammars."""
        task = self._task
        if task.k > 1 or not isinstance(task.goal, Primitive) or self._counts_agree:
            return
        # A known word may have several types even here, and then it has no one count.
        ambiguous = {word for word, types in task.known.items() if len(types) > 1}
        countable = filter(ambiguous.isdisjoint, task.sentences)
        blamed = []
        with contextlib.suppress(BudgetError), self._meter.part(self._turn) as part:
            blamed = WordCounts(countable, part).contradiction
            self._counts_agree = not blamed
        if blamed:
            self._blame(attrs.evolve(task, sentences=blamed, refused=()))

    def _stretch(self, local: LocalSearch) -> Iterator[Grammar]:
        """Try the attempts that nearly fit, the shortest first."""
        attempts = sorted(local.near_misses, key=lambda attempt: attempt.bits)
        local.near_misses.clear()
        for attempt in attempts:
            grammar = stretched(attempt, self._task, self._meter)
            if grammar is not None:
                self._stretched = Finding(self._task.k, Proof.FITS, grammar, odd=attempt.missed)
                yield grammar
                return

    def _grow_core(self, missed: Sequence[Sentence]) -> Iterator[Grammar]:
        """Look for a clash around a sentence that the nearest grammar misses."""
        if self._core is None or self._core.suspect not in missed:
            self._core = GrowingCore(self._task, missed[0], self._meter)
        end = self._meter.spent + self._turn
        while self._meter.spent < end and not (self._core.clashes or self._has_grammar):
            for grammar in self._core.step():
                self._prover.found.append(grammar)
                yield grammar
        if self._core.clashes:
            self._blame(self._core.core)

    def _blame(self, clash: Task) -> None:
        self._clash = smallest_clash(clash, _CLASH_TURNS * self._turn, self._meter)

    def _least(self) -> Finding:
        task = self._task
        candidates = most_general(self._prover.found, task.constants, self._meter)
        least = with_least_strings(candidates, task, self._meter.budget)
        proof = Proof.ONLY if least.is_only else Proof.MINIMAL
        return Finding(task.k, proof, least.grammar, least.up_to)

    def _unproved(self) -> Finding:
        task, local = self._task, self._local
        fitting = [local.fitting.grammar] if local and local.fitting else []
        if self._stretched and not fitting:
            return self._stretched
        # On many words, the grammar with fewest short sentences is seldom the one that predicts.
        if self._has_few_words or not fitting:
            fitting += self._prover.found[:_MOST_COMPARED]
        if fitting:
            least = with_least_strings(fitting, task, self._meter.budget)
            return Finding(task.k, Proof.FITS, least.grammar)
        if local and local.shortest:
            nearest = local.shortest
            return Finding(task.k, Proof.UNDECIDED, nearest.grammar, missed=nearest.missed)
        return Finding(task.k, Proof.UNDECIDED)
