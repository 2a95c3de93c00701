"""Many trees as one flat array, the form in which all bulk work is done."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from rigidcat._runtime.jit import Ints, Longs
from rigidcat.treebank.blocks import flat, kernels
from rigidcat.treebank.blocks.families import Families
from rigidcat.treebank.blocks.rows import CountedRows, count_families
from rigidcat.treebank.blocks.tokens import (
    CLOSE,
    Flags,
    are_labels,
    are_words,
    symbols_of,
    with_symbols,
)
from rigidcat.treebank.tree import END, Flat, Tree, flatten, unflatten

_Entry = TypeVar("_Entry", bound=np.generic)
_Table = TypeVar("_Table", Ints, Flags)


class Vocabulary(NamedTuple):
    """The distinct tokens of labels, or of words; the text of each; and how often it occurs."""

    tokens: Longs
    texts: list[str]
    uses: list[int]


@attrs.frozen(eq=False, slots=False)  # Without slots, cached properties are quicker.
class Block:
    """Whole trees, one after another.

    Attributes:
        symbols: The labels and words, by number. A text may stand twice, or go unused.
        tokens: The trees from left to right; see `blocks.tokens`.
        starts: The position of each tree's first token.
    """

    symbols: Sequence[str]
    tokens: Ints
    starts: Ints

    def __reduce__(self) -> tuple[object, ...]:
        return _received, (self.symbols, self.tokens, self.starts)

    @cached_property
    def names(self) -> Ints:
        """For each token, the number of its symbol; -1 where a node ends."""
        return symbols_of(self.tokens)

    @cached_property
    def is_word(self) -> Flags:
        """For each token, whether it is a word."""
        return are_words(self.tokens)

    @cached_property
    def is_label(self) -> Flags:
        """For each token, whether it opens a node."""
        return are_labels(self.tokens)

    @cached_property
    def families(self) -> Families:
        """Each node with its children."""
        return Families(self.tokens)

    @cached_property
    def childless(self) -> Ints:
        """The positions of the nodes that have no children, roots aside."""
        opens = self.flat_nodes(words=0)
        return opens.compress(~self.are_roots(opens)) if len(opens) else opens

    def flat_nodes(self, words: int) -> Ints:
        """The positions of the nodes that have so many words and nothing else."""
        found, seconds = np.empty_like(self.tokens), len(self.tokens) * kernels.SECONDS_A_TOKEN / 2
        return found[: kernels.find_flat_nodes(seconds, self.tokens, words, found)]

    def top_children(self) -> Ints:
        """The positions of the nodes and words that stand right under a root."""
        found, seconds = np.empty_like(self.tokens), len(self.tokens) * kernels.SECONDS_A_TOKEN / 2
        return found[: kernels.find_top_children(seconds, self.tokens, found)]

    def texts_at(self, positions: ArrayLike) -> list[str]:
        """The labels or words at some positions, or where some flags are set."""
        return self._texts(symbols_of(self.tokens[np.asarray(positions)]))

    def _texts(self, names: NDArray[np.integer]) -> list[str]:
        symbols = self.symbols
        if len(names) < 2 * len(symbols):  # Too few to repay an array of the symbols.
            return [symbols[name] for name in names.tolist()]
        texts: list[str] = np.array(symbols, object)[names].tolist()
        return texts

    def ends(self) -> Ints:
        """The position after each tree's last token."""
        ends = np.empty_like(self.starts)
        ends[:-1], ends[-1:] = self.starts[1:], len(self.tokens)
        return ends

    def trees_at(self, positions: NDArray[np.integer]) -> NDArray[np.intp]:
        """The index of the tree in which each position lies."""
        return np.searchsorted(self.starts, positions, "right") - 1

    def are_roots(self, positions: Ints) -> Flags:
        """For each of some positions, whether a tree starts there."""
        is_root = np.zeros(len(self.tokens), np.bool_)
        is_root[self.starts] = True
        return is_root[positions]

    def parents(self) -> Ints:
        """For each token of a node or a word, its parent's position; -1 for the others."""
        return self.families.parents

    def are_tags(self) -> Flags:
        """For each family, whether it has one word and nothing else."""
        opens = self.families.opens
        flags: Flags = (self.families.closes == opens + 2) & self.is_word[1:].take(opens)
        return flags

    def family_rows(self) -> CountedRows:
        """For each node, the row of its token and its children's; and how often each occurs."""
        return count_families(self.tokens, len(self.symbols))

    def vocabulary(self, *, words: bool = False) -> Vocabulary:
        """The symbols that stand as labels, or as words."""
        return self._words if words else self._labels

    @cached_property
    def _labels(self) -> Vocabulary:
        return self._vocabulary(first=0)

    @cached_property
    def _words(self) -> Vocabulary:
        return self._vocabulary(first=1)

    @cached_property
    def _uses(self) -> Longs:
        uses = self.table(np.int64)
        kernels.count_tokens(len(self.tokens) * kernels.SECONDS_A_TOKEN / 4, self.tokens, uses)
        return uses

    def _vocabulary(self, first: int) -> Vocabulary:
        """The tokens that are used, among every other one from the `first`."""
        uses = self._uses[first:CLOSE:2]
        used = (uses > 0).nonzero()[0]
        return Vocabulary(2 * used + first, self._texts(used), uses[used].tolist())

    def table(self, kind: type[_Entry]) -> NDArray[_Entry]:
        """Zeros, one for each token that the symbols allow. The last is for `CLOSE`."""
        return np.zeros(2 * len(self.symbols) + 1, kind)

    def looked_up(self, table: _Table) -> _Table:
        """For each token, its entry in a table."""
        found = np.empty_like(table, shape=len(self.tokens))
        kernels.look_up(len(found) * kernels.SECONDS_A_TOKEN / 4, self.tokens, table, found)
        return found

    def count(self, test: Callable[[str], object], *, words: bool = False) -> int:
        """How many labels, or words, pass a test."""
        vocabulary = self.vocabulary(words=words)
        return sum(itertools.compress(vocabulary.uses, map(test, vocabulary.texts)))

    def where(self, test: Callable[[str], object], *, words: bool = False) -> Flags:
        """For each token, whether it is a label, or a word, that passes a test."""
        vocabulary = self.vocabulary(words=words)
        passing = list(itertools.compress(itertools.count(), map(test, vocabulary.texts)))
        if not passing:
            return np.zeros(len(self.tokens), np.bool_)
        passes = self.table(np.bool_)
        passes[vocabulary.tokens[passing]] = True
        return self.looked_up(passes)

    def relabelled(self, rename: Callable[[str], str], *, words: bool = False) -> "Block":
        """The block with new labels, or new words, among which equal ones have equal tokens."""
        return self.with_texts(list(map(rename, self.vocabulary(words=words).texts)), words=words)

    def with_texts(self, texts: list[str], *, words: bool = False) -> "Block":
        """The same, given the new text for each entry of the `vocabulary`."""
        vocabulary = self.vocabulary(words=words)
        if texts == vocabulary.texts and len(set(texts)) == len(texts):
            return self
        symbols, table = self.renaming(texts, words=words)
        return Block(symbols, self.looked_up(table), self.starts)

    def renaming(self, texts: list[str], *, words: bool = False) -> tuple[list[str], Ints]:
        """The symbols that `with_texts` needs, and a table by token of the new tokens."""
        # Each new text gets the next symbol, and so the next token but one.
        first = 2 * len(self.symbols) + (1 if words else 0)
        tokens: dict[str, int] = defaultdict(itertools.count(first, 2).__next__)
        table = np.arange(2 * len(self.symbols) + 1, dtype=np.int32)
        table[self.vocabulary(words=words).tokens] = [tokens[text] for text in texts]
        table[CLOSE] = CLOSE
        return [*self.symbols, *tokens], table

    def replaced(self, positions: ArrayLike, numbers: Ints, symbols: Sequence[str]) -> "Block":
        """The block with `symbols[numbers]` for the labels or words at some positions."""
        tokens, at = self.tokens.copy(), np.asarray(positions)
        tokens[at] = with_symbols(tokens[at], numbers + len(self.symbols))
        return Block([*self.symbols, *symbols], tokens, self.starts)

    def keeping(self, keep: Flags) -> "Block":
        """The block of some of the tokens, which must make whole trees."""
        sizes = np.add.reduceat(keep, self.starts, dtype=np.int32)
        starts = sizes.cumsum(dtype=np.int32) - sizes
        return Block(self.symbols, self.tokens.compress(keep), starts[sizes > 0])

    def part(self, first: int, end: int) -> "Block":
        """The trees from the index `first`, up to `end` or as far as there are any."""
        start = self.starts[first]
        stop = self.starts[end] if end < len(self.starts) else len(self.tokens)
        return Block(self.symbols, self.tokens[start:stop], self.starts[first:end] - start)

    def trees(self) -> Iterator[Tree]:
        """The trees as values."""
        names, shape = self._flat()
        first_name = 0
        for start, end in itertools.pairwise([*self.starts.tolist(), len(shape)]):
            end_name = first_name + end - start - shape.count(END, start, end)
            yield unflatten(names[first_name:end_name], shape[start:end])
            first_name = end_name

    def only_tree(self) -> Tree:
        """The tree of a block that has just one."""
        return unflatten(*self._flat())

    def _flat(self) -> Flat:
        size = len(self.tokens)
        steps, symbols = np.empty(size, np.uint8), np.empty(size, np.int32)
        named = flat.from_tokens(size * kernels.SECONDS_A_TOKEN, self.tokens, steps, symbols)
        return tuple(self._texts(symbols[:named])), steps.tobytes()


