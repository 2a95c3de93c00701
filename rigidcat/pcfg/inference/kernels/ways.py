"""Reading a filled chart from the top: the ways to make an item, and its best tree.

An item is a symbol, a start and an end. A way to make it is a rule, or `LEXICAL`, and a split: the
position between the rule's two children, or else the item's end. The chart stores no ways. They
are found again from the weights, which is cheap since few items are ever asked about.
"""

from typing import NamedTuple

from rigidcat._runtime.jit import Floats, Ints, forward, helper
from rigidcat.pcfg.inference.kernels.arrays import (
    Lattice,
    Rows,
    Rules,
    Scratch,
    Weights,
    cell_at,
    is_tight,
    row_of,
)
from rigidcat.pcfg.inference.protocol import LEXICAL, NO_CHILD
from rigidcat.pcfg.inference.semirings import Semiring

ITEM, NODE = 3, 5
"""How many numbers stand for an item, and for a node: an item with a way to make it."""

_NO_WAY = -2


class Filled(NamedTuple):
    """A filled chart, with all that it was filled from."""

    rules: Rules
    weights: Weights
    words: Lattice
    rows: Rows
    pool: Floats


class Found(NamedTuple):
    """Where `list_ways` writes."""

    inside: Floats  # By item.
    first_way: Ints  # By item.
    rule: Ints
    split: Ints
    weight: Floats  # The part of the item's inside weight that comes this way.


@helper
def _inside(chart: Filled, symbol: int, start: int, end: int) -> float:
    if start == end:
        return chart.weights.empty[symbol]  # type: ignore[no-any-return]
    cell = cell_at(chart.rows, start, chart.words.length - end)
    return chart.pool[cell + row_of(chart.rules, chart.rows, symbol, start)]  # type: ignore[no-any-return]


@helper
def _last_split(chart: Filled, left: int, start: int, end: int) -> int:
    """How far a left child can reach."""
    if start == end or row_of(chart.rules, chart.rows, left, start) == 0:
        return start
    return end if left < chart.rules.wide else start + 1


