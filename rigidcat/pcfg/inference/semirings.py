"""The ways to combine weights. One chart algorithm answers a different question in each.

`times` joins the parts of a tree, and `plus` joins the trees of an item. See Goodman, "Semiring
Parsing", Computational Linguistics 25(4), 1999.

The semirings are named tuples, since kernels can take those as arguments.
"""

import math
from typing import NamedTuple, Protocol

import numpy as np

from rigidcat._runtime.jit import Floats
from rigidcat.pcfg.inference import fixed_points
from rigidcat.pcfg.inference.protocol import NumberedRules

_ROUNDING = 1e-12


class Semiring(Protocol):
    """Kernels use `zero`, `one`, `plus` and `times`. The rest prepares and reads their arrays."""

    @property
    def zero(self) -> float:
        """The weight of an item that has no tree."""

    @property
    def one(self) -> float:
        """The weight that `times` leaves as it is."""

    def plus(self, first: float, second: float) -> float:
        """The weight of either of two alternatives."""

    def times(self, first: float, second: float) -> float:
        """The weight of two parts together."""

    def star(self, cycle: float) -> float:
        """The weight of going round a cycle any number of times; `inf` if that has no bound."""

    def lift(self, weights: Floats) -> Floats:
        """The weights of rules as values of the semiring."""

    def log(self, values: Floats) -> Floats:
        """Values of the semiring as the natural logarithms of weights."""

    def empty_trees(self, rules: NumberedRules, symbols: int) -> Floats:
        """For each symbol, the weight of its trees over no words."""


class Best(NamedTuple):
    """The weight of the best tree, as a logarithm: the Viterbi semiring."""

    zero: float = -math.inf
    one: float = 0.0

    @staticmethod
    def vector_instructions() -> dict[str, str]:
        """What LLVM calls `plus` and `times`."""
        return {"plus": "maxnum", "times": "fadd"}

    def plus(self, first: float, second: float) -> float:
        return first if first > second else second

    def times(self, first: float, second: float) -> float:
        return first + second

    def star(self, cycle: float) -> float:
        return 0.0 if cycle <= _ROUNDING else math.inf

    def lift(self, weights: Floats) -> Floats:
        return _log(weights)

    def log(self, values: Floats) -> Floats:
        return values

    def empty_trees(self, rules: NumberedRules, symbols: int) -> Floats:
        return fixed_points.best_log_weights(rules, np.full(symbols, -math.inf))


class Sum(NamedTuple):
    """The summed weight of all trees. It is fast, but the numbers can leave a float's range."""

    zero: float = 0.0
    one: float = 1.0

    @staticmethod
    def vector_instructions() -> dict[str, str]:
        """What LLVM calls `plus` and `times`."""
        return {"plus": "fadd", "times": "fmul"}

    def plus(self, first: float, second: float) -> float:
        return first + second

    def times(self, first: float, second: float) -> float:
        return first * second

    def star(self, cycle: float) -> float:
        return 1 / (1 - cycle) if cycle < 1 - _ROUNDING else math.inf

    def lift(self, weights: Floats) -> Floats:
        return weights

    def log(self, values: Floats) -> Floats:
        return _log(values)

    def empty_trees(self, rules: NumberedRules, symbols: int) -> Floats:
        from rigidcat.pcfg.masses import least_fixed_point

        return least_fixed_point(rules, np.zeros(symbols))


class LogSum(NamedTuple):
    """The summed weight of all trees, as a logarithm. It is slow, but has room for any weight."""

    zero: float = -math.inf
    one: float = 0.0

    def plus(self, first: float, second: float) -> float:
        larger = first if first > second else second
        smaller = second if first > second else first
        if smaller - larger > -40:  # Otherwise the smaller is lost in rounding.
            return larger + math.log1p(math.exp(smaller - larger))
        return larger

    def times(self, first: float, second: float) -> float:
        if first == self.zero or second == self.zero:  # Even if the other is infinite.
            return self.zero
        return first + second

    def star(self, cycle: float) -> float:
        return -math.log(-math.expm1(cycle)) if cycle < -_ROUNDING else math.inf

    def lift(self, weights: Floats) -> Floats:
        return _log(weights)

    def log(self, values: Floats) -> Floats:
        return values

    def empty_trees(self, rules: NumberedRules, symbols: int) -> Floats:
        from rigidcat.pcfg.masses import log_empty_masses

        return log_empty_masses(rules, symbols)


class LogCount(LogSum):
    """The number of trees, as a logarithm: their summed weight if every rule weighs 1."""

    def lift(self, weights: Floats) -> Floats:
        return np.zeros(len(weights))

    def empty_trees(self, rules: NumberedRules, symbols: int) -> Floats:
        return fixed_points.count_empty_trees(self, rules, symbols, endless=math.inf)


class Remainder(NamedTuple):
    """The remainder of the number of trees, divided by `modulus`, if that number is finite.

    The modulus is below 2**26, so that a float holds each product exactly.
    """

    modulus: float
    zero: float = 0.0
    one: float = 1.0

    def plus(self, first: float, second: float) -> float:
        total = first + second
        return total if total < self.modulus else total - self.modulus

    def times(self, first: float, second: float) -> float:
        product = first * second
        return product - int(product / self.modulus) * self.modulus

    def star(self, cycle: float) -> float:
        return 1.0  # No tree of a finite forest meets a cycle.

    def lift(self, weights: Floats) -> Floats:
        return np.ones(len(weights))

    def log(self, values: Floats) -> Floats:
        return _log(values)

    def empty_trees(self, rules: NumberedRules, symbols: int) -> Floats:
        return fixed_points.count_empty_trees(self, rules, symbols, endless=0.0)


def _log(weights: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(weights)
