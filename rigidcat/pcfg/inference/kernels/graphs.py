"""Walks over graphs whose edges are grouped by `first_edge`, as in `arrays`."""

import math

from rigidcat._runtime.jit import Bytes, Floats, Ints, forward
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.inference.semirings import Semiring


@forward()
def spread(first_edge: Ints, targets: Ints, queue: Ints, count: int, reached: Bytes) -> None:
    """Mark all nodes that can be reached from the marked ones in `queue[:count]`, breadth first."""
    at = 0
    while at < count:
        source = queue[at]
        for edge in range(first_edge[source], first_edge[source + 1]):
            target = targets[edge]
            queue[count] = target  # It counts only if it is new, which spares a branch.
            count += 1 - reached[target]
            reached[target] = 1
        at += 1


@forward()
def weigh_items(
    semiring: Semiring, first_edge: Ints, left: Ints, right: Ints, weights: Floats, inside: Floats
) -> None:
    """Fill in the inside weights of a forest that is written out, children before parents.

    `weights` comes with each edge's own weight, and leaves with that times its children's.
    """
    for item in range(len(inside)):
        total = semiring.zero
        for edge in range(first_edge[item], first_edge[item + 1]):
            if left[edge] != NO_CHILD:
                weights[edge] = semiring.times(weights[edge], inside[left[edge]])
            if right[edge] != NO_CHILD:
                weights[edge] = semiring.times(weights[edge], inside[right[edge]])
            total = semiring.plus(total, weights[edge])
        inside[item] = total


@forward()
def mark_used(first_edge: Ints, left: Ints, right: Ints, weights: Floats, used: Bytes) -> None:
    """Mark the items below the marked ones, by way of the edges with a log weight above `-inf`."""
    for item in range(len(used) - 1, -1, -1):
        if not used[item]:
            continue
        for edge in range(first_edge[item], first_edge[item + 1]):
            if weights[edge] > -math.inf and left[edge] != NO_CHILD:
                used[left[edge]] = 1
            if weights[edge] > -math.inf and right[edge] != NO_CHILD:
                used[right[edge]] = 1
