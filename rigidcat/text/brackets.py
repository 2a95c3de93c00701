"""Files of brackets: what is a comment in one, and keeping a word in one piece."""

import re

COMMENT_MARKS = ("#", "*x*")
"""What a comment between trees starts with. The second is that of Penn's copyright notice."""

_SPACES = dict.fromkeys(" \t\n\r\f\v", "\xa0")
_BY_NAME = str.maketrans(_SPACES | {"(": "-LRB-", ")": "-RRB-"})
_BY_BACKSLASH = str.maketrans(_SPACES | {"(": "\\(", ")": "\\)", "\\": "\\\\"})
_UNSAFE = re.compile(r"[\s()\\]")


def escape_brackets(word: str, backslash: bool = False) -> str:
    """Write brackets as treebanks do, or after a `backslash`, and spaces as no-break spaces.

    Examples:
        >>> print(escape_brackets("f(x)"), escape_brackets("f(x)", backslash=True))
        f-LRB-x-RRB- f\\(x\\)
    """
    if word.isalnum() or not _UNSAFE.search(word):
        return word
    return word.translate(_BY_BACKSLASH if backslash else _BY_NAME)


def escape_all(words: tuple[str, ...]) -> tuple[str, ...]:
    """`escape_brackets` of each word, at once in the usual case that none needs it."""
    text = "".join(words)
    is_plain = text.isprintable() and not (" " in text or "(" in text or ")" in text)
    return words if is_plain else tuple(map(escape_brackets, words))
