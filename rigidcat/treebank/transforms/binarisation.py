"""Binarisation to the right with Markovisation, in the course's labels, and its exact undoing."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rigidcat._runtime.jit import Ints
from rigidcat.errors import InvalidValueError, LimitError
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.kernels import SECONDS_A_TOKEN
from rigidcat.treebank.blocks.rows import number_rows, number_tuples
from rigidcat.treebank.blocks.tokens import CLOSE, label_tokens
from rigidcat.treebank.stream import Treebank, transform
from rigidcat.treebank.transforms import kernels

MAX_NAMED = 1_000
"""Of ancestors, and of siblings. Labels that name them all take the square of a tree's size."""

# A label of the treebank's own that looks like one of ours gets a backslash before its `<`.
_LOOKALIKE = re.compile(r"([|^]\\*)<")
_PROTECTED = re.compile(r"([|^]\\*)\\<")
_MARK = re.compile(r"[|^]<")  # Anywhere but at the start.
# In a list, a comma inside a name gets a backslash. One at its end, as in `,` and `$,`, needs none.
_INNER_COMMA = re.compile(r",(?=.)", re.DOTALL)
_BACKSLASHES_BEFORE_COMMA = re.compile(r"\\+(?=,|\Z)")

_NO_NODE = -1
_FEW_LABELS = 64


class _Splits(NamedTuple):
    """The nodes that binarisation adds, as `split_nodes` describes them."""

    places: Ints
    firsts: Ints
    ends: Ints
    pairs: Ints


@transform
def binarise(trees: Treebank, horizontal: int = 999, vertical: int = 1) -> Treebank:
    """Split wide nodes into pairs.

    Args:
        trees: One tree, or any number.
        horizontal: How many of the siblings that remain a new label names.
        vertical: How many levels a phrase's label names, its own included.

    Raises:
        LimitError: A label would name more than 1,000 ancestors, or siblings.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(binarise(parse_tree("(R (S (A a) (B b) (C c)))"), vertical=2))
        (R (S^<R> (A a) (S|<B,C>^<R> (B b) (C c))))
    """
    if horizontal < 0 or vertical < 1:
        raise InvalidValueError("horizontal is 0 or more, and vertical is 1 or more")
    return trees.then(functools.partial(_binarise_block, horizontal=horizontal, vertical=vertical))


@transform
def debinarise(trees: Treebank) -> Treebank:
    """Undo `binarise` on one tree or any number of `trees`, whatever its options were.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(debinarise(parse_tree("(S (A a) (S|<B> (B b) (C c)))")))
        (S (A a) (B b) (C c))
    """
    return trees.then(_debinarise_block)


def require_few_named(count: int, relatives: str) -> None:
    """Refuse a label that would name so many ancestors, or siblings."""
    if count > MAX_NAMED:
        raise LimitError(f"{relatives} for one label to name", MAX_NAMED)


def is_intermediate(label: str) -> bool:
    """Whether binarisation added the nodes with this label."""
    found = _MARK.search(label, 1)
    return found is not None and found[0] == "|<"


def original_label(label: str) -> str:
    """A label as it was before binarisation."""
    if "<" not in label:
        return label
    mark = _MARK.search(label, 1)
    original = label[: mark.start()] if mark else label
    return _PROTECTED.sub(r"\1<", original) if "\\" in original else original


def _protected(label: str) -> str:
    return _LOOKALIKE.sub(r"\1\\<", label) if "<" in label else label


@functools.lru_cache(4096)
def _as_item(name: str) -> str:
    """A name as it stands between commas, so that other names always give another list."""
    if "," not in name and "\\" not in name:
        return name
    return _INNER_COMMA.sub(r"\\,", _BACKSLASHES_BEFORE_COMMA.sub(r"\g<0>\g<0>", name))


def _debinarise_block(block: Block) -> Block:
    labels, is_added = block.vocabulary(), block.table(np.bool_)
    is_added[labels.tokens] = list(map(is_intermediate, labels.texts))
    symbols, renamed = block.renaming(list(map(original_label, labels.texts)))
    tokens, starts = np.empty_like(block.tokens), np.empty_like(block.starts)
    seconds, stack = len(tokens) * SECONDS_A_TOKEN, np.zeros(len(tokens) + 1, np.bool_)
    size = kernels.dissolve_nodes(seconds, block.tokens, is_added, renamed, tokens, starts, stack)
    return Block(symbols, tokens[:size], starts)


