"""The weight of one given tree: the sum over the derivations that are shown as that tree."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import attrs
import numpy as np

from rigidcat.pcfg.inference.charts.hypergraph import Derivation, Hypergraph, Item, Node
from rigidcat.pcfg.inference.protocol import LEXICAL
from rigidcat.pcfg.inference.questions.trees import root_label
from rigidcat.treebank import Tree


class _Goal(NamedTuple):
    """An item that must be shown as a row of siblings, each of which is known by its number."""

    item: Item
    siblings: tuple[int, ...]


class _Option(NamedTuple):
    """A way that could meet a goal, and the goals that it sets for its children."""

    node: Node
    log_share: float
    goals: list[_Goal]

    def log_share_with(self, log_shares: Mapping[_Goal, float]) -> float:
        """The share of the trees that meet the goal in this way, given those of other goals."""
        return self.log_share + sum(log_shares[goal] for goal in self.goals)


@attrs.define
class _Part:
    """A node or a word of the given tree. A word has no label."""

    label: str | None
    start: int
    children: list[int] = attrs.Factory(list)


def log_weight_of(graph: Hypergraph, tree: Tree) -> float:
    """The summed weight of the derivations that show as a tree over the sentence's words."""
    parts = _numbered(tree)
    if tree.label != root_label(graph.tables, graph.root.symbol):
        return -math.inf
    is_shown = graph.tables.labels[graph.root.symbol] is not None
    whole = _Goal(graph.root, (0,) if is_shown else tuple(parts[0].children))

    options: dict[_Goal, list[_Option]] = {}
    log_shares: dict[_Goal, float] = {}
    pending = [whole]
    while pending:
        goal = pending[-1]
        if goal not in options:
            options[goal] = list(_options(graph, parts, goal))
            pending += [each for option in options[goal] for each in option.goals]
            continue
        pending.pop()
        if goal not in log_shares:
            ways = [option.log_share_with(log_shares) for option in options[goal]]
            log_shares[goal] = float(np.logaddexp.reduce(ways))
    if log_shares[whole] == -math.inf:
        return -math.inf
    met = [option for each in options.values() for option in each]
    nodes = [option.node for option in met if option.log_share_with(log_shares) > -math.inf]
    return graph.log_weight(Derivation(nodes, graph.log_total + log_shares[whole]))


def _numbered(tree: Tree) -> list[_Part]:
    """The nodes and words of a tree, in preorder."""
    parts: list[_Part] = []
    above: list[_Part] = []
    position = 0
    for step in tree.walk():
        if step is None:
            above.pop()
            continue
        if above:
            above[-1].children.append(len(parts))
        if isinstance(step, Tree):
            parts.append(_Part(step.label, position))
            above.append(parts[-1])
        else:
            parts.append(_Part(None, position))
            position += 1
    return parts


def _options(graph: Hypergraph, parts: list[_Part], goal: _Goal) -> Iterator[_Option]:
    item, siblings = goal
    label = graph.tables.labels[item.symbol]
    if label is not None:
        if [parts[sibling].label for sibling in siblings] != [label]:
            return
        siblings = tuple(parts[siblings[0]].children)

    cuts = [*(parts[sibling].start for sibling in siblings), item.end]
    ways = graph.ways([item])
    columns = ways.rule.tolist(), ways.split.tolist(), ways.log_share.tolist()
    for rule, split, log_share in zip(*columns, strict=True):
        node = Node(*item, rule, split)
        match node.children(graph.tables):
            case []:
                wanted = [None] if rule == LEXICAL else []
                if [parts[sibling].label for sibling in siblings] == wanted:
                    yield _Option(node, log_share, [])
            case [child]:
                yield _Option(node, log_share, [_Goal(child, siblings)])
            case [first, second]:
                for cut in (cut for cut, position in enumerate(cuts) if position == split):
                    goals = [_Goal(first, siblings[:cut]), _Goal(second, siblings[cut:])]
                    yield _Option(node, log_share, goals)
