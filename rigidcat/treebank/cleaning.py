"""Removing what is annotation rather than syntax."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator

import numpy as np

from rigidcat.treebank.block import Block
from rigidcat.treebank.stream import Treebank, as_treebank, transform
from rigidcat.treebank.tree import Tree

_EMPTY_OR_METADATA = frozenset(["-NONE-", "ID", "CODE", "META", "lemma"])
# Treebanks without -NONE- put traces straight under a label. Other stars and zeros are words.
_TRACE = re.compile(r"\*(T|ICH|PRO|pro|con|exp|arb)\*(-\w+)?|\*-[0-9]+")
_STARRED = re.compile(r"\*([^*]+\*(-\w+)?)?")
_HOLDS_STARRED = re.compile(r"W?(NP|PP|ADJP|ADVP|QP)|[CIV]P|P|CONJ|SCON|CND|AX|BE\w*|VB|TO")
_HOLDS_ZERO = re.compile(r"W(NP|PP|ADJP|ADVP|QP)|C|P")
_CATEGORY = re.compile(r"-[^-=]+-(?=$|[-=;])|.[^-=;{]*", re.DOTALL)


@functools.lru_cache(4096)
def category(label: str) -> str:
    """A label without its function tags and indices.

    Examples:
        >>> [category(label) for label in ["NP-SBJ-1", "NP=2", "PP;*", "-LRB-", "-NONE-", "-1"]]
        ['NP', 'NP', 'PP', '-LRB-', '-NONE-', '-1']
    """
    found = _CATEGORY.match(label)
    return found[0] if found else label


@transform
def drop_empty(trees: Treebank) -> Treebank:
    """Drop empty elements and metadata, and then every node and tree that has no words left.

    Metadata are the nodes `ID`, `CODE`, `META` and `lemma`. Empty elements are `-NONE-` nodes,
    traces such as `*T*-1` and `*pro*`, and the likes of `(NP-SBJ *)` and `(C 0)`.
    """
    return trees._then(_drop_empty_block)


@transform
def strip_functions(trees: Treebank) -> Treebank:
    """Strip function tags and indices from labels: `NP-SBJ-1` becomes `NP`."""
    return trees._then(functools.partial(Block.relabelled, rename=category))


@transform
def clean(trees: Treebank) -> Treebank:
    """`drop_empty`, then `strip_functions`.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(clean(parse_tree("( (S (NP-SBJ (-NONE- *)) (VP-1 (VB Go))) (ID 7))")))
        (ROOT (S (VP (VB Go))))
    """
    return trees._then(clean_block)


def clean_block(block: Block) -> Block:
    return _drop_empty_block(block).relabelled(category)


def _drop_empty_block(block: Block) -> Block:
    opens, closes = block.families.opens, block.families.closes
    doomed = block.where(_EMPTY_OR_METADATA.__contains__)[opens]
    inside = np.zeros(len(block.tokens), np.int32)
    inside[opens[doomed]], inside[closes[doomed]] = 1, -1
    empty = np.cumsum(inside, dtype=np.int32) > 0
    tags = opens[block.are_tags()]
    is_trace = block.where(_TRACE.fullmatch, words=True)[tags + 1]
    for is_empty, holder in ((_STARRED.fullmatch, _HOLDS_STARRED), ("0".__eq__, _HOLDS_ZERO)):
        held = block.where(functools.partial(_has_category, holder))[tags]
        is_trace |= held & block.where(is_empty, words=True)[tags + 1]
    empty[tags[is_trace] + 1] = True
    words_so_far = np.cumsum(block.is_word & ~empty, dtype=np.int32)
    wordless = words_so_far[closes] == words_so_far[opens]
    return block.without(wordless, block.is_word & empty)


@functools.lru_cache(4096)
def _has_category(pattern: re.Pattern[str], label: str) -> bool:
    return pattern.fullmatch(category(label)) is not None


def sentences(trees: Iterable[Tree], *, tagged: bool = False) -> Iterator[tuple[str, ...]]:
    """The words of each cleaned tree; with `tagged`, each as `word/TAG`."""
    for block in clean(as_treebank(trees))._map(lambda block: block):
        symbols, at = np.array(block.symbols, object), np.flatnonzero(block.is_word)
        words = symbols[block.tokens[at] >> 1]
        if tagged:
            words = words + "/" + symbols[block.tokens[block.parents()[at]] >> 1]
        every, bounds = (
            tuple(words.tolist()),
            [*np.searchsorted(at, block.starts).tolist(), len(at)],
        )
        yield from (every[start:end] for start, end in itertools.pairwise(bounds))
