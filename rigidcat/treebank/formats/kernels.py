"""The loops over the bytes of bracketed text.

The text has been cut into pieces: a closing bracket, a word, or an opening bracket with the label
that touches it, each with the spaces after it.
"""

from typing import NamedTuple

from rigidcat._runtime.jit import Bytes, Ints, Longs, forward, helper
from rigidcat.treebank.blocks.kernels import KEY_MASK, MIXER, first_slot
from rigidcat.treebank.blocks.tokens import CLOSE, Flags

# What a byte is.
LETTER, OPENING, CLOSING, SPACE = range(4)
# Why a scan stopped.
DONE, UNCLOSED, EXTRA, STRAY, EMPTY, UNLABELLED = range(6)

KEY_BYTES = 7
"""Up to this many bytes, a piece of text is its own key. A text must be padded by as many."""

STRIDE = 8
"""How many bytes `join_texts` copies at a time."""

_TAB, _NEWLINE, _FORM_FEED, _BLANK, _HASH, _LEFT, _RIGHT, _STAR, _X = b"\t\n\f #()*x"
_IS_LONG = 1 << 61  # Set in the keys that are hashes.
_ROOT = 0  # The symbol of a root without a label.


class Pieces(NamedTuple):
    """A hash table with linear probing that numbers pieces of text from 1."""

    slots: Ints  # The number in each slot, or 0. One more entry holds the last number given.
    keys: Longs  # By number.
    bounds: Ints  # Piece n is in `pool` from `bounds[n]`, with a null byte after it.
    pool: Bytes


@forward()
def mark_cuts(text: Bytes, is_cut: Flags) -> None:
    """Flag the bytes that start a piece. Without branches, this takes many bytes at a step."""
    is_cut[0] = not _is_space(text[0])
    for at in range(1, len(is_cut)):
        before, byte = text[at - 1], text[at]
        starts_word = (_is_space(before) | (before == _RIGHT)) & (not _is_space(byte))
        is_cut[at] = starts_word | (byte == _LEFT) | (byte == _RIGHT)


@helper
def _is_space(byte: int) -> bool:
    return (byte == _BLANK) | ((byte >= _TAB) & (byte <= _FORM_FEED))


@helper
def _key(text: Bytes, start: int, length: int) -> int:
    """Up to `KEY_BYTES` bytes as one number."""
    at = start
    low: int = text[at] | text[at + 1] << 8 | text[at + 2] << 16 | text[at + 3] << 24
    high: int = text[at + 4] << 32 | text[at + 5] << 40 | text[at + 6] << 48
    return (low | high) & ((1 << 8 * min(length, KEY_BYTES)) - 1)


@helper
def _long_key(text: Bytes, start: int, end: int) -> int:
    key = 0
    while start < end:
        key = (key * MIXER + _key(text, start, end - start)) & KEY_MASK
        start += KEY_BYTES
    return key | _IS_LONG


@helper
def _is_piece(text: Bytes, start: int, end: int, pieces: Pieces, number: int) -> bool:
    first = pieces.bounds[number]
    same: bool = pieces.bounds[number + 1] - first == end - start + 1
    while same and start < end:
        same = _key(pieces.pool, first, end - start) == _key(text, start, end - start)
        first, start = first + KEY_BYTES, start + KEY_BYTES
    return same


@helper
def _add_piece(text: Bytes, start: int, end: int, key: int, slot: int, pieces: Pieces) -> bool:
    """Give a new piece the next number, in a free slot. Tells whether there was room."""
    slots, keys, bounds, pool = pieces
    number = slots[len(slots) - 1] + 1
    first = bounds[number]
    if number == len(keys) or first + end - start + KEY_BYTES >= len(pool):
        return False
    for offset in range(end - start):
        pool[first + offset] = text[start + offset]
    slots[slot] = slots[len(slots) - 1] = number
    keys[number], bounds[number + 1] = key, first + end - start + 1
    return True


@forward()
def number_pieces(text: Bytes, cuts: Longs, numbers: Ints, pieces: Pieces) -> bool:
    """Fill `numbers` with the number of the text between each cut and the next.

    Hashing with linear probing (Knuth, TAOCP 6.4, algorithm L). Tells whether the table had room.
    """
    slots, keys = pieces.slots, pieces.keys
    size = len(slots) - 1
    for at in range(len(numbers)):
        start, end = cuts[at], cuts[at + 1]
        is_short = end - start <= KEY_BYTES
        key = _key(text, start, end - start) if is_short else _long_key(text, start, end)
        slot = first_slot(key, size)
        number = slots[slot]
        while keys[number] != key or not (is_short or _is_piece(text, start, end, pieces, number)):
            if number != 0:
                slot = (slot + 1) & (size - 1)
            elif not _add_piece(text, start, end, key, slot, pieces):
                return False
            number = slots[slot]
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


