"""Bounding the searches, which are NP-hard."""

import attrs

from rigidcat.categorial import Grammar
from rigidcat.errors import RigidcatError
from rigidcat.text.progress import Progress

BUDGET = 20_000_000
"""The default number of steps, which take about twenty seconds."""
_REPORT_EVERY = 50_000


@attrs.define(auto_exc=True)
class BudgetError(RigidcatError):
    """A search ran out of steps. `found` fit the sample, but need not be all or most general."""

    budget: int
    found: tuple[Grammar, ...] = attrs.field(repr=False)

    def __str__(self) -> str:
        return (
            f"the search used up its budget of {self.budget:,} steps, so it has no answer "
            f"(grammars found so far: {len(self.found):,}); raise the budget or add short examples"
        )


@attrs.define
class Meter:
    """The steps that one search has spent, and what it has found."""

    budget: int
    progress: Progress
    found: list[Grammar] = attrs.field(factory=list)
    spent: int = 0
    reported: int = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.budget:
            raise BudgetError(self.budget, tuple(self.found))
        if self.spent - self.reported >= _REPORT_EVERY:
            self.progress(self.spent - self.reported)
            self.reported = self.spent
