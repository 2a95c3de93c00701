"""Ruin and recreate (Schrimpf and others 2000): forget part of the lexicon, and learn it again.

The result is kept unless its description is longer. When that has long brought nothing, the
search starts again from an empty lexicon.
"""

from collections.abc import Iterator

import attrs

from rigidcat.categorial import Grammar
from rigidcat.unification.search.budget import Meter
from rigidcat.unification.search.local.calculus import Calculus
from rigidcat.unification.search.local.chance import Chance
from rigidcat.unification.search.local.description import description_length
from rigidcat.unification.search.local.draft import LONGEST, Draft
from rigidcat.unification.search.local.merging import merge
from rigidcat.unification.search.local.repair import CAUTIOUS, HASTY, Repair
from rigidcat.unification.search.local.ruin import ruin
from rigidcat.unification.search.local.sketch import Sketcher
from rigidcat.unification.search.task import Sentence, Task

_ROUNDS_BEFORE_RESTART = 40
_ROUNDS_WHEN_HASTY = 10
_LOST = 0.5  # A start that misses this share of the sample is hardly worth mending.
_FEW_MISSED = 8
_NEAR = 3  # Missed sentences.
_SMALL = 80  # Sentences in a sample.
_FROM_A_SKETCH = 0.8
_NOTABLY_SHORTER = 0.99


@attrs.frozen
class Attempt:
    """A grammar, the length of its description, and the sentences that it does not derive."""

    grammar: Grammar
    bits: float
    missed: tuple[Sentence, ...]


class LocalSearch:
    """A search that goes one round at a time, and proves nothing.

    Attributes:
        shortest: The attempt with the shortest description so far. It may miss sentences.
        fitting: The shortest among those that miss none.
        near_misses: Each start's last attempt, if it missed just a few sentences.
        idle: The steps spent since either of them last became notably shorter.
    """

    def __init__(self, task: Task, meter: Meter) -> None:
        self._task, self._meter, self._chance = task, meter, Chance()
        self._draft = Draft(task, Calculus(meter))
        self._too_long = [each for each in task.sentences if len(each) > LONGEST]
        self._bits, self._stalled = 0.0, _ROUNDS_BEFORE_RESTART
        self._lost_starts = 0
        self._sketcher: Sketcher | None = None
        self.shortest: Attempt | None = None
        self.fitting: Attempt | None = None
        self.near_misses: list[Attempt] = []
        self.idle = 0

    @property
    def is_done(self) -> bool:
        """Whether there is nothing to work on."""
        return not self._draft.free_words

    @property
    def _is_hasty(self) -> bool:
        """While nothing fits and little is missed, the sample is likely too small for caution."""
        if self._task.k > 1 or self.fitting is not None or self.shortest is None:
            return False
        return len(self.shortest.missed) <= _FEW_MISSED and len(self._task.sentences) <= _SMALL

    @property
    def _caution(self) -> float:
        return HASTY if self._is_hasty else CAUTIOUS

    def step(self) -> Iterator[Grammar]:
        """Go through one round. Gives its grammar if that is the best so far to fit."""
        spent = self._meter.spent
        if self._stalled >= (_ROUNDS_WHEN_HASTY if self._is_hasty else _ROUNDS_BEFORE_RESTART):
            self._keep_if_near()
            self._restart()
        else:
            self._ruin_and_recreate()
        self.idle += self._meter.spent - spent
        yield from self._record()

    def _keep_if_near(self) -> None:
        is_near = len(self._draft.missed) <= _NEAR and self.shortest is not None
        attempt = self._attempt() if is_near and self.fitting is None else None
        if attempt is not None and len(attempt.missed) <= _NEAR:
            self.near_misses.append(attempt)

    def _restart(self) -> None:
        draft = self._draft
        draft.forget(draft.free_words)
        if self._sketcher is not None and self._chance.happens(_FROM_A_SKETCH):
            draft.extend(self._sketcher.sketch(self._chance))
        Repair(draft, self._chance, self._caution).run()
        self._bits, self._stalled = description_length(draft), 0
        if draft.k == 1 and len(draft.missed) > _LOST * len(draft.sentences):
            self._note_lost_start()

    def _note_lost_start(self) -> None:
        """Start again soon, though less soon each time; and from the second time on, sketch."""
        self._lost_starts += 1
        self._stalled = _ROUNDS_BEFORE_RESTART - self._lost_starts
        if self._lost_starts == 2:
            self._sketcher = Sketcher(self._task, self._draft)

    def _ruin_and_recreate(self) -> None:
        draft, before = self._draft, self._draft.version()
        first = ruin(draft, self._chance)
        Repair(draft, self._chance, self._caution).run(first)
        if self._is_hasty and len(draft.missed) <= _FEW_MISSED:
            self._merge()
        bits = description_length(draft)
        self._stalled = 0 if bits < self._bits - 1 else self._stalled + 1
        if bits <= self._bits:
            self._bits = bits
        else:
            draft.restore(before)

    def _merge(self) -> None:
        """Try to make a draft that misses little fit, even if that makes it looser."""
        for number in sorted(self._draft.missed):
            if number in self._draft.missed and not self._draft.gaps(number):
                merge(self._draft, number, self._chance)

    def _record(self) -> Iterator[Grammar]:
        is_shortest = self._beats(self.shortest)
        may_fit_best = not self._draft.missed and self._beats(self.fitting)
        attempt = self._attempt() if is_shortest or may_fit_best else None
        if attempt is None:
            return
        if is_shortest:
            self.shortest = self._replacing(self.shortest, attempt)
        if may_fit_best and not attempt.missed:
            self.fitting = self._replacing(self.fitting, attempt)
            yield attempt.grammar

    def _beats(self, attempt: Attempt | None) -> bool:
        return attempt is None or self._bits < attempt.bits

    def _replacing(self, old: Attempt | None, new: Attempt) -> Attempt:
        if old is None or new.bits < _NOTABLY_SHORTER * old.bits:
            self.idle = 0
        return new

    def _attempt(self) -> Attempt | None:
        """The draft as it stands, or `None` if it has a refused sentence."""
        grammar = self._draft.grammar()
        checked = [*self._task.refused, *self._too_long]
        self._meter.spend(10 * len(grammar.lexicon) + 5 * sum(map(len, checked)))
        if any(each in grammar for each in self._task.refused):
            return None
        missed = [self._draft.sentences[number] for number in sorted(self._draft.missed)]
        missed += [each for each in self._too_long if each not in grammar]
        return Attempt(grammar, self._bits, tuple(missed))
