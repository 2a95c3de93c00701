"""The likely edges among a few likely items, found from below as in the CKY algorithm.

Few items are left in each cell, so it is quicker to look up the rules of two neighbours than to try
all the rules of a parent.
"""

from typing import NamedTuple

from rigidcat._runtime.jit import Floats, Ints, forward, helper
from rigidcat.pcfg.inference.protocol import NO_CHILD

EDGE = 4
"""How many numbers stand for an edge: its item, its rule, and the items of its two children."""

NO_ITEM = -1


class ByChildren(NamedTuple):
    """The rules, sorted by their children in the order of the sentence.

    Attributes:
        first_rule: For each two symbols, or a symbol and `NO_CHILD`, where their rules begin. The
            place is `left * stride + right + 1`, and the rules end where the next begin.
        stride: One more than the number of symbols.
        rule: The number of each rule.
        parent: Its left side.
        log_weight: The logarithm of its weight.
    """

    first_rule: Ints
    stride: int
    rule: Ints
    parent: Ints
    log_weight: Floats


class Likely(NamedTuple):
    """Items, with those of one span side by side.

    Attributes:
        first_item: For the span `start * (length + 1) + end`, where its items begin.
        last_item: Where they end.
        length: The number of words.
        symbol: The symbol of each item.
        log_inside: The logarithm of its inside weight.
        log_least: The log weight that an edge to it must exceed, its children's included.
        of_symbol: Scratch space, all `NO_ITEM`: the item of each symbol in the span at hand.
    """

    first_item: Ints
    last_item: Ints
    length: int
    symbol: Ints
    log_inside: Floats
    log_least: Floats
    of_symbol: Ints


@forward()
def join(rules: ByChildren, items: Likely, edges: Ints) -> int:
    """List the likely edges. Returns the room that they take, which may be more than there was."""
    used, spans = 0, items.length + 1
    for start in range(items.length):
        for end in range(start + 1, spans):
            first, last = (
                items.first_item[start * spans + end],
                items.last_item[start * spans + end],
            )
            if first == last:
                continue
            for item in range(first, last):
                items.of_symbol[items.symbol[item]] = item
            for item in range(first, last):
                used = _join_two(rules, items, item, NO_CHILD, edges, used)
            for split in range(start + 1, end):
                before, after = start * spans + split, split * spans + end
                for left in range(items.first_item[before], items.last_item[before]):
                    for right in range(items.first_item[after], items.last_item[after]):
                        used = _join_two(rules, items, left, right, edges, used)
            for item in range(first, last):
                items.of_symbol[items.symbol[item]] = NO_ITEM
    return used


@helper
def _join_two(
    rules: ByChildren, items: Likely, left: int, right: int, edges: Ints, used: int
) -> int:
    place, below = items.symbol[left] * rules.stride, items.log_inside[left]
    if right != NO_CHILD:
        place += items.symbol[right] + 1
        below += items.log_inside[right]
    for at in range(rules.first_rule[place], rules.first_rule[place + 1]):
        item = items.of_symbol[rules.parent[at]]
        if item != NO_ITEM and below + rules.log_weight[at] > items.log_least[item]:
            if used + EDGE <= len(edges):
                edges[used], edges[used + 1] = item, rules.rule[at]
                edges[used + 2], edges[used + 3] = left, right
            used += EDGE
    return used
