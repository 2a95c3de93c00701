"""The least solution of polynomial equations whose unknowns all depend on each other.

`masses` says where they come from, and names the source of the method.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import attrs
import numpy as np

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.pcfg.linear import factored

if TYPE_CHECKING:
    from scipy.sparse.linalg import SuperLU

_SAME = 1e-12  # Weights that were meant to sum to 1 miss it by less than this.
_ROUNDING = 2e-15
_NEAR_CRITICAL = 1e-7  # A double root is found only to the square root of the rounding error.
_MOST_STEPS = 200  # Each step gains a bit at least, once it is near.


class Term(NamedTuple):
    """A rule as a term in the equation of its left side: its weight times its children's masses."""

    lhs: int
    weight: float
    children: Sequence[int]


def through_chains(steps: Sequence[Term], ends: Floats) -> Floats | None:
    """`(I + U + U² + …) ends`, for the matrix U of some unary terms; `None` if that diverges."""
    if not steps:
        return ends
    factors = _System.of(steps, len(ends)).factored(np.ones(len(ends)), 1.0)
    return None if factors is None else factors.solve(ends)


def snapped(mass: float) -> float:
    """1 for what is all but 1. Below a critical component, an error grows to its square root."""
    return 1.0 if abs(mass - 1) < _SAME else mass


def solve_component(terms: Sequence[Term], size: int) -> list[float]:
    """The least solution for `size` unknowns, each the sum of its terms; `inf` if there is none."""
    if not any(term.children for term in terms):
        return [snapped(sum(float(term.weight) for term in terms))]
    system = _System.of(terms, size)
    ones = np.ones(size)
    with np.errstate(all="ignore"):
        # A proper grammar loses no mass unless a node has more than one child on average.
        if np.allclose(system.values(ones), 1, 0, _SAME) and system.factored(ones, 1 + _SAME):
            return [1.0] * size
        return [snapped(mass) for mass in _newton(system).tolist()]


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
        """`bound · I - J` for the Jacobian J, factored; `None` if J's radius reaches the bound."""
        from scipy.sparse import csc_array

        diagonal = np.arange(self.size, dtype=np.int32)
        rows, columns, entries = [diagonal], [diagonal], [np.full(self.size, bound)]
        for terms in self.by_degree:
            rows.append(terms.lhs.repeat(terms.children.shape[1]))
            columns.append(terms.children.ravel())
            entries.append(-(terms.weights[:, None] * _all_but_one(masses[terms.children])).ravel())
        places = np.concatenate(rows), np.concatenate(columns)
        return factored(csc_array((np.concatenate(entries), places), (self.size, self.size)))


def _all_but_one(factors: Floats) -> Floats:
    """For each entry, the product of the others in its row."""
    before, after = np.ones_like(factors), np.ones_like(factors)
    before[:, 1:] = factors[:, :-1].cumprod(axis=1)
    after[:, :-1] = factors[:, :0:-1].cumprod(axis=1)[:, ::-1]
    return before * after
