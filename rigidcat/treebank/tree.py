"""Constituent trees. Nothing here recurses, so a tree may be as deep as memory allows."""

from collections.abc import Iterable, Iterator, Sequence

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.text.brackets import escape_brackets

ROOT = "ROOT"
"""The label of a root that has none."""

NOPARSE = "NOPARSE"
"""The label over the bare words of a sentence that has no parse."""

CLOSE = -1
"""A flat tree is a row of tokens: 2n opens a node with symbol n, 2n + 1 is the word n."""


@attrs.frozen(eq=False, repr=False, init=False, getstate_setstate=False, weakref_slot=False)
class Tree:
    """A label over subtrees and words.

    >>> tree = Tree("NP", [Tree("DT", ["the"]), Tree("NN", ["owl"])])
    >>> print(tree)
    (NP (DT the) (NN owl))
    >>> tree.leaves()
    ('the', 'owl')
    """

    label: str
    children: tuple["Tree | str", ...]

    def __init__(self, label: str, children: Iterable["Tree | str"] = ()) -> None:
        _set_label(self, label)
        _set_children(self, tuple(children))
        if isinstance(children, str) or not label or "" in self.children:
            raise InvalidValueError("a tree needs a label, and a list of subtrees and words")

    @property
    def is_tag(self) -> bool:
        """Whether the node has one word and nothing else."""
        return len(self.children) == 1 and isinstance(self.children[0], str)

    def walk(self) -> Iterator["Tree | str | None"]:
        """Nodes and words from left to right, with `None` where a node ends."""
        pending: list[Tree | str | None] = [self]
        while pending:
            item = pending.pop()
            yield item
            if isinstance(item, Tree):
                pending.append(None)
                pending += item.children[::-1]

    def subtrees(self) -> Iterator["Tree"]:
        """Every node, parents before children."""
        return (item for item in self.walk() if isinstance(item, Tree))

    def leaves(self) -> tuple[str, ...]:
        """The words."""
        return tuple([item for item in self.walk() if isinstance(item, str)])

    def pos(self) -> tuple[tuple[str, str], ...]:
        """Each word with the label just above it."""
        labels, tagged = list[str](), []
        for item in self.walk():
            if item is None:
                labels.pop()
            elif isinstance(item, str):
                tagged.append((item, labels[-1]))
            else:
                labels.append(item.label)
        return tuple(tagged)

    def __str__(self) -> str:
        pieces = [
            ")"
            if item is None
            else f" {escape_brackets(item)}"
            if isinstance(item, str)
            else f" ({escape_brackets(item.label)}"
            for item in self.walk()
        ]
        return "".join(pieces)[1:]

    def __repr__(self) -> str:
        pieces, first = [], True
        for item in self.walk():
            piece = f"Tree({item.label!r}, [" if isinstance(item, Tree) else repr(item)
            pieces.append("])" if item is None else piece if first else f", {piece}")
            first = isinstance(item, Tree)
        return "".join(pieces)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        return self is other or flatten([self]) == flatten([other])

    def __hash__(self) -> int:
        symbols, tokens = flatten([self])
        return hash((*symbols, *tokens))

    def __reduce__(self) -> tuple[object, ...]:
        return unflatten_one, flatten([self])

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)


_set_label, _set_children = vars(Tree)["label"].__set__, vars(Tree)["children"].__set__


def flatten(trees: Iterable[Tree]) -> tuple[list[str], list[int]]:
    """The symbols and the tokens of trees."""
    numbers: dict[str, int] = {}
    tokens = [
        CLOSE
        if item is None
        else 2 * numbers.setdefault(item, len(numbers)) + 1
        if isinstance(item, str)
        else 2 * numbers.setdefault(item.label, len(numbers))
        for tree in trees
        for item in tree.walk()
    ]
    return list(numbers), tokens


def unflatten(symbols: Sequence[str], tokens: Iterable[int]) -> Iterator[Tree]:
    """The trees of well-formed tokens."""
    items: list[Tree | str] = []  # The label of each open node, then its children so far.
    starts: list[int] = []
    for token in tokens:
        if token != CLOSE:
            if not token & 1:
                starts.append(len(items))
            items.append(symbols[token >> 1])
            continue
        start, tree = starts.pop(), object.__new__(Tree)  # There is nothing left to check.
        _set_label(tree, items[start])
        _set_children(tree, tuple(items[start + 1 :]))
        items[start:] = (tree,)
        if not starts:
            yield tree
            items.clear()


def unflatten_one(symbols: Sequence[str], tokens: Iterable[int]) -> Tree:
    return next(unflatten(symbols, tokens))
