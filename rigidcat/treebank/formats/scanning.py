"""One source of bracketed text to blocks, a window of lines at a time."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs
import numpy as np

from rigidcat._runtime.jit import Ints, Longs
from rigidcat.errors import InputError, Place
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.formats.faults import Fault, indent, line_start
from rigidcat.treebank.formats.kernels import DONE, EMPTY, UNCLOSED
from rigidcat.treebank.formats.lexing import Lexer

MAX_TREE_BYTES = 1 << 26
_WINDOW = 1 << 18  # Small enough for all its arrays to stay in the cache.
_WINDOW_AFTER_FAULT = 1 << 12  # Faults often come in crowds.
# How other parsers write that they found no tree: `()`, `(())` or `(TOP ())`.
_NO_PARSE = re.compile(rb"\(\s*(\)|[^\s()]*\s*\(\s*\)\s*\))")


class Scanned(NamedTuple):
    """Some trees, and the line on which each starts."""

    block: Block
    lines: Longs


@attrs.define
class _Buffer:
    """The lines of a source that have been read and are not yet trees.

    Attributes:
        at: The byte of `text` at which scanning goes on.
        line: The number of the line of that byte.
        ended: Whether `text` has the last of the chunks.
    """

    chunks: Iterator[bytes]
    text: bytes = b""
    at: int = 0
    line: int = 1
    ended: bool = False

    def fill(self, window: int) -> int:
        """Read on, and give the end of about `window` bytes of lines; 0 if there are none."""
        size = len(self.text) - self.at
        if size < window and not self.ended:
            start = line_start(self.text, self.at)
            pieces = [self.text[start:]]
            while size < window and not self.ended:
                chunk = next(self.chunks, b"")
                pieces.append(chunk)
                size += len(chunk)
                self.ended = not chunk
            self.text, self.at = b"".join(pieces), self.at - start
        end = self.text.find(b"\n", self.at + window) + 1 or len(self.text)
        if self.has_more_after(end):
            # Stop between trees if the layout shows where, so that a damaged one is seen whole.
            end = self.text.rfind(b"\n(", (self.at + end) // 2, end) + 1 or end
        return end if end > self.at else 0

    def has_more_after(self, end: int) -> bool:
        return end < len(self.text) or not self.ended

    def advance(self, starts: Ints, end: int) -> Longs:
        """Move on to the byte `end`, and give the lines of some bytes on the way."""
        passed = np.frombuffer(self.text, np.uint8)[self.at : end]
        line_ends = (passed == ord("\n")).nonzero()[0]
        lines: Longs = self.line + line_ends.searchsorted(starts - self.at)
        self.at, self.line = end, self.line + len(line_ends)
        return lines

    def move_to(self, end: int) -> None:
        self.at, self.line = end, self.line_of(end)

    def line_of(self, later: int) -> int:
        return self.line + self.text.count(b"\n", self.at, later)

    def skip_to_tree(self, margin: int) -> None:
        """Move to the next line that opens a bracket and is indented by at most `margin`."""
        while True:
            self.move_to(self.text.find(b"\n", self.at) + 1)
            if not self.fill(1):
                return
            line = self.text[self.at : self.text.find(b"\n", self.at)]
            if line.lstrip().startswith(b"(") and len(line) - len(line.lstrip()) <= margin:
                return


@attrs.define
class Scanner:
    """Reads one source.

    Attributes:
        name: What messages call the source.
        on_error: Called with the error of each damaged tree. Without it, the error is raised.
    """

    _buffer: _Buffer = attrs.field(converter=_Buffer)
    name: str
    lexer: Lexer
    on_error: Callable[[InputError], object] | None
    # Once a tree has swallowed its followers, trust the layout, or each such tree costs a pass.
    _by_layout: bool = False

    def blocks(self) -> Iterator[Scanned]:
        """The trees of the source."""
        buffer, window = self._buffer, _WINDOW
        has_trees = has_brackets = False
        while end := buffer.fill(window):
            scan = self.lexer.scan(memoryview(buffer.text)[buffer.at : end], self._by_layout)
            starts = scan.bytes_at + buffer.at
            fault = Fault(buffer.text, scan.status, starts, scan.stop + buffer.at)
            is_fine = scan.status == DONE or self._may_yet_close(fault, end)
            rest = int(starts[-1]) if is_fine else fault.damaged_tree()
            trees = int(starts.searchsorted(rest))
            lines = buffer.advance(starts[:trees], rest)
            if trees:
                yield Scanned(scan.block(trees), lines)
            if is_fine:
                window = max(min(2 * window, _WINDOW), 2 * (end - rest))
            else:
                window = _WINDOW_AFTER_FAULT
                self._by_layout |= scan.status == UNCLOSED and fault.stop == end
                yield from self._recover(fault)
            has_trees = has_trees or trees > 0 or not is_fine
            has_brackets = has_brackets or b")" in buffer.text
        if has_brackets and not has_trees:
            problem = "no tree was found: every line starts with #, and so is a comment"
            raise InputError(problem, Place(self.name))

    def _may_yet_close(self, fault: Fault, end: int) -> bool:
        """Whether the last tree is just cut short by the end of the window."""
        is_cut_short = fault.status == UNCLOSED and fault.stop == end
        is_small = end - int(fault.starts[-1]) <= MAX_TREE_BYTES
        return is_cut_short and is_small and self._buffer.has_more_after(end)

    def _recover(self, fault: Fault) -> Iterator[Scanned]:
        """Get past the tree at which the buffer stands, or raise its error."""
        buffer = self._buffer
        first_line, margin = buffer.line, indent(buffer.text, buffer.at)
        no_parse = _NO_PARSE.match(buffer.text, buffer.at)
        if no_parse and fault.status == EMPTY:
            buffer.move_to(no_parse.end())
            yield Scanned(self.lexer.bare_root(), np.array([first_line]))
            return
        error = fault.error(self.name, buffer.line_of(fault.at), self.lexer.escapes)
        if fault.status == UNCLOSED and fault.stop - buffer.at > MAX_TREE_BYTES:
            limit = f"{MAX_TREE_BYTES >> 20} MiB, the limit for one tree"
            error = attrs.evolve(
                error, problem=f"the tree that starts here is not closed in {limit}"
            )
        if self.on_error is None:
            raise error
        if fault.status != UNCLOSED:
            buffer.move_to(fault.stop)
        buffer.skip_to_tree(margin)
        skipped = f"skipped lines {first_line}-{buffer.line - 1}"
        self.on_error(attrs.evolve(error, problem=f"{error.problem}; {skipped}"))
