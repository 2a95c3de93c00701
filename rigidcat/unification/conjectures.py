"""Watching a categorial learner: its conjecture after each example, and its changes of mind."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from rigidcat import categorial, twoletter
from rigidcat.categorial import Grammar, Notation
from rigidcat.categorial.inspection.grouping import lines_by_type
from rigidcat.errors import InvalidValueError, LimitError, shortened
from rigidcat.text.notebook import Drawn, Tabulated
from rigidcat.text.progress import Progress, silent
from rigidcat.text.tables import Table
from rigidcat.unification import kvalued, learners, strings
from rigidcat.unification.examples import SentenceLike, sentence_of, structure_of
from rigidcat.unification.learners import AnyHypothesis
from rigidcat.unification.search.budget import BUDGET, SHARE_FOR_A_STEP
from rigidcat.unification.search.finding import Proof

Conjecture: TypeAlias = Grammar | twoletter.Language | twoletter.FiniteLanguage | None

MAX_SIZE = 20_000_000
"""The examples times the entries of a conjecture, since each step may hold a whole lexicon."""

_SECOND_TRY = 10
_COMPARED_WORDS = 10
_LONGEST_CELL = 80


@attrs.frozen
class Step:
    """One example, and what the learner made of it.

    Attributes:
        example: Its text.
        conjecture: The learner's answer after it, or `None` if it found nothing that fits.
        changed: Whether that is a change of mind. Renaming is none; and for the learner from
            sentences, nor is another grammar that has the same sentences up to ten words.
        gained: For that learner, the shortest sentence that changed, if it came in.
        lost: The same, if it went out.

    Examples:
        >>> history(["a b", "a b"], strings.START).steps[1].changed
        False
    """

    example: str
    conjecture: Grammar | twoletter.Language | twoletter.FiniteLanguage | None
    changed: bool
    gained: str | None = None
    lost: str | None = None

    @property
    def summary(self) -> str:
        """The conjecture on one line."""
        return summary_of(self.conjecture, "paper")

    @property
    def difference(self) -> str | None:
        """`+` and the sentence gained, or `-` and the one lost."""
        if self.gained:
            return f"+ {self.gained}"
        return f"- {self.lost}" if self.lost else None


def summary_of(conjecture: Conjecture, notation: Notation) -> str:
    """A conjecture on one line."""
    if conjecture is None:
        return "no grammar"
    if isinstance(conjecture, Grammar):
        return shortened("; ".join(lines_by_type(conjecture, notation)), _LONGEST_CELL)
    return shortened(str(conjecture), _LONGEST_CELL)


@attrs.frozen
class History(Drawn, Tabulated):
    """A learner's conjectures. It prints as a table, and `draw.save` gives a picture.

    Attributes:
        steps: One for each example.

    Examples:
        >>> history(["aba", "aabaaba", "aaabaabaaba"], twoletter.START).changes
        (1, 2)
    """

    steps: tuple[Step, ...] = attrs.field(converter=tuple[Step, ...])

    @property
    def changes(self) -> tuple[int, ...]:
        """The examples at which the learner changed its mind, counted from 1."""
        return tuple(number for number, step in enumerate(self.steps, 1) if step.changed)

    @property
    def caption(self) -> str:
        """How often the learner changed its mind, and when it last did."""
        if not self.changes:
            return f"No change of mind in {len(self.steps):,} examples"
        last = f"the last at example {self.changes[-1]:,} of {len(self.steps):,}"
        return f"Changes of mind: {len(self.changes):,}, {last}"

    def table(self) -> Table:
        """A row for each example. The conjecture is shown where it changes."""
        has_differences = any(step.difference for step in self.steps)
        headings = ["n", "example", "difference", "conjecture"]
        rows: list[list[str | int | None]] = []
        for number, step in enumerate(self.steps, 1):
            conjecture = step.summary if step.changed else None
            example = shortened(step.example, _LONGEST_CELL)
            rows.append([number, example, step.difference, conjecture])
        if not has_differences:
            headings.remove("difference")
            rows = [[number, example, conjecture] for number, example, _, conjecture in rows]
        return Table(headings, rows, self.caption)

    def __str__(self) -> str:
        return str(self.table())


def history(
    sample: Iterable[SentenceLike],
    start: AnyHypothesis,
    *,
    budget: int = BUDGET // SHARE_FOR_A_STEP,
    progress: Progress = silent,
) -> History:
    """Give a learner its examples one by one, and ask for its conjecture after each.

    Args:
        sample: Examples of the kind that the learner takes.
        start: The hypothesis to start from, which says what learner it is: the `START` of
            `twoletter`, `unification`, `kvalued`, `greedy` or `strings`, or a later one.
        budget: The most steps for each search, if the learner searches. A search from
            sentences that decides nothing is run again with ten times as many.
        progress: Is called with 1 after each example.

    Raises:
        LimitError: The examples times the entries of a conjecture are more than 20 million.

    Examples:
        >>> print(history(["aba", "aabaaba", "aaabaabaaba"], twoletter.START))
        Changes of mind: 2, the last at example 2 of 3
        n  example      conjecture
        1  aba          {'aba'}
        2  aabaaba      T -> 'aba' | 'a' T T
        3  aaabaabaaba
    """
    if isinstance(sample, str):
        raise InvalidValueError("a sample is a collection of examples, not one example")
    examples, hypothesis = list(sample), learners.learn([], start)
    steps, conjecture = [], _conjecture(hypothesis, budget)
    for example in examples:
        earlier_hypothesis, earlier = hypothesis, conjecture
        hypothesis = learners.learn([example], hypothesis)
        if hypothesis != earlier_hypothesis:
            conjecture = _conjecture(hypothesis, budget)
            _require_small(conjecture, len(examples))
        steps.append(_step(_text(example, start), earlier, conjecture, start))
        progress(1)
    return History(steps)


def _require_small(conjecture: Conjecture, examples: int) -> None:
    if isinstance(conjecture, Grammar):
        entries = sum(map(len, conjecture.lexicon.values()))
        if examples * entries > MAX_SIZE:
            raise LimitError("examples times entries of the lexicon in a history", MAX_SIZE)


def _conjecture(hypothesis: AnyHypothesis, budget: int) -> Conjecture:
    if isinstance(hypothesis, strings.Hypothesis):
        finding = hypothesis.best(budget=budget)
        if finding.proof is Proof.UNDECIDED:
            finding = hypothesis.best(budget=_SECOND_TRY * budget)
        return finding.grammar if finding.fits else None
    if isinstance(hypothesis, kvalued.Hypothesis):
        return hypothesis.conjecture(budget=budget)
    return hypothesis.conjecture()


def _text(example: SentenceLike, learner: AnyHypothesis) -> str:
    if isinstance(learner, strings.Hypothesis):
        return " ".join(sentence_of(example))
    if isinstance(example, categorial.Derivation):
        return str(structure_of(example))
    return str(example)


def _step(example: str, earlier: Conjecture, later: Conjecture, learner: AnyHypothesis) -> Step:
    if not (isinstance(earlier, Grammar) and isinstance(later, Grammar)):
        return Step(example, later, changed=earlier != later)
    if not isinstance(learner, strings.Hypothesis):
        return Step(example, later, changed=not categorial.same_up_to_renaming(earlier, later))
    words = categorial.shortest_difference(earlier, later, max_words=_COMPARED_WORDS)
    if words is None and example.split(" ") not in earlier:
        words = tuple(example.split(" "))  # It is longer than those that were compared.
    if words is None:
        return Step(example, later, changed=False)
    if words in later:
        return Step(example, later, changed=True, gained=" ".join(words))
    return Step(example, later, changed=True, lost=" ".join(words))
