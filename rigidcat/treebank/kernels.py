"""The loops over bytes and tokens that array operations cannot express.

Which token comes next in a tree is unpredictable, and a wrong guess costs a processor more than
all the work on that token. So the hot loops do arithmetic on truth values instead of branching.
"""

from typing import NamedTuple

from rigidcat.jit import Bytes, Ints, Kernel, Longs, helper, unsigned

# What a byte is.
LETTER, OPENING, CLOSING, SPACE = range(4)
# Why a scan stopped.
DONE, UNCLOSED, EXTRA, STRAY, EMPTY, UNLABELLED = range(6)

KEY_BYTES = 7
"""Up to this many bytes, a piece of text is its own key. A text must be padded by as many."""

_NEWLINE, _HASH = 10, 35
_CLOSE = -1
_MASK = (1 << 62) - 1
_LONG = 1 << 61


class Pieces(NamedTuple):
    """A hash table that numbers pieces of text from 1. `slots[-1]` holds the last number given."""

    slots: Ints
    keys: Longs
    bounds: Ints  # Piece n is in `pool` from `bounds[n]`, with a null byte after it.
    pool: Bytes


@helper
def _first_slot(key: int, size: int) -> int:
    return unsigned(((key * 0x278DDE6E5FD29F05 & _MASK) >> 31) * size >> 31)


@helper
def _key(text: Bytes, start: int, length: int) -> int:
    at = unsigned(start)
    low: int = text[at] | text[at + 1] << 8 | text[at + 2] << 16 | text[at + 3] << 24
    high: int = text[at + 4] << 32 | text[at + 5] << 40 | text[at + 6] << 48
    return (low | high) & ((1 << 8 * min(length, KEY_BYTES)) - 1)


@helper
def _long_key(text: Bytes, start: int, end: int) -> int:
    key = 0
    while start < end:
        key = (key * 0x9E3779B1 + _key(text, start, end - start)) & _MASK
        start += KEY_BYTES
    return key | _LONG


@helper
def _is_piece(text: Bytes, start: int, end: int, pieces: Pieces, number: int) -> bool:
    first = pieces.bounds[number]
    same = pieces.bounds[number + 1] - first == end - start + 1
    while same and start < end:
        same = _key(pieces.pool, first, end - start) == _key(text, start, end - start)
        first, start = first + KEY_BYTES, start + KEY_BYTES
    return same  # type: ignore[no-any-return]


@Kernel
def number_pieces(text: Bytes, cuts: Longs, numbers: Ints, pieces: Pieces) -> bool:
    """Number the text between each cut and the next. Tells whether the table had room."""
    slots, keys, bounds, pool = pieces
    size = len(slots) - 1
    for at in range(len(numbers)):
        start, end = cuts[at], cuts[at + 1]
        is_short = end - start <= KEY_BYTES
        key = _key(text, start, end - start) if is_short else _long_key(text, start, end)
        slot = _first_slot(key, size)
        number = unsigned(slots[slot])
        while keys[number] != key or not (is_short or _is_piece(text, start, end, pieces, number)):
            if number != 0:
                slot = (slot + 1) & (size - 1)
            else:
                number = slots[size] + 1
                first = bounds[number]
                if number == len(keys) or first + end - start + KEY_BYTES >= len(pool):
                    return False
                for offset in range(end - start):
                    pool[first + offset] = text[start + offset]
                slots[slot] = slots[size] = number
                keys[number], bounds[number + 1] = key, first + end - start + 1
            number = unsigned(slots[slot])
        numbers[at] = number
    return True


@helper
def _column(text: Bytes, kinds: Bytes, at: int) -> int:
    """The indentation at a position, or -1 if something stands before it on its line."""
    start = at
    while start > 0 and text[start - 1] != _NEWLINE:
        start -= 1
        if kinds[text[start]] != SPACE:
            return -1
    return at - start


