"""Bracketed text to tokens."""

from typing import NamedTuple

import attrs
import numpy as np

from rigidcat._runtime import jit
from rigidcat._runtime.jit import Bytes, Ints, Longs
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.rows import table_size
from rigidcat.treebank.blocks.tokens import CLOSE, ints
from rigidcat.treebank.formats import kernels
from rigidcat.treebank.tree import ROOT

SECONDS_A_BYTE = 1.6e-6
"""What the kernels take when they run as plain Python."""

_USUAL_PIECES = 1 << 17  # A larger table is made only for a text that needs it.
_SPACES = b" \t\n\f\v"
_KINDS = np.full(256, kernels.LETTER, np.uint8)
_KINDS[list(_SPACES)] = kernels.SPACE
_KINDS[list(b"()")] = kernels.OPENING, kernels.CLOSING
# Its first bracket makes a cut after the last piece, and the rest is there for keys to read.
_PADDING = b")" * (kernels.KEY_BYTES + 1)


class _Escape(NamedTuple):
    """While a text is scanned, two bytes that UTF-8 never uses stand in for each escape."""

    written: bytes
    stand_in: bytes
    meant: bytes


_ESCAPES = (
    _Escape(b"\\\\", b"\xfd\xfd", b"\\"),
    _Escape(b"\\(", b"\xfe\xfe", b"("),
    _Escape(b"\\)", b"\xff\xff", b")"),
)


@attrs.frozen(eq=False)
class Scan:
    """The whole trees of a text.

    Attributes:
        status: Why the scan stopped.
        stop: At which byte it did.
        tokens_at: The token at which each tree starts, and then the rest.
        bytes_at: The byte at which each tree starts, and then the rest.
    """

    status: int
    stop: int
    symbols: list[str]
    tokens: Ints
    tokens_at: Ints
    bytes_at: Ints

    def block(self, trees: int) -> Block:
        """The first so many trees."""
        return Block(self.symbols, self.tokens[: self.tokens_at[trees]], self.tokens_at[:trees])


@attrs.define
class Lexer:
    """Scans one text after another. Their symbols keep their numbers while the table has room."""

    escapes: bool
    _bytes_read: int = 0
    _table: kernels.Pieces | None = None
    _symbols: list[str] = attrs.field(factory=list)

    def scan(self, lines: memoryview, by_layout: bool) -> Scan:
        """Scan lines, the last of which has its line end. See `match_brackets` for `by_layout`."""
        data = b"".join((lines, _PADDING))
        if self.escapes:
            for escape in _ESCAPES:
                data = data.replace(escape.written, escape.stand_in)
        text = np.frombuffer(data, np.uint8)
        jit.expect(len(data) * SECONDS_A_BYTE)
        is_cut = np.empty(len(lines) + 1, np.bool_)
        kernels.mark_cuts(0, text, is_cut)
        cuts = is_cut.nonzero()[0]
        tokens, trees = self._numbered(text, cuts), np.empty(len(cuts) + 2, np.int32)
        arguments = text, _KINDS, cuts, by_layout, tokens, trees
        status, stop, found = kernels.match_brackets(0, *arguments)
        places = trees[: 2 * found + 2]
        return Scan(status, stop, self._symbols, tokens, ints(places[::2]), ints(places[1::2]))

    def bare_root(self) -> Block:
        """The tree `(ROOT)`, over the symbols of the last scan."""
        return Block(self._symbols, ints([0, CLOSE]), ints([0]))

    def _numbered(self, text: Bytes, cuts: Longs) -> Ints:
        """The symbol of each piece. A full table gives way to a new one."""
        numbers = np.empty(len(cuts) - 1, np.int32)
        self._bytes_read += len(text)
        table, room = self._table, table_size(min(self._bytes_read // 2, _USUAL_PIECES))
        while table is None or not kernels.number_pieces(0, text, cuts, numbers, table):
            table, self._symbols = _empty_table(room, 2 * len(text)), [ROOT]
            room *= 4
        self._table = table
        first_new, last = len(self._symbols), table.slots[-1]
        new_pieces = table.pool[table.bounds[first_new] : table.bounds[last + 1]]
        self._symbols += self._decoded(new_pieces.tobytes())
        return numbers

    def _decoded(self, pieces: bytes) -> list[str]:
        names = pieces.translate(None, b"()" + _SPACES)
        if self.escapes:
            for escape in _ESCAPES:
                names = names.replace(escape.stand_in, escape.meant)
        return names.decode().split("\0")[:-1]


def _empty_table(slots: int, text_bytes: int) -> kernels.Pieces:
    return kernels.Pieces(
        slots=np.zeros(slots + 1, np.int32),
        keys=np.zeros(slots // 2, np.int64),
        bounds=np.zeros(slots // 2 + 1, np.int32),
        pool=np.zeros(text_bytes + 4 * slots, np.uint8),
    )
