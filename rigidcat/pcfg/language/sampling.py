"""Random trees of a grammar or a model."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from rigidcat._runtime.collector import collector_paused
from rigidcat.errors import InvalidValueError, LimitError, quoted
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.protocol import Prepared
from rigidcat.pcfg.inference.results import Parse
from rigidcat.pcfg.language.analysis import require_grammar
from rigidcat.pcfg.lexicon.drawing import Lottery, WordDrawer, listed_drawer, smoothed_drawer
from rigidcat.pcfg.masses import productive, terms_of
from rigidcat.pcfg.models.latent.model import LatentModel, written_out
from rigidcat.pcfg.models.marked import Model
from rigidcat.pcfg.models.plain import Plain
from rigidcat.pcfg.newton import Term
from rigidcat.treebank.tree import END, OPEN, WORD, Tree, unflatten

USUAL_WORDS = 200
MAX_WORDS = 100_000
_PATIENCE = 3_000_000  # Rules drawn without finishing a tree.
_SPARE_NODES = 1_000  # For rules that repeat without gaining words.
_CLOSE = -1


def sample(
    grammar: Grammar | Model | LatentModel, seed: int = 0, *, max_words: int | None = None
) -> Iterator[Tree]:
    """Random trees without end, each rule drawn by its weight among those of its left side.

    A tree that outgrows the limit or meets a symbol without rules is begun again. So this is the
    distribution of `normalize(grammar)` over its trees of that size, even if it need not terminate.
    `analyse` tells how much a grammar loses to endless trees.

    Args:
        grammar: Any grammar or a model, whose words include classes such as `<unknown:low:ing>`.
            A latent model gives the trees of its first grammar.
        seed: The same seed gives the same trees.
        max_words: The most words in a tree; by default 200.

    Raises:
        InvalidValueError: No tree came to an end in three million steps.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> print(next(sample(parse_grammar("S -> 'a' S 'b' | 'c'"), seed=1)))
        (S a (S c) b)
    """
    return (parse.tree for parse in sample_parses(grammar, seed, max_words=max_words))


@collector_paused()
def sample_parses(
    grammar: Grammar | Model | LatentModel, seed: int = 0, *, max_words: int | None = None
) -> Iterator[Parse]:
    """The trees of `sample`, each with the product of the weights of the rules that were drawn.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> next(sample_parses(parse_grammar("S -> 'a' S 'b' | 'c'"), seed=1)).probability
        0.25
    """
    max_words = USUAL_WORDS if max_words is None else max_words
    if max_words > MAX_WORDS:
        raise LimitError("words in a sentence", MAX_WORDS)
    return _Sampler(*_rules_and_words(grammar), seed).parses(max_words)


def _rules_and_words(grammar: Grammar | Model | LatentModel) -> tuple[Prepared, WordDrawer]:
    """What to draw from. A model's words are too many to list for every tag."""
    if isinstance(grammar, Model):
        return grammar.prepared(), smoothed_drawer(grammar.lexicon())
    if isinstance(grammar, LatentModel):
        written = written_out(grammar)
        prepared = Plain(written.skeleton()).prepared()
        return prepared, listed_drawer(lambda tag: written.words(prepared.names[tag]))
    require_grammar(grammar)
    plain = Plain(grammar)
    return plain.prepared(), listed_drawer(plain.lexicon().words)


def _wordless_growth(terms: Sequence[Term], may_vanish: set[int]) -> int:
    """A bound on the nodes that unary and empty rules put on one path, if none is used twice."""
    unary = sum(1 for term in terms if len(term.children) == 1)
    return unary + sum(1 for term in terms for child in term.children if child in may_vanish)


class _Sampler:
    """The working state of one stream of samples."""

    def __init__(self, prepared: Prepared, draw_word: WordDrawer, seed: int) -> None:
        self._start, self._labels = prepared.rules.start, list(prepared.labels)
        self._labels[self._start] = self._labels[self._start] or prepared.names[self._start]
        self._draw_word, self._chance = draw_word, random.Random(seed)
        self._lexical = np.nan_to_num(prepared.lexicon.masses())  # A sum of weights may overflow.
        terms = terms_of(prepared.rules)
        self._rules: list[list[Term]] = [[] for _ in self._labels]
        for term in terms:
            self._rules[term.lhs].append(term)
        self._lottery = cache(self._lottery_of)
        may_vanish = productive(terms, tags=[])
        self._fewest_words = [0 if s in may_vanish else 1 for s in range(len(self._labels))]
        self._spare_nodes = _SPARE_NODES + _wordless_growth(terms, may_vanish)
        self._steps = 0
        name = quoted(prepared.names[self._start])
        if self._lottery(self._start) is None:
            raise InvalidValueError(f"the start symbol {name} has no rules of a weight above 0")
        if self._start not in productive(terms, np.flatnonzero(self._lexical).tolist()):
            raise InvalidValueError(f"a tree of {name} never ends, so the grammar has no sentence")

    def _lottery_of(self, symbol: int) -> Lottery | None:
        """Among a symbol's rules, and after those, all of its words as one."""
        weights = [rule.weight for rule in self._rules[symbol]]
        if self._lexical[symbol]:
            weights.append(self._lexical[symbol])
        return Lottery(np.array(weights)) if weights else None

    def _draw(self, symbol: int, lottery: Lottery) -> tuple[Term | str, float]:
        """A rule or a word, and its weight."""
        at, point = lottery.draw(self._chance.random())
        rules = self._rules[symbol]
        return (rules[at], rules[at].weight) if at < len(rules) else self._draw_word(symbol, point)

    def parses(self, max_words: int) -> Iterator[Parse]:
        while self._steps < _PATIENCE:
            self._steps += 1
            parse = self._attempt(max_words)
            if parse is not None:
                yield parse
                self._steps = 0
        problem = f"the grammar all but never ends a sentence within {max_words:,} words"
        raise InvalidValueError(problem)

    def _attempt(self, max_words: int) -> Parse | None:
        """One tree from left to right, in the flat form of `Tree`; `None` if it does not end."""
        names: list[str] = []
        shape, log_weight = bytearray(), 0.0
        pending = [self._start]
        words = self._fewest_words[self._start]  # Those so far, and those sure to come.
        while pending:
            symbol = pending.pop()
            if symbol == _CLOSE:
                shape.append(END)
                continue
            lottery = self._lottery(symbol)
            self._steps += 1
            is_too_deep = len(pending) > 10 * max_words + self._spare_nodes
            if lottery is None or is_too_deep or self._steps > _PATIENCE:
                return None
            label = self._labels[symbol]
            if label is not None:
                names.append(label)
                shape.append(OPEN)
                pending.append(_CLOSE)
            choice, weight = self._draw(symbol, lottery)
            log_weight += math.log(weight)
            words -= self._fewest_words[symbol]
            if isinstance(choice, str):
                names.append(choice)
                shape.append(WORD)
                words += 1
            else:
                pending += reversed(choice.children)
                words += sum(map(self._fewest_words.__getitem__, choice.children))
            if words > max_words:
                return None
        return Parse(unflatten(tuple(names), bytes(shape)), log_weight)
