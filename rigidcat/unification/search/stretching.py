"""Making a grammar that nearly fits take the last sentences too, by unifying its types further.

A sentence with a slip in it is often no clash at all: with `n` made a functor, a noun can take the
adjective that stands on its wrong side. The local search does not find such grammars, as their
descriptions are long.
"""

import contextlib

import attrs

from rigidcat.categorial import Grammar
from rigidcat.unification.search.budget import BudgetError, Meter
from rigidcat.unification.search.complete.backtracking import Backtracking
from rigidcat.unification.search.complete.sentences import Sentences
from rigidcat.unification.search.local.search import Attempt
from rigidcat.unification.search.task import Task

_STEPS = 50_000


def stretched(attempt: Attempt, task: Task, meter: Meter) -> Grammar | None:
    """An instance of an attempt's grammar that fits, if one is soon found.

    An instance has every sentence of its original, so only the missed ones need a search.
    """
    lexicon = attempt.grammar.lexicon
    with contextlib.suppress(BudgetError), meter.part(_STEPS + 20 * len(lexicon)) as part:
        part.spend(5 * len(lexicon))
        first_types = {word: lexicon[word] for word in sorted(lexicon)}
        problem = Sentences(attrs.evolve(task, sentences=attempt.missed), part, first_types)
        return next(iter(Backtracking(problem, part)), None)
    return None