@helper
def _starts_comment(text: Bytes, kinds: Bytes, at: int) -> bool:
    """Whether a line starts here with one of `COMMENT_MARKS`, which a kernel must spell out."""
    is_notice = text[at] == _STAR and text[at + 1] == _X and text[at + 2] == _STAR
    is_comment: bool = (text[at] == _HASH or is_notice) and _column(text, kinds, at) >= 0
    return is_comment


@helper
def _after_line(text: Bytes, cuts: Longs, piece: int) -> int:
    """The first piece after the line of a piece."""
    at = cuts[piece]
    while text[at] != _NEWLINE:
        at += 1
    while cuts[piece] <= at:
        piece += 1
    return piece


@helper
def _match_tree(
    text: Bytes, kinds: Bytes, cuts: Longs, margin: int, tokens: Ints, piece: int, count: int
) -> tuple[int, int, int]:
    """Turn the tree that opens at `piece` into tokens from `count` on.

    Returns how it ended, the next piece or the one at fault, and the new count.
    """
    depth = 0
    while piece < len(tokens):
        at = cuts[piece]
        kind, symbol = kinds[text[at]], tokens[piece]
        # Each is 0 or 1. A branch on the kind would be mispredicted half of the time.
        opens, closes = kind & OPENING, kind // CLOSING
        if margin >= 0 and depth > 0 and opens and 0 <= _column(text, kinds, at) <= margin:
            return UNCLOSED, piece, count
        lacks_label = opens * kinds[text[at + 1]] != LETTER
        if lacks_label and piece + 1 < len(tokens):
            following = kinds[text[cuts[piece + 1]]]
            if following == LETTER:
                piece += 1
                symbol = tokens[piece]
            elif following == CLOSING:
                return EMPTY, piece, count
            elif depth > 0:
                return UNLABELLED, piece, count
            else:
                symbol = _ROOT
        tokens[count] = (2 * symbol + 1 - opens) | -closes
        piece, count, depth = piece + 1, count + 1, depth + opens - closes
        if depth == 0:
            return DONE, piece, count
    return UNCLOSED, piece, count


@forward()
def match_brackets(
    text: Bytes, kinds: Bytes, cuts: Longs, by_layout: bool, tokens: Ints, trees: Ints
) -> tuple[int, int, int]:
    """Turn the numbers of pieces into tokens in place, by counting depth, up to the first fault.

    Args:
        text: Whole lines.
        kinds: For each value of a byte, what it is.
        cuts: Where each piece starts, and where the last ends.
        by_layout: Whether a bracket indented no deeper than the root starts the next tree.
        tokens: The number of each piece; and afterwards, the tokens.
        trees: Gets the first token and the first byte of each whole tree, and then of the rest.

    Returns:
        Why it stopped, at which byte, and the number of whole trees.
    """
    piece = count = found = 0
    while True:
        at = cuts[piece]
        trees[2 * found], trees[2 * found + 1] = count, at
        if piece == len(tokens):
            return DONE, at, found
        if _starts_comment(text, kinds, at):
            piece = _after_line(text, cuts, piece)
            continue
        if kinds[text[at]] == CLOSING:
            return EXTRA, at, found
        if kinds[text[at]] != OPENING:
            return STRAY, at, found
        margin = _column(text, kinds, at) if by_layout else -1
        status, piece, count = _match_tree(text, kinds, cuts, margin, tokens, piece, count)
        if status != DONE:
            return status, cuts[piece], found
        found += 1


@forward()
def join_texts(
    tokens: Ints, ends: Ints, starts: Ints, lengths: Ints, pool: Bytes, joined: Bytes, at: Longs
) -> None:
    """Copy each token's text from `pool` to `joined`, and note `at` which byte each tree starts.

    `ends` are those of the trees. `starts` and `lengths` are by token, from `CLOSE` up. Copying
    `STRIDE` bytes at a time spares most tokens a loop of unpredictable length, so both texts must
    be padded by as many.
    """
    position = size = 0
    for tree, end in enumerate(ends):
        at[tree] = size
        while position < end:
            entry = tokens[position] - CLOSE
            start, length = starts[entry], lengths[entry]
            _copy_stride(pool, start, joined, size)
            copied = STRIDE
            while copied < length:
                _copy_stride(pool, start + copied, joined, size + copied)
                copied += STRIDE
            position, size = position + 1, size + length


@helper
def _copy_stride(source: Bytes, start: int, target: Bytes, to: int) -> None:
    # Reading all before writing any lets the compiler move them as one machine word.
    a, b, c, d = source[start], source[start + 1], source[start + 2], source[start + 3]
    e, f, g, h = source[start + 4], source[start + 5], source[start + 6], source[start + 7]
    target[to], target[to + 1], target[to + 2], target[to + 3] = a, b, c, d
    target[to + 4], target[to + 5], target[to + 6], target[to + 7] = e, f, g, h
