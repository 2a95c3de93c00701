"""Keeping a word in one piece inside brackets."""

_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"} | dict.fromkeys(" \t\n\r\f\v", "\xa0"))


def escape_brackets(word: str) -> str:
    """Write brackets as treebanks do, and spaces as no-break spaces."""
    return word if word.isalnum() else word.translate(_ESCAPES)
