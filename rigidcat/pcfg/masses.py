"""The summed weight of all finite trees of each symbol.

These masses are the least solution of one equation for each symbol, such as S = 0.3 S² + 0.7 for
`S -> S S [0.3] | 'a' [0.7]`. Symbols that depend on each other are solved together by Newton's
method, after those below them (Etessami and Yannakakis 2009, "Recursive Markov chains, stochastic
grammars, and monotone systems of nonlinear equations").
"""

import graphlib
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import attrs
import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.jit import Floats
from rigidcat.pcfg.inference.fixed_points import best_log_weights, grounded, log_weights_through
from rigidcat.pcfg.inference.protocol import NumberedRules
from rigidcat.pcfg.newton import Term, snapped, solve_component

_LOG_TINY = -600.0  # A float ends at e**-708.

_Symbol = TypeVar("_Symbol", int, str)


def terms_of(rules: NumberedRules) -> list[Term]:
    """Each rule as a term."""
    rhs = rules.rhs.tolist()
    children = [rhs[start:end] for start, end in itertools.pairwise(rules.bounds.tolist())]
    return list(map(Term, rules.lhs.tolist(), rules.weights.tolist(), children))


def least_fixed_point(rules: NumberedRules, lexical: Floats) -> Floats:
    """The mass of each symbol; `inf` where the sum diverges.

    Args:
        rules: The rules that have no word.
        lexical: For each symbol, the summed weight of its lexical rules. If all are 0, the result
            is the mass of each symbol's empty trees.
    """
    if not lexical.any() and np.diff(rules.bounds).all():
        return np.zeros(len(lexical))
    return solve(terms_of(rules), lexical)


def log_empty_masses(rules: NumberedRules, symbols: int) -> Floats:
    """The logarithm of the mass of each symbol's empty trees, be that mass too small for a float.

    If one is, each symbol's mass is reckoned in units of its best empty tree.
    """
    nothing = np.zeros(symbols)
    with np.errstate(divide="ignore", over="ignore"):
        log_masses = np.log(least_fixed_point(rules, nothing))
        is_tiny = log_masses < _LOG_TINY
        if not is_tiny[list(productive(terms_of(rules), tags=[]))].any():
            return log_masses
        best = best_log_weights(rules, np.full(symbols, -math.inf))
        log_units = np.where(best > -math.inf, best, 0.0)
        weights = np.exp(log_weights_through(rules, log_units) - log_units[rules.lhs])
        return log_units + np.log(least_fixed_point(attrs.evolve(rules, weights=weights), nothing))


@collector_paused()
def solve(terms: Sequence[Term], constants: Floats) -> Floats:
    """The least solution of: each unknown is its constant plus its terms."""
    alive = productive(terms, np.flatnonzero(constants).tolist())
    equations: dict[int, list[Term]] = {}
    for term in terms:
        if alive.issuperset(term.children):
            equations.setdefault(term.lhs, []).append(term)
    needs = {
        symbol: {child for term in own for child in term.children}
        for symbol, own in equations.items()
    }
    masses = [snapped(constant) for constant in constants.tolist()]
    for group in components(needs):
        places = {symbol: place for place, symbol in enumerate(group)}
        known = [Term(places[symbol], constants[symbol], ()) for symbol in group]
        rest = [_within(term, places, masses) for symbol in group for term in equations[symbol]]
        for symbol, mass in zip(group, solve_component(known + rest, len(group)), strict=True):
            masses[symbol] = mass
    return np.array(masses, np.float64)


def productive(terms: Sequence[Term], tags: Iterable[int]) -> set[int]:
    """The symbols that have some finite tree, given those that have a word."""
    rules = [(term.lhs, term.children) for term in terms]
    return set(grounded([*rules, *((tag, ()) for tag in tags)]))


def components(needs: Mapping[_Symbol, Iterable[_Symbol]]) -> Iterator[list[_Symbol]]:
    """The keys in groups that all need each other, each after the groups that it needs."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    if not needs:
        return
    places = {symbol: place for place, symbol in enumerate(sorted(needs))}
    edges = [
        (place, places[below])
        for symbol, place in places.items()
        for below in needs[symbol]
        if below in places
    ]
    rows, columns = np.array(edges, np.int32).reshape(-1, 2).T
    graph = coo_array((np.ones(len(edges)), (rows, columns)), (len(places), len(places)))
    group_of = connected_components(graph, connection="strong")[1].tolist()
    groups: dict[int, list[_Symbol]] = {}
    for symbol, group in zip(places, group_of, strict=True):
        groups.setdefault(group, []).append(symbol)
    lower: dict[int, set[int]] = {group: set() for group in groups}
    for above, below in edges:
        if group_of[above] != group_of[below]:
            lower[group_of[above]].add(group_of[below])
    for group in graphlib.TopologicalSorter(lower).static_order():
        yield groups[group]


def _within(term: Term, places: Mapping[int, int], masses: Sequence[float]) -> Term:
    """A term over the symbols of one component, with the known masses taken into its weight."""
    weight, children = term.weight, []
    for child in term.children:
        if child in places:
            children.append(places[child])
        else:
            weight *= masses[child]
    # Only a weight that underflowed to 0, times `inf`, is not a number.
    return Term(places[term.lhs], math.inf if math.isnan(weight) else weight, children)
