"""Counted lexicons: the state that analyses are folded into."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

import attrs
from pyrsistent import PMap, pmap

from rigidcat.categorial import Grammar, Notation, Type, format_type
from rigidcat.categorial.grammar import declarations, format_word, with_one_spelling
from rigidcat.extraction.analysis import Analysis, type_text
from rigidcat.text.notebook import Tabulated
from rigidcat.text.tables import Column, Table

_WORDS_SHOWN = 5


def _counts(counts: Mapping[tuple[str, Type], int]) -> PMap[tuple[str, Type], int]:
    return counts if isinstance(counts, PMap) else pmap(counts)


@attrs.frozen
class Coverage:
    """How much of some analyses a lexicon holds, each as a percentage.

    Attributes:
        types: The words whose type the lexicon has, for whatever word.
        entries: The words that the lexicon has with that very type.
        sentences: The sentences in which that is so for every word.

    Examples:
        >>> START.coverage([])
        Coverage(types=0.0, entries=0.0, sentences=0.0)
    """

    types: float
    entries: float
    sentences: float


@attrs.frozen(repr=False)
class Lexicon(Tabulated):
    r"""How often each word had each type. `+` merges two lexicons.

    Attributes:
        counts: The count of each pair of a word and a type.
        sentences: How many sentences were counted.
        lifted: How many of their arcs were lifted because they crossed others.

    Examples:
        >>> from rigidcat.extraction import analysis_of
        >>> from rigidcat.treebank import parse_tree
        >>> lexicon = learn([analysis_of(parse_tree(r"(t (np owls) (np\t:hd hunt))"))] * 2)
        >>> print(lexicon)
        hunt: np\t  # 2
        owls: np  # 2
        >>> "owls hunt" in lexicon.grammar()
        True
    """

    counts: PMap[tuple[str, Type], int] = attrs.field(converter=_counts)
    sentences: int
    lifted: int

    def __add__(self, other: "Lexicon") -> "Lexicon":
        if not isinstance(other, Lexicon):
            return NotImplemented
        small, large = sorted((self.counts, other.counts), key=len)
        merged = large.evolver()
        for entry, count in small.items():
            merged[entry] = large.get(entry, 0) + count
        sentences, lifted = self.sentences + other.sentences, self.lifted + other.lifted
        return Lexicon(merged.persistent(), sentences, lifted)

    def types(self, word: str | None = None) -> list[tuple[Type, int]]:
        """Each type with its count, the commonest first: of one word, or of all words together."""
        if word is not None:
            return list(self._types_of_word.get(word, []))
        totals = Counter[Type]()
        for (_, each), count in self.counts.items():
            totals[each] += count
        return sorted(totals.items(), key=_commonest_first)

    @cached_property
    def _types_of_word(self) -> dict[str, list[tuple[Type, int]]]:
        found: dict[str, list[tuple[Type, int]]] = {}
        for (word, each), count in self.counts.items():
            found.setdefault(word, []).append((each, count))
        return {word: sorted(found[word], key=_commonest_first) for word in sorted(found)}

    def entries(self) -> list[tuple[str, Type]]:
        """Every (word, type): the words in order, and each word's commonest type first."""
        return [(word, each) for word, types in self._types_of_word.items() for each, _ in types]

    def frequent(self, least: int) -> "Lexicon":
        """The lexicon without the types that occur fewer than `least` times in all."""
        if least <= 1:
            return self
        kept = {each for each, count in self.types() if count >= least}
        counts = {(word, each): n for (word, each), n in self.counts.items() if each in kept}
        return attrs.evolve(self, counts=counts)

    def grammar(self) -> Grammar:
        """The entries without their counts. It derives every sentence that was counted."""
        entries = self._types_of_word.items()
        return Grammar(with_one_spelling({word: dict(types) for word, types in entries}))

    def coverage(self, analyses: Iterable[Analysis]) -> Coverage:
        """How much of some other analyses the lexicon holds."""
        entries, types = set(self.counts), {each for _, each in self.counts}
        words = known_types = known_entries = sentences = known_sentences = 0
        for analysis in analyses:
            known = [pair for pair in _entries(analysis) if pair in entries]
            words += len(analysis.words)
            known_types += sum(1 for each in analysis.types if each in types)
            known_entries += len(known)
            sentences += 1
            if len(known) == len(analysis.words):
                known_sentences += 1
        return Coverage(
            percentage(known_types, words),
            percentage(known_entries, words),
            percentage(known_sentences, sentences),
        )

    def table(self, notation: Notation = "paper") -> Table:
        """A row for each type, the commonest first, with its count and its commonest words."""
        words_of: dict[Type, Counter[str]] = {}
        for word, types in self._types_of_word.items():
            for each, count in types:
                words_of.setdefault(each, Counter())[word] = count
        rows = []
        for each, count in self.types():
            words = [word for word, _ in words_of[each].most_common(_WORDS_SHOWN)]
            rows.append((format_type(each, notation), count, " ".join(words)))
        return Table(["type", Column("count", ","), "commonest words"], rows)

    def text(self, notation: Notation = "paper") -> str:
        """The lines that `categorial.read_grammar` reads, each with its count as a remark."""
        texts = {each: format_type(each, notation) for each, _ in self.types()}
        lines = declarations(notation)
        for word, types in self._types_of_word.items():
            lines += [f"{format_word(word)}: {texts[each]}  # {count}" for each, count in types]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        words, types = len(self._types_of_word), len(self.types())
        return f"<Lexicon of {words:,} words and {types:,} types from {self.sentences:,} sentences>"


START = Lexicon({}, sentences=0, lifted=0)
"""The lexicon before any sentence."""


def observe(lexicon: Lexicon, analysis: Analysis) -> Lexicon:
    r"""The lexicon after one more sentence.

    Examples:
        >>> from rigidcat.extraction import analysis_of
        >>> from rigidcat.treebank import parse_tree
        >>> observe(START, analysis_of(parse_tree(r"(t (np owls) (np\t:hd hunt))")))
        <Lexicon of 2 words and 2 types from 1 sentences>
    """
    return lexicon + Lexicon(Counter(_entries(analysis)), 1, analysis.lifted)


def learn(analyses: Iterable[Analysis], start: Lexicon = START) -> Lexicon:
    """`reduce(observe, analyses, start)`, counted all at once.

    Examples:
        >>> from rigidcat import example, extraction
        >>> learn(extraction.read(example("flights.conllu"))).types("the")
        [(parse_type('np/n'), 9)]
    """
    counts = Counter[tuple[str, Type]]()
    sentences = lifted = 0
    for analysis in analyses:
        counts.update(_entries(analysis))
        sentences += 1
        lifted += analysis.lifted
    return start + Lexicon(counts, sentences, lifted)


def percentage(part: int, whole: int) -> float:
    """0 if the whole is."""
    return 100 * part / whole if whole else 0.0


def _entries(analysis: Analysis) -> Iterable[tuple[str, Type]]:
    if not isinstance(analysis, Analysis):
        raise TypeError(f"expected an Analysis, found a {type(analysis).__name__}; see extract")
    return zip(analysis.words, analysis.types, strict=True)


def _commonest_first(counted: tuple[Type, int]) -> tuple[int, str]:
    each, count = counted
    return -count, type_text(each)
