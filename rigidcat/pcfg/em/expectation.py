"""The E step: how often the trees of some sentences use each rule, on average.

Sums of floats depend on their order. So each sentence's counts become whole numbers of a tiny
unit, and the result is the same however the sentences are ordered or shared out.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.charts.engine import Engine, engine_of
from rigidcat.pcfg.inference.charts.marginals import Marginals
from rigidcat.pcfg.inference.charts.summing import summed_chart
from rigidcat.pcfg.inference.parser import MAX_WORDS
from rigidcat.pcfg.inference.sentence import Sentence, require_short
from rigidcat.pcfg.lexicon.listed import ListedLexicon, Unknown
from rigidcat.pcfg.models.plain import Plain
from rigidcat.pcfg.rules import LexicalRule

UNITS = 2**128
"""How many units make 1."""


class Tally(NamedTuple):
    """What some sentences add to the fields of `Counts`. Rules go by their places."""

    rule_units: Mapping[int, int]
    log_likelihood_units: int
    sentences: int
    unparsed: Sequence[tuple[str, ...]]


@attrs.frozen(eq=False)
class Expectation:
    """A grammar's engine, and where its rules stand in `Grammar.rules`.

    Attributes:
        phrasal_place: For each rule of the chart, its place; one past the last for a tail.
        lexical_place: The place of the rule for a symbol of the chart and a word.
    """

    engine: Engine
    lexicon: ListedLexicon
    rule_count: int
    phrasal_place: Ints
    lexical_place: Mapping[tuple[int, str | None], int]

    def tally(self, sentences: Iterable[Sentence]) -> Tally:
        """Count some sentences. One that is repeated is parsed once."""
        units = np.zeros(self.rule_count + 1, object)  # The last place takes what is no rule.
        log_units, unparsed, copies = 0, [], Counter(sentences)
        for sentence, times in copies.items():
            marginals = self._marginals(sentence)
            if marginals is None:
                unparsed += [sentence.words] * times
                continue
            log_units += times * int(marginals.log_total * UNITS)
            places = np.append(self.phrasal_place, self._lexical_places(marginals, sentence))
            uses = np.append(marginals.rule_uses(), marginals.tag_uses())
            is_used = uses > 0
            np.add.at(units, places[is_used], times * _in_units(uses[is_used]))
        used = np.flatnonzero(units[:-1])
        rule_units = dict(zip(used.tolist(), units[used].tolist(), strict=True))
        return Tally(rule_units, log_units, copies.total(), unparsed)

    def _marginals(self, sentence: Sentence) -> Marginals | None:
        require_short(sentence.words, MAX_WORDS)
        if any(len(entry.tags) == 0 for entry in self.engine.entries(sentence)):
            return None
        chart = summed_chart(self.engine, sentence)
        if chart.log_total == math.inf:
            raise InvalidValueError("cycles make the weights of the trees sum to infinity")
        return Marginals(chart) if chart.log_total > -math.inf else None

    def _lexical_places(self, marginals: Marginals, sentence: Sentence) -> Ints:
        words = [self.lexicon.lookup(word, at == 0) for at, word in enumerate(sentence.words)]
        tags = marginals.chart.tags
        rules = zip(tags.tag.tolist(), [words[at] for at in tags.position.tolist()], strict=True)
        return np.array([self.lexical_place.get(rule, self.rule_count) for rule in rules], np.int32)


def _in_units(counts: Floats) -> NDArray[np.object_]:
    """Whole numbers of units, as Python's own integers, since NumPy's are too small."""
    return np.array(list(map(int, (counts * float(UNITS)).tolist())), object)


def expectation_of(grammar: Grammar, unknown: Unknown) -> Expectation:
    """Make a grammar ready for the E step."""
    plain = Plain(grammar, unknown)
    engine = engine_of(plain.prepared())
    tables, rule_count = engine.tables, len(grammar.rules)
    phrasal: list[int] = []
    lexical: dict[tuple[int, str | None], int] = {}
    for place, rule in enumerate(grammar.rules):
        if grammar.weight(rule) == 0:
            continue  # It is in no tree, even if a given tag lets its word through.
        if isinstance(rule, LexicalRule):
            lexical[tables.numbers[rule.lhs], rule.word] = place
        else:
            phrasal.append(place)
    tails = [rule_count] * (len(tables.model_rule) - len(phrasal))
    phrasal_place = np.array(phrasal + tails, np.int32)[tables.model_rule]
    return Expectation(engine, plain.lexicon(), rule_count, phrasal_place, lexical)
