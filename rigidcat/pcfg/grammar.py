"""Probabilistic context-free grammars."""

import math
from collections.abc import Mapping
from fractions import Fraction

import attrs
from pyrsistent import PMap, pmap

from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.rules import LexicalRule, NonLexicalRule, Rule, rule_order, rules_of
from rigidcat.treebank import Tree


def _weights(weights: Mapping[Rule, float]) -> PMap[Rule, float]:
    if not all(0 <= weight < math.inf for weight in weights.values()):
        raise InvalidValueError("a weight is a finite number, 0 or more")
    return weights if isinstance(weights, PMap) else pmap(weights)


@attrs.frozen(repr=False)
class Grammar:
    """A grammar (N, Σ, S, R) with a weight p for each rule. Weights need not sum to one.

    Attributes:
        start: S, the start symbol.
        weights: p, whose keys are R.
    """

    start: str
    weights: PMap[Rule, float] = attrs.field(converter=_weights)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """R, sorted."""
        return tuple(sorted(self.weights, key=rule_order))

    @property
    def nonterminals(self) -> frozenset[str]:
        """N."""
        right = (s for rule in self.weights if isinstance(rule, NonLexicalRule) for s in rule.rhs)
        return frozenset([self.start, *right, *(rule.lhs for rule in self.weights)])

    @property
    def terminals(self) -> frozenset[str]:
        """Σ."""
        return frozenset(rule.word for rule in self.weights if isinstance(rule, LexicalRule))

    def fraction(self, rule: Rule) -> Fraction:
        """A rule's weight as the simplest fraction that has this floating-point value.

        That is the very ratio of counts for any left side seen under 90 million times.
        `Counts.fraction` has no such bound.

        >>> rule = LexicalRule("NP", "John")
        >>> Grammar("NP", {rule: 1 / 3}).fraction(rule)
        Fraction(1, 3)
        """
        weight = self.weights.get(rule, 0.0)
        # Two fractions with denominators up to 2**26.5 are never the same float.
        ratio = Fraction(weight).limit_denominator(math.isqrt(2**53))
        return ratio if float(ratio) == weight else Fraction(repr(weight))

    def log_probability(self, tree: Tree) -> float:
        """The natural logarithm of the product of a tree's rule weights; `-inf` if one is 0."""
        weights = [self.weights.get(rule, 0.0) for rule in rules_of(tree)]
        return math.fsum(map(math.log, weights)) if all(weights) else -math.inf

    def __str__(self) -> str:
        return "\n".join(f"{rule} {format_weight(self.weights[rule])}" for rule in self.rules)

    def __repr__(self) -> str:
        return f"<Grammar of {len(self.weights):,} rules from {self.start!r}>"

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)


def format_weight(weight: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(weight)).removesuffix(".0")
