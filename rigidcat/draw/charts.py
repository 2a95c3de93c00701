"""A CKY chart as the upper triangle of a table: rows are starts, and columns are ends."""

import itertools
import math

from rigidcat.draw.figure import FAINT, LINE_HEIGHT, WORD, Figure, box, label, text_width
from rigidcat.pcfg import CkyChart

_ITEMS_A_CELL, _PADDING, _MARGIN = 6, 6, 26


def chart_figure(chart: CkyChart) -> Figure:
    n = len(chart.words)
    cells = {span: list[tuple[str, str]]() for span in itertools.combinations(range(n + 1), 2)}
    for start, end, symbol, weight in chart.items:
        cells[start, end].append((symbol, _weight(weight)))
    widths = [text_width(word) for word in chart.words]
    heights = [1] * n
    for (start, end), items in cells.items():
        if len(items) > _ITEMS_A_CELL:
            items[_ITEMS_A_CELL - 1 :] = [("…", f"{len(items) - _ITEMS_A_CELL + 1:,} more")]
        widths[end - 1] = max([widths[end - 1], *(text_width("  ".join(item)) for item in items)])
        heights[start] = max(heights[start], len(items))
    xs = list(itertools.accumulate((w + 2 * _PADDING for w in widths), initial=_MARGIN))
    ys = list(itertools.accumulate((h * LINE_HEIGHT + _PADDING for h in heights), initial=_MARGIN))
    elements = []
    for at, word in enumerate(chart.words):
        elements.append(label((xs[at] + xs[at + 1]) / 2, 10, word, WORD))
        elements.append(label(xs[at] - _PADDING, (ys[at] + ys[at + 1]) / 2, str(at), FAINT, "end"))
    for (start, end), items in cells.items():
        left, right, top = xs[end - 1], xs[end], ys[start]
        fill = "#eef5fc" if items else "white"
        elements.append(box(left, top, right - left, ys[start + 1] - top, fill))
        for row, (symbol, shown) in enumerate(items):
            y = top + _PADDING / 2 + (row + 0.5) * LINE_HEIGHT
            elements.append(label(left + _PADDING, y, symbol, anchor="start"))
            elements.append(label(right - _PADDING, y, shown, FAINT, "end"))
    return Figure(xs[-1], ys[-1], elements)


def _weight(logarithm: float) -> str:
    """Three digits of a weight, even of one that is out of a float's range."""
    if abs(logarithm) < 700:
        return f"{math.exp(logarithm):.3g}"
    exponent, rest = divmod(logarithm / math.log(10), 1)
    return f"{10**rest:.3g}e{exponent:.0f}"
