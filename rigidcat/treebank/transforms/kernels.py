"""The loops of the transforms. Each is a walk from left to right.

Those that add or drop tokens write their result to `made`, and each tree's position to `starts`.
"""

from rigidcat._runtime.jit import Ints, Kernel, forward, helper
from rigidcat.treebank.blocks.kernels import is_label
from rigidcat.treebank.blocks.tokens import CLOSE, Flags


@helper
def _count_children(tokens: Ints, arities: Ints, stack: Ints) -> None:
    """Fill `arities` with the number of children of the node that opens at each position."""
    depth = 0
    for position in range(len(tokens)):
        if tokens[position] == CLOSE:
            depth -= 1
            continue
        if depth > 0:
            arities[stack[depth - 1]] += 1
        if is_label(tokens[position]):
            stack[depth], arities[position] = position, 0
            depth += 1


@forward()
def split_nodes(
    tokens: Ints,
    marked: Ints,
    first_symbol: int,
    named: int,
    made: Ints,
    starts: Ints,
    places: Ints,
    firsts: Ints,
    ends: Ints,
    pairs: Ints,
    scratch: Ints,
) -> int:
    """Right factoring: each inner child opens a new node, which ends with its parent.

    Args:
        tokens: The trees.
        marked: The same, with the labels that their nodes are to have.
        first_symbol: That of the first new node. Each further one gets the next.
        named: How many entries of `pairs` a new label names at most.
        made: Gets the result,
        starts: and its trees' positions.
        places: By new node, gets its position in the result,
        firsts: where its children start in `pairs`,
        ends: and where those end that its label names.
        pairs: Gets each child as two symbols, its parent's and its own, family by family.
        scratch: Four times as long as `tokens`.

    Returns:
        How many nodes are new.
    """
    length = len(tokens)
    arities = scratch[:length]  # By position: how many children a node has.
    stack = scratch[length : 2 * length]  # By depth: the position of the open node,
    ranks = scratch[2 * length : 3 * length]  # how many of its children have come,
    families = scratch[3 * length :]  # and where they start in `pairs`.
    _count_children(tokens, arities, stack)
    size = trees = added = listed = 0
    depth = -1
    for position in range(len(tokens)):
        token = tokens[position]
        if token == CLOSE:
            for _ in range(arities[stack[depth]] - 2):
                made[size] = CLOSE
                size += 1
            depth -= 1
        elif depth < 0:
            starts[trees] = size
            trees += 1
        else:
            parent, rank = stack[depth], ranks[depth]
            at = families[depth] + 2 * rank
            pairs[at], pairs[at + 1] = marked[parent] >> 1, token >> 1
            ranks[depth] = rank + 1
            if 0 < rank < arities[parent] - 1:
                places[added], firsts[added] = size, at
                ends[added] = min(at + named, families[depth] + 2 * arities[parent])
                made[size] = 2 * (first_symbol + added)
                added, size = added + 1, size + 1
        made[size] = marked[position]
        size += 1
        if is_label(token):
            depth += 1
            stack[depth], ranks[depth], families[depth] = position, 0, listed
            listed += 2 * arities[position]
    return added


@Kernel
def dissolve_nodes(
    tokens: Ints, chosen: Flags, renamed: Ints, made: Ints, starts: Ints, stack: Flags
) -> int:
    """Put their children in the place of some nodes, roots aside. Returns the new size.

    By token, `chosen` tells which nodes, and `renamed` what the others become. By depth, `stack`
    holds whether the open node goes. As in `list_families`, the kind of a token takes no branch.
    """
    size = trees = depth = 0
    for position in range(len(tokens)):
        token = tokens[position]
        closes, opens = token >> 31 & 1, 1 - (token & 1)  # Each is 0 or 1.
        goes = stack[depth + 1] = chosen[token]
        if depth == 0:
            starts[trees] = size
            trees += 1
            goes = stack[1] = False
        made[size] = renamed[token]
        size += 1 - goes - closes * stack[depth]
        depth += opens - closes
    return size


@forward()
def prune(tokens: Ints, dropped: Flags, made: Ints, starts: Ints) -> int:
    """Leave out the `dropped` words, and each node but a root that has no others.

    The result itself is the stack: a node is taken back if it closes right after it has opened.
    Returns the new size.
    """
    size = trees = depth = 0
    for position in range(len(tokens)):
        token = tokens[position]
        if depth == 0:
            starts[trees] = size
            trees += 1
        if token == CLOSE:
            depth -= 1
            if depth > 0 and is_label(made[size - 1]):
                size -= 1
                continue
        elif is_label(token):
            depth += 1
        elif dropped[position]:
            continue
        made[size] = token
        size += 1
    return size


@forward()
def move_to_words(tokens: Ints, places: Ints, ends: Ints) -> None:
    """Move each of some `places` on to the next word, but not past its entry in `ends`."""
    for index in range(len(places)):
        at = places[index]
        while at < ends[index] and (is_label(tokens[at]) or tokens[at] == CLOSE):
            at += 1
        places[index] = at
