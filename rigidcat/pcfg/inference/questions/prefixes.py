"""The summed weight of all sentences that start with some words.

A symbol is *wanted* at a position with the weight of everything around it: the trees of the words
before, and any trees at all after. The next word then weighs what its tags are wanted with.

A symbol is wanted directly when its left sibling has just ended, which the inside weights tell.
From there the weight passes down to left corners. With left recursion that never ends, but the sum
solves linear equations. See Jelinek and Lafferty, "Computation of the Probability of Initial
Substring Generation by Stochastic Context-Free Grammars", Computational Linguistics 17(3), 1991.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs
import numpy as np
from scipy.sparse import csc_array, csr_array, eye_array
from scipy.sparse.csgraph import connected_components

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.inference.charts.chart import Chart
from rigidcat.pcfg.inference.charts.engine import Engine
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.inference.semirings import Sum
from rigidcat.pcfg.inference.tables.graph import graph_of
from rigidcat.pcfg.linear import factored
from rigidcat.pcfg.masses import least_fixed_point

_LARGEST_LOG = 700.0


class Prediction(NamedTuple):
    """What the grammar expects after a prefix."""

    log_prefix: float  # The summed weight of all sentences that start with it.
    wanted: Floats  # By symbol, as a share of that.


@attrs.frozen(eq=False)
class Predictor:
    """All that prefix weights need of a grammar.

    Attributes:
        engine: Its charts, which run from left to right.
        mass: The summed weight of all its sentences.
        lexical_masses: For each symbol, the summed weight of its words.
        pair_parent: The parent of each distinct pair of a parent and a left child.
        pair_left: The left child of each such pair.
        to_right: The matrix from the weights of pairs to those of their right children.
        to_left_corners: From what is wanted directly, to all that is wanted.
    """

    engine: Engine
    mass: float
    lexical_masses: Floats
    pair_parent: Ints
    pair_left: Ints
    to_right: "csr_array[np.float64]"
    to_left_corners: Callable[[Floats], Floats]

    def predictions(self, chart: Chart) -> Iterator[Prediction]:
        """One for each prefix of a chart's sentence, from the empty one to the last possible."""
        tables, n = self.engine.tables, chart.words.length
        # For each position so far: its prefix, and how much each pair's parent is wanted.
        log_prefixes, wanted_parents = np.empty(n), np.empty((n, len(self.pair_parent)))

        log_prefix, direct = math.log(self.mass), np.zeros(tables.rules.symbols)
        direct[tables.start] = 1 / self.mass
        for position in range(n):
            wanted = self.to_left_corners(direct)
            yield Prediction(log_prefix, wanted)
            log_prefixes[position], wanted_parents[position] = log_prefix, wanted[self.pair_parent]

            word = chart.tags.at(position)
            log_prefix += float(np.logaddexp.reduce(Sum().log(wanted[word.tag]) + word.log_weight))
            if log_prefix == -math.inf:
                return
            end = position + 1
            direct = self._after_siblings(
                chart, wanted_parents[:end], log_prefixes[:end] - log_prefix
            )
        yield Prediction(log_prefix, self.to_left_corners(direct))

    def _after_siblings(self, chart: Chart, wanted_parents: Floats, log_ratios: Floats) -> Floats:
        """How much each symbol is wanted because its left sibling has just ended.

        Both arrays have a row for each position where that sibling can have started. A ratio turns
        a share of the prefix there into one of the prefix here.
        """
        end = len(log_ratios)
        lefts, starts = np.arange(chart.tables.rules.core), np.arange(end)[:, None]
        log_inside = chart.log_inside(lefts, starts, end) + log_ratios[starts]
        inside = np.exp(log_inside.clip(max=_LARGEST_LOG))  # What is larger is not wanted.
        by_pair = np.einsum("ip,ip->p", wanted_parents, inside.take(self.pair_left, axis=1))
        return np.asarray(self.to_right @ by_pair)


def predictor_of(engine: Engine) -> Predictor:
    """Solve all that does not depend on the sentence. The engine must not be mirrored.

    Raises:
        InvalidValueError: The weights of all sentences sum to 0 or to infinity.
    """
    tables, binary = engine.tables, engine.tables.binary
    lexical = np.zeros(binary.symbols)
    lexical[tables.from_model] = tables.prepared.lexicon.masses()
    masses = least_fixed_point(binary.numbered(tables.start), lexical)
    mass = float(masses[tables.start])
    if mass == 0:
        raise InvalidValueError("the grammar has no sentence, so it predicts nothing")
    if mass == math.inf:
        raise InvalidValueError(
            "the weights of all sentences sum to infinity; normalize them first"
        )
    masses[masses == math.inf] = 0  # No sentence uses those symbols.

    is_binary = binary.right != NO_CHILD
    keys = binary.parent[is_binary].astype(np.int64) * binary.symbols + binary.left[is_binary]
    pairs, pair_of_rule = np.unique(keys, return_inverse=True)
    pair_parent, pair_left = np.divmod(pairs, binary.symbols)
    places = binary.right[is_binary], pair_of_rule
    to_right = csr_array((binary.weights[is_binary], places), shape=(binary.symbols, len(pairs)))
    solve = _left_corner_solver(engine, masses, lexical)
    return Predictor(engine, mass, lexical, pair_parent, pair_left, to_right, solve)


def _left_corner_solver(
    engine: Engine, masses: Floats, lexical: Floats
) -> Callable[[Floats], Floats]:
    """A parent passes its weight to the child that holds the next word, whatever follows that."""
    binary, links = engine.tables.binary, engine.tables.links
    has_child, skips_left = binary.left != NO_CHILD, links.skips_left.view(np.bool_)
    after = np.where(binary.right == NO_CHILD, 1.0, masses[binary.right])
    parents = np.append(binary.parent[has_child], links.parent[skips_left])
    children = np.append(binary.left[has_child], links.child[skips_left])
    weights = np.append((binary.weights * after)[has_child], engine.weights(Sum()).link[skips_left])

    is_useful = (weights > 0) & (masses[parents] > 0) & (masses[children] > 0)
    upward = graph_of(children[is_useful], parents[is_useful], binary.symbols)
    is_useful &= upward.reached(np.flatnonzero(lexical))[children].view(np.bool_)
    places = children[is_useful], parents[is_useful]
    corners = csc_array((weights[is_useful], places), shape=(binary.symbols, binary.symbols))
    return _solver(csc_array(eye_array(binary.symbols) - corners))


def _solver(matrix: "csc_array[np.float64]") -> Callable[[Floats], Floats]:
    """Solves the equations of a matrix by its LU factors, for any right side."""
    # The factors stay sparse if each cycle's symbols stand together, the least connected first.
    _, component = connected_components(matrix, connection="strong")
    order = np.lexsort((np.diff(matrix.indptr), component))
    back = np.argsort(order)
    factors = factored(csc_array(matrix[order][:, order]), "NATURAL")
    if factors is None:
        raise InvalidValueError("the grammar's left recursion all but never ends")
    return lambda right_side: factors.solve(right_side[order])[back]
