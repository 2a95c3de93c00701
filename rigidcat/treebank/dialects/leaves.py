"""Finding the words of a block, and those that are no part of its sentences, by a dialect."""

import numpy as np

from rigidcat._runtime.jit import Bytes, Ints, Longs
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.kernels import SECONDS_A_TOKEN, hand_down
from rigidcat.treebank.blocks.tokens import Flags, ints, word_tokens
from rigidcat.treebank.dialects.dialect import SECOND_WORD, Dialect
from rigidcat.treebank.dialects.spelling import form_of, is_mark, is_trace, without_functions

FATES = KEPT, LEMMA, EMPTY, METADATA = range(4)
"""What cleaning takes a word for. Where two apply, the later one holds."""


def with_words(block: Block, dialect: Dialect) -> Block:
    """The block in which each word that is written as a node is a word."""
    if dialect.childless == "words":
        return unbracketed(block)
    if dialect.childless == "marks":
        return _with_marks_doubled(block)
    return block


def unbracketed(block: Block) -> Block:
    """`(NN (Kera))` as `(NN Kera)`, and `(NN (pesta olahraga))` as `(NN pesta olahraga)`."""
    opens, closes = block.families.opens, block.families.closes
    is_innermost = words_in_families(block) == block.families.arities
    is_word = is_innermost & ~block.are_roots(opens)
    tokens, keep = block.tokens.copy(), np.ones(len(block.tokens), np.bool_)
    tokens[opens[is_word]] = word_tokens(block.names[opens[is_word]])
    keep[closes[is_word]] = False
    return Block(block.symbols, tokens, block.starts).keeping(keep)


def _with_marks_doubled(block: Block) -> Block:
    """`(.)` as `(. .)`."""
    if len(block.childless) == 0:
        return block
    marks = block.childless[block.where(is_mark)[block.childless]]
    tokens = np.insert(block.tokens, marks + 1, word_tokens(block.names[marks]))
    return Block(block.symbols, tokens, ints(block.starts + marks.searchsorted(block.starts)))


def words_in_families(block: Block) -> Ints:
    """For each family, how many of its children are words."""
    return ints(_words_held(block).take(block.families.opens))


def _words_held(block: Block) -> Longs:
    """For each token, how many words it has as children."""
    return np.bincount(block.parents().compress(block.is_word), minlength=len(block.tokens))


def lone_words(block: Block, among: Flags) -> tuple[Ints, Ints]:
    """The positions of those of some words that have no word as a sibling, and their parents'."""
    at = ints(among.nonzero()[0])
    parents = block.parents()[at]
    is_lone = _words_held(block)[parents] == 1
    return at[is_lone], parents[is_lone]


def fates_in(block: Block, dialect: Dialect) -> Bytes:
    """For each word and node, whether it is `KEPT`, or else what it is dropped as."""
    fates = np.zeros(len(block.tokens), np.uint8)
    if dialect.lemma_mark == SECOND_WORD:
        fates[second_words(block)] = LEMMA
    if dialect.traces and any(map(is_trace, block.vocabulary(words=True).texts)):
        fates[block.where(is_trace, words=True)] = EMPTY
    if dialect.empty_words:
        fates[_empty_words(block, dialect)] = EMPTY
    labels = block.vocabulary().texts
    if not (dialect.empty_tags.isdisjoint(labels) and dialect.metadata.isdisjoint(labels)):
        fates[block.where(dialect.empty_tags.__contains__)] = EMPTY
        fates[block.where(dialect.metadata.__contains__)] = METADATA
        stack = np.empty(len(fates) + 1, np.uint8)
        hand_down(len(fates) * SECONDS_A_TOKEN, block.tokens, fates, stack)
    return fates


def _empty_words(block: Block, dialect: Dialect) -> Ints:
    """The positions of the words that are among the dialect's `empty_words`."""
    forms = {form for _, form in dialect.empty_words}
    candidates = block.where(lambda word: word in forms or form_of(word) in forms, words=True)
    at, parents = lone_words(block, candidates)
    pairs = list(zip(block.texts_at(parents), block.texts_at(at), strict=True))
    verdicts = {(label, word): _is_empty(label, word, dialect) for label, word in set(pairs)}
    return at.compress([verdicts[pair] for pair in pairs])


def _is_empty(label: str, word: str, dialect: Dialect) -> bool:
    category = without_functions(label)
    return not dialect.empty_words.isdisjoint([(category, word), (category, form_of(word))])


def second_words(block: Block) -> Ints:
    """The position of the second word of each node that has two words and nothing else."""
    return block.flat_nodes(words=2) + 2
