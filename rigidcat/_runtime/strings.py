"""The strings of a grammar without empty rules or unary cycles, the shortest first."""

import heapq
import itertools
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from rigidcat._runtime.ranking import Ranking
from rigidcat.errors import LimitError


class _String(NamedTuple):
    """Strings sort by length, and then by their words, each of which is one character of `code`."""

    length: int
    code: str


_EMPTY = _String(0, "")


def shortest_first(
    start: int,
    words: Mapping[int, Sequence[str]],
    sides: Mapping[int, Sequence[tuple[int, ...]]],
    max_words: int,
) -> Iterator[tuple[str, ...]]:
    """Each string of `start` once, lazily: the shortest first, then in the order of the words.

    Args:
        start: A symbol. Symbols are numbers.
        words: The words that each symbol rewrites to.
        sides: The rows of one or more symbols that each symbol rewrites to.
        max_words: Coming to a longer string is a `LimitError`.

    Examples:
        >>> list(itertools.islice(shortest_first(0, {0: ["a"]}, {0: [(0, 0)]}, 9), 3))
        [('a',), ('a', 'a'), ('a', 'a', 'a')]
    """
    vocabulary = sorted({word for some in words.values() for word in some})
    if len(vocabulary) > sys.maxunicode:
        raise LimitError("words in a grammar whose sentences are listed", sys.maxunicode)
    codes = {word: _String(1, chr(number)) for number, word in enumerate(vocabulary)}
    lexical = {symbol: sorted(map(codes.__getitem__, some)) for symbol, some in words.items()}

    def join(left: _String, right: _String) -> _String:
        # Past the limit only the length is kept, since strings can double at each symbol.
        length = left.length + right.length
        return _String(length, left.code + right.code if length <= max_words else "")

    def edges(symbol: int) -> list[tuple[_String, tuple[int, ...]]]:
        usable = [side for side in sides.get(symbol, ()) if all(map(least.__contains__, side))]
        ranked = sorted((reduce(join, map(least.__getitem__, side)), side) for side in usable)
        ending = [(string, ()) for string in lexical.get(symbol, ())]
        return [(_EMPTY if side else first, side) for first, side in heapq.merge(ending, ranked)]

    least = _least_strings(lexical, sides, join)
    if start not in least:
        return
    word_of = {string.code: word for word, string in codes.items()}
    ranking = Ranking(edges, least.__getitem__, join)
    for rank in itertools.count():
        string = ranking.nth(start, rank)
        if string is None:
            return
        if string.length > max_words:
            raise LimitError("words in a sentence", max_words)
        yield tuple(map(word_of.__getitem__, string.code))


def shortest_lengths(
    words: Mapping[int, Sequence[str]], sides: Mapping[int, Sequence[tuple[int, ...]]]
) -> dict[int, int]:
    """The fewest words of each symbol that has any string. The arguments are as above."""

    def join(left: _String, right: _String) -> _String:
        return _String(left.length + right.length, "")

    lexical = {symbol: [_String(1, "")] for symbol, some in words.items() if some}
    least = _least_strings(lexical, sides, join)
    return {symbol: string.length for symbol, string in least.items()}


def _least_strings(
    lexical: Mapping[int, Sequence[_String]],
    sides: Mapping[int, Sequence[tuple[int, ...]]],
    join: Callable[[_String, _String], _String],
) -> dict[int, _String]:
    """The first string of each symbol that has any (Knuth's form of Dijkstra's algorithm)."""
    uses: dict[int, list[tuple[int, tuple[int, ...]]]] = {}
    for parent in sides:
        for side in sides[parent]:
            for child in set(side):
                uses.setdefault(child, []).append((parent, side))
    agenda = sorted((strings[0], symbol) for symbol, strings in lexical.items() if strings)
    least: dict[int, _String] = {}
    while agenda:
        string, symbol = heapq.heappop(agenda)
        if symbol in least:
            continue
        least[symbol] = string
        for parent, side in uses.get(symbol, ()):
            if parent not in least and all(map(least.__contains__, side)):
                heapq.heappush(agenda, (reduce(join, map(least.__getitem__, side)), parent))
    return least
