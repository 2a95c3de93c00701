"""A file as EVALB reads it: each line is a sentence, even if it is blank or has several trees."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

import attrs
import numpy as np

from rigidcat.errors import InputError, Place
from rigidcat.text.brackets import COMMENT_MARKS
from rigidcat.text.reading import Source, name_of, named_text, read_utf8
from rigidcat.treebank.formats.reading import read
from rigidcat.treebank.stream import Treebank

# EVALB cuts a label at its first hyphen, so a hyphen is the same to it as no label.
_UNLABELLED, _HYPHEN = re.compile(rb"\((?=\s*[()])"), b"(-"
_TAGGED_WORD = re.compile(rb"\([^\s()]+\s+[^\s()]+\)")
_COMMENT_MARKS = tuple(mark.encode() for mark in COMMENT_MARKS)

_NO_BRACKETS = bytes(byte for byte in range(256) if byte not in b"()\n")
_AS_STEPS = bytes.maketrans(b"(\n)", b"\x01\x00\xff")  # As signed bytes: 1, 0 and -1.


class Lines(NamedTuple):
    """The sentences of a file.

    Attributes:
        trees: The sentences.
        are_lines: Whether each is a line under a root `line`, and not a tree over several lines.
        damaged: An error for each line that is not whole trees. It has only its tagged words.
    """

    trees: Treebank
    are_lines: bool
    damaged: list[InputError]


def read_by_line(source: Source, encoding: str) -> Lines:
    """The lines of a file; or its trees, if they are laid out over several lines."""
    name = name_of(source)
    text = _labelled(b"".join(read_utf8(source, encoding)))
    lines = text.split(b"\n")[:-1]
    faulty = _faulty(text, lines)
    are_lines = not faulty or not _trees_span_lines(lines)
    damaged = []
    if are_lines:
        for index in faulty:
            problem = "this line is not whole trees, so it is left out"
            damaged.append(InputError(problem, Place(name, index + 1)))
            lines[index] = b" ".join(_TAGGED_WORD.findall(lines[index]))
        text = b"".join([b"(line %b)\n" % line for line in lines])
    trees = read(named_text(text, name))
    try:
        return Lines(trees.in_memory(), are_lines, damaged)
    except InputError as error:  # Its column is one of the rewritten line.
        raise InputError(error.problem, attrs.evolve(error.place, column=None)) from None


def _labelled(lines: bytes) -> bytes:
    """Some lines with a label after each opening bracket."""
    text = np.frombuffer(lines, np.uint8)
    after = text[1:]
    is_no_letter = (after <= ord(" ")) | (after == ord("(")) | (after == ord(")"))
    if not (is_no_letter & (text[:-1] == ord("("))).any():  # The search would take far longer.
        return lines
    return _UNLABELLED.sub(_HYPHEN, lines)


def _faulty(text: bytes, lines: Sequence[bytes]) -> list[int]:
    """The indices of the lines that start with a word, or whose brackets do not pair off."""
    # Each line starts with the step 0 of the line end before it.
    steps = np.frombuffer((b"\n" + text).translate(_AS_STEPS, _NO_BRACKETS), np.int8)[:-1]
    depths, starts = steps.cumsum(dtype=np.int32), (steps == 0).nonzero()[0]
    stays_open = np.diff(depths[starts], append=depths[-1:]) != 0
    closes_early = np.minimum.reduceat(depths, starts) < depths[starts]
    has_word_first = np.array([line.lstrip()[:1] not in (b"", b"(") for line in lines], np.bool_)
    indices: list[int] = (stays_open | closes_early | has_word_first).nonzero()[0].tolist()
    return indices


def _trees_span_lines(lines: Sequence[bytes]) -> bool:
    """Whether lines that are not whole trees are the file's layout, and not its faults."""
    filled = [line.rstrip() for line in lines if line.strip()]
    for line, following in itertools.pairwise(filled):
        if line.count(b"(") > line.count(b")") and _indent(following) > _indent(line):
            return True
    is_whole = sum(line.count(b"(") - line.count(b")") for line in filled) == 0
    return is_whole and any(line.startswith(_COMMENT_MARKS) or _ends_open(line) for line in filled)


def _ends_open(line: bytes) -> bool:
    return b"(" in line and not line.endswith(b")")


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())