@forward()
def list_ways(semiring: Semiring, chart: Filled, items: Ints, found: Found) -> int:
    """List the ways to make each item. Returns their number, which may be more than had room."""
    rules, words, count = chart.rules, chart.words, 0
    for number in range(len(items) // ITEM):
        symbol, start, end = (
            items[ITEM * number],
            items[ITEM * number + 1],
            items[ITEM * number + 2],
        )
        found.inside[number], found.first_way[number] = _inside(chart, symbol, start, end), count
        if end == start + 1:
            for entry in range(words.first_tag[start], words.first_tag[end]):
                if words.tag[entry] == symbol:
                    count = _note(found, count, LEXICAL, end, words.tag_weight[entry])
        for rule in range(rules.first_rule[symbol], rules.first_rule[symbol + 1]):
            count = _list_splits(semiring, chart, rule, start, end, found, count)
    found.first_way[len(items) // ITEM] = count
    return count


@helper
def _list_splits(
    semiring: Semiring, chart: Filled, rule: int, start: int, end: int, found: Found, count: int
) -> int:
    left, right, weight = chart.rules.left[rule], chart.rules.right[rule], chart.weights.rule[rule]
    if left == NO_CHILD:
        return _note(found, count, rule, end, weight) if start == end else count
    if right == NO_CHILD:
        total = semiring.times(weight, _inside(chart, left, start, end))
        return _note(found, count, rule, end, total) if total != semiring.zero else count
    first_split = start if chart.rules.is_nullable[left] else start + 1
    for split in range(first_split, _last_split(chart, left, start, end) + 1):
        first = _inside(chart, left, start, split)
        if first != semiring.zero:
            total = semiring.times(semiring.times(weight, _inside(chart, right, split, end)), first)
            if total != semiring.zero:
                count = _note(found, count, rule, split, total)
    return count


@helper
def _note(found: Found, count: int, rule: int, split: int, weight: float) -> int:
    if count < len(found.rule):
        found.rule[count], found.split[count], found.weight[count] = rule, split, weight
    return count + 1


@forward()
def trace(chart: Filled, scratch: Scratch, items: Ints, nodes: Ints) -> int:
    """Write the nodes of each item's best tree, in preorder. The weights are those of `Best`.

    Items that wait for their turn are stacked at the far end of `nodes`. Returns the room used, or
    -1 if there was too little.
    """
    rules, used, top = chart.rules, 0, len(nodes) - len(items)
    for at in range(len(items)):
        nodes[top + at] = items[at]
    while top < len(nodes):
        if used + NODE + ITEM > top:
            return -1
        symbol, start, end = nodes[top], nodes[top + 1], nodes[top + 2]
        top += ITEM
        if start == end:
            rule, split = int(chart.weights.empty_rule[symbol]), int(end)
        else:
            rule, split = _best_way(chart, scratch, symbol, start, end)
        nodes[used], nodes[used + 1], nodes[used + 2] = symbol, start, end
        nodes[used + 3], nodes[used + 4] = rule, split
        used += NODE
        if rule == LEXICAL:
            continue
        if rules.mirrored:  # The child that is first in the sentence must come off first.
            top = _push(nodes, top, rules.left[rule], start, split)
            top = _push(nodes, top, rules.right[rule], split, end)
        else:
            top = _push(nodes, top, rules.right[rule], split, end)
            top = _push(nodes, top, rules.left[rule], start, split)
    return used


@helper
def _push(stack: Ints, top: int, symbol: int, start: int, end: int) -> int:
    if symbol == NO_CHILD:
        return top
    stack[top - 3], stack[top - 2], stack[top - 1] = symbol, start, end
    return top - ITEM


@helper
def _best_way(
    chart: Filled, scratch: Scratch, symbol: int, start: int, end: int
) -> tuple[int, int]:
    """The first step of the shortest best chain of links that leads to a word or to a real split.

    The search is breadth first, so that a cycle of weight 1 is never entered. It marks each symbol
    with the first link on the way to it, plus 1.
    """
    rules, queue, marks = chart.rules, scratch.picked, scratch.marks
    queue[0], marks[symbol] = symbol, -1
    seen, at = 1, 0
    rule, split = _best_without_link(chart, symbol, start, end)
    while rule == _NO_WAY:
        parent = queue[at]
        inside = _inside(chart, parent, start, end)
        for link in range(rules.first_link[parent], rules.first_link[parent + 1]):
            child = rules.link_child[link]
            through = _inside(chart, child, start, end) + chart.weights.link[link]
            if not marks[child] and is_tight(through, inside):
                queue[seen] = child
                marks[child] = link + 1 if parent == symbol else marks[parent]
                seen += 1
        at += 1
        if at == seen:
            break
        is_only_choice = seen == 2  # Then a long chain need not be followed from each of its links.
        if is_only_choice or _best_without_link(chart, queue[at], start, end)[0] != _NO_WAY:
            link = marks[queue[at]] - 1
            rule, split = rules.link_rule[link], start if rules.link_skips_left[link] else end
    for at in range(seen):
        marks[queue[at]] = 0
    return rule, split


@helper
def _best_without_link(chart: Filled, symbol: int, start: int, end: int) -> tuple[int, int]:
    """A best way in which each child is shorter than the item; or `_NO_WAY`."""
    rules, words = chart.rules, chart.words
    inside = _inside(chart, symbol, start, end)
    if end == start + 1:
        for entry in range(words.first_tag[start], words.first_tag[end]):
            if words.tag[entry] == symbol and is_tight(words.tag_weight[entry], inside):
                return LEXICAL, end
        return _NO_WAY, end
    for rule in range(rules.first_rule[symbol], rules.first_rule[symbol + 1]):
        left, right = rules.left[rule], rules.right[rule]
        if right == NO_CHILD:
            continue
        for split in range(start + 1, _last_split(chart, left, start, end - 1) + 1):
            total = _inside(chart, right, split, end) + chart.weights.rule[rule]
            if is_tight(total + _inside(chart, left, start, split), inside):
                return rule, split
    return _NO_WAY, end
