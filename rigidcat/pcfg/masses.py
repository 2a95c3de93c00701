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
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import attrs
import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.jit import Floats, Ints
from rigidcat.pcfg.inference.fixed_points import best_log_weights, grounded, log_weights_through
from rigidcat.pcfg.inference.protocol import NumberedRules

if TYPE_CHECKING:
    from scipy.sparse.linalg import SuperLU

_SAME = 1e-12  # Weights that were meant to sum to 1 miss it by less than this.
_ROUNDING = 2e-15
_SINGULAR = 1e-14
_NEAR_CRITICAL = 1e-7  # A double root is found only to the square root of the rounding error.
_MOST_STEPS = 200  # Each step gains a bit at least, once it is near.
_LOG_TINY = -600.0  # A float ends at e**-708.

_Symbol = TypeVar("_Symbol", int, str)


class Term(NamedTuple):
    """A rule as a term in the equation of its left side: its weight times its children's masses."""

    lhs: int
    weight: float
    children: Sequence[int]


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
    masses = [_snapped(constant) for constant in constants.tolist()]
    for group in components(needs):
        places = {symbol: place for place, symbol in enumerate(group)}
        known = [Term(places[symbol], constants[symbol], ()) for symbol in group]
        rest = [_within(term, places, masses) for symbol in group for term in equations[symbol]]
        for symbol, mass in zip(group, _solve_component(known + rest, len(group)), strict=True):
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


def through_chains(steps: Sequence[Term], ends: Floats) -> Floats | None:
    """`(I + U + U² + …) ends`, for the matrix U of some unary terms; `None` if that diverges."""
    if not steps:
        return ends
    factors = _System.of(steps, len(ends)).factored(np.ones(len(ends)), 1.0)
    return None if factors is None else factors.solve(ends)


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


def _snapped(mass: float) -> float:
    """A rounding error below a critical component would grow to its square root."""
    return 1.0 if abs(mass - 1) < _SAME else mass


def _solve_component(terms: Sequence[Term], size: int) -> list[float]:
    if not any(term.children for term in terms):
        return [_snapped(sum(float(term.weight) for term in terms))]
    system = _System.of(terms, size)
    ones = np.ones(size)
    with np.errstate(all="ignore"):
        # A proper grammar loses no mass unless a node has more than one child on average.
        if np.allclose(system.values(ones), 1, 0, _SAME) and system.factored(ones, 1 + _SAME):
            return [1.0] * size
        return [_snapped(mass) for mass in _newton(system).tolist()]


def _newton(system: "_System") -> Floats:
    """The steps rise to the least solution. If there is none, the slope comes to reach 1."""
    masses = np.zeros(system.size)
    for _ in range(_MOST_STEPS):
        gap = system.values(masses) - masses
        factors = system.factored(masses, 1.0)
        if factors is None or not np.isfinite(gap).all():
            return np.full(system.size, math.inf)
        step = factors.solve(gap)
        masses += step
        if system.is_solved_by(masses):
            return masses
        # At a double root, as in a critical grammar, a step covers just half of the way. Elsewhere
        # two steps may hit a greater solution, at which the slope is above 1.
        further = masses + step
        if system.is_solved_by(further) and system.factored(further, 1 + _NEAR_CRITICAL):
            return np.asarray(further)
    return masses


@attrs.frozen(eq=False)
class _Terms:
    """Terms of one degree. Each has a row of `children`."""

    lhs: Ints
    weights: Floats
    children: Ints


@attrs.frozen(eq=False)
class _System:
    """The equations of one component.

    Attributes:
        noise: How much the rounding errors of the longest sum are expected to grow.
    """

    size: int
    by_degree: Sequence[_Terms]
    noise: float

    @staticmethod
    def of(terms: Sequence[Term], size: int) -> "_System":
        by_degree: dict[int, list[Term]] = {}
        for term in terms:
            by_degree.setdefault(len(term.children), []).append(term)
        groups = [
            _Terms(
                np.array([term.lhs for term in group], np.int32),
                np.array([term.weight for term in group], np.float64),
                np.array([term.children for term in group], np.int32),
            )
            for group in by_degree.values()
        ]
        return _System(size, groups, math.sqrt(len(terms)))

    def values(self, masses: Floats) -> Floats:
        """The right side of each equation."""
        total = np.zeros(self.size)
        for terms in self.by_degree:
            products = terms.weights * masses[terms.children].prod(axis=1)
            total += np.bincount(terms.lhs, products, self.size)
        return total

    def is_solved_by(self, masses: Floats) -> bool:
        """Whether the equations hold, but for rounding."""
        return np.allclose(self.values(masses), masses, _ROUNDING * self.noise, 0)

    def factored(self, masses: Floats, bound: float) -> "SuperLU | None":
        """`bound · I - J` for the Jacobian J, factored; `None` if J's spectral radius reaches that.

        The radius is below the bound just if all the pivots on the diagonal are positive.
        """
        from scipy.sparse import csc_array
        from scipy.sparse.linalg import splu

        diagonal = np.arange(self.size, dtype=np.int32)
        rows, columns, entries = [diagonal], [diagonal], [np.full(self.size, bound)]
        for terms in self.by_degree:
            rows.append(terms.lhs.repeat(terms.children.shape[1]))
            columns.append(terms.children.ravel())
            entries.append(-(terms.weights[:, None] * _all_but_one(masses[terms.children])).ravel())
        places = np.concatenate(rows), np.concatenate(columns)
        matrix = csc_array((np.concatenate(entries), places), (self.size, self.size))
        try:
            factors = splu(matrix, "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True})
        except RuntimeError:  # A pivot is 0.
            return None
        return factors if (factors.U.diagonal() > _SINGULAR).all() else None


def _all_but_one(factors: Floats) -> Floats:
    """For each entry, the product of the others in its row."""
    before, after = np.ones_like(factors), np.ones_like(factors)
    before[:, 1:] = factors[:, :-1].cumprod(axis=1)
    after[:, :-1] = factors[:, :0:-1].cumprod(axis=1)[:, ::-1]
    return before * after
