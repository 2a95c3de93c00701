"""From clean trees to a model's counts: marking nodes with their context, and splitting them.

No mark knows anything about a language or a tag set. They follow Klein and Manning 2003,
"Accurate unlexicalized parsing". All work is on whole blocks of trees, as columns of numbers.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import get_args

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.frozen import frozen_names
from rigidcat._runtime.jit import Ints
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.models.symbol_counts import Rows, SymbolCounts, stacked, tallied
from rigidcat.pcfg.models.symbols import Role, Symbol
from rigidcat.pcfg.rules import ChildlessNodeError
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.rows import number_rows, number_tuples
from rigidcat.treebank.blocks.tokens import Flags, ints
from rigidcat.treebank.transforms.binarisation import require_few_named

ANY_BARE_WORD = "#word"
"""What a list of siblings has for a word without a tag."""

_NOTHING = -1
_ROLES: Sequence[Role] = get_args(Role)
_MARKS = ("#unary", "#flat", "#left", "#right", "#alone", ANY_BARE_WORD)


@attrs.frozen
class Settings:
    """The choices that `train` made.

    Attributes:
        horizontal: How many of the siblings that remain a new label names.
        vertical: How many levels a phrase's label names, its own included.
        marks: Whether tags are marked with the two labels above them, and phrases with their
            shapes and first tags.
        own_tags: The commonest words, each of which has tags of its own if there are marks.

    Examples:
        >>> Settings(horizontal=1, vertical=2, marks=True, own_tags=["the"]).own_tags
        frozenset({'the'})
    """

    horizontal: int
    vertical: int
    marks: bool
    own_tags: frozenset[str] = attrs.field(converter=frozen_names)

    def __attrs_post_init__(self) -> None:
        if self.horizontal < 0 or self.vertical < 1:
            raise InvalidValueError("horizontal is 0 or more, and vertical is 1 or more")


@collector_paused()
def count_block(settings: Settings, block: Block) -> SymbolCounts:
    """The rules of some clean trees, once they are marked and binarised."""
    nodes = _nodes_of(block)
    own_word = _own_words(nodes, settings)
    numbers, symbols = _marked(nodes, settings, own_word)
    # Untagged words are too many to be named as siblings, all but the commonest.
    bare_name = np.where(own_word == _NOTHING, nodes.mark(ANY_BARE_WORD), own_word)
    names = np.where(nodes.is_bare, bare_name, nodes.label)
    rules, rests = _binarised(nodes, numbers, symbols, names, settings.horizontal)
    is_tag = nodes.word != _NOTHING
    words, word_numbers = np.unique(nodes.word[is_tag], return_inverse=True)
    return SymbolCounts(
        symbols=[*symbols, *rests],
        words=[nodes.texts[word] for word in words.tolist()],
        roots=tallied([numbers[nodes.parent == _NOTHING]]),
        rules=rules,
        entries=tallied([word_numbers, numbers[is_tag]]),
    )


@attrs.frozen(eq=False)
class _Nodes:
    """The nodes of a block from left to right. A word beside others counts as a node.

    Attributes:
        texts: The labels, words and marks that numbers stand for.
        label: Each node's label. A bare word has that of its parent.
        word: The word of each tag or bare word, and `_NOTHING` for a phrase.
        parent: Each node's parent, and `_NOTHING` for a root.
        is_bare: Whether the node is a word beside others.
    """

    texts: Sequence[str]
    label: Ints
    word: Ints
    parent: Ints
    is_bare: Flags

    def mark(self, name: str) -> int:
        """The number in `texts` of one of `_MARKS`."""
        return len(self.texts) - len(_MARKS) + _MARKS.index(name)

    @cached_property
    def children(self) -> Ints:
        """All nodes but the roots, with siblings side by side."""
        order = np.argsort(self.parent, kind="stable")
        return ints(order[self.parent[order] != _NOTHING])

    @cached_property
    def arity(self) -> Ints:
        """How many of `children` each node has."""
        return ints(np.bincount(self.parent[self.children], minlength=len(self.label)))

    @cached_property
    def first(self) -> Ints:
        """Each node's first child, or `_NOTHING`."""
        return np.where(self.arity > 0, np.arange(len(self.label), dtype=np.int32) + 1, _NOTHING)

    @cached_property
    def last(self) -> Ints:
        """Each node's last child, or `_NOTHING`."""
        return _at(self.children, np.where(self.arity > 0, self.arity.cumsum() - 1, _NOTHING))


def _at(values: Ints, places: NDArray[np.integer]) -> Ints:
    """The value at each place, and `_NOTHING` where the place is `_NOTHING`."""
    return ints(np.append(values, np.int32(_NOTHING))[places])


def _nodes_of(block: Block) -> _Nodes:
    opens, names = block.families.opens, block.names
    childless = opens[block.families.arities == 0]
    if len(childless):
        raise ChildlessNodeError(block.symbols[names[childless[0]]])
    tags = opens[block.are_tags()]
    words = np.where(block.is_word, names, _NOTHING)
    words[tags] = names[tags + 1]
    is_node = block.is_word.copy()
    is_node[opens], is_node[tags + 1] = True, False
    above, is_bare = block.parents()[is_node], block.is_word[is_node]
    # A block's symbols may repeat, and equal labels must have equal numbers here.
    numbers = {text: number for number, text in enumerate(block.symbols)}
    same = np.array([numbers[text] for text in block.symbols], np.int32)
    return _Nodes(
        texts=[*block.symbols, *_MARKS],
        label=same[np.where(is_bare, names[above], names[is_node])],
        word=words[is_node],
        parent=_at(is_node.cumsum(dtype=np.int32) - 1, above),
        is_bare=is_bare,
    )


