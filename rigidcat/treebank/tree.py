"""Constituent trees. Nothing here recurses, so a tree may be as deep as memory allows."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.text.brackets import escape_all
from rigidcat.text.notebook import Drawn

ROOT = "ROOT"
"""The label of a root that has none."""

NOPARSE = "NOPARSE"
"""The label over the bare words of a sentence that has no parse."""

Flat: TypeAlias = tuple[tuple[str, ...], bytes]
"""A tree from left to right: its labels and words, and a shape of `OPEN`, `WORD` and `END`."""

OPEN, WORD, END = 0, 1, 2
CHILDLESS = bytes([OPEN, END])
"""The shape of a node that has no children."""

_Value = TypeVar("_Value")

_END, _TAG = bytes([END]), bytes([OPEN, WORD, END])
_BRACKETS = {OPEN: " (%s", WORD: " %s", END: ")"}


@attrs.frozen(eq=False, repr=False, init=False, getstate_setstate=False, weakref_slot=False)
class Tree(Drawn):
    """A label over subtrees and words.

    Attributes:
        label: A category or a tag, which is not empty.
        children: Subtrees and words, from left to right.

    Examples:
        >>> tree = Tree("NP", [Tree("DT", ["the"]), Tree("NN", ["owl"])])
        >>> print(tree)
        (NP (DT the) (NN owl))
        >>> tree.leaves()
        ('the', 'owl')
    """

    label: str
    children: tuple["Tree | str", ...]
    # A tree that was read has only its label and this at first. Most questions need no more.
    _flat: Flat | None = attrs.field(init=False)

    def __init__(self, label: str, children: Iterable["Tree | str"] = ()) -> None:
        parts = tuple(children)
        if isinstance(children, str) or not label or not all(parts):
            raise InvalidValueError("a tree needs a label, and a list of subtrees and words")
        _set_label(self, label)
        _set_children(self, parts)
        _set_flat(self, None)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """Build the children from the flat form, when they are first asked for."""
            if name != "children":
                raise AttributeError(f"'Tree' object has no attribute {name!r}")
            children = _children(*self._flat)
            _set_children(self, children)
            return children

    @property
    def is_tag(self) -> bool:
        """Whether the node has one word and nothing else.

        Examples:
            >>> Tree("NN", ["owl"]).is_tag, Tree("NP", ["old", "owls"]).is_tag
            (True, False)
        """
        return len(self.children) == 1 and isinstance(self.children[0], str)

    def walk(self) -> Iterator["Tree | str | None"]:
        """Nodes and words from left to right, with `None` where a node ends.

        Examples:
            >>> list(Tree("NN", ["owl"]).walk())
            [Tree('NN', ['owl']), 'owl', None]
        """
        pending: list[Tree | str | None] = [self]
        while pending:
            item = pending.pop()
            yield item
            if isinstance(item, Tree):
                pending.append(None)
                pending += item.children[::-1]

    def subtrees(self) -> Iterator["Tree"]:
        """Every node, parents before children.

        Examples:
            >>> [node.label for node in Tree("NP", [Tree("NN", ["owl"])]).subtrees()]
            ['NP', 'NN']
        """
        pending: list[Tree | str] = [self]
        while pending:
            item = pending.pop()
            if not isinstance(item, str):
                yield item
                pending += item.children[::-1]

    def leaves(self) -> tuple[str, ...]:
        """The words, from left to right."""
        names, shape = flatten(self)
        is_word = shape.replace(_END, b"")  # `WORD` is true, and `OPEN` false.
        return tuple(itertools.compress(names, is_word))

    def pos(self) -> tuple[tuple[str, str], ...]:
        """Each word with the label just above it.

        Examples:
            >>> Tree("NP", ["the", Tree("NN", ["owl"])]).pos()
            (('the', 'NP'), ('owl', 'NN'))
        """
        names, shape = flatten(self)
        if shape.count(_TAG) == shape.count(WORD):  # Then each word follows its label.
            pairs = zip(names[1:], names, strict=False)
            return tuple(itertools.compress(pairs, shape.replace(_END, b"")[1:]))
        labels: list[str] = []
        tagged, stream = [], iter(names)
        for step in shape:
            if step == OPEN:
                labels.append(next(stream))
            elif step == WORD:
                tagged.append((next(stream), labels[-1]))
            else:
                labels.pop()
        return tuple(tagged)

    def map(self, labels: Callable[[str], str] = str, words: Callable[[str], str] = str) -> "Tree":
        """The tree of the same shape with other labels and words.

        Args:
            labels: Gives the new label for each label. By default they stay.
            words: Gives the new word for each word. By default they stay.

        Examples:
            >>> print(Tree("NP", [Tree("NN", ["Owls"])]).map(words=str.lower))
            (NP (NN owls))
        """
        names, shape = flatten(self)
        steps = zip(names, shape.replace(_END, b""), strict=True)
        renamed = tuple([words(name) if step == WORD else labels(name) for name, step in steps])
        if not all(renamed) or not all(map(isinstance, renamed, itertools.repeat(str))):
            raise InvalidValueError("each new label and word must be a text that is not empty")
        return unflatten(renamed, shape)

    def fold(
        self, node: Callable[[str, list[_Value]], _Value], word: Callable[[str], _Value]
    ) -> _Value:
        """A value computed from the words upward, as by recursion.

        Args:
            node: Gives a node's value from its label and its children's values.
            word: Gives a word's value.

        Examples:
            >>> tree = Tree("NP", ["the", Tree("NN", ["owl"])])
            >>> tree.fold(lambda label, heights: 1 + max(heights), lambda word: 0)
            2
        """
        names, shape = flatten(self)
        stream = iter(names)
        labels: list[str] = []
        values: list[list[_Value]] = [[]]  # Of the children so far of each open node.
        for step in shape:
            if step == OPEN:
                labels.append(next(stream))
                values.append([])
            elif step == WORD:
                values[-1].append(word(next(stream)))
            else:
                children = values.pop()
                values[-1].append(node(labels.pop(), children))
        return values[0][0]

    def __str__(self) -> str:
        names, shape = flatten(self)
        template = shape.decode().translate(_BRACKETS)[1:]
        return template % escape_all(names)

    def __repr__(self) -> str:
        pieces, comma = [], ""
        for item in self.walk():
            if item is None:
                pieces.append("])")
            elif isinstance(item, Tree):
                pieces.append(f"{comma}Tree({item.label!r}, [")
            else:
                pieces.append(f"{comma}{item!r}")
            comma = "" if isinstance(item, Tree) else ", "
        return "".join(pieces)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        return self is other or (self.label == other.label and flatten(self) == flatten(other))

    def __hash__(self) -> int:
        return hash(flatten(self))

    def __reduce__(self) -> tuple[object, ...]:
        return unflatten, flatten(self)


# The setters of the slots: the quickest way to fill a frozen value.
_set_label, _set_children, _set_flat = (vars(Tree)[f.name].__set__ for f in attrs.fields(Tree))


def flatten(tree: Tree) -> Flat:
    """The flat form of a tree."""
    if tree._flat:
        return tree._flat
    names, shape = [tree.label], [OPEN]
    pending = [iter(tree.children)]
    while pending:
        for child in pending[-1]:
            if isinstance(child, str):
                names.append(child)
                shape.append(WORD)
            else:
                names.append(child.label)
                shape.append(OPEN)
                pending.append(iter(child.children))
                break
        else:  # The node has no more children.
            shape.append(END)
            pending.pop()
    return tuple(names), bytes(shape)


def unflatten(names: tuple[str, ...], shape: bytes) -> Tree:
    """The tree of a flat form that is known to be well formed."""
    tree = object.__new__(Tree)
    _set_label(tree, names[0])
    _set_flat(tree, (names, shape))
    return tree


def _children(names: tuple[str, ...], shape: bytes) -> tuple[Tree | str, ...]:
    siblings: list[Tree | str] = []
    above = []  # The siblings so far of each open node, which is the last of them.
    stream = iter(names[1:])
    for step in shape[1:-1]:
        if step == WORD:
            siblings.append(next(stream))
        elif step == OPEN:
            node = object.__new__(Tree)
            _set_label(node, next(stream))
            _set_flat(node, None)
            siblings.append(node)
            above.append(siblings)
            siblings = []
        else:
            children, siblings = tuple(siblings), above.pop()
            _set_children(siblings[-1], children)
    return tuple(siblings)
