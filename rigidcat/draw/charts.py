"""Charts as the upper triangle of a table: rows are starts, and columns are ends."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rigidcat.categorial import Notation
from rigidcat.draw.figure import FAINT, INK, LINE_HEIGHT, WORD, Figure, box, label, text_width
from rigidcat.draw.registry import figure_of
from rigidcat.errors import LimitError
from rigidcat.pcfg.inference.questions.posteriors import Posteriors
from rigidcat.pcfg.inference.results import MAX_CHART_WORDS, CkyChart

_ITEMS_A_CELL, _PADDING, _MARGIN = 6, 6, 26
_LEAST_POSTERIOR = 0.005  # What rounds to 0.00 is not listed.
_FILLED, _HOTTEST = "#eef5fc", (246, 170, 80)


class _Cell(NamedTuple):
    """Some symbols, each with its number as text; and the colour behind them."""

    items: list[tuple[str, str]]
    fill: str


@figure_of.register
def chart_figure(chart: CkyChart, _notation: Notation) -> Figure:
    """Each cell's symbols with their weights."""
    cells: dict[tuple[int, int], _Cell] = {}
    for start, end, symbol, weight in chart.items:
        cells.setdefault((start, end), _Cell([], _FILLED)).items.append((symbol, _weight(weight)))
    return _triangle(chart.words, cells)


@figure_of.register
def heat_map(posteriors: Posteriors, _notation: Notation) -> Figure:
    """Each span's labels with their posteriors. The likelier the first, the warmer the cell."""
    if len(posteriors.words) > MAX_CHART_WORDS:
        raise LimitError("words in a chart to look at", MAX_CHART_WORDS)
    cells = {}
    for span in itertools.combinations(range(len(posteriors.words) + 1), 2):
        labels = posteriors.labels(*span)
        items = [(name, f"{p:.2f}") for name, p in labels.items() if p >= _LEAST_POSTERIOR]
        cells[span] = _Cell(items, _warmth(max(labels.values(), default=0)))
    return _triangle(posteriors.words, cells)


def _triangle(words: Sequence[str], filled: Mapping[tuple[int, int], _Cell]) -> Figure:
    spans = itertools.combinations(range(len(words) + 1), 2)
    cells = {span: _shortened(filled.get(span, _Cell([], "white"))) for span in spans}
    widths, heights = [text_width(word) for word in words], [1] * len(words)
    for (start, end), cell in cells.items():
        lines = [text_width("  ".join(item)) for item in cell.items]
        widths[end - 1] = max([widths[end - 1], *lines])
        heights[start] = max(heights[start], len(lines))
    xs = list(itertools.accumulate((w + 2 * _PADDING for w in widths), initial=_MARGIN))
    ys = list(itertools.accumulate((h * LINE_HEIGHT + _PADDING for h in heights), initial=_MARGIN))

    elements = []
    for at, word in enumerate(words):
        elements.append(label((xs[at] + xs[at + 1]) / 2, 10, word, WORD))
        elements.append(label(xs[at] - _PADDING, (ys[at] + ys[at + 1]) / 2, str(at), FAINT, "end"))
    for (start, end), cell in cells.items():
        left, right, top = xs[end - 1], xs[end], ys[start]
        elements.append(box(left, top, right - left, ys[start + 1] - top, cell.fill))
        for row, (symbol, number) in enumerate(cell.items):
            y = top + _PADDING / 2 + (row + 0.5) * LINE_HEIGHT
            colour = FAINT if cell.fill == _FILLED else INK
            elements.append(label(left + _PADDING, y, symbol, anchor="start"))
            elements.append(label(right - _PADDING, y, number, colour, "end"))
    return Figure(xs[-1], ys[-1], elements)


def _shortened(cell: _Cell) -> _Cell:
    if len(cell.items) <= _ITEMS_A_CELL:
        return cell
    shown = cell.items[: _ITEMS_A_CELL - 1]
    return _Cell([*shown, ("…", f"{len(cell.items) - len(shown):,} more")], cell.fill)


def _warmth(posterior: float) -> str:
    share = min(max(posterior, 0), 1)
    return "#" + "".join(f"{round(255 + share * (full - 255)):02x}" for full in _HOTTEST)


def _weight(logarithm: float) -> str:
    """Three digits of a weight, even of one that is out of a float's range."""
    if abs(logarithm) < 700 or math.isinf(logarithm):
        return f"{math.exp(logarithm):.3g}"
    exponent, rest = divmod(logarithm / math.log(10), 1)
    return f"{10**rest:.3g}e{exponent:.0f}"
