"""Reading one tree from a text. The scanner's arrays would cost ten times what its letters do."""

import io
import itertools
import re

from rigidcat.errors import InputError, Place
from rigidcat.treebank.tree import END, OPEN, ROOT, WORD, Tree, unflatten

_ROOT_WITHOUT_LABEL = re.compile(r" *\( *(?=\()")
_AS_OUTLINE = bytes(byte if byte in b"() " else ord("a") for byte in range(256))
_AS_STEPS = bytes.maketrans(b"(w)", bytes([OPEN, WORD, END]))
_AS_DESCENTS = bytes.maketrans(b"(w)", b"\x01\x00\xff")  # As signed bytes: 1, 0 and -1.


def parse_tree(text: str, *, escapes: bool = False) -> Tree:
    """Read the one tree in `text`. `escapes` is as for `read`.

    Examples:
        >>> parse_tree("( (NP old owls) )")
        Tree('ROOT', [Tree('NP', ['old', 'owls'])])
    """
    tree = None if escapes and "\\" in text else _tidy_tree(text)
    if tree is not None:
        return tree
    from rigidcat.treebank.formats.reading import read

    trees = list(read(io.StringIO(text), escapes=escapes))
    if len(trees) != 1:
        raise InputError(f"expected one tree, found {len(trees)}", Place("<text>"))
    return trees[0]


def _tidy_tree(text: str) -> Tree | None:
    """The tree of a text in which each label touches its bracket and each word follows a space.

    Any other text, and so any fault, is left to the scanner.
    """
    line = text.replace("\n", " ").replace("\r", " ").replace("\t", " ")
    if not line.isprintable():
        return None
    root = _ROOT_WITHOUT_LABEL.match(line)
    if root:
        line = f"({ROOT} {line[root.end() :]}"
    names = line.replace("(", " ").replace(")", " ").split()
    letters = line.encode().translate(_AS_OUTLINE)  # "(NP old owls)" is "(aa aaa aaaa)",
    outline = letters.replace(b" a", b" w").translate(None, b"a ")  # and then "(ww)".
    labels, words = letters.count(b"(a"), outline.count(b"w")
    if labels != outline.count(b"(") or labels + words != len(names) or not _is_one_tree(outline):
        return None
    return unflatten(tuple(names), outline.translate(_AS_STEPS))


def _is_one_tree(outline: bytes) -> bool:
    """Whether the first step opens a bracket that the last step closes."""
    descents = memoryview(outline.translate(_AS_DESCENTS)).cast("b")
    is_balanced = outline.count(b"(") == outline.count(b")")
    return outline.startswith(b"(") and is_balanced and all(itertools.accumulate(descents[:-1]))