def _own_words(nodes: _Nodes, settings: Settings) -> Ints:
    """The word of each tag that is kept for one of the commonest words."""
    own_tags = settings.own_tags if settings.marks else frozenset()
    is_common = np.array([*map(own_tags.__contains__, nodes.texts), False])
    return np.where(is_common[nodes.word], nodes.word, _NOTHING)


def _marked(nodes: _Nodes, settings: Settings, own_word: Ints) -> tuple[Ints, list[Symbol]]:
    """The number of each node's symbol, and those symbols."""
    context = _ancestors(nodes, settings.vertical - 1)
    if settings.marks:
        head = _heads(nodes)
        context += [*_above_tags(nodes), _at(nodes.label, head), *_shapes(nodes)]
        own_word = np.where(head == _NOTHING, own_word, own_word[head])
    numbers, rows = number_tuples(nodes.label, _roles(nodes), own_word, *context)
    texts = [*nodes.texts, ""]  # The last place is that of `_NOTHING`.
    return numbers, [
        Symbol(texts[label], _ROLES[role], (), filter(None, (texts[n] for n in rest)), texts[word])
        for label, role, word, *rest in rows
    ]


def _roles(nodes: _Nodes) -> Ints:
    """The place of each node's role in `_ROLES`."""
    roles = np.full(len(nodes.label), _ROLES.index("inner"), np.int32)
    is_phrase = nodes.arity > 0
    roles[nodes.first[is_phrase]] = _ROLES.index("first")
    roles[nodes.last[is_phrase]] = _ROLES.index("last")
    roles[~nodes.is_bare] = _ROLES.index("node")
    return roles


def _ancestors(nodes: _Nodes, levels: int) -> list[Ints]:
    """For each level above the phrases, the labels there."""
    columns: list[Ints] = []
    above = np.where(nodes.arity > 0, nodes.parent, _NOTHING)
    while len(columns) < levels and (above != _NOTHING).any():
        require_few_named(len(columns) + 1, "ancestors")
        columns.append(_at(nodes.label, above))
        above = _at(nodes.parent, above)
    return columns


def _above_tags(nodes: _Nodes) -> list[Ints]:
    """The labels of each tag's parent and grandparent. A bare word has the first already."""
    parent = np.where(nodes.arity == 0, nodes.parent, _NOTHING)
    parent_label = np.where(nodes.is_bare, _NOTHING, _at(nodes.label, parent))
    return [parent_label, _at(nodes.label, _at(nodes.parent, parent))]


def _is_phrase(nodes: _Nodes) -> Flags:
    """Which nodes are neither tags nor roots."""
    return np.asarray((nodes.arity > 0) & (nodes.parent != _NOTHING))


def _holds_phrases(nodes: _Nodes) -> Flags:
    return np.bincount(nodes.parent[_is_phrase(nodes)], minlength=len(nodes.label)) > 0


def _heads(nodes: _Nodes) -> Ints:
    """A tag in front of phrases is often their head: a verb or a preposition."""
    is_headed = _is_phrase(nodes) & _holds_phrases(nodes) & (nodes.arity[nodes.first] == 0)
    return np.where(is_headed, nodes.first, _NOTHING)


def _shapes(nodes: _Nodes) -> list[Ints]:
    """For each mark of a shape, the mark where it applies."""
    is_phrase = _is_phrase(nodes)
    own_label = np.where(nodes.is_bare, _NOTHING, nodes.label)
    shapes = {
        "#unary": is_phrase & (nodes.arity == 1),
        "#flat": is_phrase & ~_holds_phrases(nodes),
        "#left": is_phrase & (own_label[nodes.first] == nodes.label),
        "#right": is_phrase & (own_label[nodes.last] == nodes.label),
        "#alone": (nodes.arity == 0) & (_at(nodes.arity, nodes.parent) == 1),
    }
    return [np.where(applies, nodes.mark(name), _NOTHING) for name, applies in shapes.items()]


def _binarised(
    nodes: _Nodes, numbers: Ints, symbols: Sequence[Symbol], names: Ints, horizontal: int
) -> tuple[Rows, list[Symbol]]:
    """The rules of the phrases, and the symbols that these add after `symbols`.

    `A -> B C D` becomes `A -> B rest` and `rest -> C D`. Arrays here have a place for each child.
    """
    parent = nodes.parent[nodes.children]
    child, names = numbers[nodes.children], names[nodes.children]
    end = nodes.arity.cumsum()[parent]
    is_first = nodes.children == nodes.first[parent]
    is_last = nodes.children == nodes.last[parent]

    inner = np.flatnonzero(~is_first & ~is_last)
    stop = np.minimum(inner + min(horizontal, len(child)), end[inner])
    require_few_named((stop - inner).max(initial=0), "siblings")
    lists, examples = number_rows(names, inner, stop)
    siblings = [
        [nodes.texts[name] for name in names[inner[at] : stop[at]].tolist()] for at in examples
    ]
    rest_numbers, rows = number_tuples(numbers[parent[inner]], lists)
    rests = [attrs.evolve(symbols[whole], role="rest", siblings=siblings[n]) for whole, n in rows]

    # The symbol that covers a child and all those after it.
    from_here = np.where(is_first, numbers[parent], child)
    from_here[inner] = len(symbols) + rest_numbers
    goes_on, is_only = np.flatnonzero(~is_last), is_first & is_last
    binary = tallied([from_here[goes_on], child[goes_on], from_here[goes_on + 1]])
    unary = tallied(np.broadcast_arrays(from_here[is_only], child[is_only], NO_CHILD))
    return stacked([binary, unary]), rests
