"""Removing what is annotation rather than syntax."""

import functools
import re

import numpy as np

from rigidcat.treebank.block import Block
from rigidcat.treebank.stream import Treebank, transform

_EMPTY_OR_METADATA = frozenset(["-NONE-", "ID", "CODE", "META", "lemma"])
# Treebanks without -NONE- put *T*-1, *pro*, * or 0 straight under a phrase.
_STARRED = re.compile(r"\*[^*]+\*(-[0-9]+)?|\*-[0-9]+")
_TRACE_HOLDER = re.compile(r"C|W[A-Z]+|(NP|PP|ADJP|ADVP|QP|IP|CP|VP|CONJP)|.*[-=][0-9]+")
_CATEGORY = re.compile(r"-[^-=]+-(?=$|[-=;])|.[^-=;]*", re.DOTALL)
_INDICES = re.compile(r"(?<=.)([-=][0-9]+)+$")


def category(label: str) -> str:
    """A label without its function tags and indices.

    >>> [category(label) for label in ["NP-SBJ-1", "NP=2", "PP;*", "-LRB-", "-NONE-", "-1"]]
    ['NP', 'NP', 'PP', '-LRB-', '-NONE-', '-1']
    """
    found = _CATEGORY.match(label)
    return found[0] if found else label


def without_indices(label: str) -> str:
    return _INDICES.sub("", label)


@transform
def drop_empty(trees: Treebank) -> Treebank:
    """Drop empty elements and metadata, and then every node and tree that has no words left.

    Metadata are the nodes `ID`, `CODE`, `META` and `lemma`. Empty elements are `-NONE-` nodes,
    words such as `*T*-1` and `*pro*`, and `*` or `0` straight under a phrase or a `C`.
    """
    return trees._then(drop_empty_block)


@transform
def strip_functions(trees: Treebank) -> Treebank:
    """Strip function tags and indices from labels: `NP-SBJ-1` becomes `NP`."""
    return trees._then(functools.partial(Block.relabelled, rename=category))


@transform
def clean(trees: Treebank) -> Treebank:
    """`drop_empty`, then `strip_functions`.

    >>> from rigidcat.treebank import parse_tree
    >>> print(clean(parse_tree("( (S (NP-SBJ (-NONE- *)) (VP-1 (VB Go))) (ID 7))")))
    (ROOT (S (VP (VB Go))))
    """
    return strip_functions(drop_empty(trees))


def drop_empty_block(block: Block, *, keep_roots: bool = False) -> Block:
    opens, closes = block.families.opens, block.families.closes
    doomed = block.where(_EMPTY_OR_METADATA.__contains__)[opens]
    inside = np.zeros(len(block.tokens), np.int32)
    inside[opens[doomed]], inside[closes[doomed]] = 1, -1
    empty = np.cumsum(inside, dtype=np.int32) > 0
    tags = opens[block.are_tags()]
    bare = block.where(("*", "0").__contains__, words=True)[tags + 1]
    bare &= block.where(_holds_traces)[tags]
    starred = block.where(_STARRED.fullmatch, words=True)[tags + 1]
    empty[tags[bare | starred] + 1] = True
    words_so_far = np.cumsum(block.is_word & ~empty, dtype=np.int32)
    wordless = words_so_far[closes] == words_so_far[opens]
    if keep_roots:
        wordless &= ~np.isin(opens, block.starts)
    return block.without(wordless, block.is_word & empty)


def _holds_traces(label: str) -> bool:
    return bool(_TRACE_HOLDER.fullmatch(category(label)) or _TRACE_HOLDER.fullmatch(label))
