"""Chomsky normal form, in the steps of the textbooks, with every sentence keeping its weight."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat.errors import InvalidValueError, LimitError, quoted
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.language.analysis import equations_of, without_useless
from rigidcat.pcfg.masses import components, solve
from rigidcat.pcfg.newton import Term, through_chains
from rigidcat.pcfg.rules import LexicalRule, NonLexicalRule, Rule, children_of, is_word_tag

MAX_RULES = 2_000_000
"""Taking out unary rules copies others, which can square the size of a grammar."""

_Side: TypeAlias = str | tuple[str, ...]
"""The right side of a rule: a word, or some symbols."""
_Sides: TypeAlias = dict[_Side, float]
_Unary: TypeAlias = dict[str, dict[str, float]]
"""For each symbol, the weight of its unary rule to each child."""


@collector_paused()
def chomsky_normal_form(grammar: Grammar) -> Grammar:
    """A grammar that gives each sentence the same weight, by rules `A -> B C` and `A -> 'word'`.

    If the empty sentence has a weight, the start symbol has an empty rule and is on no right side.
    New symbols are `X1`, `X2` and so on, and `S0` for a new start. Useless symbols go. If there
    were none, and the weights of each symbol summed to 1, they still do.

    Raises:
        InvalidValueError: Unary or empty rules give a sentence an infinite weight.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> print(chomsky_normal_form(parse_grammar("S -> 'a' S [0.25] | T \\n T -> 'b'")))
        S -> X1 S [0.25]
        S -> 'b' [0.75]
        X1 -> 'a' [1]
    """
    return without_useless(_without_unary_rules(binary_form(grammar, _empty_masses)))


@collector_paused()
def binary_form(
    grammar: Grammar, empty_masses: Callable[[Grammar], Mapping[str, float]]
) -> Grammar:
    """`chomsky_normal_form` but for its last step: it keeps unary rules, and so stays small.

    `empty_masses` gives the summed weight of each symbol's empty trees.
    """
    grammar = without_useless(grammar)
    fresh = _FreshNames(grammar.nonterminals)
    grammar = _binarised(_with_named_words(grammar, fresh), fresh)
    return without_useless(_without_empty_rules(grammar, empty_masses(grammar), fresh))


class _FreshNames:
    """Makes names that a grammar does not have."""

    def __init__(self, taken: frozenset[str]) -> None:
        self._taken = taken
        self._numbers = {"S": itertools.count(0), "X": itertools.count(1)}

    def __call__(self, letter: str = "X") -> str:
        names = (f"{letter}{number}" for number in self._numbers[letter])
        return next(name for name in names if name not in self._taken)


def _with_named_words(grammar: Grammar, fresh: _FreshNames) -> Grammar:
    """A word amid symbols has a hidden tag already. It gets one that shows."""
    names = {s: fresh() if is_word_tag(s) else s for s in sorted(grammar.nonterminals)}
    weights: dict[Rule, float] = {}
    for rule, weight in grammar.items():
        if isinstance(rule, LexicalRule):
            weights[LexicalRule(names[rule.lhs], rule.word)] = weight
        else:
            weights[NonLexicalRule(names[rule.lhs], [names[s] for s in rule.rhs])] = weight
    return Grammar(names[grammar.start], weights)


def _binarised(grammar: Grammar, fresh: _FreshNames) -> Grammar:
    """`A -> B C D` becomes `A -> B X` and `X -> C D`. Rules that end alike share their `X`."""
    weights: dict[Rule, float] = {}
    tails: dict[tuple[str, str], str] = defaultdict(fresh)
    for rule in grammar.rules:
        children = list(children_of(rule))
        while len(children) > 2:
            last_but_one, last = children[-2:]
            children[-2:] = [tails[last_but_one, last]]
        shorter = NonLexicalRule(rule.lhs, children) if children else rule
        weights[shorter] = grammar.weight(rule)
    weights |= {NonLexicalRule(name, pair): 1.0 for pair, name in tails.items()}
    return Grammar(grammar.start, weights)


def _without_empty_rules(
    grammar: Grammar, vanishing: Mapping[str, float], fresh: _FreshNames
) -> Grammar:
    """Each child that can vanish is left out in a copy of its rule, at the weight of vanishing.

    A symbol then stands for its trees that have words, and its weights are divided by their share.
    """
    start = grammar.start
    rules = [(rule, grammar.weight(rule)) for rule in grammar.rules]
    if vanishing[start] and any(start in children_of(rule) for rule in grammar.rules):
        start = fresh("S")
        rules.append((NonLexicalRule(start, [grammar.start]), 1.0))
    # Any share above 0 keeps each sentence's weight. This one also keeps sums of 1.
    share = {symbol: 1 - mass if mass < 1 else 1.0 for symbol, mass in vanishing.items()}
    share[start] = 1.0
    weights: dict[Rule, float] = defaultdict(float)
    for rule, weight in rules:
        for copy, left_out in _copies_with_words(rule, vanishing):
            kept = math.prod(share[child] for child in children_of(copy))
            weights[copy] += weight * left_out * kept / share[rule.lhs]
    weights[NonLexicalRule(start, [])] = vanishing[grammar.start]
    return Grammar(start, weights)


def _copies_with_words(rule: Rule, vanishing: Mapping[str, float]) -> Iterator[tuple[Rule, float]]:
    """A rule of at most two children without those that vanish, and the weight of vanishing."""
    children = children_of(rule)
    if children or isinstance(rule, LexicalRule):
        yield rule, 1.0
    if len(children) == 2:
        left, right = children
        if vanishing[right]:
            yield NonLexicalRule(rule.lhs, [left]), vanishing[right]
        if vanishing[left]:
            yield NonLexicalRule(rule.lhs, [right]), vanishing[left]


def _empty_masses(grammar: Grammar) -> dict[str, float]:
    equations = equations_of(grammar)
    masses = solve(equations.terms, np.zeros(len(equations.numbers))).tolist()
    found = dict(zip(equations.numbers, masses, strict=True))
    for symbol, mass in found.items():
        if mass == math.inf:
            raise _diverges("empty", symbol)
    return found


def _without_unary_rules(grammar: Grammar) -> Grammar:
    """Each symbol takes the other rules of all that it leads to, at the weight of all such ways.

    Symbols that lead to each other are done together, after those below them.
    """
    unary, sides = _unary_and_other_rules(grammar)
    size = sum(map(len, sides.values()))
    for group in components(unary):
        exits = _exits(group, unary, sides)
        shared = list(dict.fromkeys(itertools.chain.from_iterable(exits)))
        size += sum(len(shared) - len(sides[symbol]) for symbol in group)
        if size > MAX_RULES:
            raise LimitError("rules in the normal form", MAX_RULES)
        table = np.array([[each.get(side, 0.0) for side in shared] for each in exits])
        closed = through_chains(_steps_within(group, unary), table)
        if closed is None:
            raise _diverges("unary", group[0])
        for symbol, row in zip(group, closed.tolist(), strict=True):
            sides[symbol] = dict(zip(shared, row, strict=True))
    weights = {_rule(lhs, side): sides[lhs][side] for lhs in sides for side in sides[lhs]}
    return Grammar(grammar.start, weights)


def _unary_and_other_rules(grammar: Grammar) -> tuple[_Unary, dict[str, _Sides]]:
    unary: _Unary = {}
    sides: dict[str, _Sides] = defaultdict(dict)
    for rule in grammar.rules:
        if isinstance(rule, LexicalRule):
            sides[rule.lhs][rule.word] = grammar.weight(rule)
        elif len(rule.rhs) == 1:
            unary.setdefault(rule.lhs, {})[rule.rhs[0]] = grammar.weight(rule)
        else:
            sides[rule.lhs][rule.rhs] = grammar.weight(rule)
    return unary, sides


def _rule(lhs: str, side: _Side) -> Rule:
    return LexicalRule(lhs, side) if isinstance(side, str) else NonLexicalRule(lhs, side)


def _exits(group: Sequence[str], unary: _Unary, sides: Mapping[str, _Sides]) -> list[_Sides]:
    """For each symbol its own right sides, and those that it gets from the groups below."""
    members, exits = set(group), []
    for symbol in group:
        own = dict(sides[symbol])
        for child, weight in unary[symbol].items():
            if child not in members:
                for side, below in sides[child].items():
                    own[side] = own.get(side, 0.0) + weight * below
        exits.append(own)
    return exits


def _steps_within(group: Sequence[str], unary: _Unary) -> list[Term]:
    """The unary rules from one symbol of a group to another, which go by their places in it."""
    places = {symbol: place for place, symbol in enumerate(group)}
    return [
        Term(places[symbol], weight, [places[child]])
        for symbol in group
        for child, weight in unary[symbol].items()
        if child in places
    ]


def _diverges(kind: str, symbol: str) -> InvalidValueError:
    return InvalidValueError(
        f"{kind} rules give {quoted(symbol)} an infinite weight; normalize the grammar first"
    )
