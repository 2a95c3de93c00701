"""The nonterminals of a trained model, and how files and pictures spell them."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

import attrs

from rigidcat.pcfg.rules import is_word_tag, word_tag

Role: TypeAlias = Literal["node", "rest", "first", "inner", "last", "word"]
"""What a symbol stands for: a node of the tree; the rest of a node's children, after binarisation;
or a word that has no tag, by its place among its siblings. Models of format version 1 have
instead a `"word"` for each such word, with the word as its label."""

_PLACES: dict[str, Role] = {"first": "first", "inner": "inner", "last": "last"}
_SPELLED = re.compile(
    r"""(?P<label>.+?)
    (?: \|< (?P<siblings>.*?) > )?
    (?: \^< (?P<context>.*?) (?: ,?\#word= (?P<word>.+) )? > )?""",
    re.DOTALL | re.VERBOSE,
)
_ITEMS = re.compile(r"(,|(?:\\[\\,]|[^,])++),?")
_SPECIAL_IN_AN_ITEM = re.compile(r"[\\,<]")
_ESCAPE_IN_AN_ITEM = re.compile(r"\\([\\,<])")
# A label that would be read as having fields gets a backslash more before its `<`.
_LOOKALIKE, _PROTECTED = re.compile(r"([|^]\\*)<"), re.compile(r"([|^]\\*)\\<")


@attrs.frozen(weakref_slot=False)
class Symbol:
    """A label of the treebank, with what a model knows of its surroundings.

    Attributes:
        label: The label of the node, or of the node that the rest or the word belongs to.
        role: What the symbol stands for. Trees show only a `"node"`.
        siblings: For a `"rest"`, the labels of its first children.
        context: The labels above the node, its first tag, and marks of its shape such as `#flat`.
        word: The common word that a tag is kept for, or that a phrase starts with. Or empty.

    Examples:
        >>> symbol = Symbol("VP", "rest", siblings=["NP"], context=["S", "VBD"])
        >>> print(symbol)
        VP|<NP>^<S,VBD>
        >>> read_symbol("VP|<NP>^<S,VBD>") == symbol
        True
    """

    label: str
    role: Role = "node"
    siblings: tuple[str, ...] = attrs.field(default=(), converter=tuple[str, ...])
    context: tuple[str, ...] = attrs.field(default=(), converter=tuple[str, ...])
    word: str = ""

    @property
    def is_bare_word(self) -> bool:
        """Whether the symbol stands for a word that has no tag."""
        return self.role not in ("node", "rest")

    def key(self) -> tuple[str, str, tuple[str, ...], tuple[str, ...], str]:
        """What symbols are sorted by."""
        return self.label, self.role, self.siblings, self.context, self.word

    def __str__(self) -> str:
        if self.role == "word":
            return word_tag(self.label)
        text = _LOOKALIKE.sub(r"\1\\<", self.label) if "<" in self.label else self.label
        if self.role == "rest":
            text += f"|<{','.join(map(_escaped, self.siblings))}>"
        marks = list(map(_escaped, self.context))
        if self.word:
            marks.append(f"#word={self.word}")
        if marks:
            text += f"^<{','.join(marks)}>"
        if self.role in _PLACES:
            return word_tag(f"{text}:{self.role}")
        return text


def read_symbol(text: str) -> Symbol:
    """The symbol that `str` spells so."""
    role: Role = "node"
    if is_word_tag(text) and len(text) > 2:
        before, _, place = text[1:-1].rpartition(":")
        if not before or place not in _PLACES:
            return Symbol(text[1:-1], "word")
        text, role = before, _PLACES[place]
    parts = _SPELLED.fullmatch(text)
    assert parts is not None  # Any text is a label, at least.
    if parts["siblings"] is not None and role == "node":
        role = "rest"
    label = _PROTECTED.sub(r"\1<", parts["label"])
    siblings, context = _split(parts["siblings"]), _split(parts["context"])
    return Symbol(label, role, siblings, context, parts["word"] or "")


@lru_cache(4096)
def _escaped(item: str) -> str:
    """A comma on its own, which is a common tag, cannot be mistaken for a separator."""
    if item == "," or not _SPECIAL_IN_AN_ITEM.search(item):
        return item
    return _SPECIAL_IN_AN_ITEM.sub(r"\\\g<0>", item)


def _split(text: str | None) -> list[str]:
    return [_ESCAPE_IN_AN_ITEM.sub(r"\1", item) for item in _ITEMS.findall(text or "")]
