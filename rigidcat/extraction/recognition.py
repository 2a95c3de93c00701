"""Telling the format of a treebank from its text."""

import re
from typing import Literal, TypeAlias

from rigidcat.treebank.formats.conllu import is_conllu
from rigidcat.treebank.tree import NOPARSE

Format: TypeAlias = Literal["conllu", "auto", "printed", "structures", "brackets"]
"""`printed` trees are those of `Analysis`, `structures` have arrows, and `brackets` any labels."""

HEAD_MARK = ":hd"
"""In a printed tree, it ends the label of the child that holds a phrase's head."""

_CONLLU_SUFFIXES, _AUTO_SUFFIXES = (".conllu", ".conllu.gz"), (".auto", ".auto.gz")
SUFFIXES = (*_CONLLU_SUFFIXES, *_AUTO_SUFFIXES)

_AUTO = re.compile(r"\s*(?:#.*\n\s*)*(?:ID=|\(<[TL]\s)")
_STRUCTURES = re.compile(
    r"""
    (?: \s* (?: \#.* | [^\s()]+ [ \t]* ) \n )*+    # Comments, and sentences of one word.
    \s* \( \s* [<>] [\s(]
    """,
    re.VERBOSE,
)
_PRINTED = re.compile(
    rf"""
    (?: \s* \((?:t\ [^\s()]+\) | {NOPARSE}\s.*) )*+    # Single words and failures have no mark.
    \s* \(t\s [\s\S]*? \([^\s()]+{HEAD_MARK}\s
    """,
    re.VERBOSE,
)


def format_of(text: str, name: str = "") -> Format:
    r"""The format of a text, or of its start. The file's name counts only if the text is unclear.

    Examples:
        >>> format_of(r"(t (np owls) (np\t:hd hunt))"), format_of("(S (N owls) (V hunt))")
        ('printed', 'brackets')
    """
    if _AUTO.match(text):
        return "auto"
    if is_conllu(text) or name.endswith(_CONLLU_SUFFIXES):
        return "conllu"
    if name.endswith(_AUTO_SUFFIXES):
        return "auto"
    if _STRUCTURES.match(text):
        return "structures"
    return "printed" if _PRINTED.match(text) else "brackets"
