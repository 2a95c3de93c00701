"""The sentences of a grammar in order: the shortest first, or the likeliest."""

import heapq
import math
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from rigidcat._runtime.strings import shortest_first
from rigidcat.errors import LimitError
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.parser import Parser
from rigidcat.pcfg.language.analysis import equations_of, without_useless
from rigidcat.pcfg.language.normal_form import binary_form
from rigidcat.pcfg.language.sampling import USUAL_WORDS
from rigidcat.pcfg.masses import components, productive
from rigidcat.pcfg.numbering import symbol_numbers
from rigidcat.pcfg.rules import LexicalRule, NonLexicalRule, children_of

MAX_WORDS = 10_000
MAX_PREFIXES = 5_000
"""How many prefixes are tried in search of one likeliest sentence."""
MAX_CANDIDATES = 2_000_000


def shortest_sentences(grammar: Grammar) -> Iterator[tuple[str, ...]]:
    """Each sentence of a grammar once, lazily: the shortest first, then by the order of the words.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> sentences = shortest_sentences(parse_grammar("S -> 'a' S 'b' | ε"))
        >>> next(sentences), next(sentences), next(sentences)
        ((), ('a', 'b'), ('a', 'a', 'b', 'b'))
    """
    useful = without_useless(grammar)
    unweighted = Grammar(useful.start, dict.fromkeys(useful.rules, 1.0))
    return _in_order_of_length(binary_form(unweighted, _may_vanish))


def _may_vanish(grammar: Grammar) -> dict[str, float]:
    """1 for each symbol that has an empty tree, and else 0. True masses could overflow or be 0."""
    equations = equations_of(grammar)
    found = productive(equations.terms, tags=[])
    return {symbol: float(number in found) for symbol, number in equations.numbers.items()}


def _in_order_of_length(grammar: Grammar) -> Iterator[tuple[str, ...]]:
    numbers = _numbers_without_cycles(grammar)
    words: dict[int, list[str]] = {}
    sides: dict[int, list[tuple[int, ...]]] = {}
    for rule in grammar.rules:
        lhs, children = numbers[rule.lhs], tuple(numbers[child] for child in children_of(rule))
        if isinstance(rule, LexicalRule):
            words.setdefault(lhs, []).append(rule.word)
        elif not children:
            yield ()
        elif children != (lhs,):
            sides.setdefault(lhs, []).append(children)
    yield from shortest_first(numbers[grammar.start], words, sides, MAX_WORDS)


def _numbers_without_cycles(grammar: Grammar) -> dict[str, int]:
    """The symbols of a cycle of unary rules have the same strings, so they get one number."""
    numbers = symbol_numbers(grammar)
    unary: dict[str, list[str]] = {}
    for rule in grammar.rules:
        if isinstance(rule, NonLexicalRule) and len(rule.rhs) == 1:
            unary.setdefault(rule.lhs, []).extend(rule.rhs)
    leader = {member: group[0] for group in components(unary) for member in group}
    return {symbol: numbers[leader.get(symbol, symbol)] for symbol in numbers}


class _Candidate(NamedTuple):
    """A sentence, or a prefix that stands for all that start so. Candidates sort best first.

    Attributes:
        cost: Minus the logarithm of the weight of the sentence, or of a bound on those weights.
        is_prefix: Whether words may follow.
        leaders: For each place, the heaviest of the words that are alike.
        ranks: For each place of a sentence, which of those words it has.
    """

    cost: float
    is_prefix: bool
    leaders: tuple[str, ...]
    ranks: tuple[int, ...] = ()


class _Word(NamedTuple):
    """A word, and minus the logarithm of its weight beside the heaviest word that is like it."""

    cost: float
    text: str


