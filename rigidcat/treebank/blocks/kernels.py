"""The loops over tokens that array operations cannot express."""

from typing import NamedTuple

from rigidcat._runtime.jit import Bytes, Ints, Kernel, Longs, forward, helper
from rigidcat.treebank.blocks.tokens import CLOSE, Flags

SECONDS_A_TOKEN = 4e-7
"""What a kernel takes when it runs as plain Python."""

PACKED_BITS = 62
"""The size of a key, which is never negative as a machine word."""

KEY_MASK = (1 << PACKED_BITS) - 1
MIXER = 0x9E3779B1
"""An odd multiplier that spreads the parts of a key: 2**32 over the golden ratio."""


@helper
def is_label(token: int) -> bool:
    """Whether a token opens a node."""
    return token & 1 == 0


@helper
def first_slot(key: int, size: int) -> int:
    """Where to look for a key first, by multiplicative hashing (Knuth, TAOCP 6.4)."""
    hashed = (key * 0x278DDE6E5FD29F05 & KEY_MASK) >> 31
    return hashed * size >> 31


class Rows(NamedTuple):
    """Where `list_families` puts rows of tokens, and its scratch space."""

    packed: Longs  # The short rows.
    tokens: Ints  # The long rows, end to end.
    lengths: Ints  # Of the long rows.
    stack: Ints  # The tokens of the rows that are still open.
    opened: Ints  # By depth: where its row starts on the stack.
    keys: Longs  # By depth: its row so far, packed.


@forward()
def list_families(tokens: Ints, bits: int, rows: Rows) -> tuple[int, int, int]:
    """List the row of each node's token and its children's, in one pass with a stack.

    A row that fits is packed into one number, as `bits` for each token plus 1, which is quick
    to count. Returns the numbers of short rows, of tokens in long rows, and of long rows.

    Which token comes next is unpredictable, and a wrong guess costs a processor more than all the
    work on that token. So each step writes for all three kinds of token, and moves its indices
    only for the kind at hand.
    """
    packed, spilled, lengths, stack, opened, keys = rows
    short = used = long = top = depth = 0
    most = PACKED_BITS // bits
    opened[0] = keys[0] = 0
    for position in range(len(tokens)):
        token, first, key = tokens[position], opened[depth], keys[depth]
        closes, opens = token >> 31 & 1, 1 - (token & 1)  # Each is 0 or 1.
        ended = closes * (top - first)  # The length of the row that ends here, or 0.
        if ended > most:
            for at in range(first, top):
                spilled[used] = stack[at]
                used += 1
            lengths[long] = ended
            long += 1
        else:
            packed[short] = key
            short += closes
        # The token joins its parent's row, and starts a row of its own.
        stack[top], keys[depth] = token, (key << bits | token + 1) & KEY_MASK
        opened[depth + 1], keys[depth + 1] = top, token + 1
        top += 1 - ended
        depth += opens - closes
    return short, used, long


@forward()
def count_keys(keys: Longs, table: Longs) -> bool:
    """Count some `keys`, none of them 0, in a `table` of each key and then its count.

    Hashing with linear probing (Knuth, TAOCP 6.4, algorithm L). Tells whether there was room.
    """
    size, distinct = len(table) // 2, 0
    for key in keys:
        slot = first_slot(key, size)
        while table[2 * slot] != key:
            if table[2 * slot] != 0:
                slot = (slot + 1) & (size - 1)
            elif 2 * distinct < size:
                table[2 * slot] = key
                distinct += 1
            else:
                return False
        table[2 * slot + 1] += 1
    return True


@Kernel
def count_tokens(tokens: Ints, uses: Longs) -> None:
    """Add each token to the table `uses`, which is by token."""
    for position in range(len(tokens)):
        uses[tokens[position]] += 1


