"""The unification learners' hypotheses, and the history of any categorial learner."""

from rigidcat import unification
from rigidcat.categorial import Grammar, Notation, format_type
from rigidcat.categorial.inspection.grouping import words_by_type
from rigidcat.draw.figure import (
    FAINT,
    INK,
    LINE_HEIGHT,
    RULE,
    WORD,
    Figure,
    label,
    line,
    note,
    stacked,
    table_figure,
)
from rigidcat.draw.registry import figure_of
from rigidcat.errors import shortened
from rigidcat.unification import greedy, kvalued, strings
from rigidcat.unification.conjectures import summary_of

_BUDGET = 500_000  # Showing a value must not start a long search.
_MOST_ROWS, _LONGEST_CELL, _LONGEST_EXAMPLE = 20, 60, 40
_LEFT, _WIDTH, _HEIGHT = 44, 400, 120


@figure_of.register
def _rigid_figure(hypothesis: unification.Hypothesis, notation: Notation) -> Figure:
    if hypothesis.failure is not None:
        return note(hypothesis.failure.text(notation), INK)
    return figure_of(hypothesis.conjecture(), notation)


@figure_of.register
def _greedy_figure(hypothesis: greedy.Hypothesis, notation: Notation) -> Figure:
    return figure_of(hypothesis.conjecture(), notation)


@figure_of.register
def _kvalued_figure(hypothesis: kvalued.Hypothesis, notation: Notation) -> Figure:
    try:
        return _answer_figure(hypothesis.search(budget=_BUDGET), notation)
    except unification.BudgetError:
        return note("The search is too long to run for a picture; call search().", INK)


@figure_of.register
def _strings_figure(hypothesis: strings.Hypothesis, notation: Notation) -> Figure:
    return _finding_figure(hypothesis.best(budget=_BUDGET), notation)


@figure_of.register
def _answer_figure(answer: unification.Answer, notation: Notation) -> Figure:
    heading = note(str(answer), INK)
    if answer.minimal is None:
        return heading
    return stacked([heading, figure_of(answer.minimal, notation)])


@figure_of.register
def _finding_figure(finding: unification.Finding, notation: Notation) -> Figure:
    heading = note(str(finding), INK)
    if finding.grammar is None:
        return heading
    return stacked([heading, _classes(finding.grammar, notation)])


def _classes(grammar: Grammar, notation: Notation) -> Figure:
    """Each type, with its words."""
    groups = list(words_by_type(grammar).items())
    rows = [
        [shortened(cell, _LONGEST_CELL) for cell in (format_type(each, notation), ", ".join(words))]
        for each, words in groups[: 2 * _MOST_ROWS]
    ]
    if len(groups) > len(rows):
        rows.append([f"and {len(groups) - len(rows):,} more types", ""])
    return table_figure(rows, [INK, WORD])


@figure_of.register
def _history_figure(history: unification.History, notation: Notation) -> Figure:
    """A staircase that rises at each change of mind, and the changes themselves below it."""
    heading = note(history.caption, INK)
    if not history.changes:
        return heading
    staircase = _staircase(history.changes, len(history.steps))
    return stacked([heading, staircase, _changes(history, notation)])


def _staircase(changes: tuple[int, ...], examples: int) -> Figure:
    top = LINE_HEIGHT / 2
    bottom, right = top + _HEIGHT, _LEFT + _WIDTH
    path = [f"M{_LEFT} {bottom}"]
    for count, example in enumerate(changes, 1):
        x, y = _LEFT + _WIDTH * example / examples, bottom - _HEIGHT * count / len(changes)
        path.append(f"H{x:.1f}V{y:.1f}")
    below = bottom + 0.7 * LINE_HEIGHT
    elements = [
        line(_LEFT, bottom, right, bottom, RULE),
        line(_LEFT, top, _LEFT, bottom, RULE),
        f'<path d="{"".join(path)}H{right}" fill="none" stroke="{WORD}" stroke-width="2"/>',
        label(_LEFT - 6, top, f"{len(changes):,}", FAINT, "end"),
        label(_LEFT - 6, bottom, "0", FAINT, "end"),
        label(_LEFT + _WIDTH / 2, below, "examples", FAINT),
        label(right, below, f"{examples:,}", FAINT, "end"),
    ]
    return Figure(right, below + LINE_HEIGHT / 2, elements)


def _changes(history: unification.History, notation: Notation) -> Figure:
    """The first and the last changes, if there are too many for all."""

    def row(number: int) -> list[str]:
        step = history.steps[number - 1]
        summary = shortened(summary_of(step.conjecture, notation), _LONGEST_CELL)
        return [f"{number:,}", shortened(step.example, _LONGEST_EXAMPLE), summary]

    changes, half = history.changes, _MOST_ROWS // 2
    if len(changes) <= _MOST_ROWS:
        rows = list(map(row, changes))
    else:
        rows = [*map(row, changes[:half]), ["…", "", ""], *map(row, changes[-half:])]
    return table_figure(rows, [FAINT, WORD, INK])
