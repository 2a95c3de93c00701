"""What is wrong with a damaged tree, and where that tree starts."""

import attrs

from rigidcat._runtime.jit import Ints
from rigidcat.errors import InputError, Place
from rigidcat.treebank.formats.kernels import EMPTY, EXTRA, STRAY, UNCLOSED, UNLABELLED

_PROBLEMS = {
    UNCLOSED: "the tree that starts here is never closed",
    EXTRA: "this bracket closes nothing; its tree has a ) too many or a ( too few",
    STRAY: "this text is outside any tree",
    EMPTY: "these brackets are empty",
    UNLABELLED: "only the root of a tree may be without a label",
}
_CONLLU_TABS = 9
_NEAR = 2000  # Bytes around a fault in which to look for its cause.


@attrs.define(auto_exc=True, slots=False)
class BracketError(InputError):
    r"""Text that is not a tree.

    Attributes:
        fault: What is wrong, without advice.
        has_escapes: Whether `\(` or `\)` stands near, and was not read as an escape.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> try:
        ...     parse_tree("(NP owls")
        ... except BracketError as error:
        ...     print(error.fault)
        the tree that starts here is never closed
    """

    fault: str = attrs.field(default="", repr=False)
    has_escapes: bool = False

    def advising(self, option: str) -> "BracketError":
        """The error that names an option for reading escapes, if they may be its cause."""
        if not self.has_escapes:
            return self
        advice = f"if \\( and \\) stand for brackets here, read with escapes ({option})"
        return attrs.evolve(self, problem=f"{self.fault}; {advice}")


@attrs.frozen
class Fault:
    """Where the scan of a text stopped.

    Attributes:
        text: Whole lines.
        status: Why the scan stopped.
        starts: The byte at which each whole tree starts, and then the rest.
        stop: The byte at which it stopped.
    """

    text: bytes
    status: int
    starts: Ints
    stop: int

    @property
    def is_unclosed(self) -> bool:
        """Whether the tree lacks a bracket, so that it has run on into the next."""
        if self.status != UNLABELLED:
            return self.status == UNCLOSED
        # A root without a label is the next tree's, if the layout says so.
        is_outdented = indent(self.text, self.stop) <= indent(self.text, int(self.starts[-1]))
        return is_outdented and self._starts_its_line(self.stop)

    @property
    def at(self) -> int:
        """The byte to point at."""
        return int(self.starts[-1]) if self.is_unclosed else self.stop

    def error(self, name: str, line: int, escapes: bool) -> BracketError:
        """The error for a source whose byte `at` is on `line`, read with or without `escapes`."""
        text, at = self.text, self.at
        problem = _PROBLEMS[UNCLOSED if self.is_unclosed else self.status]
        near = text[max(0, int(self.starts[-1]) - _NEAR) : at + _NEAR]
        has_escapes = not escapes and (b"\\(" in near or b"\\))" in near)
        start = line_start(text, at)
        place = Place(name, line, len(text[start:at].decode()) + 1)
        excerpt = text[start : text.find(b"\n", at)].decode()
        if self.status == STRAY and excerpt.count("\t") == _CONLLU_TABS:
            problem = "this is CoNLL-U, not bracketed trees; `train --categorial` learns from it"
        return BracketError(problem, place, excerpt, problem, has_escapes).advising("--escapes")

    def damaged_tree(self) -> int:
        """Where the damaged tree starts. One that closed too early has left pieces behind."""
        if self.status not in (EXTRA, STRAY):
            return int(self.starts[-1])
        if self.status == STRAY and self._starts_its_line(self.stop):
            return self.stop
        margin = min(indent(self.text, int(start)) for start in self.starts[-50:])
        for start in map(int, reversed(self.starts[:-1])):
            if start - line_start(self.text, start) <= margin:
                return start
        return int(self.starts[0])

    def _starts_its_line(self, at: int) -> bool:
        return not self.text[line_start(self.text, at) : at].strip()


def line_start(text: bytes, at: int) -> int:
    """Where the line of a byte starts."""
    return text.rfind(b"\n", 0, at) + 1


def indent(text: bytes, at: int) -> int:
    """How many spaces start the line of a byte."""
    line = text[line_start(text, at) : at + 1]
    return len(line) - len(line.lstrip())
