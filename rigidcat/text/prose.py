"""Prose as people type it, split into sentences and words as the Penn treebanks do.

The Penn conventions for words are stated here.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from rigidcat.text.sentence_ends import GAP, sentence_ends

_LETTER = r"[\w\u00ad\u0300-\u036f]"  # With soft hyphens and loose accents.
_WORD = rf"""
    (?:https?://|www\.) [^\s<>"“”]* [\w/]           # an address on the web
  | \b [\w.+-]{{1,64}} @ [\w-]+ (?:\.[\w-]+)+       # or for mail
  | (?<![\w)\]]) ['’] (?:\d0s|em|til|n['’]|[Tt]is|[Tt]was) (?!\w)  # '90s, 'em
  | (?: (?<![\w.)\]%]) [-+−]? \.? (?=\d) )?         # a number's sign
    {_LETTER}+
    (?: (?: [-‐‑.'’&/] | (?<=\d) [,:] (?=\d) ) {_LETTER}+ )*
    (?: (?<=\b[A-Z]) (?:\+\+|\#) | (?<=\b[A-Z]{{2}}) \$ )?   # C++, US$
    (?: \. (?!\.) )?                                # perhaps an abbreviation
  | `` | '' | [?!]+
  | (?P<mark> [-.=*\#~] ) (?P=mark)+                # a dash, an ellipsis or a rule
  | [^{GAP}] [\ufe0f\U0001f3fb-\U0001f3ff]*        # any other sign
"""
_CLITIC = r"(?<=\w)(?i:n['’]t|['’](?:s|m|d|re|ve|ll))$"
_FUSED = r"(?i)(?:can(?=not$)|(?:gon|wan)(?=na$)|got(?=ta$)|(?:lem|gim)(?=me$)|['’]t(?=is$|was$))"
_DOTTED = r"(?:[^\W\d]{1,2}\.){2,}|etc\."
_BEFORE_NAMES = frozenset(["cf.", "v.", "vs.", "viz."])
_OPENERS, _CLOSERS = "\"'“‘«([{—", "\"'”’»)]}"
_CURLED = {'"': ("“", "”"), "'": ("‘", "’")}
_PENN_SPELLINGS = str.maketrans(
    {"“": "``", "”": "''", "‘": "`", "’": "'", "…": "...", "—": "--", "–": "--"}
)
_PLAIN_SPELLINGS = str.maketrans("“”‘’–", "\"\"''-")

_LIST_ITEM = r"\s*(?:[-*•]|#+|\d{1,2}[.)])\s+[^\sa-z]|\s*[-*•]\s"
_RULE_OR_TITLE = r"\s*(?:[-=*~_]{3,}\s*$|#+\s)"
_GOES_ON = r"(?:[,;&-]|\b(?:a|an|the|of|in|on|at|to|by|for|from|with|and|or|[DM]rs?\.|Ms\.))\s*$"
_FULL_LINE = 0.7  # Of the longest line near it. A wrapped line is at least this long.
_WORDS_REMEMBERED = 1 << 14


def _frozen_offsets(offsets: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    return tuple((start, end) for start, end in offsets)


@attrs.frozen
class Sentence:
    """A sentence of a text.

    Attributes:
        words: Its words. Quotes, dashes and ellipses may be respelled.
        offsets: For each word `(start, end)`, so that it was typed as `text[start:end]`.

    Examples:
        >>> next(split_text("Go on!"))
        Sentence(words=('Go', 'on', '!'), offsets=((0, 2), (3, 5), (5, 6)))
    """

    words: tuple[str, ...] = attrs.field(converter=tuple[str, ...])
    offsets: tuple[tuple[int, int], ...] = attrs.field(converter=_frozen_offsets)


class _Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def cut(self, places: Iterable[int]) -> list["_Span"]:
        """The pieces between some places, which count from the start."""
        ends = [self.start, *(self.start + place for place in places), self.end]
        return [_Span(start, end) for start, end in itertools.pairwise(ends) if start < end]


def split_text(
    text: str, *, knows: Callable[[str], bool] | None = None, split_hyphens: bool = False
) -> Iterator[Sentence]:
    """The sentences of an English text. Each character but white space is in one of their words.

    A blank line, a heading and an item of a list end a sentence. Other line breaks do not.

    Args:
        text: The prose.
        knows: Tells whether a model knows a word. Quotes, dashes and ellipses are then spelled in a
            way that it knows, and otherwise as in the Penn Treebank.
        split_hyphens: Whether `well-fed` is three words, as in treebanks with the tag `HYPH`.

    Examples:
        >>> for sentence in split_text('Dr. Li can\\'t pay $3.50. "Why (not)?"'):
        ...     print(*sentence.words)
        Dr. Li ca n't pay $ 3.50 .
        `` Why ( not ) ? ''
    """
    for block in _blocks(text):
        for sentence in block.cut(sentence_ends(block.of(text))):
            spans = _words(text, sentence, split_hyphens)
            if spans:
                words = [_spelled(text, span, knows) for span in spans]
                yield Sentence(words, spans)


def _blocks(text: str) -> list[_Span]:
    """The stretches of text that no sentence goes beyond."""
    lines = text.splitlines(keepends=True)
    widths = [len(line.rstrip()) for line in lines]
    ends = list(itertools.accumulate(map(len, lines)))
    breaks = [
        ends[number]
        for number, (line, following) in enumerate(itertools.pairwise(lines))
        if _ends_block(line, following, max(widths[max(0, number - 2) : number + 3]))
    ]
    return _Span(0, len(text)).cut(breaks)


def _ends_block(line: str, following: str, width: int) -> bool:
    if line.isspace() or following.isspace() or re.match(_RULE_OR_TITLE, line):
        return True
    if re.match(_RULE_OR_TITLE, following):
        return True
    if re.search(_GOES_ON, line.rstrip()[-8:]):
        return False
    if re.match(_LIST_ITEM, following):
        return True
    # A line that was wrapped had no room for the next word. One that had room is a heading.
    next_word = following.split(maxsplit=1)[0]
    had_room = len(line.rstrip()) + len(next_word) < _FULL_LINE * width
    return had_room and next_word.lstrip("\"'“‘(")[:1].isupper()


def _words(text: str, sentence: _Span, split_hyphens: bool) -> list[_Span]:
    found = re.compile(_WORD, re.VERBOSE).finditer(text, *sentence)
    spans = _with_full_stops(text, [_Span(*match.span()) for match in found])
    words = []
    for span in spans:
        seams = _seams(span.of(text), split_hyphens)
        words += span.cut(seams) if seams else [span]
    return words


def _with_full_stops(text: str, spans: Sequence[_Span]) -> Iterator[_Span]:
    """The words, with each full stop apart from the word before. Abbreviations keep theirs."""
    words = [span.of(text) for span in spans]
    last = max((at for at, word in enumerate(words) if word.strip(_CLOSERS)), default=0)
    for at, (span, word) in enumerate(zip(spans, words, strict=True)):
        if not word.endswith(".") or word.startswith(".."):
            yield span
        elif re.fullmatch(_DOTTED, word):
            yield span
            if at == last:  # One dot does two jobs, and the treebanks write it twice.
                yield _Span(span.end - 1, span.end)
        elif at < last and _is_abbreviation(word, text[span.end : spans[at + 1].end], at == 0):
            yield span
        else:
            yield from span.cut([len(word) - 1])


def _is_abbreviation(word: str, following: str, is_first: bool) -> bool:
    """Whether a word inside a sentence keeps its dot. `following` is a word after its space."""
    if word.istitle() or word in _BEFORE_NAMES or is_first:
        return True
    return not following.istitle() and following != "["  # As in "He left.[1]".


@functools.lru_cache(_WORDS_REMEMBERED)
def _seams(word: str, split_hyphens: bool) -> Sequence[int]:
    """Where a word as it is typed parts into those of a treebank."""
    first_of_two = re.match(_FUSED, word)
    if first_of_two:
        return [first_of_two.end()]
    seams: list[int] = []
    for _ in range(2):  # As in "shouldn't've".
        clitic = re.search(_CLITIC, word)
        if clitic:
            seams.append(clitic.start())
            word = word[: clitic.start()]
    if split_hyphens and not re.search(r"://|^www\.|@", word):
        for hyphen in re.finditer(r"(?<=\w)[-‐‑/](?=\w)", word):
            seams += hyphen.span()
    return sorted(seams)


def _spelled(text: str, span: _Span, knows: Callable[[str], bool] | None) -> str:
    typed = span.of(text)
    if typed.isalnum():
        return typed
    before = text[max(0, span.start - 1) : span.start]
    after = text[span.end : span.end + 1]
    opens = not before.strip().strip(_OPENERS) and after.strip().strip(".,;)")
    curled = typed
    if typed in _CURLED:
        opening, closing = _CURLED[typed]
        curled = opening if opens else closing
    penn = curled.translate(_PENN_SPELLINGS)
    if knows is None or penn == typed:
        return penn
    return next(filter(knows, [curled, penn, typed.translate(_PLAIN_SPELLINGS)]), penn)


def unsplit_word(words: Sequence[str], knows: Callable[[str], bool]) -> str | None:
    """A word which suggests that a line is prose that nobody has split, if there is one.

    Args:
        words: The line, split at white space.
        knows: Tells whether a model knows a word. No word that it knows is suspect.

    Examples:
        >>> knows = {"The", "badger", "waited", "."}.__contains__
        >>> unsplit_word("The badger waited quietly.".split(), knows)
        'quietly.'
        >>> unsplit_word("The badger waited quietly .".split(), knows)
    """
    if any(word in (",", ".", "?", "!") for word in words):
        return None
    for at, word in enumerate(words, 1):
        if word.isalnum() or knows(word):
            continue
        marks = "[,;:.?!]" if at == len(words) else "[,;:?!]"
        if re.search(rf"[^\W\d]{{2}}[\"”’)]?{marks}[\"”’)]?$|{_CLITIC}", word):
            return word
    return None
