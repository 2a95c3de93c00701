"""Categorial grammars: one or more types for each word."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

import attrs
from pyrsistent import PMap, pmap

from rigidcat.categorial.chart import chart_of
from rigidcat.categorial.derivation import Derivation
from rigidcat.categorial.notation import Notation, as_type, format_type, format_types
from rigidcat.categorial.rules import Rules, rules_of
from rigidcat.categorial.structure import Structure
from rigidcat.categorial.types import Row, T, Type, TypeTable, types_of_rows
from rigidcat.errors import InvalidValueError, quoted
from rigidcat.text.notebook import Drawn
from rigidcat.text.reading import fields
from rigidcat.text.respelling import speller_for
from rigidcat.text.spelling import Spellings
from rigidcat.text.tables import Table

QUOTED = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})+"')
"""A word that is written as a JSON string."""

SEPARATOR = "---"
"""The line between the grammars of a list, which must not be read as one grammar."""

NOTATION_LINE, GOAL_LINE = "%notation", "%goal"
"""What starts the lines in which a file names its notation, and the type of its sentences."""

Goal: TypeAlias = Type | str | None
"""The type that a whole must have, or its text; `None` for the grammar's own."""


def _lexicon(
    entries: Mapping[str, Type | str | Iterable[Type | str]],
) -> PMap[str, tuple[Type, ...]]:
    if not isinstance(entries, Mapping):
        raise TypeError("expected a dict from words to types; parse_grammar reads a text")
    lexicon = {}
    for word, given in entries.items():
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        types = set(map(as_type, listed))
        if not word or not types:
            raise InvalidValueError(f"the entry {quoted(word)} needs a word and a type")
        lexicon[word] = _in_order(types)
    return pmap(lexicon)


def _in_order(types: set[Type]) -> tuple[Type, ...]:
    """By size, and then by text, which is only written out where it is needed."""
    if len(types) == 1:
        return tuple(types)
    sizes = Counter(each.size for each in types)

    def key(each: Type) -> tuple[int, str]:
        return each.size, str(each) if sizes[each.size] > 1 else ""

    return tuple(sorted(types, key=key))


