"""The inside-outside algorithm over substates, on a forest whose edges are given.

The source is Matsuzaki, Miyao and Tsujii (2005), "Probabilistic CFG with latent annotations". A
training tree is a forest with one edge for each item, so training and parsing share these kernels.

Each item's inside row is scaled to sum to 1, and its outside row so that the two multiply to the
posteriors of its substates. With smoothed weights, that keeps all numbers far from underflow.
"""

import math
from typing import NamedTuple

import numpy as np

from rigidcat._runtime.jit import Bytes, Floats, Ints, Longs, forward, helper
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.models.latent.rows import (
    WIDTH,
    Row,
    Rows,
    add,
    blank_rows,
    put,
    row,
    total,
    zeros,
)

COMPILED = 1.0
"""The seconds to announce for each call, so that none runs as plain Python. That would round in
another way, and a model would depend on what else its process had done."""

_NEGLIGIBLE = 1e-12
"""An edge with less than this share of its item, or an item of its sentence, is left out."""

_LEAST_KEPT = 1e-6  # Of a tree's probability after a merge. Less is lost in rounding.


class Graph(NamedTuple):
    """Items, children first, and the edges that make them.

    One more item, after the last, stands for the second child of unary rules.

    Attributes:
        bounds: Item i is made by the edges from `bounds[i]` up to `bounds[i + 1]`.
        rule: The rule of each edge. For an edge to a word, its row of `Tables.words`.
        left: The first child of each edge, or `NO_CHILD` for an edge to a word.
        right: Its second child.
        roots: The items that stand for whole sentences.
    """

    bounds: Ints
    rule: Ints
    left: Ints
    right: Ints
    roots: Ints


class Pairs(NamedTuple):
    """For each rule, the pairs of its children's substates that have weights of their own.

    Attributes:
        bounds: Rule r has the pairs from `bounds[r]` up to `bounds[r + 1]`.
        left: The substate of the first child in each pair.
        right: That of the second child, or 0 in a unary rule.
    """

    bounds: Ints
    left: Bytes
    right: Bytes


class Tables(NamedTuple):
    """The weights of a grammar, or its expected counts.

    The weight of `A_x -> B_y C_z` is `pairs[pair of y and z, x]`, if the rule has that pair, plus
    the back-off `parents[rule, x] * lefts[rule, y] * rights[rule, z]`. That of `A_x -> word` is
    `words[entry of A and the word, x]`.
    """

    pairs: Rows
    parents: Rows
    lefts: Rows
    rights: Rows
    words: Rows


class Chart(NamedTuple):
    """What the passes find.

    Attributes:
        inside: For each item, the inside weights of its substates, divided by their sum.
        log_scale: For each item the logarithm of that sum; `-inf` if it has no tree.
        outside: For each item, the posteriors of its substates divided by `inside`.
        factor: For each edge, what brings its children's scales to its parent's. 0 if left out.
        posterior: For each edge, the share of the probability in the trees that use it.
    """

    inside: Rows
    log_scale: Floats
    outside: Rows
    factor: Floats
    posterior: Floats


@helper
def _log_scale_below(graph: Graph, chart: Chart, edge: int) -> float:
    if graph.left[edge] == NO_CHILD:
        return 0.0
    return float(chart.log_scale[graph.left[edge]] + chart.log_scale[graph.right[edge]])


@helper
def _inside_of_edge(graph: Graph, pairs: Pairs, weights: Tables, inside: Rows, edge: int) -> Row:
    rule = graph.rule[edge]
    if graph.left[edge] == NO_CHILD:
        return row(weights.words, rule)
    left, right = graph.left[edge], graph.right[edge]
    any_left = total(row(weights.lefts, rule) * row(inside, left))
    any_right = total(row(weights.rights, rule) * row(inside, right))
    found = any_left * any_right * row(weights.parents, rule)
    for pair in range(pairs.bounds[rule], pairs.bounds[rule + 1]):
        below = inside[left, pairs.left[pair]] * inside[right, pairs.right[pair]]
        found = found + below * row(weights.pairs, pair)
    return found


@forward("compiling the latent grammars' kernels, which takes a few seconds and is done once")
def inside_pass(graph: Graph, pairs: Pairs, weights: Tables, chart: Chart) -> None:
    """Fill `inside`, `log_scale` and `factor`."""
    for item in range(len(graph.bounds) - 1):
        first, last = graph.bounds[item], graph.bounds[item + 1]
        largest = -math.inf
        for edge in range(first, last):
            largest = max(largest, _log_scale_below(graph, chart, edge))
        chart.log_scale[item] = largest
        if largest == -math.inf:
            continue
        found = zeros()
        for edge in range(first, last):
            factor = math.exp(_log_scale_below(graph, chart, edge) - largest)
            if factor > _NEGLIGIBLE:
                chart.factor[edge] = factor
                found = found + factor * _inside_of_edge(graph, pairs, weights, chart.inside, edge)
        scale = total(found)
        put(chart.inside, item, 1 / scale * found)
        chart.log_scale[item] += math.log(scale)
        for edge in range(first, last):
            chart.factor[edge] /= scale


