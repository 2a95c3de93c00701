"""How likely each label is over each span, given the sentence."""

from functools import cached_property

import attrs
import numpy as np

from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.inference.charts.hypergraph import SummedHypergraph
from rigidcat.pcfg.inference.results import as_items
from rigidcat.text.notebook import Drawn
from rigidcat.text.tables import Column, Table


@attrs.frozen(repr=False)
class Posteriors(Drawn):
    """The probability of each labelled span, given the sentence. Its picture is a heat map.

    Strictly, this is how often a tree has the span on average. That differs only where unary rules
    can repeat a label.

    Attributes:
        words: The sentence.
        spans: Each (start, end, label, posterior) in that order.

    Examples:
        >>> from rigidcat.pcfg import Parser, parse_grammar
        >>> parser = Parser(parse_grammar("S -> S S | 'a'"))
        >>> round(parser.forest("a a a").posteriors().of("S", 0, 2), 6)
        0.5
    """

    words: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    spans: tuple[tuple[int, int, str, float], ...] = attrs.field(converter=as_items)

    def __attrs_post_init__(self) -> None:
        if not all(0 <= start < end <= len(self.words) for start, end, _, _ in self.spans):
            raise InvalidValueError("a span must hold some of the words")

    def of(self, label: str, start: int, end: int) -> float:
        """The posterior of a label over the words from `start` up to `end`."""
        return self.labels(start, end).get(label, 0.0)

    def labels(self, start: int, end: int) -> dict[str, float]:
        """The posterior of each label over a span, the likeliest first."""
        found = self._by_span.get((start, end), {})
        return {label: found[label] for label in sorted(found, key=lambda label: -found[label])}

    def table(self, least: float = 0.01) -> Table:
        """The spans with a posterior of at least `least`, and their words."""
        rows = [
            (start, end, label, posterior, " ".join(self.words[start:end]))
            for start, end, label, posterior in self.spans
            if posterior >= least
        ]
        return Table(["start", "end", "label", Column("posterior", ".3f"), "words"], rows)

    @cached_property
    def _by_span(self) -> dict[tuple[int, int], dict[str, float]]:
        by_span: dict[tuple[int, int], dict[str, float]] = {}
        for start, end, label, posterior in self.spans:
            by_span.setdefault((start, end), {})[label] = posterior
        return by_span

    def __str__(self) -> str:
        return str(self.table())

    def __repr__(self) -> str:
        return f"<Posteriors of {len(self.spans):,} spans in {len(self.words):,} words>"


def posteriors_of(graph: SummedHypergraph, words: tuple[str, ...], least: float) -> Posteriors:
    """Sum the expected uses of all symbols that are shown as the same label."""
    names, label_of = graph.tables.numbered_labels
    shape = len(words) + 1, len(words) + 1, len(names)
    spans: list[tuple[int, int, str, float]] = []
    for items in graph.expected_items(least):  # No cell is split between two batches.
        is_shown = graph.tables.rules.is_shown[items.symbol].view(np.bool_)
        columns = items.start[is_shown], items.end[is_shown], label_of[items.symbol[is_shown]]
        keys, groups = np.unique(np.ravel_multi_index(columns, shape), return_inverse=True)
        starts, ends, labels = (column.tolist() for column in np.unravel_index(keys, shape))
        sums = np.bincount(groups, items.uses[is_shown]).tolist()
        spans += zip(starts, ends, [names[label] for label in labels], sums, strict=True)
    return Posteriors(words, sorted(spans))
