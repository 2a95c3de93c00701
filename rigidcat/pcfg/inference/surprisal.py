"""How surprising each word of a sentence is, and what could have come instead."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

import attrs
import numpy as np
from pyrsistent import PMap, pmap

from rigidcat.errors import InvalidValueError, quoted
from rigidcat.pcfg.inference.charts.summing import summed_chart
from rigidcat.pcfg.inference.results import exp
from rigidcat.pcfg.inference.sentence import Sentence
from rigidcat.text.notebook import Drawn
from rigidcat.text.tables import Column, Table

if TYPE_CHECKING:
    from rigidcat.pcfg.inference.questions.prefixes import Predictor

END = "</s>"
"""What tables and pictures call the end of a sentence."""

_ROUNDING = 1e-12


def _frozen(words: Mapping[str, float]) -> PMap[str, float]:
    return pmap(words)


@attrs.frozen
class Reading(Drawn):
    """The surprisals of a sentence in bits, one for each word and then one for the end.

    A word's surprisal is -log2 of its probability, given the words before it (Hale, "A
    Probabilistic Earley Parser as a Psycholinguistic Model", NAACL 2001). Its syntactic part is
    that of coming to any tag that the word can have, and its lexical part is the rest (Roark and
    others, "Deriving Lexical and Syntactic Expectation-Based Measures", EMNLP 2009). The first
    word that no sentence can have at its place is infinitely surprising, and the rest are `nan`.

    Attributes:
        words: The sentence.
        finite_total: The surprisals, up to the first that is infinite.
        finite_syntactic: The syntactic parts of those.

    Examples:
        >>> from rigidcat.pcfg import Parser, parse_grammar
        >>> grammar = parse_grammar("S -> N | N V\\nN -> 'owls' | 'mice'\\nV -> 'hunt'")
        >>> print(Parser(grammar).reading("owls hunt"))
        word  surprisal  syntactic  lexical
        owls       1.00       0.00     1.00
        hunt       1.00       1.00     0.00
        </s>       0.00       0.00     0.00
    """

    words: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    finite_total: tuple[float, ...] = attrs.field(converter=tuple[float, ...])
    finite_syntactic: tuple[float, ...] = attrs.field(converter=tuple[float, ...])

    def __attrs_post_init__(self) -> None:
        if not len(self.finite_total) == len(self.finite_syntactic) <= len(self.words) + 1:
            raise InvalidValueError("there is one surprisal for each word, and one for the end")

    @property
    def total(self) -> tuple[float, ...]:
        """The surprisals."""
        return self._completed(self.finite_total)

    @property
    def syntactic(self) -> tuple[float, ...]:
        """Their syntactic parts."""
        return self._completed(self.finite_syntactic)

    @property
    def lexical(self) -> tuple[float, ...]:
        """What the syntactic parts leave of the surprisals."""
        parts = zip(self.total, self.syntactic, strict=True)
        return tuple(0.0 if total <= part + _ROUNDING else total - part for total, part in parts)

    @property
    def perplexity(self) -> float:
        """Two to the power of the mean surprisal, the end included."""
        if math.inf in self.total:
            return math.inf
        return exp(math.fsum(self.total) / len(self.total) * math.log(2))

    def table(self) -> Table:
        """A row for each word, and one for the end."""
        columns = [Column(name, ".2f") for name in ("surprisal", "syntactic", "lexical")]
        rows = zip((*self.words, END), self.total, self.syntactic, self.lexical, strict=True)
        return Table(["word", *columns], rows)

    def __str__(self) -> str:
        return str(self.table())

    def _completed(self, finite: tuple[float, ...]) -> tuple[float, ...]:
        return (*finite, math.inf, *[math.nan] * len(self.words))[: len(self.words) + 1]


@attrs.frozen(repr=False)
class NextWords:
    """The distribution of what follows some words.

    Attributes:
        words: The probability of each word that can come next. A model has classes of unknown
            words among them.
        end: The probability that the sentence ends here.
        log_prefix: The natural logarithm of the summed weight of all sentences that start so.

    Examples:
        >>> from rigidcat.pcfg import Parser, parse_grammar
        >>> parser = Parser(parse_grammar("S -> 'go' [0.25] | 'go' 'on' [0.75]"))
        >>> print(parser.next_words("go"))
        word  probability
        on         0.7500
        </s>       0.2500
    """

    words: PMap[str, float] = attrs.field(converter=_frozen)
    end: float
    log_prefix: float

    def table(self, rows: int = 10) -> Table:
        """The likeliest few, the end among them."""
        choices = [*self.words.items(), *([(END, self.end)] if self.end else [])]
        choices.sort(key=lambda choice: (-choice[1], choice[0]))
        return Table(["word", Column("probability", ".4f")], choices[:rows])

    def __str__(self) -> str:
        return str(self.table())

    def __repr__(self) -> str:
        return f"<NextWords of {len(self.words):,} words>"


def reading_of(predictor: "Predictor", words: tuple[str, ...]) -> Reading:
    """The surprisals of a sentence."""
    chart = summed_chart(predictor.engine, Sentence(words))
    log_prefixes, syntactic = [], []
    for position, prediction in enumerate(predictor.predictions(chart)):
        log_prefixes.append(prediction.log_prefix)
        if position < len(words):
            tags = chart.tags.at(position).tag
            share = (prediction.wanted[tags] * predictor.lexical_masses[tags]).sum()
            syntactic.append(_bits(math.log(share)) if share > 0 else math.inf)

    if len(log_prefixes) > len(words) and chart.log_total > -math.inf:
        log_prefixes.append(chart.log_total)
        syntactic.append(math.inf)  # The end is no word, so all of its surprisal is syntactic.
    total = [_bits(step) for step in np.diff(log_prefixes).tolist()]
    return Reading(words, total, map(min, syntactic, total))


def next_words_of(predictor: "Predictor", words: tuple[str, ...]) -> NextWords:
    """What can follow a prefix."""
    chart, tables = summed_chart(predictor.engine, Sentence(words)), predictor.engine.tables
    *earlier, last = predictor.predictions(chart)
    if len(earlier) < len(words):
        prefix = " ".join(words[: len(earlier) + 1])
        raise InvalidValueError(f"no sentence of the grammar starts with {quoted(prefix)}")
    mixture = tables.prepared.lexicon.mixture(last.wanted[tables.from_model])
    possible = {word: probability for word, probability in mixture.items() if probability > 0}
    return NextWords(possible, exp(chart.log_total - last.log_prefix), last.log_prefix)


def _bits(log_probability: float) -> float:
    """What is certain but for rounding costs exactly nothing."""
    return -log_probability / math.log(2) if log_probability < -_ROUNDING else 0.0
