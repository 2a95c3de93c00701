"""Scoring heads and types against a treebank."""

import itertools
import operator
from collections.abc import Iterable
from typing import TypeAlias

import attrs

from rigidcat.errors import InvalidValueError, RigidcatError, printable, quoted
from rigidcat.extraction.analysis import Analysis, analysis_of, stated_type, type_text
from rigidcat.extraction.deriving import DEFAULT_SCHEME, types_of
from rigidcat.extraction.formats.typed import has_relations
from rigidcat.extraction.lexicon import percentage
from rigidcat.extraction.scheme import Scheme, universal
from rigidcat.pcfg.inference.results import NoParse, Parse
from rigidcat.text.brackets import escape_brackets
from rigidcat.text.notebook import Tabulated
from rigidcat.text.respelling import composed
from rigidcat.text.tables import Column, Table
from rigidcat.treebank import DependencyTree

Parsed: TypeAlias = Parse | NoParse | Analysis | DependencyTree
"""What a categorial model gave for a sentence, or any other parser."""


@attrs.frozen
class Scores(Tabulated):
    """Counts over all words, punctuation too, as in the CoNLL 2018 shared task.

    Attributes:
        sentences: The sentences scored.
        words: Their words.
        right_heads: The words that have the head that the treebank gives them.
        right_relations: Those of them whose relation is right too, up to any colon. `None` if
            the parser gives no relations.
        right_types: The words that have the right type. `None` if the parser gives no types.
        right_sentences: The sentences in which every head is right.
        failed: The number of each sentence without a parse, all of whose words count as wrong.

    Examples:
        >>> Scores(1, 4, 3, None, 2, 0, []).attachment
        75.0
    """

    sentences: int
    words: int
    right_heads: int
    right_relations: int | None
    right_types: int | None
    right_sentences: int
    failed: tuple[int, ...] = attrs.field(converter=tuple[int, ...])

    @property
    def attachment(self) -> float:
        """The percentage of words with the right head: the unlabelled attachment score, UAS."""
        return percentage(self.right_heads, self.words)

    @property
    def labelled_attachment(self) -> float | None:
        """The percentage of words with the right head and relation, LAS."""
        return self._of_words(self.right_relations)

    @property
    def types(self) -> float | None:
        """The percentage of words with the right type."""
        return self._of_words(self.right_types)

    @property
    def exact(self) -> float:
        """The percentage of sentences in which every head is right."""
        return percentage(self.right_sentences, self.sentences)

    def _of_words(self, right: int | None) -> float | None:
        return None if right is None else percentage(right, self.words)

    def table(self) -> Table:
        """A row for each measure that the parser's output allows."""
        rows = [
            ("Heads (UAS)", self.right_heads, self.words, self.attachment),
            (
                "Heads and relations (LAS)",
                self.right_relations,
                self.words,
                self.labelled_attachment,
            ),
            ("Types", self.right_types, self.words, self.types),
            ("Sentences with all heads", self.right_sentences, self.sentences, self.exact),
        ]
        columns = [Column(""), Column("right", ","), Column("of", ","), Column("%", ".2f")]
        return Table(columns, [row for row in rows if None not in row])

    def __str__(self) -> str:
        return str(self.table())


@attrs.define(auto_exc=True, slots=False)
class MisalignedError(RigidcatError, ValueError):
    """A parse is not of the gold sentence that it stands beside, or one of the two is missing.

    Attributes:
        sentence: The number of the sentence, from 1.
        gold: Its words in the treebank.
        parsed: Its words in the parse.

    Examples:
        >>> try:
        ...     evaluate([DependencyTree(["owls"], [0])], [DependencyTree(["bats"], [0])])
        ... except MisalignedError as error:
        ...     print(error)
        sentence 1 is 'owls' in gold, but 'bats' as parsed
    """

    sentence: int
    gold: tuple[str, ...]
    parsed: tuple[str, ...]

    def __str__(self) -> str:
        gold, parsed = quoted(" ".join(self.gold)), quoted(" ".join(self.parsed))
        if not self.gold:
            return printable(f"sentence {self.sentence} is {parsed} as parsed, but gold has ended")
        found = f"{parsed} as parsed" if self.parsed else "the parses have ended"
        return printable(f"sentence {self.sentence} is {gold} in gold, but {found}")


