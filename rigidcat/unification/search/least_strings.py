"""Choosing among grammars by their sentences, which is what makes the learner converge.

Once the sample is rich enough, every candidate has all of the target's sentences, and one has no
others. Inclusion is undecidable, so languages are compared up to a length that grows with the
sample (Kanazawa 1998, "Learnable classes of categorial grammars").
"""

from collections.abc import Sequence

import attrs

from rigidcat.categorial import Grammar
from rigidcat.categorial.inspection.stringsets import LONGEST, StringSets
from rigidcat.unification.search.budget import BudgetError, Meter
from rigidcat.unification.search.task import Task

_SHARE_OF_BUDGET = 10


@attrs.frozen
class Least:
    """A grammar whose language strictly includes that of no other candidate.

    Attributes:
        grammar: The first candidate with that language.
        is_only: Whether all candidates have it.
        up_to: The length up to which that is known, or `None` if for all lengths.
    """

    grammar: Grammar
    is_only: bool
    up_to: int | None


def with_least_strings(grammars: Sequence[Grammar], task: Task, budget: int) -> Least:
    """Length by length, keep the grammars that have fewest sentences.

    A grammar that is dropped has a sentence that the rest lack, so it is not within them. The
    comparison may take a tenth of the search's `budget`, beyond what the search itself took.
    """
    sets = StringSets(grammars, task.goal, Meter(budget // _SHARE_OF_BUDGET).spend)
    tied, compared = list(range(len(grammars))), 0
    horizon = _horizon(task)
    while not sets.are_surely_equal(tied) and compared < horizon:
        try:
            sentences = {number: sets.sentences(number, compared + 1) for number in tied}
        except BudgetError:
            break
        fewest = min(sentences.values(), key=sets.count)
        tied = [number for number in tied if sentences[number] == fewest]
        compared += 1
    up_to = None if sets.are_surely_equal(tied) else compared
    return Least(grammars[tied[0]], len(tied) == len(grammars), up_to)


def _horizon(task: Task) -> int:
    """Twice the longest sentence, which is enough to show a loop that the sample does not have."""
    longest = max(map(len, task.sentences), default=0)
    return min(2 * longest + len(task.sentences).bit_length(), LONGEST)
