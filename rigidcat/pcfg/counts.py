"""Rule counts: the state that trees are folded into."""

import math
import operator
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import attrs
from pyrsistent import PMap, pmap

from rigidcat._runtime.collector import collector_paused
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.backlog import RuleCounts
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.rules import NonLexicalRule, Rule, refuse_empty, require_tree, rules_of
from rigidcat.pcfg.tally import count_rules
from rigidcat.treebank import ROOT, Tree
from rigidcat.treebank.stream import as_treebank
from rigidcat.treebank.tree import CHILDLESS, flatten

if TYPE_CHECKING:
    from concurrent.futures import Executor


def _rule_counts(counts: Mapping[Rule, int]) -> RuleCounts:
    if isinstance(counts, RuleCounts):
        return counts
    return RuleCounts(counts if isinstance(counts, PMap) else dict(counts))


def _label_counts(counts: Mapping[str, int]) -> PMap[str, int]:
    return counts if isinstance(counts, PMap) else pmap(counts)


@attrs.frozen(repr=False)
class Counts:
    """What trees are folded into. `+` merges two counts.

    Args:
        rules: How often each rule was used.
        roots: How often each label was a root.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> counts = learn([parse_tree("(S (N owls) (V hunt))")])
        >>> (counts + counts).rules[NonLexicalRule("S", ["N", "V"])]
        2
    """

    _rules: RuleCounts = attrs.field(converter=_rule_counts)
    roots: PMap[str, int] = attrs.field(converter=_label_counts)

    @property
    def rules(self) -> PMap[Rule, int]:
        """How often each rule was used."""
        return self._rules.persistent()

    def __hash__(self) -> int:
        return hash((self.rules, self.roots))

    def __add__(self, other: "Counts") -> "Counts":
        if not isinstance(other, Counts):
            return NotImplemented
        small, large = sorted((self, other), key=lambda counts: len(counts._rules))
        roots = large.roots.update_with(operator.add, small.roots)
        return Counts(large._rules.plus(small._rules), roots)

    @property
    def trees(self) -> int:
        """The number of trees counted."""
        return sum(self.roots.values())

    def fraction(self, rule: Rule) -> Fraction:
        """The exact weight that `normalize` gives a rule."""
        return self._fractions.get(rule, Fraction(0))

    @cached_property
    def _fractions(self) -> dict[Rule, Fraction]:
        _, rules = _rooted(self)
        totals = _totals(rules)
        return {rule: Fraction(count, totals[rule.lhs]) for rule, count in rules}

    def __repr__(self) -> str:
        return f"<Counts of {len(self._rules):,} rules in {self.trees:,} trees>"


START = Counts({}, {})
"""The counts before any tree."""


def observe(counts: Counts, tree: Tree) -> Counts:
    """The counts after one more tree.

    Raises:
        ChildlessNodeError: A node has no children, as happens in trees that are not clean.

    Examples:
        >>> observe(START, Tree("S", [Tree("N", ["owls"]), Tree("V", ["hunt"])]))
        <Counts of 3 rules in 1 trees>
    """
    require_tree(tree)
    _, shape = flatten(tree)
    if CHILDLESS in shape:
        refuse_empty(rules_of(tree))
    roots = counts.roots.set(tree.label, counts.roots.get(tree.label, 0) + 1)
    return Counts(counts._rules.with_tree(tree), roots)


def learn(
    trees: Iterable[Tree], start: Counts = START, *, executor: "Executor | None" = None
) -> Counts:
    """`reduce(observe, trees, start)`, a block of trees at a time.

    Args:
        trees: Any trees, which are counted as they stand.
        start: The counts so far.
        executor: Shares out the blocks.

    Examples:
        >>> from rigidcat.pcfg import LexicalRule
        >>> learn([Tree("N", ["owls"]), Tree("N", ["mice"])]).fraction(LexicalRule("N", "owls"))
        Fraction(1, 2)
    """
    rules, roots = count_rules(as_treebank(trees), executor)
    counts = Counts(rules, roots)
    with collector_paused():
        return counts if start == START else start + counts


@collector_paused()
def normalize(counts: Counts | Grammar) -> Grammar:
    """The grammar in which each rule has its share among those of its left side.

    Args:
        counts: The counts of some trees, or a grammar whose weights serve as counts. If the trees
            had several root labels, the start symbol is `ROOT`, with a rule for each.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> print(normalize(parse_grammar("S -> 'yes' [3] | 'no' [1]")))
        S -> 'no' [0.25]
        S -> 'yes' [0.75]
    """
    if isinstance(counts, Grammar):
        return Grammar(counts.start, _shares(counts))
    if not isinstance(counts, Counts):
        raise InvalidValueError(
            f"expected Counts or a Grammar, found a {type(counts).__name__}; trees go through "
            "pcfg.learn first, NLTK's grammars through interop.pcfg_from_nltk, and categorial "
            "ones through pcfg.from_categorial"
        )
    start, rules = _rooted(counts)
    totals = _totals(rules)
    return Grammar(start, {rule: count / totals[rule.lhs] for rule, count in rules})


def _shares(grammar: Grammar) -> dict[Rule, float]:
    totals = grammar.totals()
    if math.inf in totals.values():
        raise InvalidValueError("the weights of one symbol sum to more than 1e308")
    return {rule: weight / (totals[rule.lhs] or 1) for rule, weight in grammar.items()}


def _rooted(counts: Counts) -> tuple[str, Collection[tuple[Rule, int]]]:
    """The start symbol, and the counts with any rules for `ROOT`."""
    if len(counts.roots) == 1:
        return next(iter(counts.roots)), counts._rules.items()
    above: dict[Rule, int] = {
        NonLexicalRule(ROOT, [root]): count for root, count in counts.roots.items() if root != ROOT
    }
    return ROOT, counts._rules.plus(above).items()


def _totals(rules: Iterable[tuple[Rule, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for rule, count in rules:
        if count < 1:
            raise InvalidValueError("a count is 1 or more")
        totals[rule.lhs] = totals.get(rule.lhs, 0) + count
    return totals
