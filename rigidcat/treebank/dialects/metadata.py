"""The evidence that some nodes are metadata: where they stand, and how regularly."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.dialects.spelling import is_wrapper

REGULARLY = 0.9
"""The share of cases that makes a convention. Real treebanks have slips."""

_OF_SENTENCES = frozenset(["ID", "CODE", "META", "METADATA", "COMMENT"])
_OF_WORDS = frozenset(["lemma", "exp_seg", "exp_abbrev"])
_OF_SPEECH = frozenset(["-DFL-"])  # Switchboard's tag of disfluency markup, such as `E_S`.
_KNOWN = _OF_SENTENCES | _OF_WORDS | _OF_SPEECH
_MARKUP = re.compile(r"<.+>|\{.+\}|Speaker[AB][0-9]+")
_ENOUGH_IDENTIFIERS = 5


class _Child(NamedTuple):
    """A child of a root. `word` is empty for a phrase."""

    label: str
    word: str

    @property
    def may_be_metadata(self) -> bool:
        return self.label in _OF_SENTENCES or any(map(str.isdigit, self.word))


def metadata_in(blocks: Sequence[Block]) -> frozenset[str]:
    """The labels of the nodes that say something about a sentence or a word."""
    trees = sum(len(block.starts) for block in blocks)
    if trees < _ENOUGH_IDENTIFIERS and _KNOWN.isdisjoint(_labels_in(blocks)):
        return frozenset()
    labels = _beside_sentences(blocks, trees) | _beside_words(blocks)
    labels |= _OF_SPEECH.intersection(_labels_in(blocks))
    codes = [word for block in blocks for word in _first_words(block, "CODE")]
    # Where sentences have an ID, as for CorpusSearch, a CODE may stand anywhere.
    if codes and ("ID" in labels or 2 * sum(map(_is_markup, codes)) > len(codes)):
        labels.add("CODE")
    return frozenset(labels)


def _beside_sentences(blocks: Sequence[Block], trees: int) -> set[str]:
    """The labels that stand beside the sentence in most trees, and hardly anywhere else."""
    beside: dict[str, list[str]] = defaultdict(list)
    at_top: Counter[str] = Counter()
    for children in itertools.chain.from_iterable(map(_children_of_wrappers, blocks)):
        at_top.update(child.label for child in children)
        others = [child for child in children if not child.may_be_metadata]
        if len(others) == 1 and not others[0].word:
            for child in children:
                if child.may_be_metadata:
                    beside[child.label].append(child.word)
    return {
        label
        for label, words in beside.items()
        if 2 * len(words) >= trees
        and (label in _OF_SENTENCES or len(set(words)) == len(words) >= _ENOUGH_IDENTIFIERS)
        and at_top[label] >= REGULARLY * sum(block.count(label.__eq__) for block in blocks)
    }


def _children_of_wrappers(block: Block) -> Iterator[list[_Child]]:
    """The children of each root that is a wrapper and has several."""
    tops = block.top_children()
    firsts, ends = tops.searchsorted(block.starts), tops.searchsorted(block.ends())
    for tree in (ends - firsts > 1).nonzero()[0].tolist():
        if is_wrapper(_text(block, block.starts[tree])):
            children = tops[firsts[tree] : ends[tree]].tolist()
            if not any(_word(block, at) for at in children):
                yield [_Child(_text(block, at), _word(block, at + 1)) for at in children]


def _beside_words(blocks: Sequence[Block]) -> set[str]:
    """The labels of nodes that follow a word under its tag, as in `(no bók (lemma bók))`."""
    labels = set()
    for label in _OF_WORDS.intersection(_labels_in(blocks)):
        nodes = after_word = 0
        for block in blocks:
            at = _nodes(block, label)
            if len(at):
                nodes += len(at)
                after_word += int(block.is_word[block.parents()[at] + 1].sum())
        if nodes and after_word >= REGULARLY * nodes:
            labels.add(label)
    return labels


def _labels_in(blocks: Sequence[Block]) -> Iterator[str]:
    return itertools.chain.from_iterable(block.vocabulary().texts for block in blocks)


def _nodes(block: Block, label: str) -> Sequence[int]:
    if label not in block.vocabulary().texts:
        return []
    positions: list[int] = block.where(label.__eq__).nonzero()[0].tolist()
    return positions


def _first_words(block: Block, label: str) -> list[str]:
    """The word that starts each node with a label, or its first tag; or else an empty text."""
    return [_word(block, at + 1) or _word(block, at + 2) for at in _nodes(block, label)]


def _is_markup(word: str) -> bool:
    return _MARKUP.fullmatch(word) is not None


def _text(block: Block, at: int) -> str:
    return block.symbols[int(block.names[at])]


def _word(block: Block, at: int) -> str:
    return _text(block, at) if at < len(block.tokens) and block.is_word[at] else ""
