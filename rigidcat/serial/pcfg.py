"""Saved forms of grammars, counts and parses. Rules are saved as columns, which load fast."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TypeVar

import attrs
from pyrsistent import PMap, pmap

from rigidcat import pcfg
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg import Counts, Grammar, LexicalRule, NonLexicalRule, Rule
from rigidcat.pcfg.rules import rule_order
from rigidcat.serial.form import Form, unique

_Number = TypeVar("_Number", int, float)


@attrs.frozen
class _Rules:
    """Rule n has the left side `lhs[n]`, and takes the next `lengths[n]` symbols from `rhs`.

    A length of 0 marks a lexical rule, which takes one: its word.
    """

    lhs: tuple[str, ...]
    lengths: tuple[int, ...]
    rhs: tuple[str, ...]


def _row(rule: Rule, number: _Number) -> tuple[str, bool, tuple[str, ...], _Number]:
    return *rule_order(rule), number


def _flatten_rules(entries: Iterable[tuple[Rule, _Number]]) -> tuple[_Rules, tuple[_Number, ...]]:
    rows = sorted(itertools.starmap(_row, entries))
    rules = _Rules(
        tuple([lhs for lhs, _, _, _ in rows]),
        tuple([0 if is_lexical else len(rhs) for _, is_lexical, rhs, _ in rows]),
        tuple([symbol for _, _, rhs, _ in rows for symbol in rhs]),
    )
    return rules, tuple([number for _, _, _, number in rows])


def _unflatten_rules(rules: _Rules, numbers: Sequence[_Number]) -> dict[Rule, _Number]:
    starts = [0, *itertools.accumulate([length or 1 for length in rules.lengths])]
    fits = len(rules.lhs) == len(rules.lengths) == len(numbers) and starts[-1] == len(rules.rhs)
    if not fits or min(rules.lengths, default=0) < 0:
        raise InvalidValueError("the columns of the rules do not fit together")
    made: list[Rule] = [
        NonLexicalRule(lhs, rules.rhs[at : at + length])
        if length
        else LexicalRule(lhs, rules.rhs[at])
        for lhs, length, at in zip(rules.lhs, rules.lengths, starts, strict=False)
    ]
    return unique(list(zip(made, numbers, strict=True)), "rule")


@attrs.frozen
class _Grammar:
    start: str
    rules: _Rules
    weights: tuple[float, ...]


def _flatten_grammar(grammar: Grammar) -> _Grammar:
    rules, weights = _flatten_rules(grammar._weights.items())
    return _Grammar(grammar.start, rules, tuple([abs(weight) for weight in weights]))  # Not -0.


@attrs.frozen
class _Counts:
    roots: PMap[str, int]
    rules: _Rules
    counts: tuple[int, ...]


def _unflatten_counts(record: _Counts) -> Counts:
    numbers = [*record.counts, *record.roots.values()]
    if min(numbers, default=1) < 1 or max(numbers, default=1) >= 2**63:
        raise InvalidValueError("a count is from 1 to 2**63 - 1")
    rules = _unflatten_rules(record.rules, record.counts)
    if not set(record.roots) <= set(record.rules.lhs) or (rules and not record.roots):
        raise InvalidValueError("the roots must be among the left sides of the rules")
    return Counts(pmap(rules), record.roots)


KINDS = {
    name: getattr(pcfg, name)
    for name in (
        *("Grammar", "Counts", "Model", "Settings", "LexicalRule", "NonLexicalRule"),
        *("Parse", "NoParse", "CkyChart"),
    )
}
FORMS = (
    Form(
        Grammar,
        _Grammar,
        _flatten_grammar,
        lambda record: Grammar(record.start, _unflatten_rules(record.rules, record.weights)),
    ),
    Form[Counts, _Counts](
        Counts,
        _Counts,
        lambda counts: _Counts(counts.roots, *_flatten_rules(counts.rules.items())),
        _unflatten_counts,
    ),
)
