"""Expected counts: the state that sentences are folded into."""

import functools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

import attrs
from pyrsistent import PMap, pmap

from rigidcat._runtime.parallel import Shared, batched, ordered_map
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.em.expectation import UNITS, Expectation, Tally, expectation_of
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.sentence import Sentence, Words, as_sentence
from rigidcat.pcfg.lexicon.listed import Unknown
from rigidcat.pcfg.rules import Rule
from rigidcat.text.progress import Progress, silent
from rigidcat.treebank import Tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

Example: TypeAlias = Words | Sentence | Tree
"""A sentence to learn from. A tree gives its words and its brackets, and its labels are ignored."""

_SENTENCES_A_TASK = 100
# Folding one sentence at a time must not build the tables of the same grammar each time.
_expectation_of = functools.lru_cache(maxsize=1)(expectation_of)


def _sorted(sentences: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    return tuple(sorted(map(tuple, sentences)))


@attrs.frozen(repr=False)
class Counts:
    """How often a grammar expects each rule in the trees of some sentences.

    `Counts(grammar)` is the state before any sentence, and `+` merges two states. Counts are kept
    as whole numbers of units of 2**-128, so that the order of the sentences makes no difference.

    Attributes:
        grammar: The grammar that does the expecting.
        unknown: What it looks up in place of an unknown word, as for `Parser`.
        rule_units: For each of `grammar.rules`, its expected uses in units.
        log_likelihood_units: `log_likelihood` in units.
        sentences: How many sentences were observed.
        unparsed: Those that have no tree, in order of the alphabet. They count for nothing else.

    Examples:
        >>> from rigidcat.pcfg import LexicalRule, parse_grammar
        >>> counts = observe(Counts(parse_grammar("S -> S S | 'a'")), "a a a")
        >>> round(counts.rules[LexicalRule("S", "a")], 9)
        3.0
    """

    grammar: Grammar
    unknown: Unknown = "fail"
    rule_units: tuple[int, ...] = attrs.field(converter=tuple[int, ...])
    log_likelihood_units: int = 0
    sentences: int = 0
    unparsed: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=_sorted)

    @rule_units.default
    def _no_uses(self) -> tuple[int, ...]:
        return (0,) * len(self.grammar.rules)

    def __attrs_post_init__(self) -> None:
        units = self.rule_units
        are_in_range = min(units, default=0) >= 0 and max(units, default=0) < UNITS**2
        if len(units) != len(self.grammar.rules) or not are_in_range:
            raise InvalidValueError("each rule needs a count from 0 to 2**128")
        if self.sentences < len(self.unparsed) or abs(self.log_likelihood_units) >= UNITS**2:
            raise InvalidValueError("these are the counts of no sentences")

    @functools.cached_property
    def rules(self) -> PMap[Rule, float]:
        """The expected uses of each rule."""
        pairs = zip(self.grammar.rules, self.rule_units, strict=True)
        return pmap({rule: units / UNITS for rule, units in pairs})

    @property
    def log_likelihood(self) -> float:
        """The natural logarithm of the probability of all sentences that have a tree."""
        return self.log_likelihood_units / UNITS

    def __add__(self, other: "Counts") -> "Counts":
        if not isinstance(other, Counts):
            return NotImplemented
        if (self.grammar, self.unknown) != (other.grammar, other.unknown):
            raise InvalidValueError("only the counts of the same grammar can be merged")
        units = dict(enumerate(other.rule_units))
        tally = Tally(units, other.log_likelihood_units, other.sentences, other.unparsed)
        return _added(self, [tally])

    def __repr__(self) -> str:
        return f"<em.Counts of {len(self.rule_units):,} rules in {self.sentences:,} sentences>"


def observe(counts: Counts, sentence: Example) -> Counts:
    """The counts after one more sentence.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> observe(Counts(parse_grammar("S -> 'yes' | 'no'")), "maybe").unparsed
        (('maybe',),)
    """
    return learn([sentence], counts)


def learn(
    sentences: Iterable[Example],
    start: Counts,
    *,
    executor: "Executor | None" = None,
    progress: Progress = silent,
) -> Counts:
    """`reduce(observe, sentences, start)`, a batch at a time.

    Args:
        sentences: Texts, lists of words, `Sentence` values with brackets, or trees.
        start: The counts so far; at first `Counts(grammar)`.
        executor: Shares out the batches. The result is the same.
        progress: Called with the number of sentences done.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> learn(["yes", "no"], Counts(parse_grammar("S -> 'yes' | 'no'"))).sentences
        2
    """
    job = functools.partial(_tally, Shared(_expectation_of(start.grammar, start.unknown)))
    batches = batched(as_sentences(sentences), _SENTENCES_A_TASK)
    return _added(start, ordered_map(job, batches, executor), progress)


def maximise(counts: Counts, prior: float = 0.0) -> Grammar:
    """The grammar under which the expected trees are likeliest: the M step.

    A rule's weight is its share of the counts of its left side. A symbol that no tree has keeps its
    weights.

    Args:
        counts: The expected counts.
        prior: What is added to the count of every rule, so that none falls to 0.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> counts = learn(["yes", "yes", "yes", "no"], Counts(parse_grammar("S -> 'yes' | 'no'")))
        >>> sorted(maximise(counts).weights.values())
        [0.25, 0.75]
    """
    grammar, totals = counts.grammar, Counter[str]()
    extra = int(checked_prior(prior) * UNITS)
    units = [each + extra for each in counts.rule_units]
    for rule, each in zip(grammar.rules, units, strict=True):
        totals[rule.lhs] += each
    weights = {
        rule: each / totals[rule.lhs] if totals[rule.lhs] else grammar.weight(rule)
        for rule, each in zip(grammar.rules, units, strict=True)
    }
    return Grammar(grammar.start, weights)


def checked_prior(prior: float) -> float:
    if not 0 <= prior * UNITS < math.inf:
        raise InvalidValueError("a prior is a finite number, 0 or more")
    return prior


def as_sentences(examples: Iterable[Example]) -> Iterator[Sentence]:
    if isinstance(examples, str | Sentence | Tree):
        raise InvalidValueError("expected a collection of sentences, such as a list")
    return (Sentence.of_tree(e) if isinstance(e, Tree) else as_sentence(e) for e in examples)


def _tally(expectation: Shared[Expectation], sentences: list[Sentence]) -> Tally:
    return expectation.value.tally(sentences)


def _added(counts: Counts, tallies: Iterable[Tally], progress: Progress = silent) -> Counts:
    """Each tally costs as much as the rules that it has, which may be few of the grammar's."""
    rule_units, unparsed = list(counts.rule_units), list(counts.unparsed)
    log_units, sentences = counts.log_likelihood_units, counts.sentences
    for tally in tallies:
        for place, units in tally.rule_units.items():
            rule_units[place] += units
        log_units += tally.log_likelihood_units
        sentences += tally.sentences
        unparsed += tally.unparsed
        progress(tally.sentences)
    return Counts(counts.grammar, counts.unknown, rule_units, log_units, sentences, unparsed)