def _binarise_block(block: Block, horizontal: int, vertical: int) -> Block:
    if "<" in "".join(block.symbols):
        block = block.relabelled(_protected)
    if vertical - 1 > MAX_NAMED:
        require_few_named(_most_ancestors(block), "ancestors")
    marked = _with_ancestors(block, vertical - 1) if vertical > 1 else block
    # A label names the parent, which is the first of a pair, even if it names no sibling.
    named = max(2 * min(horizontal, len(block.tokens)), 1)
    tokens, starts, splits = _split(block, marked, named)
    firsts, ends = splits.firsts, splits.ends
    if horizontal > MAX_NAMED:
        require_few_named((ends - firsts).max(initial=0) // 2, "siblings")
    if len(firsts) > _FEW_LABELS:  # Each label is then spelled once, however many nodes have it.
        numbers, distinct = number_rows(splits.pairs, firsts, ends)
        tokens[splits.places] = label_tokens(numbers + len(marked.symbols))
        firsts, ends = firsts[distinct], ends[distinct]
    pairs = splits.pairs.data
    labels = [
        _added_label(marked.symbols, pairs[first:end])
        for first, end in zip(firsts.tolist(), ends.tolist(), strict=True)
    ]
    return Block([*marked.symbols, *labels], tokens, starts)


def _most_ancestors(block: Block) -> int:
    """How many nodes stand above the deepest phrase."""
    depths = block.is_label.cumsum() - (block.tokens == CLOSE).cumsum()
    phrases = block.families.opens[~block.are_tags()]
    return int(depths[phrases].max(initial=1)) - 1


def _split(block: Block, marked: Block, named: int) -> tuple[Ints, Ints, _Splits]:
    """The tokens and starts of the `marked` trees with their new nodes; and those nodes."""
    size = len(block.tokens)
    # No token gives more than one new node, and only the memory that is used costs anything.
    tokens, starts = np.empty(3 * size, np.int32), np.empty_like(block.starts)
    places, firsts, ends = [np.empty(size, np.int32) for _ in range(3)]
    pairs, scratch = np.empty(2 * size, np.int32), np.empty(4 * size, np.int32)
    given = block.tokens, marked.tokens, len(marked.symbols), named
    room = tokens, starts, places, firsts, ends, pairs, scratch
    added = kernels.split_nodes(3 * size * SECONDS_A_TOKEN, *given, *room)
    splits = _Splits(places[:added], firsts[:added], ends[:added], pairs)
    return tokens[: size + 2 * added], starts, splits


def _added_label(symbols: Sequence[str], pairs: Sequence[int]) -> str:
    """A label such as `S|<B,C>^<R>`, from the numbers of `S^<R>`, `B`, `S^<R>` and `C`."""
    parent, mark, ancestors = symbols[pairs[0]].partition("^<")
    siblings = ",".join([_as_item(symbols[sibling]) for sibling in pairs[1::2]])
    return f"{parent}|<{siblings}>{mark}{ancestors}"


def _with_ancestors(block: Block, levels: int) -> Block:
    """The block in which each phrase's label names its nearest ancestors, as `NP^<S,R>` does."""
    opens = block.families.opens
    numbers = np.zeros(len(opens), np.int32)  # For each node, that of its list of ancestors.
    lists: list[list[str]] = [[]]
    parents = np.append(block.parents(), _NO_NODE)  # The last is the parent of `_NO_NODE`.
    above = np.where(block.are_tags(), _NO_NODE, parents[opens])
    for _ in range(levels):
        if np.all(above == _NO_NODE):
            break
        names = np.where(above == _NO_NODE, _NO_NODE, block.names[above])
        numbers, rows = number_tuples(numbers, names)
        lists = [
            lists[nearer] if name == _NO_NODE else [*lists[nearer], block.symbols[name]]
            for nearer, name in rows
        ]
        above = parents[above]
    suffixes = list(map(_suffix, lists))
    numbers, rows = number_tuples(block.names[opens], numbers)
    labels = [block.symbols[label] + suffixes[suffix] for label, suffix in rows]
    return block.replaced(opens, numbers, labels)


def _suffix(ancestors: list[str]) -> str:
    return f"^<{','.join(map(_as_item, ancestors))}>" if ancestors else ""
