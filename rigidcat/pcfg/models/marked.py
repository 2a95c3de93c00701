"""A trained model: the counts of marked, binarised trees, and the choices that made them."""

import functools
import heapq
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import attrs

from rigidcat import treebank
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.counts import Counts
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.protocol import Prepared
from rigidcat.pcfg.lexicon.smoothing import SmoothedLexicon
from rigidcat.pcfg.models.annotation import Settings, count_block
from rigidcat.pcfg.models.bare_words import with_words_by_place
from rigidcat.pcfg.models.coarser import Coarsening, loosened, unmarked
from rigidcat.pcfg.models.estimated import Estimated
from rigidcat.pcfg.models.symbol_counts import SymbolCounts, merged, read_counts, spelled_counts
from rigidcat.text.notebook import Drawn
from rigidcat.treebank import Dialect, Tree, Treebank
from rigidcat.treebank.stream import as_treebank
from rigidcat.treebank.transforms.rare_words import counted_words

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Context pays only where there is data to learn it from. These are the words that each kind takes.
_WORDS_FOR_PARENTS, _WORDS_FOR_MARKS, _WORDS_FOR_TWO_SIBLINGS = 5_000, 20_000, 300_000
_OWN_TAGS, _VOCABULARY_FOR_OWN_TAGS = 10, 100
_BLOCKS_A_MERGE = 8


def _as_symbols(counts: Counts | SymbolCounts) -> SymbolCounts:
    return read_counts(counts) if isinstance(counts, Counts) else counts


@attrs.frozen
class Model(Drawn):
    """All that `Parser` needs to give plain trees for raw sentences.

    It is one distribution, over trees whose leaves are known words or classes of unknown ones.
    `+` merges two models of the same settings and dialect.

    Args:
        settings: How the trees were marked and binarised.
        counts: The counts of their rules.
        dialect: How the trees were cleaned.

    Examples:
        >>> from rigidcat import pcfg
        >>> model = pcfg.train([treebank.parse_tree("(S (N owls) (V hunt))")])
        >>> print(pcfg.Parser(model).parse("foxes hunt"))
        (S (N foxes) (V hunt))
    """

    settings: Settings
    symbol_counts: SymbolCounts = attrs.field(alias="counts", converter=_as_symbols)
    dialect: Dialect = attrs.field(factory=Dialect)

    def __attrs_post_init__(self) -> None:
        if not self.symbol_counts.trees:
            raise InvalidValueError("there are no trees with words to train on")

    @cached_property
    def counts(self) -> Counts:
        """The counts of the marked trees. `normalize` makes their grammar, with no smoothing."""
        return spelled_counts(self.symbol_counts)

    def grammar(self) -> Grammar:
        """The grammar that gives each sentence the same probability. Its trees show the marks.

        Its terminals include the classes of unknown words, which `Parser` looks up by itself. If
        it would have a million lexical rules, marked tags share their words through hidden symbols.
        """
        return self._estimated.grammar()

    def prepared(self) -> Prepared:
        """The model as the parser takes it, with coarser ones to fall back on."""
        return self._estimated.prepared()

    def lexicon(self) -> SmoothedLexicon:
        """The lexicon of `prepared()`. Its `lookup(word)` gives the terminal for a word."""
        return self._estimated.lexicon

    def trained_on(self, trees: Iterable[Tree], *, executor: "Executor | None" = None) -> "Model":
        """The model after more raw trees. It keeps its settings and its dialect."""
        cleaned = treebank.clean(as_treebank(trees), self.dialect)
        counts = _counted(cleaned, self.settings, executor)
        return attrs.evolve(self, counts=merged([self.symbol_counts, counts]))

    def __add__(self, other: "Model") -> "Model":
        if not isinstance(other, Model):
            return NotImplemented
        if (self.settings, self.dialect) != (other.settings, other.dialect):
            raise InvalidValueError(
                "these models differ in their settings or dialects; use `trained_on`, or merge "
                "states of `pcfg.training`"
            )
        return attrs.evolve(self, counts=merged([self.symbol_counts, other.symbol_counts]))

    @cached_property
    def _estimated(self) -> Estimated:
        settings = self.settings
        has_context = settings.marks or settings.horizontal > 1 or settings.vertical > 1
        coarsenings: list[Coarsening] = [unmarked, loosened] if has_context else [loosened]
        counts = with_words_by_place(self.symbol_counts, settings.own_tags)
        return Estimated(counts, self.dialect.category, coarsenings)


@attrs.frozen
class Marking:
    """The usual method of `train`: mark trees with their context, binarise them, and count.

    `Settings` describes the attributes. Each that is `None` is chosen by the number of words.

    Examples:
        >>> from rigidcat import pcfg
        >>> trees = [treebank.parse_tree("(S (N owls) (V hunt))")]
        >>> pcfg.train(trees, Marking(vertical=3)).settings
        Settings(horizontal=1, vertical=3, marks=False, own_tags=frozenset())
    """

    horizontal: int | None = None
    vertical: int | None = None
    marks: bool | None = None

    def fit(self, trees: Treebank, dialect: Dialect, executor: "Executor | None") -> Model:
        """The model of trees that `dialect` has cleaned already."""
        with counted_words(as_treebank(trees)) as (seen, again):
            settings = self._settings(seen)
            return Model(settings, _counted(again, settings, executor), dialect)

    def _settings(self, seen: Counter[str]) -> Settings:
        words = seen.total()
        horizontal, vertical, marks = self.horizontal, self.vertical, self.marks
        if horizontal is None:
            horizontal = 2 if words >= _WORDS_FOR_TWO_SIBLINGS else 1
        if vertical is None:
            vertical = 2 if words >= _WORDS_FOR_PARENTS else 1
        if marks is None:
            marks = words >= _WORDS_FOR_MARKS
        own_tags = []
        if marks and len(seen) > _VOCABULARY_FOR_OWN_TAGS:
            own_tags = heapq.nsmallest(_OWN_TAGS, seen, key=lambda word: (-seen[word], word))
        return Settings(horizontal, vertical, marks, own_tags)


def _counted(trees: Treebank, settings: Settings, executor: "Executor | None") -> SymbolCounts:
    parts = [read_counts(Counts({}, {}))]
    for part in trees.map_blocks(functools.partial(count_block, settings), executor):
        parts.append(part)
        if len(parts) > _BLOCKS_A_MERGE:
            parts = [merged(parts)]
    return merged(parts)
