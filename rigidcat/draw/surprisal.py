"""A sentence's surprisals as a bar over each word, in which a garden path stands out."""

import math

from rigidcat.categorial import Notation
from rigidcat.draw.figure import FAINT, LINE_HEIGHT, WORD, Figure, box, label, line, text_width
from rigidcat.draw.registry import figure_of
from rigidcat.pcfg.inference.surprisal import END, Reading

_SYNTACTIC, _LEXICAL = "#0a5fb4", "#a9cdf2"
_TOP, _BASE = 2.5 * LINE_HEIGHT, 10.0 * LINE_HEIGHT  # Of the tallest bar.
_BAR, _GAP, _SWATCH = 26, 10, 12


@figure_of.register
def reading_figure(reading: Reading, _notation: Notation) -> Figure:
    """The syntactic part of each bar is dark, and the lexical part on top of it is light."""
    tallest = max([1.0, *filter(math.isfinite, reading.total)])
    scale = (_BASE - _TOP) / tallest
    elements, left = list[str](), 0.0
    words = (*reading.words, END)
    for word, total, syntactic in zip(words, reading.total, reading.syntactic, strict=True):
        width = max(text_width(word), _BAR + _GAP) + _GAP
        middle, top = left + width / 2, _BASE
        if math.isfinite(total):
            top = _BASE - total * scale
            elements.append(_bar(middle, total * scale, _LEXICAL))
            elements.append(_bar(middle, syntactic * scale, _SYNTACTIC))
        elements.append(label(middle, top - LINE_HEIGHT / 2, _bits(total)))
        elements.append(label(middle, _BASE + LINE_HEIGHT * 0.7, word, WORD))
        left += width
    elements.append(line(0, _BASE, left, _BASE))
    legend = _legend()
    return Figure(max(left, legend.width), _BASE + 1.2 * LINE_HEIGHT, [*elements, *legend.elements])


def _bar(middle: float, height: float, colour: str) -> str:
    return box(middle - _BAR / 2, _BASE - height, _BAR, height, colour, "none")


def _bits(surprisal: float) -> str:
    if math.isnan(surprisal):
        return ""
    return "∞" if surprisal == math.inf else f"{surprisal:.1f}"


def _legend() -> Figure:
    title, y = "Surprisal in bits:", LINE_HEIGHT / 2
    elements, left = [label(0, y, title, FAINT, "start")], text_width(title) + _GAP
    for name, colour in (("syntactic", _SYNTACTIC), ("lexical", _LEXICAL)):
        elements.append(box(left, y - _SWATCH / 2, _SWATCH, _SWATCH, colour, "none"))
        elements.append(label(left + _SWATCH + 4, y, name, FAINT, "start"))
        left += _SWATCH + 4 + text_width(name) + _GAP
    return Figure(left, LINE_HEIGHT, elements)
