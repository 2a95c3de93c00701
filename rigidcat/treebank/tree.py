"""Constituent trees. Nothing here recurses, so a tree may be as deep as memory allows."""

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.text.brackets import escape_all

ROOT = "ROOT"
"""The label of a root that has none."""

NOPARSE = "NOPARSE"
"""The label over the bare words of a sentence that has no parse."""

Flat: TypeAlias = tuple[tuple[str, ...], bytes]
"""A tree from left to right: its labels and words, and a shape of `OPEN`, `WORD` and `END`."""

OPEN, WORD, END = 0, 1, 2

_END, _TAG = bytes([END]), bytes([OPEN, WORD, END])
_BRACKETS = {OPEN: " (%s", WORD: " %s", END: ")"}


@attrs.frozen(eq=False, repr=False, init=False, getstate_setstate=False, weakref_slot=False)
class Tree:
    """A label over subtrees and words.

    Examples:
        >>> tree = Tree("NP", [Tree("DT", ["the"]), Tree("NN", ["owl"])])
        >>> print(tree)
        (NP (DT the) (NN owl))
        >>> tree.leaves()
        ('the', 'owl')
    """

    label: str
    children: tuple["Tree | str", ...]
    # A tree that was read has only this at first. Most questions need no more.
    _flat: Flat | None = attrs.field(init=False)

    def __init__(self, label: str, children: Iterable["Tree | str"] = ()) -> None:
        _set_label(self, label)
        _set_children(self, parts := tuple(children))
        _set_flat(self, None)
        if isinstance(children, str) or not (label and all(parts)):
            raise InvalidValueError("a tree needs a label, and a list of subtrees and words")

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            if name != "children":
                raise AttributeError(f"'Tree' object has no attribute {name!r}")
            _set_children(self, children := _children(*self._flat))
            return children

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
        yield self
        pending = [iter(self.children)]
        while pending:
            for child in pending[-1]:
                if not isinstance(child, str):
                    yield child
                    if len(below := child.children) != 1 or not isinstance(below[0], str):
                        pending.append(iter(below))
                        break
            else:
                pending.pop()

    def leaves(self) -> tuple[str, ...]:
        """The words."""
        names, shape = flatten(self)
        return tuple(itertools.compress(names, shape.replace(_END, b"")))

    def pos(self) -> tuple[tuple[str, str], ...]:
        """Each word with the label just above it."""
        names, shape = flatten(self)
        if shape.count(_TAG) == shape.count(WORD):  # Then each word follows its label.
            pairs = zip(names[1:], names, strict=False)
            return tuple(itertools.compress(pairs, shape.replace(_END, b"")[1:]))
        labels, tagged, stream = list[str](), [], iter(names)
        for step in shape:
            if step == OPEN:
                labels.append(next(stream))
            elif step == WORD:
                tagged.append((next(stream), labels[-1]))
            else:
                labels.pop()
        return tuple(tagged)

    def __str__(self) -> str:
        names, shape = flatten(self)
        return shape.decode().translate(_BRACKETS)[1:] % escape_all(names)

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
        return self is other or (self.label == other.label and flatten(self) == flatten(other))

    def __hash__(self) -> int:
        return hash(flatten(self))

    def __reduce__(self) -> tuple[object, ...]:
        return unflatten, flatten(self)

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)


_set_label, _set_children, _set_flat = (vars(Tree)[f.name].__set__ for f in attrs.fields(Tree))


def flatten(tree: Tree) -> Flat:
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
        else:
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
    siblings, above, next_name = list[Tree | str](), [], iter(names[1:]).__next__
    for step in shape[1:-1]:
        if step == WORD:
            siblings.append(next_name())
        elif step == OPEN:
            node = object.__new__(Tree)
            _set_label(node, next_name())
            _set_flat(node, None)
            siblings.append(node)
            above.append(siblings)
            siblings = []
        else:
            _set_children(above[-1][-1], tuple(siblings))
            siblings = above.pop()
    return tuple(siblings)
