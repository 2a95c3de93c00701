"""Counting the rules of whole blocks of trees, as rows of a node's token and its children's."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat._runtime.jit import Ints
from rigidcat.pcfg.rules import LexicalRule, NonLexicalRule, Rule, refuse_empty, rules_at
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.rows import CountedRows, merged
from rigidcat.treebank.blocks.tokens import are_words, ints, symbols_of, with_symbols
from rigidcat.treebank.stream import Treebank

if TYPE_CHECKING:
    from concurrent.futures import Executor


class _Tally(NamedTuple):
    """What one block holds, in its own numbering of symbols."""

    symbols: Sequence[str]
    rows: CountedRows
    roots: Counter[str]


def count_rules(
    trees: Treebank, executor: "Executor | None"
) -> tuple[dict[Rule, int], Counter[str]]:
    """How often each rule is used, and each label is a root."""
    numbering = _Numbering()
    roots: Counter[str] = Counter()
    parts: list[CountedRows] = []
    for symbols, rows, more_roots in trees.map_blocks(_tally, executor):
        numbers = numbering.numbers_of(symbols)[symbols_of(rows.tokens)]
        parts.append(rows._replace(tokens=with_symbols(rows.tokens, numbers)))
        roots += more_roots
        # Merging only when the rest outweighs the total keeps time linear and memory small.
        if sum(len(part.counts) for part in parts) > 8 * len(parts[0].counts):
            parts = [merged(parts)]
    if not parts:
        return {}, roots
    return _rules(list(numbering.numbers), merged(parts)), roots


class _Numbering:
    """One numbering for the symbols of all blocks."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        self._last_symbols: Sequence[str] = []
        self._last_numbers = ints([])

    def numbers_of(self, symbols: Sequence[str]) -> Ints:
        # Blocks from one reader mostly have the symbols of the block before, and then some.
        known = len(self._last_symbols)
        if symbols[:known] != self._last_symbols:
            known = 0
        new = ints(list(map(self.numbers.__getitem__, symbols[known:])))
        self._last_symbols, self._last_numbers = symbols, np.append(self._last_numbers[:known], new)
        return self._last_numbers


def _tally(block: Block) -> _Tally:
    return _Tally(block.symbols, block.family_rows(), Counter(block.texts_at(block.starts)))


@collector_paused()
def _rules(symbols: list[str], rows: CountedRows) -> dict[Rule, int]:
    """The two usual kinds of row give their rules directly, and no two of them the same one."""
    names = tuple(np.array(symbols, object)[symbols_of(rows.tokens)].tolist())
    is_word = are_words(rows.tokens)
    ends = np.cumsum(rows.lengths)
    starts = ends - rows.lengths
    columns = starts, ends, np.logical_or.reduceat(is_word, starts), rows.counts
    rules: dict[Rule, int] = {}
    unusual: Counter[Rule] = Counter()
    for start, end, has_word, count in zip(*(column.tolist() for column in columns), strict=True):
        if has_word and end - start == 2:
            rules[LexicalRule(names[start], names[start + 1])] = count
        elif not has_word and end - start > 1:
            rules[NonLexicalRule(names[start], names[start + 1 : end])] = count
        else:
            children = zip(names[start + 1 : end], is_word[start + 1 : end].tolist(), strict=True)
            for rule in rules_at(names[start], list(children)):
                unusual[rule] += count
    refuse_empty(unusual)
    for rule, count in unusual.items():
        rules[rule] = rules.get(rule, 0) + count
    return rules
