"""Reading a grammar from lines of `word: type`."""

import io
import json
import re

import attrs

from rigidcat.categorial.features import FeatureError
from rigidcat.categorial.grammar import (
    GOAL_LINE,
    NOTATION_LINE,
    QUOTED,
    SEPARATOR,
    Grammar,
    with_one_spelling,
)
from rigidcat.categorial.notation import NOTATIONS, Notation, TypeReader, require_notation
from rigidcat.categorial.types import Functor, T, Type
from rigidcat.errors import InputError, Place
from rigidcat.text.reading import Source, fields, name_of, read_lines

_BEFORE_REMARK = re.compile(
    rf"""
    [ \t]* (?: \#(?=[ \t]*:) )?                        # The entry for the word `#`.
    (?: (?<![^ \t]) {QUOTED.pattern} (?=,|[ \t]*:)     # A word in quotation marks.
      | [^\#"]+ | "
      | (?<=[^ \t]) \#                                 # A `#` inside a word.
    )*
    """,
    re.VERBOSE,
)
_LISTED_WORD = re.compile(rf"{QUOTED.pattern},?(?![^ \t])|[^ \t\f\v]+")
_STEEDMAN = re.compile(rf"^[ \t]*{NOTATION_LINE}[ \t]+(?i:steedman)\b", re.MULTILINE)
_COMMA_IN_FEATURE = re.compile(r"(?<=[^\s(/\\,])\[[^\[\]]*,[^\[\]]*\]")


def read_grammar(
    source: Source, *, encoding: str = "utf-8", notation: Notation | None = None
) -> Grammar:
    r"""Read lines of `word: type`. Several words or types may stand on a line, parted by commas.

    Sentences have the type `t`, unless a line such as `%goal S` names another.

    Args:
        source: A path or an open file.
        encoding: The file's encoding.
        notation: How its types are written. By default that is the paper's way, unless the file
            starts with the line `%notation steedman`.

    Examples:
        >>> print(read_grammar(io.StringIO("%notation steedman\nhoot, hunt: t\\np")))
        hoot: np\t
        hunt: np\t
    """
    if notation is not None:
        require_notation(notation)
    reader = _Reader(notation)
    lines = list(read_lines(source, encoding))
    for number, line in enumerate(lines, 1):
        reader.take(line, Place(name_of(source), number, 1))
    grammar = Grammar(with_one_spelling(reader.lexicon), goal=reader.goal or T)
    if any("[" in line for line in lines):
        _refuse_features(grammar, lines, name_of(source))
    return grammar


def parse_grammar(text: str, notation: Notation | None = None) -> Grammar:
    r"""`read_grammar` of a text, which undoes `str`.

    Examples:
        >>> parse_grammar(r"hunt: S\NP", "steedman") == Grammar({"hunt": r"NP\S"})
        True
    """
    return read_grammar(io.StringIO(text), notation=notation)


def notation_of(text: str) -> Notation:
    """The notation that a grammar file names, or else the paper's."""
    return "steedman" if _STEEDMAN.search(text) else "paper"


@attrs.define
class _Reader:
    """The entries read so far. `notation` is `None` until the caller or the file names one."""

    notation: Notation | None
    goal: Type | None = None
    lexicon: dict[str, list[Type]] = attrs.Factory(dict)
    labels: dict[str, Type] = attrs.Factory(dict)
    types_of_text: dict[str, list[Type]] = attrs.Factory(dict)  # Many words have the same.

    def take(self, line: str, place: Place) -> None:
        entry = _without_remark(line)
        if not entry.strip():
            return
        if entry.strip() == SEPARATOR:
            raise InputError("this file lists several grammars; keep one of them", place, line)
        if ":" not in entry and entry.lstrip().startswith(NOTATION_LINE):
            self._take_notation(entry, line, place)
        elif ":" not in entry and entry.lstrip().startswith(GOAL_LINE):
            self._take_goal(entry, line, place)
        else:
            self._take_entry(entry, line, place)

    def _take_entry(self, entry: str, line: str, place: Place) -> None:
        colon = entry.rfind(":")  # A type never holds a colon, but a word may.
        words = _listed_words(entry[:colon]) if colon >= 0 else []
        if not words:
            raise InputError("expected one word, a colon and a type", place, line)
        text = entry[colon + 1 :]
        if text not in self.types_of_text or "@" in text:
            self.types_of_text[text] = self._types(line, colon + 1, len(entry), place)
        for word in words:
            self.lexicon.setdefault(word, []).extend(self.types_of_text[text])

    def _take_notation(self, entry: str, line: str, place: Place) -> None:
        name = " ".join(fields(entry)[1:]).lower()
        named = next((each for each in NOTATIONS if each == name), None)
        if named is None:
            problem = f"expected {NOTATION_LINE} steedman or {NOTATION_LINE} paper"
            raise InputError(problem, place, line)
        if self.notation is None:
            has_read_slashes = self.lexicon or isinstance(self.goal, Functor)
            self.notation = "paper" if has_read_slashes else named
        if named != self.notation:
            problem = f"the grammar is already being read in the notation '{self.notation}'"
            raise InputError(problem, place, line)

    def _take_goal(self, entry: str, line: str, place: Place) -> None:
        start = entry.index(GOAL_LINE) + len(GOAL_LINE)
        goal, *others = self._types(line, start, len(entry), place)
        if others or self.goal not in (None, goal):
            raise InputError("a grammar has just one goal", place, line)
        self.goal = goal

    def _types(self, line: str, start: int, end: int, place: Place) -> list[Type]:
        feature = _COMMA_IN_FEATURE.search(line, start, end)
        if feature:
            problem = "features are not supported, and a comma would part two types"
            raise InputError(problem, attrs.evolve(place, column=feature.start() + 1), line)
        reader = TypeReader(line, place, self.notation or "paper", self.labels)
        types = []
        for text in line[start:end].split(","):
            types.append(reader.read(start, start + len(text)))
            start += len(text) + 1
        return types


def _without_remark(line: str) -> str:
    """A remark starts with a `#` that starts a field."""
    found = _BEFORE_REMARK.match(line) if "#" in line else None
    return found.group() if found else line


def _listed_words(text: str) -> list[str]:
    """The words before a colon, or none if one but the last lacks its comma."""
    listed = _LISTED_WORD.findall(text)
    if not all(word.endswith(",") and word != "," for word in listed[:-1]):
        return []
    words = [word.removesuffix(",") for word in listed[:-1]] + listed[-1:]
    return [json.loads(word) if QUOTED.fullmatch(word) else word for word in words]


def _refuse_features(grammar: Grammar, lines: list[str], name: str) -> None:
    try:
        _ = grammar.rules
    except FeatureError as error:
        for number, line in enumerate(map(_without_remark, lines), 1):
            column = line.find(error.special, line.rfind(":")) + 1
            if column:
                raise InputError(str(error), Place(name, number, column), line) from error
        raise
