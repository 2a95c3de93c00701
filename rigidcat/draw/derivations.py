"""Derivations as categorial grammarians write them: words on top, and a bar for each step."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

from rigidcat.categorial import Derivation, Notation, Type, format_type
from rigidcat.categorial.structure import ARROWS
from rigidcat.draw.figure import FAINT, WORD, Figure, label, line, text_width
from rigidcat.draw.grid import columns, grid
from rigidcat.draw.tex import escaped
from rigidcat.errors import shortened

_LONGEST_TYPE = 300
_LEVEL, _ARROW = 30, 12  # The height of a step and the width of its arrow, in pixels.


class _Step(NamedTuple):
    """A bar under the words from `start` to before `end`, and the type beneath it."""

    level: int
    start: int
    end: int
    arrow: str  # Empty under a single word.
    type: str


class _Placed(NamedTuple):
    """A step and the edges of its bar."""

    step: _Step
    left: int
    right: int


def _steps(derivation: Derivation, notation: Notation) -> list[_Step]:
    """Parts before wholes, each as high as the steps above it allow."""
    steps: list[_Step] = []
    levels: list[int] = []  # Of the phrases that are not joined yet.
    for phrase in derivation.phrases():
        if phrase.slash is None:
            level, arrow = 0, ""
        else:
            level, arrow = max(levels.pop(), levels.pop()) + 1, ARROWS[phrase.slash]
        levels.append(level)
        text = _type_text(phrase.type, notation)
        steps.append(_Step(level, phrase.start, phrase.end, arrow, text))
    return steps


def _type_text(whole: Type, notation: Notation) -> str:
    if whole.size > _LONGEST_TYPE:  # Its start would be all brackets, and slow to find.
        return f"(over {_LONGEST_TYPE} primitives)"
    return shortened(format_type(whole, notation), _LONGEST_TYPE)


def _laid_out(
    derivation: Derivation, notation: Notation, measure: Callable[[str], float], gap: int
) -> list[_Placed]:
    """Each word gets a column, and a step whose type does not fit widens its last column."""
    steps = _steps(derivation, notation)
    widths = [math.ceil(measure(word)) + gap for word in derivation.structure.words]
    for step in steps:
        needed = math.ceil(measure(step.type)) + gap
        first = max(step.start, step.end - needed)  # That many columns are always enough.
        widths[step.end - 1] += max(0, needed - sum(widths[first : step.end]))
    edges = [0, *itertools.accumulate(widths)]
    return [_Placed(step, edges[step.start], edges[step.end] - gap) for step in steps]


def derivation_figure(derivation: Derivation, notation: Notation = "paper") -> Figure:
    """A derivation in SVG."""
    placed = _laid_out(derivation, notation, lambda text: text_width(text) + 8, gap=18)
    elements = []
    for step, left, right in placed:
        y, middle = 22 + step.level * _LEVEL, (left + right) / 2
        if step.arrow:
            elements.append(label(right, y, step.arrow, FAINT, "end"))
            elements.append(line(left, y, right - _ARROW, y))
        else:
            elements.append(label(middle, 10, derivation.structure.words[step.start], WORD))
            elements.append(line(left, y, right, y))
        elements.append(label(middle, y + _LEVEL / 2 - 1, step.type))
    whole = placed[-1]
    return Figure(whole.right, 18 + (whole.step.level + 1) * _LEVEL, elements)


def derivation_text(derivation: Derivation, notation: Notation = "paper") -> str:
    """A derivation for the terminal: a row of words, then two rows for each level."""
    pieces = []
    for step, left, right in _laid_out(derivation, notation, columns, gap=2):
        if not step.arrow:
            word = derivation.structure.words[step.start]
            pieces.append((0, (left + right - columns(word)) // 2, word))
        pieces.append((2 * step.level + 1, left, step.arrow.rjust(right - left, "─")))
        pieces.append((2 * step.level + 2, (left + right - columns(step.type)) // 2, step.type))
    return grid(pieces)


def derivation_latex(derivation: Derivation, notation: Notation = "paper") -> str:
    """A derivation as a `tabular` with a column for each word."""
    words = derivation.structure.words
    lines = [" & ".join(f"{{{escaped(word)}}}" for word in words)]
    for _, steps in itertools.groupby(sorted(_steps(derivation, notation)), lambda s: s.level):
        bars, types = _latex_rows(list(steps))
        lines[-1] += r" \\[-1.6ex]"  # A bar stands close under the row before it.
        lines += [rf"{bars} \\", types]
    return "\n".join([rf"\begin{{tabular}}{{*{{{len(words)}}}{{c}}}}", *lines, "\\end{tabular}\n"])


def _latex_rows(steps: list[_Step]) -> tuple[str, str]:
    """The row of bars and the row of types for the steps of one level."""
    bars, types, done = [], [], 0
    for step in steps:
        cell = "& " * (step.start - done) + rf"\multicolumn{{{step.end - step.start}}}{{c}}"
        arrow = rf"\raisebox{{-.4ex}}{{$\scriptstyle{step.arrow}$}}" if step.arrow else ""
        bars.append(rf"{cell}{{\hrulefill{arrow}}}")
        types.append(rf"{cell}{{{escaped(step.type)}}}")
        done = step.end
    return " & ".join(bars), " & ".join(types)
