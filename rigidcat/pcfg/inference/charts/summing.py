"""Summing a sentence's trees in plain floats, where that can be shown to lose nothing.

`Sum` is some twenty times as fast as `LogSum`, but a long sentence weighs less than a float can
hold. Every tree has each word once. So a word's weights can all be multiplied by a *scale*, and
the result divided by it afterwards.
"""

import math

import numpy as np

from rigidcat._runtime.jit import Floats
from rigidcat.pcfg.inference.charts.chart import Chart
from rigidcat.pcfg.inference.charts.engine import Engine
from rigidcat.pcfg.inference.charts.pruning import EXACT
from rigidcat.pcfg.inference.semirings import Best, LogSum, Sum
from rigidcat.pcfg.inference.sentence import Sentence

_SAFE_TOTAL = 1e-250
_ROOM = 1e290  # A float ends at 1e308, and sums and rounding need the rest.


def summed_chart(engine: Engine, sentence: Sentence) -> Chart:
    """The summed inside weights, by the first of three ways that proves safe."""
    scales = _largest_scales(engine, sentence)
    if scales is not None:
        chart = _bounded(engine, sentence, scales) or _levelled(engine, sentence, scales)
        if chart is not None:
            return chart
    return engine.chart(LogSum(), sentence, EXACT)


def _largest_scales(engine: Engine, sentence: Sentence) -> Floats | None:
    """For each word, the largest scale at which no symbol's rules sum to more than 1."""
    room = engine.room_for_words
    if room is None:
        return None
    entries = engine.entries(sentence)
    with np.errstate(over="ignore"):
        scales = np.array(
            [(room[tags] / weights).min(initial=math.inf) for tags, weights in entries]
        )
    return scales if ((scales > 0) & (scales < math.inf)).all() else None


def _bounded(engine: Engine, sentence: Sentence, scales: Floats) -> Chart | None:
    """The chart at the largest scales, if its total is well within range.

    No outside weight can be far above 1 at those scales. So an item that is too small for a float
    cannot matter to such a total.
    """
    chart = engine.chart(Sum(), sentence, EXACT, scales)
    return chart if _SAFE_TOTAL < chart.total < math.inf else None


def _levelled(engine: Engine, sentence: Sentence, scales: Floats) -> Chart | None:
    """The chart at scales that make the best tree weigh 1, if all its items are well within range.

    A chart of best weights has every item that has a tree, so it tells whether one has been lost.
    """
    if not sentence.words:
        return None
    best = engine.chart(Best(), sentence, EXACT)
    items = np.count_nonzero(best.work.pool > -math.inf)
    log_scales = np.log(scales)
    if best.log_total > -math.inf:
        log_scales -= (best.log_total + log_scales.sum()) / len(scales)
    del best  # One chart at a time may be all that memory holds.

    with np.errstate(over="ignore"):  # An infinite weight fails the test below.
        chart = engine.chart(Sum(), sentence, EXACT, np.exp(log_scales))
    # The outside pass makes numbers up to the heaviest item's square, over the lightest weight.
    heaviest = float(chart.work.pool.max(initial=1))
    floor = heaviest * heaviest / _ROOM
    has_all_items = np.count_nonzero(chart.work.pool > floor) == items
    return chart if has_all_items and (engine.tables.binary.weights > floor).all() else None
