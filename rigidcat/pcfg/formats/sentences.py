"""Sentences to parse, one a line: bare, as letters, as `word/TAG`, or with some brackets."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from rigidcat.errors import InvalidValueError, quoted
from rigidcat.pcfg.inference.sentence import Sentence
from rigidcat.text.reading import fields

_TAGGED = re.compile(r".+/[^/]+")
_NESTED_LABELS = re.compile(r"\(([A-Z][^\s()a-z]*+)\s*+\(([A-Z][^\s()a-z]*+)\s")


def spelled_sentence(line: str) -> Sentence:
    """Read each letter as a word, with or without spaces between them.

    Examples:
        >>> spelled_sentence("ab a").words
        ('a', 'b', 'a')
    """
    return Sentence(list(unicodedata.normalize("NFC", "".join(fields(line)))))


def tagged_sentence(line: str) -> Sentence:
    """Read `word/TAG` for each word. The last slash is the one that parts them.

    Examples:
        >>> tagged_sentence("1/2/CD cup/NN").tags
        ('CD', 'NN')
    """
    words, tags = [], []
    for token in fields(line):
        if not _TAGGED.fullmatch(token):
            raise InvalidValueError(f"expected word/TAG, found {quoted(token)}")
        word, _, tag = token.rpartition("/")
        words.append(word)
        tags.append(tag)
    return Sentence(words, tags)


def bracketed_sentence(line: str) -> Sentence:
    """Read words, some of which are grouped by round brackets. The groups have no labels.

    Examples:
        >>> sorted(bracketed_sentence("(old owls) hunt (in (the barn))").brackets)
        [(0, 2), (3, 6), (4, 6)]
    """
    words: list[str] = []
    starts, brackets = [], []
    for token in fields(line.replace("(", " ( ").replace(")", " ) ")):
        if token == "(":
            starts.append(len(words))
        elif token != ")":
            words.append(token)
        elif not starts:
            raise InvalidValueError("a ) closes nothing; as a word, it is written -RRB-")
        elif starts[-1] == len(words):
            raise InvalidValueError("a pair of brackets is empty")
        else:
            brackets.append((starts.pop(), len(words)))
    if starts:
        raise InvalidValueError("a ( is never closed; as a word, it is written -LRB-")
    return Sentence(words, brackets=brackets)


def looks_tagged(words: Sequence[str], is_known: Callable[[str], bool]) -> bool:
    """Whether some words are all unknown, and all of the form `word/TAG`.

    One word alone is more likely a date or an address.

    Examples:
        >>> looks_tagged(["08/16/2000"], lambda word: False)
        False
    """
    return len(words) > 1 and all(_TAGGED.fullmatch(word) and not is_known(word) for word in words)


def looks_like_tree(line: str, is_known: Callable[[str], bool]) -> bool:
    """Whether a line opens one bracket inside another, each with a label that is no known word."""
    found = _NESTED_LABELS.search(line)
    return found is not None and not all(map(is_known, found.groups()))