def _received(symbols: Sequence[str], tokens: Ints, starts: Ints) -> Block:
    """Dask hands over unaligned views of its messages, which kernels cannot index."""
    return Block(symbols, tokens.copy(), starts.copy())


def block_of(trees: Iterable[Tree]) -> Block:
    """One or more trees as a block.

    Examples:
        >>> block = block_of([Tree("NP", ["old", "owls"])])
        >>> block.symbols, block.tokens.tolist()
        (['NP', 'old', 'owls'], [0, 3, 5, -1])
    """
    names, shapes = zip(*map(flatten, trees), strict=True)
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    symbols = np.fromiter(map(numbers.__getitem__, itertools.chain.from_iterable(names)), np.int32)
    return _block(list(numbers), symbols, b"".join(shapes), len(shapes))


def block_of_one(tree: Tree) -> Block:
    """One tree as a block. Each name gets a symbol of its own, which spares looking it up."""
    names, shape = flatten(tree)
    return _block(list(names), np.arange(len(names), dtype=np.int32), shape, trees=1)


def _block(symbols: list[str], numbers: Ints, shape: bytes, trees: int) -> Block:
    """The block of a flat form in which each name is the number of a symbol."""
    tokens, starts = np.empty(len(shape), np.int32), np.empty(trees, np.int32)
    flat.to_tokens(len(shape) * kernels.SECONDS_A_TOKEN, shape, numbers, tokens, starts)
    return Block(symbols, tokens, starts)
