"""Writing trees, one a line."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from rigidcat.errors import LimitError
from rigidcat.text.brackets import escape_all, escape_brackets
from rigidcat.text.reading import FilePath
from rigidcat.text.writing import write_file
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.kernels import SECONDS_A_TOKEN
from rigidcat.treebank.blocks.tokens import CLOSE
from rigidcat.treebank.formats import kernels
from rigidcat.treebank.stream import as_treebank
from rigidcat.treebank.tree import Tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MAX_BYTES = 2_000_000_000  # Kernels index with 31 bits.
_TREES_A_PIECE = 64  # One letter beyond ASCII makes a whole string slow to decode and encode.


def write(
    trees: Iterable[Tree],
    path: FilePath,
    *,
    escapes: bool = False,
    executor: "Executor | None" = None,
) -> None:
    r"""Write trees to a file, atomically.

    Args:
        trees: Any number.
        path: The file, which is compressed if its name ends in `.gz`.
        escapes: Whether a bracket in a word becomes `\(` or `\)`, and not `-LRB-` or `-RRB-`.
        executor: Runs the writing, and the transforms that the trees are yet to go through.

    Examples:
        >>> import os
        >>> write([Tree("NP", ["owls"])], os.devnull)
    """
    write_file(path, format_trees(trees, escapes=escapes, executor=executor))


def format_trees(
    trees: Iterable[Tree], *, escapes: bool = False, executor: "Executor | None" = None
) -> Iterator[str]:
    r"""The text that `write` writes with these arguments, lazily, in pieces of many lines.

    Examples:
        >>> "".join(format_trees([Tree("NP", ["owls"]), Tree("X", [":)"])]))
        '(NP owls)\n(X :-RRB-)\n'
    """
    pieces = as_treebank(trees).map_blocks(functools.partial(_format_block, escapes), executor)
    return itertools.chain.from_iterable(pieces)


def _format_block(escapes: bool, block: Block) -> list[str]:
    labels, words = block.vocabulary(), block.vocabulary(words=True)
    texts = [" (" + label for label in _escaped(labels.texts, escapes)]
    texts += [" " + word for word in _escaped(words.texts, escapes)]
    texts += [")", " " * kernels.STRIDE]
    entries = np.concatenate([labels.tokens, words.tokens, [CLOSE]]) - CLOSE
    uses = np.array([*labels.uses, *words.uses, sum(labels.uses)])

    # The pool has the text of each token on a line, and then the padding.
    pool = np.frombuffer("\n".join(texts).encode(errors="surrogatepass"), np.uint8)
    line_ends = (pool == ord("\n")).nonzero()[0]
    starts, lengths = block.table(np.int32), block.table(np.int32)
    starts[entries[1:]] = line_ends[:-1] + 1
    lengths[entries] = line_ends - starts[entries]
    size = int(lengths[entries] @ uses)
    if size > _MAX_BYTES:
        raise LimitError("bytes in a block of trees", _MAX_BYTES)

    text, at = np.empty(size + kernels.STRIDE, np.uint8), np.empty(len(block.starts), np.int64)
    seconds = 3 * len(block.tokens) * SECONDS_A_TOKEN
    kernels.join_texts(seconds, block.tokens, block.ends(), starts, lengths, pool, text, at)
    # The space before each root ends the line before it.
    text[at] = text[size] = ord("\n")
    cuts = [*(at[::_TREES_A_PIECE] + 1).tolist(), size + 1]
    pieces = (text.data[start:end] for start, end in itertools.pairwise(cuts))
    return [str(piece, "utf-8", "surrogatepass") for piece in pieces]


def _escaped(names: list[str], backslash: bool) -> Iterable[str]:
    if backslash:
        return [escape_brackets(name, backslash=True) for name in names]
    return escape_all(tuple(names))