def evaluate(
    gold: Iterable[Analysis | DependencyTree],
    parsed: Iterable[Parsed],
    scheme: Scheme = DEFAULT_SCHEME,
) -> Scores:
    """Score heads and types. The right heads are the treebank's own, crossing arcs and all.

    Args:
        gold: The treebank.
        parsed: A result for each of its sentences, with the same words.
        scheme: What gives the right types of a gold `DependencyTree`.

    Examples:
        >>> gold = [DependencyTree(["owls", "hunt", "mice"], [2, 0, 2])]
        >>> round(evaluate(gold, [DependencyTree(["owls", "hunt", "mice"], [2, 0, 1])]).attachment)
        67
    """
    tally = _Tally()
    for number, (right, result) in enumerate(itertools.zip_longest(gold, parsed), 1):
        wanted = () if right is None else right.words
        found = None if result is None else _as_dependencies(result)
        words = () if found is None else found.words
        if isinstance(found, NoParse) and not words:  # AUTO does not say what failed.
            words = wanted
        if right is None or found is None or not _same_words(wanted, words):
            raise MisalignedError(number, wanted, words)
        tally.add(right, found, scheme)
    if not tally.sentences:
        raise InvalidValueError("there are no sentences to score")
    return tally.scores()


def _as_dependencies(result: Parsed) -> DependencyTree | NoParse:
    if isinstance(result, Parse):
        result = analysis_of(result.tree)
    if isinstance(result, Analysis):
        return result.dependencies()
    if not isinstance(result, DependencyTree | NoParse):
        raise TypeError(f"expected a parse or a DependencyTree, found a {type(result).__name__}")
    return result


def _same_words(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Brackets and spaces are spelled differently in trees and in CoNLL-U; accents may be."""
    return one == other or list(map(_plain, one)) == list(map(_plain, other))


def _plain(word: str) -> str:
    return composed(escape_brackets(word))


def _agreeing(one: Iterable[object], other: Iterable[object]) -> int:
    return list(map(operator.eq, one, other)).count(True)


def _relations(tree: DependencyTree, is_chosen: Iterable[bool]) -> Iterable[str]:
    return map(universal, itertools.compress(tree.relations, is_chosen))


@attrs.define
class _Tally:
    sentences: int = 0
    words: int = 0
    heads: int = 0
    relations: int = 0
    types: int = 0
    exact: int = 0
    has_relations: bool = False
    has_types: bool = False
    failed: list[int] = attrs.Factory(list)

    def add(
        self, gold: Analysis | DependencyTree, found: DependencyTree | NoParse, scheme: Scheme
    ) -> None:
        self.sentences += 1
        self.words += len(gold.words)
        if isinstance(found, NoParse):
            self.failed.append(self.sentences)
            return
        tree = gold if isinstance(gold, DependencyTree) else gold.source or gold.dependencies()
        self._add_heads(tree, found)
        types = list(map(stated_type, found.misc))
        if any(types):
            self.has_types = True
            right = gold.types if isinstance(gold, Analysis) else types_of(gold, scheme)
            self.types += _agreeing(map(type_text, right), types)

    def _add_heads(self, gold: DependencyTree, found: DependencyTree) -> None:
        is_attached = list(map(operator.eq, gold.heads, found.heads))
        self.heads += is_attached.count(True)
        if all(is_attached):
            self.exact += 1
        self.relations += _agreeing(_relations(gold, is_attached), _relations(found, is_attached))
        if has_relations(found):
            self.has_relations = True

    def scores(self) -> Scores:
        relations = self.relations if self.has_relations else None
        types = self.types if self.has_types else None
        return Scores(
            self.sentences, self.words, self.heads, relations, types, self.exact, self.failed
        )