@Kernel
def look_up(tokens: Ints, table: Ints | Flags, found: Ints | Flags) -> None:
    """`found[:] = table[tokens]`, for which NumPy would first copy the tokens to a wider type."""
    for position in range(len(tokens)):
        found[position] = table[tokens[position]]


@forward()
def find_flat_nodes(tokens: Ints, words: int, found: Ints) -> int:
    """Fill `found` with the positions of the nodes that hold just so many words, and count them."""
    count = 0
    for position in range(len(tokens) - words - 1):
        end = position + words + 1
        if is_label(tokens[position]) & (tokens[end] == CLOSE):  # One branch, and a rare one.
            child = position + 1
            while tokens[child] != CLOSE and not is_label(tokens[child]):
                child += 1
            if child == end:
                found[count] = position
                count += 1
    return count


@forward()
def find_top_children(tokens: Ints, found: Ints) -> int:
    """Fill `found` with the positions of the children of roots, and count them."""
    count = depth = 0
    for position in range(len(tokens)):
        token = tokens[position]
        closes, opens = token >> 31 & 1, 1 - (token & 1)  # Each is 0 or 1.
        if (depth == 1) & (closes == 0):  # One branch, and a rare one.
            found[count] = position
            count += 1
        depth += opens - closes
    return count


class Nesting(NamedTuple):
    """What `find_nesting` fills in for each token."""

    nodes: Ints  # The position of the innermost node that is open before it, or -1.
    ranks: Ints  # How many children that node has before it.


@forward()
def find_nesting(tokens: Ints, nodes: Ints, ranks: Ints, stack: Ints, children: Ints) -> None:
    """Fill the arrays of `Nesting`, in one pass that does not branch on the kind of a token.

    By depth, `stack` holds the open node and `children` how many it has so far.
    """
    depth, stack[0], children[0] = 0, -1, 0
    for position in range(len(tokens)):
        token = tokens[position]
        closes, opens = token >> 31 & 1, 1 - (token & 1)  # Each is 0 or 1.
        nodes[position], ranks[position] = stack[depth], children[depth]
        children[depth] += 1
        stack[depth + 1], children[depth + 1] = position, 0
        depth += opens - closes


@forward()
def hand_down(tokens: Ints, values: Bytes, stack: Bytes) -> None:
    """Raise the value of each token to the greatest among the nodes above it, in one pass.

    By depth, `stack` holds the value of the open node.
    """
    depth, stack[0] = 0, 0
    for position in range(len(tokens)):
        token = tokens[position]
        closes, opens = token >> 31 & 1, 1 - (token & 1)  # Each is 0 or 1.
        values[position] = stack[depth + 1] = max(values[position], stack[depth])
        depth += opens - closes


@helper
def _are_equal(values: Ints, starts: Ints, ends: Ints, row: int, other: int) -> bool:
    length = ends[row] - starts[row]
    if ends[other] - starts[other] != length:
        return False
    same = 0
    while same < length and values[starts[row] + same] == values[starts[other] + same]:
        same += 1
    return bool(same == length)


@forward()
def number_rows(
    values: Ints, starts: Ints, ends: Ints, numbers: Ints, firsts: Ints, slots: Ints
) -> int:
    """Give equal slices of `values` equal `numbers`, and note in `firsts` the first row of each.

    Hashing with linear probing (Knuth, TAOCP 6.4, algorithm L); a slot holds a number plus 1.
    Returns how many rows differ, or -1 if `firsts` has no room for them.
    """
    distinct = 0
    for row in range(len(starts)):
        key = 0
        for at in range(starts[row], ends[row]):
            key = (key * MIXER + values[at] + 2) & KEY_MASK
        slot = first_slot(key, len(slots))
        while slots[slot] and not _are_equal(values, starts, ends, row, firsts[slots[slot] - 1]):
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] == 0:
            if distinct == len(firsts):
                return -1
            slots[slot], firsts[distinct] = distinct + 1, row
            distinct += 1
        numbers[row] = slots[slot] - 1
    return distinct
