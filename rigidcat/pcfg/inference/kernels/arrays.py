"""What the kernels' arrays hold.

The chart has a *row* for each symbol that is alive at a start position: the symbol's weight for
every end. A row is indexed by its *lane*, the number of words after that end. So the rows of all
starts line up, and a rule can be applied to several ends at once by vector instructions. The lanes
that share a vector are a *strip*, which is known by its lowest lane. With two lanes a vector:

    word at the end    owls | hunt  mice
    lane                  2 |    1     0
    row at start 0        x |    x     x
    row at start 1          |    x     x
    row at start 2          |          x
                    strip 2 |    strip 0

A *hook* of the grammar is a parent A with a left child B. At a position it has weights like a row,
those of whatever turns a B that ends there into an A: the sum over the rules `A -> B C` of the rule
times C's row. Its lanes for ends up to that position are zero, as C's are. Its *track* lists where
those weights are for each position.

An array named `first_x` groups the entries of others: group g runs from `first_x[g]` up to
`first_x[g + 1]`.
"""

from typing import NamedTuple

from rigidcat._runtime.jit import Bytes, Floats, Ints, Longs, before_compiling, helper
from rigidcat._runtime.signatures import long_lived
from rigidcat.pcfg.inference.kernels.lanes import LANES
from rigidcat.pcfg.inference.semirings import Semiring


@long_lived
class Rules(NamedTuple):
    """Rules of at most two children, without their weights.

    Symbols are numbered so that the loops can stop early. The first `core` are all that are left
    children or take part in a link. Of those, the first `wide` can span more than one word.

    A *link* makes a parent from one child over the same words. It is a unary rule, or a binary
    rule whose other child is empty.
    """

    symbols: int
    core: int
    wide: int
    mirrored: bool  # Whether rules and sentences are read from right to left.
    is_named: Bytes  # By symbol: 0 for the tail of a long rule.
    is_shown: Bytes  # By symbol: whether trees have a node for it.
    is_nullable: Bytes  # By symbol: whether it can be empty.
    # All rules, by parent. A child that a rule lacks is `NO_CHILD`.
    first_rule: Ints
    left: Ints
    right: Ints
    # The hooks, by left child and then by parent.
    first_hook: Ints
    hook_parent: Ints
    # The binary rules again, by left child and then by hook.
    first_pair: Ints
    pair_hook: Ints
    pair_right: Ints
    # The links, by parent.
    first_link: Ints
    link_child: Ints
    link_rule: Ints
    link_skips_left: Bytes  # Whether the left child is the empty one.
    # Their parents, by child.
    first_above: Ints
    above: Ints


class Chains(NamedTuple):
    """A straight-line program that applies all chains of links to one cell.

    Each step multiplies its source by the weight of that symbol's cycles, and then adds it, times
    a weight, to each of its targets. Only cells of one word need the steps before `first_wide`.
    """

    first_wide: int
    source: Ints
    cycles: Floats
    first_target: Ints
    target: Ints
    weight: Floats


@long_lived
class Weights(NamedTuple):
    """The weights that go with `Rules`, in one semiring."""

    rule: Floats
    pair: Floats
    link: Floats
    empty: Floats  # By symbol: the weight of its trees over no words.
    empty_rule: Ints  # By symbol: the top rule of the best of those, if the semiring is `Best`.
    chains: Chains
    hidden_chains: Chains  # The chains on which no symbol is shown.


class Lattice(NamedTuple):
    """A sentence as the tags of its words."""

    length: int
    first_tag: Ints  # By position.
    tag: Ints
    tag_weight: Floats
    # What a tree may have at each position, judging by the word before.
    may_start: Bytes  # By position and symbol.
    may_end: Bytes  # By position and symbol of the core.


class Limits(NamedTuple):
    """What a cell may not keep."""

    crosses: Bytes  # By start and lane: whether the span crosses a given bracket.
    beam: float  # How far a log weight may lie below the best of its cell.
    rank: int  # How many items a cell keeps, ties aside; 0 for all.


class Rows(NamedTuple):
    """Where the pool of weights has the row of each symbol that is alive at each start.

    A start's part of the pool has one *block* for each strip. A block is a vector of zeros, which
    stands for all symbols that are not alive, and then a vector for each that is.
    """

    first: Longs  # By start: where its first block is.
    alive: Ints  # By start: how many symbols are.
    symbol: Ints  # By start, with room for all symbols: those that are alive, in order.
    offset: Ints  # By start and symbol: how far into a block its vector is.


class Bounds(NamedTuple):
    """For each entry of `Joins.left`, some of its joins: those from `first` up to `last`."""

    first: Ints
    last: Ints


class Joins(NamedTuple):
    """The symbols of the core that are alive at each start, and the hooks they are joined to.

    A join is *early* if its parent is of the core, since longer cells of the same start are made
    from those. Only hooks read the other parents, so their joins are *late*: they wait for all
    cells of the strip, which takes fewer steps.
    """

    left_count: Ints  # By start.
    left: Ints  # By start, with room for all of the core.
    early: Bounds
    late: Bounds
    # By join.
    parent_row: Ints
    track: Ints  # Where in `Hooks.tracks` its hook's track begins.


class Hooks(NamedTuple):
    """The hooks at all positions, numbered from the last position. Hook 0 is all zeros."""

    last: Ints  # By position: where its hooks end, and those of the position before begin.
    tracks: Ints  # By track and lane: where `Work.hooks` has the vector for that position.
    first_term: Ints  # By hook.
    # By term of a hook's sum.
    pair: Ints
    right_row: Ints


@long_lived
class Plan(NamedTuple):
    """What there is to compute for one sentence, in any semiring."""

    rows: Rows
    joins: Joins
    hooks: Hooks


@long_lived
class Scratch(NamedTuple):
    """Working space, since kernels allocate nothing. Each has room for all symbols or all words."""

    weights: Floats
    picked: Ints
    kept: Ints
    marks: Ints  # It is all zeros between uses.


class Work(NamedTuple):
    """A chart, with all that it is filled from."""

    semiring: Semiring
    rules: Rules
    weights: Weights
    words: Lattice
    limits: Limits
    plan: Plan
    pool: Floats  # The weights of all rows.
    hooks: Floats  # For each hook, its vector in the strip at hand.
    scratch: Scratch


@helper
def block_size(rows: Rows, start: int) -> int:
    """How many numbers the rows of a start have in each strip."""
    return (int(rows.alive[start]) + 1) * LANES


@helper
def cell_at(rows: Rows, start: int, lane: int) -> int:
    """Where a cell is in the pool. A symbol's weight is as much further as `row_of` says."""
    strip = lane & -LANES  # Rounded down, as `LANES` is a power of 2.
    before = strip * (rows.alive[start] + 1)  # Each lower lane has a number for each row.
    return int(rows.first[start] + before) + lane - strip


@helper
def row_of(rules: Rules, rows: Rows, symbol: int, start: int) -> int:
    """The offset of a symbol's row; 0, that of the zeros, if it is not alive."""
    return int(rows.offset[start * rules.symbols + symbol])


@helper
def lefts_at(rules: Rules, joins: Joins, start: int) -> range:
    """Where `joins` has the symbols of a start."""
    return range(start * rules.core, start * rules.core + joins.left_count[start])


@helper
def is_tight(part: float, whole: float) -> bool:
    """Whether a log weight is the best one, but for the rounding of another order of sums."""
    return part >= whole - 1e-10 - 1e-14 * abs(whole)


def _teach_numba() -> None:
    import rigidcat.pcfg.inference.kernels.vectors  # noqa: F401


before_compiling(_teach_numba)
