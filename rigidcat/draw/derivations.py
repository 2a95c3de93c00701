"""Derivations as categorial grammarians write them: words on top, and a bar for each step."""

import itertools
import math
from collections.abc import Callable

import attrs

from rigidcat.categorial import Derivation
from rigidcat.categorial.structure import ARROWS
from rigidcat.draw.figure import FAINT, WORD, Figure, label, line, text_width
from rigidcat.draw.grid import columns, grid
from rigidcat.draw.tex import escaped
from rigidcat.errors import shortened

_LONGEST_TYPE = 300
_LEVEL, _ARROW = 30, 12


@attrs.frozen
class _Step:
    """A bar under the words from `start` to before `end`, and the type beneath it."""

    level: int
    start: int
    end: int
    arrow: str
    type: str


def _steps(derivation: Derivation) -> list[_Step]:
    """Parts before wholes, each as high as the steps above it allow."""
    steps, levels = [], list[int]()
    for phrase in derivation.phrases():
        levels.append(max(levels.pop(), levels.pop()) + 1 if phrase.slash else 0)
        arrow = ARROWS[phrase.slash] if phrase.slash else ""
        text = shortened(str(phrase.type), _LONGEST_TYPE)
        steps.append(_Step(levels[-1], phrase.start, phrase.end, arrow, text))
    return steps


def _laid_out(
    derivation: Derivation, measure: Callable[[str], float], gap: int
) -> list[tuple[_Step, int, int]]:
    """Each step with its left and right edge. A result is never wider than its functor, but
    for abbreviations."""
    steps = _steps(derivation)
    widths = [math.ceil(measure(word)) + gap for word in derivation.structure.words]
    for step in steps:
        needed = math.ceil(measure(step.type)) + gap
        widths[step.end - 1] += max(0, needed - sum(widths[step.start : step.end][-needed:]))
    edges = [0, *itertools.accumulate(widths)]
    return [(step, edges[step.start], edges[step.end] - gap) for step in steps]


def derivation_figure(derivation: Derivation) -> Figure:
    placed, elements = _laid_out(derivation, lambda text: text_width(text) + 8, 18), []
    for step, left, right in placed:
        y, middle = 22 + step.level * _LEVEL, (left + right) / 2
        if step.arrow:
            elements.append(label(right, y, step.arrow, FAINT, "end"))
        else:
            elements.append(label(middle, 10, derivation.structure.words[step.start], WORD))
        elements.append(line(left, y, right - _ARROW * len(step.arrow), y))
        elements.append(label(middle, y + _LEVEL / 2 - 1, step.type))
    whole, _, width = placed[-1]
    return Figure(width, 18 + (whole.level + 1) * _LEVEL, elements)


def derivation_text(derivation: Derivation) -> str:
    pieces = []
    for step, left, right in _laid_out(derivation, columns, 2):
        texts = {2 * step.level + 2: step.type}
        if not step.arrow:
            texts[0] = derivation.structure.words[step.start]
        pieces += [(row, (left + right - columns(text)) // 2, text) for row, text in texts.items()]
        pieces.append((2 * step.level + 1, left, step.arrow.rjust(right - left, "─")))
    return grid(pieces)


def derivation_latex(derivation: Derivation) -> str:
    words, steps = derivation.structure.words, _steps(derivation)
    rows = [" & ".join(f"{{{escaped(word)}}}" for word in words)]
    steps.sort(key=lambda step: (step.level, step.start))
    for _, level in itertools.groupby(steps, lambda step: step.level):
        bars, types, done = [], [], 0
        for step in level:
            spanning = rf"\multicolumn{{{step.end - step.start}}}{{c}}"
            skipped = "& " * (step.start - done)
            arrow = rf"\raisebox{{-.4ex}}{{$\scriptstyle{step.arrow}$}}" * bool(step.arrow)
            bars.append(rf"{skipped}{spanning}{{\hrulefill{arrow}}}")
            types.append(rf"{skipped}{spanning}{{{escaped(step.type)}}}")
            done = step.end
        rows += " & ".join(bars), " & ".join(types)
    body = "".join(
        f"{row} \\\\{'' if number % 2 else '[-1.6ex]'}\n" for number, row in enumerate(rows[:-1])
    )
    return f"\\begin{{tabular}}{{*{{{len(words)}}}{{c}}}}\n{body}{rows[-1]}\n\\end{{tabular}}\n"
