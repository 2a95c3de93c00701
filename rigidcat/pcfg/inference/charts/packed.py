"""A sentence's trees under one model, as the two hypergraphs that most questions read."""

import math
from functools import cached_property
from typing import Protocol

import attrs

from rigidcat.pcfg.inference.charts.engine import Engine
from rigidcat.pcfg.inference.charts.hypergraph import BestHypergraph, SummedHypergraph
from rigidcat.pcfg.inference.charts.marginals import Marginals
from rigidcat.pcfg.inference.charts.pruning import Pruning
from rigidcat.pcfg.inference.charts.rescored import Written, by_posteriors, by_scores, written_out
from rigidcat.pcfg.inference.charts.summing import summed_chart
from rigidcat.pcfg.inference.protocol import Rescored, Rescorer
from rigidcat.pcfg.inference.semirings import Best
from rigidcat.pcfg.inference.sentence import Sentence


class Packed(Protocol):
    """Each hypergraph is made when it is first asked for. It is `None` if there is no tree."""

    @property
    def best(self) -> BestHypergraph | None:
        """The trees, to be ranked."""

    @property
    def summed(self) -> SummedHypergraph | None:
        """The trees, to be summed."""


def packed(engine: Engine, sentence: Sentence, pruning: Pruning) -> Packed:
    """The trees of a sentence. The pruning is for the search for the best, never for sums."""
    rescorer = engine.tables.prepared.rescorer
    if rescorer is None:
        return _InCharts(engine, sentence, pruning)
    return _InEdges(engine, sentence, rescorer)


@attrs.frozen(eq=False)
class _InCharts:
    engine: Engine
    sentence: Sentence
    pruning: Pruning

    @cached_property
    def best(self) -> BestHypergraph | None:
        chart = self.engine.chart(Best(), self.sentence, self.pruning)
        return chart if chart.total > -math.inf else None

    @cached_property
    def summed(self) -> SummedHypergraph | None:
        chart = summed_chart(self.engine, self.sentence)
        return Marginals(chart) if chart.log_total > -math.inf else None


@attrs.frozen(eq=False)
class _InEdges:
    engine: Engine
    sentence: Sentence
    rescorer: Rescorer

    @cached_property
    def best(self) -> BestHypergraph | None:
        if self._rescored is None:
            return None
        graph = by_scores(*self._rescored)
        return graph if graph.log_total > -math.inf else None

    @cached_property
    def summed(self) -> SummedHypergraph | None:
        return None if self._rescored is None else by_posteriors(*self._rescored)

    @cached_property
    def _rescored(self) -> tuple[Written, Rescored] | None:
        coarse = Marginals(summed_chart(self.engine, self.sentence))
        written = written_out(coarse, self.rescorer.threshold)
        if written is None:
            return None
        rescored = self.rescorer.rescore(self.sentence.words, written.for_model())
        return (written, rescored) if rescored.log_total > -math.inf else None
