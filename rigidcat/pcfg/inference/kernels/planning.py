"""Which rows, joins and hooks a sentence has. Most of a grammar has no part in a given sentence.

This is the chart algorithm without weights and without ends, so it is cheap. It goes from the last
start to the first. A symbol is alive at a start if the filter lets it start there, and it is a tag
of the word, or the parent of a symbol that is alive. `arrays` describes the plan that results.
"""

from typing import NamedTuple

from rigidcat._runtime.jit import Bytes, Ints, forward, helper
from rigidcat._runtime.signatures import long_lived
from rigidcat.pcfg.inference.kernels.arrays import Lattice, Plan, Rules, block_size, row_of
from rigidcat.pcfg.inference.kernels.lanes import LANES


@long_lived
class Notes(NamedTuple):
    """Working space, by hook of the grammar."""

    track: Ints  # Where its track begins, or 0 while it has none.
    is_open: Bytes  # Whether a later position has it, within its left child's reach.
    picked: Ints  # Some hooks, which one step lists for the next.


@forward()
def plan_chart(rules: Rules, words: Lattice, least_late: int, plan: Plan, notes: Notes) -> int:
    """Fill in a plan, and tell the size of its pool. Parents from `least_late` on may wait."""
    n = words.length
    size, joins, tracks = 0, 0, 1
    for hook in range(len(rules.hook_parent)):
        notes.track[hook] = notes.is_open[hook] = 0
    plan.hooks.last[n], plan.hooks.first_term[1] = 1, 0
    for start in range(n - 1, -1, -1):
        joins = _plan_rows(rules, words, least_late, plan, notes, start, joins)
        plan.rows.first[start] = size
        size += (n - start + LANES - 1) // LANES * block_size(plan.rows, start)
        _plan_hooks(rules, words, plan, notes, start)
        tracks = _note_hooks(rules, words, plan, notes, start, tracks)
    return size


@helper
def _plan_rows(
    rules: Rules, words: Lattice, least_late: int, plan: Plan, notes: Notes, start: int, joined: int
) -> int:
    """Find the symbols that are alive, and list their joins after the `joined` so far."""
    joins, here = plan.joins, start * rules.symbols
    plan.rows.alive[start] = joins.left_count[start] = 0
    for symbol in range(rules.symbols):
        plan.rows.offset[here + symbol] = 0
    for entry in range(words.first_tag[start], words.first_tag[start + 1]):
        if words.may_start[here + words.tag[entry]]:
            _make_alive(rules, plan, words.tag[entry], start)

    at = start * rules.core
    while at < start * rules.core + joins.left_count[start]:  # The list grows meanwhile.
        left = joins.left[at]
        for link in range(rules.first_above[left], rules.first_above[left + 1]):
            if words.may_start[here + rules.above[link]]:
                _make_alive(rules, plan, rules.above[link], start)
        joins.early.first[at] = first_late = joined
        for number in range(_pick_hooks(rules, words, notes, left, start)):
            hook = notes.picked[number]
            parent = rules.hook_parent[hook]
            joins.parent_row[joined] = _make_alive(rules, plan, parent, start)
            joins.track[joined] = notes.track[hook]
            joined += 1
            if parent < least_late:
                first_late = joined
        joins.early.last[at] = joins.late.first[at] = first_late
        joins.late.last[at] = joined
        at += 1
    return joined


@helper
def _make_alive(rules: Rules, plan: Plan, symbol: int, start: int) -> int:
    """Give a symbol a row unless it has one, and tell its offset."""
    rows, joins, here = plan.rows, plan.joins, start * rules.symbols
    if rows.offset[here + symbol] == 0:
        rows.offset[here + symbol] = block_size(rows, start)
        rows.symbol[here + rows.alive[start]] = symbol
        rows.alive[start] += 1
        if symbol < rules.core:
            joins.left[start * rules.core + joins.left_count[start]] = symbol
            joins.left_count[start] += 1
    return row_of(rules, rows, symbol, start)


@helper
def _pick_hooks(rules: Rules, words: Lattice, notes: Notes, left: int, start: int) -> int:
    """List a left child's open hooks whose parents may start here. Returns how many there are."""
    count = 0
    for hook in range(rules.first_hook[left], rules.first_hook[left + 1]):
        # A processor cannot guess which will pass, and a wrong guess costs more than the work
        # itself. So each is written, and only those that pass are counted.
        notes.picked[count] = hook
        may_start = words.may_start[start * rules.symbols + rules.hook_parent[hook]]
        count += 1 if may_start & notes.is_open[hook] else 0
    return count


@helper
def _plan_hooks(rules: Rules, words: Lattice, plan: Plan, notes: Notes, position: int) -> None:
    """List the rules whose left child may end here and whose right child is alive, by hook.

    `picked` gets the grammar's number for each hook.
    """
    hooks, first_hook = plan.hooks, plan.hooks.last[position + 1]
    first = last = hooks.first_term[first_hook]
    for left in range(rules.core):
        if words.may_end[position * rules.core + left]:
            for pair in range(rules.first_pair[left], rules.first_pair[left + 1]):
                hooks.pair[last] = pair  # Written first and counted later, as above.
                last += 1 if row_of(rules, plan.rows, rules.pair_right[pair], position) else 0

    count, previous = 0, -1
    for term in range(first, last):
        pair = hooks.pair[term]
        hook = rules.pair_hook[pair]
        hooks.right_row[term] = row_of(rules, plan.rows, rules.pair_right[pair], position)
        hooks.first_term[first_hook + count], notes.picked[count] = term, hook
        count += 1 if hook != previous else 0
        previous = hook
    hooks.first_term[first_hook + count] = last
    hooks.last[position] = first_hook + count


@helper
def _note_hooks(
    rules: Rules, words: Lattice, plan: Plan, notes: Notes, position: int, used: int
) -> int:
    """Put a position's hooks on their tracks. Returns how much of the tracks is then `used`."""
    hooks, first = plan.hooks, plan.hooks.last[position + 1]
    # A left child of one word cannot reach beyond this position from the start before it.
    for hook in range(rules.first_hook[rules.wide], rules.first_hook[rules.core]):
        notes.is_open[hook] = 0
    for number in range(first, hooks.last[position]):
        hook = notes.picked[number - first]
        if notes.track[hook] == 0:
            notes.track[hook] = used
            for lane in range(words.length):
                hooks.tracks[used + lane] = 0
            used += words.length
        hooks.tracks[notes.track[hook] + words.length - position] = number * LANES
        notes.is_open[hook] = 1
    return used
