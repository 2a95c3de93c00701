"""Which symbols a tree can have at a position, judging by the word before it.

Most items of a chart are part of no tree. Those that fail this test need never be built, and no
answer changes.
"""

from typing import NamedTuple

import attrs
import numpy as np

from rigidcat._runtime.jit import Bytes, Ints
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.inference.tables.graph import Graph, graph_of
from rigidcat.pcfg.inference.tables.rules import Tables


class Filter(NamedTuple):
    """By symbol: whether a tree may have it start at a position, and whether end there."""

    may_start: Bytes
    may_end: Bytes


@attrs.frozen(eq=False)
class Corners:
    """How the symbols of a grammar touch each other.

    Attributes:
        ending: From each symbol to the parents that can end with it.
        starting: From each symbol to the children that it can start with.
        following: From each left child to its right siblings.
    """

    ending: Graph
    starting: Graph
    following: Graph

    def filter_at_start(self, start: int) -> Filter:
        """The filter before the first word."""
        may_start = self.starting.reached(np.array([start]))
        return Filter(may_start, np.zeros_like(may_start))

    def filter_after(self, tags: Ints) -> Filter:
        """The filter after a word with these tags."""
        may_end = self.ending.reached(tags)
        return Filter(self.starting.reached(self.following.neighbours(may_end)), may_end)


def corners_of(tables: Tables) -> Corners:
    """The corners of a grammar, in the direction of its chart."""
    rules, links = tables.binary, tables.links
    is_binary = rules.right != NO_CHILD
    parent, left, right = rules.parent[is_binary], rules.left[is_binary], rules.right[is_binary]
    parents = np.append(parent, links.parent)
    return Corners(
        ending=graph_of(np.append(right, links.child), parents, rules.symbols),
        starting=graph_of(parents, np.append(left, links.child), rules.symbols),
        following=graph_of(left, right, rules.symbols),
    )
