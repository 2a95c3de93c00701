"""Bounding the searches, which are NP-hard. Steps are counted, so no result depends on a clock."""

from collections.abc import Iterator
from contextlib import contextmanager

import attrs

from rigidcat.categorial import Grammar
from rigidcat.errors import RigidcatError
from rigidcat.text.progress import Progress, silent

BUDGET = 20_000_000
"""The default number of steps, which take about twenty seconds."""

SHARE_FOR_A_STEP = 40
"""A history runs a search for each example, so each gets only this part of the usual budget."""

_REPORT_EVERY = 50_000


@attrs.define(auto_exc=True, slots=False)
class BudgetError(RigidcatError):
    """A search ran out of steps.

    Attributes:
        budget: The steps that it had.
        found: Grammars that fit the sample, but need not be all or most general.

    Examples:
        >>> from rigidcat.unification import strings
        >>> try:
        ...     strings.learn(["a b c d e f g h"]).search(budget=1000)
        ... except BudgetError as error:
        ...     "a b c d e f g h" in error.found[0]
        True
    """

    budget: int
    found: tuple[Grammar, ...] = attrs.field(repr=False)

    def __str__(self) -> str:
        return (
            f"the search used up its budget of {self.budget:,} steps, so it has no answer "
            f"(grammars found so far: {len(self.found):,}); raise the budget or add short examples"
        )


@attrs.define
class Meter:
    """The steps that a search has spent, and the grammars that it has found to fit."""

    budget: int
    progress: Progress = silent
    found: list[Grammar] = attrs.field(factory=list)
    spent: int = 0
    _reported: int = 0

    @property
    def left(self) -> int:
        """The steps that remain."""
        return max(0, self.budget - self.spent)

    def spend(self, steps: int) -> None:
        """Count some steps, and raise `BudgetError` if they are too many."""
        self.spent += steps
        if self.spent > self.budget:
            raise BudgetError(self.budget, tuple(self.found))
        if self.spent - self._reported >= _REPORT_EVERY:
            self.progress(self.spent - self._reported)
            self._reported = self.spent

    @contextmanager
    def part(self, steps: int) -> Iterator["Meter"]:
        """A meter for a side job, which may run out without ending the whole search."""
        part = Meter(min(steps, self.left), self.progress)
        try:
            yield part
        finally:
            self.spent += part.spent
            self._reported += part._reported