@helper
def _pass_down(
    graph: Graph, pairs: Pairs, weights: Tables, chart: Chart, edge: int, above: Row
) -> float:
    """Add to the outside rows of an edge's children, and give the edge's posterior."""
    rule, inside, outside = graph.rule[edge], chart.inside, chart.outside
    if graph.left[edge] == NO_CHILD:
        return total(above * row(weights.words, rule))
    left, right = graph.left[edge], graph.right[edge]
    any_parent = total(row(weights.parents, rule) * above)
    any_left = total(row(weights.lefts, rule) * row(inside, left))
    any_right = total(row(weights.rights, rule) * row(inside, right))
    add(outside, left, any_parent * any_right * row(weights.lefts, rule))
    add(outside, right, any_parent * any_left * row(weights.rights, rule))
    posterior = any_parent * any_left * any_right
    for pair in range(pairs.bounds[rule], pairs.bounds[rule + 1]):
        y, z = pairs.left[pair], pairs.right[pair]
        weight = total(above * row(weights.pairs, pair))
        to_left, to_right = weight * inside[right, z], weight * inside[left, y]
        posterior += to_left * inside[left, y]
        outside[left, y] += to_left
        outside[right, z] += to_right
    return posterior


@forward()
def outside_pass(graph: Graph, pairs: Pairs, weights: Tables, chart: Chart) -> None:
    """Fill `outside` and `posterior`, after the inside pass."""
    for root in range(len(graph.roots)):
        chart.outside[graph.roots[root], 0] = 1
    for item in range(len(graph.bounds) - 2, -1, -1):
        outside = row(chart.outside, item)
        if total(outside * row(chart.inside, item)) < _NEGLIGIBLE:
            continue
        for edge in range(graph.bounds[item], graph.bounds[item + 1]):
            if chart.factor[edge] > 0:
                above = chart.factor[edge] * outside
                chart.posterior[edge] = _pass_down(graph, pairs, weights, chart, edge, above)


@forward()
def count_pass(graph: Graph, pairs: Pairs, weights: Tables, chart: Chart, uses: Tables) -> None:
    """Add to `uses` the slope of the log likelihood in each weight, after the other two passes.

    Times the weight, that is its expected count (Eisner 2016). Each item must have one edge.
    """
    inside = chart.inside
    for item in range(len(graph.bounds) - 1):
        rule, above = graph.rule[item], chart.factor[item] * row(chart.outside, item)
        if graph.left[item] == NO_CHILD:
            add(uses.words, rule, above)
            continue
        left, right = graph.left[item], graph.right[item]
        any_parent = total(row(weights.parents, rule) * above)
        any_left = total(row(weights.lefts, rule) * row(inside, left))
        any_right = total(row(weights.rights, rule) * row(inside, right))
        add(uses.parents, rule, any_left * any_right * above)
        add(uses.lefts, rule, any_parent * any_right * row(inside, left))
        add(uses.rights, rule, any_parent * any_left * row(inside, right))
        for pair in range(pairs.bounds[rule], pairs.bounds[rule + 1]):
            below = inside[left, pairs.left[pair]] * inside[right, pairs.right[pair]]
            add(uses.pairs, pair, below * above)


@forward()
def merge_pass(symbol: Ints, twins: Bytes, shares: Rows, chart: Chart, losses: Floats) -> None:
    """Add to `losses[A, x]` the log likelihood that is lost if `A_x` joins `A_twins[A, x]`.

    It is estimated by merging the two at one node at a time (Petrov and others 2006).
    `shares[A, x]` is the frequency of `A_x`. A substate that is its own twin has none.
    """
    inside, outside = chart.inside, chart.outside
    for item in range(len(symbol)):
        of = symbol[item]
        for x in range(WIDTH):
            y = twins[of, x]
            if y != x:
                apart = inside[item, x] * outside[item, x] + inside[item, y] * outside[item, y]
                mixed = shares[of, x] * inside[item, x] + shares[of, y] * inside[item, y]
                mixed /= shares[of, x] + shares[of, y]
                joined = mixed * (outside[item, x] + outside[item, y])
                losses[of, x] -= math.log(max(1 - apart + joined, _LEAST_KEPT))


@forward()
def _add_by_group(rows: Rows, groups: Ints, sums: Rows) -> None:
    for index in range(len(groups)):
        add(sums, groups[index], row(rows, index))


def grouped(rows: Rows, groups: Ints | Longs, size: int) -> Rows:
    """For each of `size` groups, the sum of its rows."""
    sums = blank_rows(size)
    _add_by_group(COMPILED, np.ascontiguousarray(rows, np.float32), groups.astype(np.int32), sums)
    return sums


def inside_only(graph: Graph, pairs: Pairs, weights: Tables) -> Chart:
    """The chart after the inside pass."""
    items, edges = len(graph.bounds), len(graph.rule)
    chart = Chart(blank_rows(items), np.zeros(items), blank_rows(items), *np.zeros((2, edges)))
    chart.inside[-1, 0] = 1  # The missing child of a unary rule has one substate.
    inside_pass(COMPILED, graph, pairs, weights, chart)
    return chart


def inside_outside(graph: Graph, pairs: Pairs, weights: Tables) -> Chart:
    """The chart after both passes."""
    chart = inside_only(graph, pairs, weights)
    outside_pass(COMPILED, graph, pairs, weights, chart)
    return chart