def likeliest_sentences(
    grammar: Grammar, *, max_words: int | None = None
) -> Iterator[tuple[str, ...]]:
    """Each sentence of a grammar once, lazily, by the summed weight of its trees.

    This is a best-first search over prefixes, since no sentence outweighs one of its own. Words
    whose tags have weights in the same proportion are searched as one.

    Args:
        grammar: Any grammar whose total mass is finite.
        max_words: Leave out longer sentences; by default, those of more than 200 words.

    Raises:
        LimitError: The weight is spread over too many prefixes. The problem is NP-hard.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> grammar = parse_grammar("S -> 'no' [0.4] | Y [0.3] | 'yes' [0.3] \\n Y -> 'yes'")
        >>> list(likeliest_sentences(grammar))
        [('yes',), ('no',)]
    """
    max_words = USUAL_WORDS if max_words is None else max_words
    return _in_order_of_weight(without_useless(grammar), max_words)


def _in_order_of_weight(grammar: Grammar, max_words: int) -> Iterator[tuple[str, ...]]:
    if not grammar.rules:
        return
    alike = _words_alike(grammar)
    parser = Parser(_with_only(grammar, words=alike.keys()), max_words=max_words)
    agenda = [_Candidate(-math.inf, is_prefix=True, leaders=())]
    tried = 0  # Prefixes since the last sentence.
    while agenda:
        best = heapq.heappop(agenda)
        if best.is_prefix:
            following = _extensions(best, parser, max_words)
            tried += 1
        else:
            places = zip(best.leaders, best.ranks, strict=True)
            yield tuple(alike[leader][rank].text for leader, rank in places)
            following = _rewordings(best, alike)
            tried = 0
        for candidate in following:
            heapq.heappush(agenda, candidate)
        if tried > MAX_PREFIXES:
            raise LimitError("prefixes to try for the next likeliest sentence", MAX_PREFIXES)
        if len(agenda) > MAX_CANDIDATES:
            raise LimitError("candidates for the next likeliest sentence", MAX_CANDIDATES)


def _with_only(grammar: Grammar, words: Container[str]) -> Grammar:
    """The grammar without the rules of any other word."""
    weights = {
        rule: weight
        for rule, weight in grammar.items()
        if isinstance(rule, NonLexicalRule) or rule.word in words
    }
    return Grammar(grammar.start, weights)


def _words_alike(grammar: Grammar) -> dict[str, list[_Word]]:
    """Groups of words whose tags have proportional weights, heaviest first, by their first."""
    tags: dict[str, dict[str, float]] = {}
    for rule in grammar.rules:
        if isinstance(rule, LexicalRule):
            tags.setdefault(rule.word, {})[rule.lhs] = grammar.weight(rule)
    groups: dict[tuple[tuple[str, float], ...], list[_Word]] = {}
    for word, weights in tags.items():
        heaviest = max(weights.values())
        proportions = tuple((tag, weight / heaviest) for tag, weight in weights.items())
        groups.setdefault(proportions, []).append(_Word(-math.log(heaviest), word))
    alike = {}
    for group in groups.values():
        leader = min(group)
        alike[leader.text] = [_Word(cost - leader.cost, text) for cost, text in sorted(group)]
    return alike


def _extensions(prefix: _Candidate, parser: Parser, max_words: int) -> Iterator[_Candidate]:
    """The prefix as a whole sentence, and with each word that can follow."""
    words = prefix.leaders
    following = parser.next_words(words)
    if following.end:
        cost = -following.log_prefix - math.log(following.end)
        yield _Candidate(cost, is_prefix=False, leaders=words, ranks=(0,) * len(words))
    if len(words) < max_words:
        for word, chance in following.words.items():
            cost = -following.log_prefix - math.log(chance)
            yield _Candidate(cost, is_prefix=True, leaders=(*words, word))


def _rewordings(sentence: _Candidate, alike: Mapping[str, Sequence[_Word]]) -> Iterator[_Candidate]:
    """The sentence with the next lighter word in one place.

    That place is never before the last one that was changed, so each wording is reached just once.
    """
    ranks = sentence.ranks
    for at in reversed(range(len(ranks))):
        words, rank = alike[sentence.leaders[at]], ranks[at]
        if rank + 1 < len(words):
            cost = sentence.cost + words[rank + 1].cost - words[rank].cost
            yield sentence._replace(cost=cost, ranks=(*ranks[:at], rank + 1, *ranks[at + 1 :]))
        if rank > 0:
            return