@attrs.frozen(repr=False)
class Grammar(Drawn):
    r"""One or more types for each word.

    `sentence in grammar` asks whether a sentence has the type `goal`, and
    `word in grammar.lexicon` whether a word has any type.

    Attributes:
        lexicon: The types of each word. They may be given as text, in the paper's notation.
        goal: The type of a sentence.

    Examples:
        >>> grammar = Grammar({"owls": "np", "hunt": [r"np\t", r"(np\t)/np"]})
        >>> print(grammar)
        hunt: np\t
        hunt: (np\t)/np
        owls: np
        >>> "owls hunt" in grammar, "owls" in grammar
        (True, False)
    """

    lexicon: PMap[str, tuple[Type, ...]] = attrs.field(converter=_lexicon)
    goal: Type = attrs.field(default=T, converter=as_type, kw_only=True)

    @property
    def k(self) -> int:
        """The most types that any word has."""
        return max(map(len, self.lexicon.values()), default=0)

    @property
    def is_rigid(self) -> bool:
        """Whether each word has just one type."""
        return self.k <= 1

    @cached_property
    def spells(self) -> bool:
        """Whether there are words, and each is a single character."""
        return bool(self.lexicon) and all(len(word) == 1 for word in self.lexicon)

    @cached_property
    def rules(self) -> Rules:
        """The grammar as context-free rules over numbered types.

        Raises:
            FeatureError: It has both `NP` and `NP[pl]`, or the like.
        """
        return rules_of(self.entries())

    def goal_for(self, goal: Goal) -> Type:
        """The type that a caller asks for, which is the grammar's own `goal` if none is given.

        Examples:
            >>> print(Grammar({"rain": "S"}, goal="S").goal_for(None))
            S
        """
        return self.goal if goal is None else as_type(goal)

    def entries(self) -> list[tuple[str, Type]]:
        """Every (word, type), in a fixed order."""
        return [(word, each) for word in sorted(self.lexicon) for each in self.lexicon[word]]

    def words(self, sentence: str | Sequence[str]) -> tuple[str, ...]:
        r"""The words of a sentence, with their accents composed or not as the lexicon has them.

        A text is split at spaces, or into letters if all words of the lexicon are letters.

        Examples:
            >>> Grammar({"a": "t", "b": "t/t"}).words("bba")
            ('b', 'b', 'a')
            >>> Grammar({"café": "t"}).words("cafe\u0301") == ("café",)
            True
        """
        if isinstance(sentence, str):
            sentence = self._letters(sentence) if self.spells else fields(sentence)
        words = tuple(sentence)
        return words if "".join(words).isascii() else tuple(map(self._spellings.of, words))

    def _letters(self, text: str) -> list[str]:
        if text.isascii() and text.isalnum():
            return list(text)
        known = {letter for letter in set(text) if letter in self.lexicon}
        if any(unicodedata.combining(letter) for letter in set(text) - known):
            text = unicodedata.normalize("NFC", text)
        return [letter for letter in text if letter in known or fields(letter)]

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self.lexicon)

    def unknown_words(self, sentence: str | Sequence[str]) -> tuple[str, ...]:
        """The words of a sentence that have no type, each once.

        Examples:
            >>> Grammar({"owls": "t"}).unknown_words("owls hoot hoot")
            ('hoot',)
        """
        return tuple(
            word for word in dict.fromkeys(self.words(sentence)) if word not in self.lexicon
        )

    def table(self, notation: Notation = "paper") -> Table:
        r"""A row for each word and type, which is what a notebook shows.

        Examples:
            >>> print(Grammar({"owls": "np", "hunt": r"np\t"}).table("steedman"))
            word  type
            hunt  t\np
            owls  np
        """
        entries = self.entries()
        texts = format_types([each for _, each in entries], notation)
        return Table(["word", "type"], zip([word for word, _ in entries], texts, strict=True))

    def _repr_html_(self) -> str | None:
        has_graph = self.spells and self.is_rigid and len(self.lexicon) == 2
        return None if has_graph else self.table().html()  # A notebook would prefer it to a graph.

    def __contains__(self, sentence: str | Sequence[str]) -> bool:
        if isinstance(sentence, Structure | Derivation):
            raise TypeError("`in` takes a sentence; categorial.derive checks a structure")
        return chart_of(self.rules, self.words(sentence)).whole(self.goal) is not None

    def __str__(self) -> str:
        return format_grammar(self)

    def __repr__(self) -> str:
        return f"parse_grammar({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        table = TypeTable()  # Type by type, the parts that they share would be repeated.
        numbers = {word: table.add_all(self.lexicon[word]) for word in sorted(self.lexicon)}
        return _grammar_of_rows, (table.rows, numbers, self.goal)


def with_one_spelling(lexicon: Mapping[str, Iterable[Type]]) -> dict[str, list[Type]]:
    """A lexicon in which a word that it had in several spellings has the types of them all."""
    merged: dict[str, list[Type]] = {}
    for word, types in zip(speller_for(lexicon).spelled(lexicon), lexicon.values(), strict=True):
        merged.setdefault(word, []).extend(types)
    return merged


def _grammar_of_rows(
    rows: Sequence[Row], numbers: Mapping[str, Sequence[int]], goal: Type
) -> Grammar:
    types = types_of_rows(rows)
    lexicon = {word: [types[number] for number in numbers[word]] for word in numbers}
    return Grammar(lexicon, goal=goal)


def format_grammar(grammar: Grammar, notation: Notation = "paper") -> str:
    r"""A grammar as lines of `word: type`. Lines before them name an unusual notation or goal.

    Examples:
        >>> print(format_grammar(Grammar({"owls": "np", "hunt": r"np\t"}), "steedman"))
        %notation steedman
        hunt: t\np
        owls: np
    """
    entries = grammar.entries()
    texts = format_types([each for _, each in entries], notation)
    lines = [f"{format_word(word)}: {text}" for (word, _), text in zip(entries, texts, strict=True)]
    return "\n".join([*declarations(notation, grammar.goal), *lines])


def declarations(notation: Notation, goal: Type = T) -> list[str]:
    """The first lines of a grammar file, which say what is not as in the paper."""
    lines = []
    if notation != "paper":
        lines.append(f"{NOTATION_LINE} {notation}")
    if goal != T:
        lines.append(f"{GOAL_LINE} {format_type(goal, notation)}")
    return lines


def format_word(word: str) -> str:
    """A word as it is, or as a JSON string where it could not be read back bare."""
    looks_like_syntax = word.startswith("#") or QUOTED.fullmatch(word)
    if word.isprintable() and " " not in word and not looks_like_syntax:
        return word
    return json.dumps(word, ensure_ascii=not word.isprintable())
