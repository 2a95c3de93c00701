"""The loops between tokens and the flat form of a `Tree`: a shape, and a symbol for each name."""

from rigidcat._runtime.jit import Bytes, Ints, forward
from rigidcat.treebank.blocks.tokens import CLOSE
from rigidcat.treebank.tree import END, OPEN, WORD


@forward()
def to_tokens(shape: bytes, symbols: Ints, tokens: Ints, starts: Ints) -> None:
    """Fill in the `tokens` of some trees, and the position at which each `starts`."""
    named = trees = depth = 0
    for position in range(len(shape)):
        if depth == 0:
            starts[trees] = position
            trees += 1
        if shape[position] == OPEN:
            tokens[position] = 2 * symbols[named]
            named, depth = named + 1, depth + 1
        elif shape[position] == WORD:
            tokens[position] = 2 * symbols[named] + 1
            named += 1
        else:
            tokens[position] = CLOSE
            depth -= 1


@forward()
def from_tokens(tokens: Ints, shape: Bytes, symbols: Ints) -> int:
    """Fill in the `shape` of some trees and their `symbols`. Returns how many those are."""
    named = 0
    for position in range(len(tokens)):
        token = tokens[position]
        if token == CLOSE:
            shape[position] = END
        else:
            shape[position] = WORD if token & 1 else OPEN
            symbols[named] = token >> 1
            named += 1
    return named