@Kernel
def match_brackets(
    text: Bytes, kinds: Bytes, cuts: Longs, by_layout: bool, tokens: Ints, trees: Ints
) -> tuple[int, int, int]:
    """Turn the numbers of pieces into tokens in place, up to the first fault.

    `trees` gets the first token and the first byte of each whole tree, and then of the rest.
    With `by_layout`, a bracket indented no deeper than the root is taken to start the next tree.
    Returns why it stopped, at which byte, and the number of whole trees.
    """
    piece = count = found = 0
    while True:
        at = cuts[piece]
        trees[2 * found], trees[2 * found + 1] = count, at
        if piece == len(tokens):
            return DONE, at, found
        if text[at] == _HASH and _column(text, kinds, at) >= 0:
            while text[at] != _NEWLINE:
                at += 1
            while cuts[piece] <= at:
                piece += 1
            continue
        if kinds[text[at]] != OPENING:
            return EXTRA if kinds[text[at]] == CLOSING else STRAY, at, found
        depth, margin = 0, _column(text, kinds, at) if by_layout else -1
        while True:
            at = unsigned(cuts[unsigned(piece)])
            if piece == len(tokens):
                return UNCLOSED, at, found
            kind, symbol = kinds[text[at]], tokens[unsigned(piece)]
            opens, closes = unsigned(kind) & 1, unsigned(kind) >> 1
            if margin >= 0 and depth and opens and 0 <= _column(text, kinds, at) <= margin:
                return UNCLOSED, at, found
            piece += 1
            if opens * kinds[text[at + 1]] and piece < len(tokens):  # No label touches it.
                following = kinds[text[cuts[piece]]]
                if following == LETTER:
                    symbol = tokens[piece]
                    piece += 1
                elif following == OPENING and depth == 0:
                    symbol = 0
                else:
                    return EMPTY if following == CLOSING else UNLABELLED, at, found
            tokens[unsigned(count)] = (2 * symbol + 1 - opens) | -closes
            count += 1
            depth += opens - closes
            if depth == 0:
                break
        found += 1


@Kernel
def count_families(tokens: Ints, stack: Ints, slots: Ints, nodes: Longs) -> int:
    """Count each distinct row of a node's token, its children's tokens and `CLOSE`, in a trie.

    Trie node n has its key in `nodes[2n]` and its count after that. A key is a parent above 31
    bits, and a token plus 2 below them. As a parent, a label stands as itself and node n as
    2n + 1. Returns how much of `nodes` is used, or -1 if it is too small.
    """
    depth, used = 0, 2
    stack[0] = 1
    for position in range(len(tokens)):
        token = tokens[position]
        key = stack[depth] << 31 | token + 2
        slot = _first_slot(key, len(slots))
        node = unsigned(slots[slot])
        while nodes[node] != key:
            if node != 0:
                slot = unsigned((slot + 1) & (len(slots) - 1))
            elif used == len(nodes):
                return -1
            else:
                slots[slot], nodes[used] = used, key
                used += 2
            node = unsigned(slots[slot])
        nodes[node + 1] += 1
        stack[depth], stack[depth + 1], stack[0] = node + 1, token, 1
        depth = unsigned(depth + 1 - (token & 1) + (token >> 31))
    return used


@Kernel
def gather_families(
    tokens: Ints, members: Ints, bounds: Ints, closes: Ints, stack: Ints, opened: Ints
) -> None:
    """List each node and then its children, by position, in the order in which nodes close."""
    top = depth = family = count = 0
    bounds[0] = 0
    for position in range(len(tokens)):
        token = tokens[position]
        if token != _CLOSE:
            opened[depth], stack[top] = top, position
            top, depth = top + 1, depth + 1 - (token & 1)
            continue
        depth -= 1
        for waiting in range(opened[depth], top):
            members[count] = stack[waiting]
            count += 1
        top = opened[depth] + 1 if depth else 0
        closes[family], bounds[family + 1] = position, count
        family += 1


@Kernel
def number_rows(
    values: Ints, starts: Ints, ends: Ints, numbers: Ints, firsts: Ints, slots: Ints
) -> int:
    """Give equal slices of `values` equal numbers, and note the first row of each number.

    Returns how many differ, or -1 if `firsts` has no room for them.
    """
    distinct = 0
    for row in range(len(starts)):
        start, length, key = starts[row], ends[row] - starts[row], 0
        for offset in range(length):
            key = (key * 0x9E3779B1 + values[start + offset] + 2) & _MASK
        slot = _first_slot(key, len(slots))
        while slots[slot] != 0:
            number = slots[slot] - 1
            same, other = 0, starts[firsts[number]]
            if ends[firsts[number]] - other == length:
                while same < length and values[other + same] == values[start + same]:
                    same += 1
                if same == length:
                    break
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] == 0:
            if distinct == len(firsts):
                return -1
            slots[slot], firsts[distinct] = distinct + 1, row
            distinct += 1
        numbers[row] = slots[slot] - 1
    return distinct
