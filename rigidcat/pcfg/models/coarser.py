"""What a model falls back on when it has no tree for a sentence: ever fewer distinctions."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeAlias

import attrs
import numpy as np

from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.models.symbol_counts import SymbolCounts, merged, tallied
from rigidcat.pcfg.models.symbols import Symbol

Coarsening: TypeAlias = Callable[[SymbolCounts], SymbolCounts]
"""Makes, from the counts of one model, those of the next to fall back on."""

Place: TypeAlias = Literal["only", "first", "inner", "last"]
"""Where a child stands among those of its phrase."""

Binarisation: TypeAlias = Callable[[Symbol], tuple[Place, Place]]
"""Gives, for the left side of a binary rule, the places of those children that are no rests."""

_Rules: TypeAlias = Counter[tuple[Symbol, ...]]
"""How often each rule counts. A rule is a left side and one or two children."""


def rightward(lhs: Symbol) -> tuple[Place, Place]:
    """The `Binarisation` in which a rest is the end of its phrase."""
    return ("inner", "last") if lhs.role == "rest" else ("first", "last")


def leftward(lhs: Symbol) -> tuple[Place, Place]:
    """The `Binarisation` in which a rest is the start of its phrase."""
    return ("first", "inner") if lhs.role == "rest" else ("first", "last")


def unmarked(counts: SymbolCounts, horizontal: Literal[0, 1] = 1) -> SymbolCounts:
    """The counts of the same trees with no context but `horizontal` siblings."""
    return counts.renamed(lambda full: Symbol(full.label, full.role, full.siblings[:horizontal]))


class _Child(NamedTuple):
    """A symbol in some place of a phrase."""

    phrase: Symbol
    symbol: Symbol
    place: Place


def loosened(counts: SymbolCounts, binarisation: Binarisation = rightward) -> SymbolCounts:
    """Counts in which a phrase is two or more of the children that it has had, in any order.

    Only what has started some phrase can start one. Each such rule counts as often as its child
    was seen in that place, and once more. A phrase also keeps its unary rules.
    """
    counts = unmarked(counts, horizontal=0)
    seen = Counter[_Child]()
    for child, times in _children(counts, binarisation):
        seen[child] += times
    tags = {counts.symbols[tag] for tag in counts.entries.columns[1].tolist()}
    return _with_rules(counts, _in_any_order(seen) + _unary_rules(seen, tags))


def _children(counts: SymbolCounts, binarisation: Binarisation) -> Iterator[tuple[_Child, int]]:
    """The children in each rule as they were before binarisation, with the rule's count."""
    symbols = counts.symbols
    for (lhs, left, right), times in counts.rules.items():
        phrase = attrs.evolve(symbols[lhs], role="node")
        if right == NO_CHILD:
            yield _Child(phrase, symbols[left], "only"), times
            continue
        for child, place in zip((left, right), binarisation(symbols[lhs]), strict=True):
            if symbols[child].role != "rest":
                yield _Child(phrase, symbols[child], place), times


def _in_any_order(seen: Counter[_Child]) -> _Rules:
    """`phrase -> child rest`, `rest -> child rest` and `rest -> child`, for each child."""
    starters = {child.symbol for child in seen if child.place in ("only", "first")}
    rules: _Rules = Counter()
    for phrase, symbol, _ in seen:
        rest = attrs.evolve(phrase, role="rest")
        if symbol in starters:
            rules[phrase, symbol, rest] = seen[_Child(phrase, symbol, "first")] + 1
        rules[rest, symbol, rest] = seen[_Child(phrase, symbol, "inner")] + 1
        rules[rest, symbol] = seen[_Child(phrase, symbol, "last")] + 1
    return rules


def _unary_rules(seen: Counter[_Child], tags: set[Symbol]) -> _Rules:
    """Those seen. And a phrase that was ever just a tag may be just any tag that has started it."""
    rules: _Rules = Counter()
    ever_one_tag = set[Symbol]()
    for (phrase, symbol, place), times in seen.items():
        if place == "only":
            rules[phrase, symbol] = times
            if symbol in tags:
                ever_one_tag.add(phrase)
    for phrase, symbol, place in seen:
        if place == "first" and symbol in tags and phrase in ever_one_tag:
            rules[phrase, symbol] += 1
    return rules


def _with_rules(counts: SymbolCounts, rules: _Rules) -> SymbolCounts:
    """The same words and roots under other rules."""
    numbers = {symbol: number for number, symbol in enumerate(counts.symbols)}
    rows = np.full((len(rules), 3), NO_CHILD)
    for row, rule in zip(rows, rules, strict=True):
        row[: len(rule)] = [numbers.setdefault(symbol, len(numbers)) for symbol in rule]
    return merged([attrs.evolve(counts, symbols=numbers, rules=tallied(rows.T, [*rules.values()]))])
