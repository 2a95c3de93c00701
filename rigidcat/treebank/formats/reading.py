"""Reading trees from files, folders and streams."""

import io
import os
from collections.abc import Callable, Iterator, Sequence

import attrs

from rigidcat._runtime import jit
from rigidcat._runtime.jit import Longs
from rigidcat.errors import InputError, Place
from rigidcat.text.progress import Progress, silent
from rigidcat.text.reading import Source, name_of, read_utf8
from rigidcat.treebank.blocks.block import Block
from rigidcat.treebank.blocks.joining import coalesced
from rigidcat.treebank.formats.folders import files_in
from rigidcat.treebank.formats.lexing import SECONDS_A_BYTE, Lexer
from rigidcat.treebank.formats.scanning import Scanned, Scanner
from rigidcat.treebank.formats.sinica import in_brackets
from rigidcat.treebank.stream import Treebank, only_once
from rigidcat.treebank.tree import Tree


def read(
    *sources: Source,
    encoding: str = "utf-8",
    escapes: bool = False,
    on_error: Callable[[InputError], object] | None = None,
    progress: Progress = silent,
) -> Treebank:
    r"""The bracketed trees in files, gzip files, folders or streams, lazily and as they stand.

    Args:
        sources: Paths and open streams. Of a folder, the `files_in` it are read.
        encoding: The encoding of all of them.
        escapes: Whether `\(`, `\)` and `\\` stand for brackets and a backslash.
        on_error: If given, a damaged tree is skipped and this is called with its error.
        progress: Called with the number of trees read.

    Examples:
        >>> [tree.leaves() for tree in read(io.StringIO("(NP old owls) (VP hunt)"))]
        [('old', 'owls'), ('hunt',)]
    """
    places = _Places()

    def scanned() -> Iterator[Block]:
        files = _files_of(sources, encoding)
        _announce(files)
        lexer = Lexer(escapes)
        places.runs.clear()
        for file in files:
            for block, lines in _scan(file, encoding, lexer, on_error):
                places.runs.append((name_of(file), lines))
                progress(len(lines))
                yield block

    def blocks() -> Iterator[Block]:
        return coalesced(scanned())

    are_paths = all(isinstance(source, str | os.PathLike) for source in sources)
    return Treebank(blocks if are_paths else only_once(blocks, "an open file"), (), places.of)


def parse_tree(text: str, *, escapes: bool = False) -> Tree:
    """Read the one tree in `text`. `escapes` is as for `read`.

    Examples:
        >>> parse_tree("( (NP old owls) )")
        Tree('ROOT', [Tree('NP', ['old', 'owls'])])
    """
    scanned = _scan(io.StringIO(text), "utf-8", Lexer(escapes), None)
    trees = [tree for block, _ in scanned for tree in block.trees()]
    if len(trees) != 1:
        raise InputError(f"expected one tree, found {len(trees)}", Place("<text>"))
    return trees[0]


def _scan(
    file: Source, encoding: str, lexer: Lexer, on_error: Callable[[InputError], object] | None
) -> Iterator[Scanned]:
    return Scanner(in_brackets(read_utf8(file, encoding)), name_of(file), lexer, on_error).blocks()


@attrs.frozen
class _Places:
    """Where the trees read so far start: for each run of them, a file's name and their lines."""

    runs: list[tuple[str, Longs]] = attrs.field(factory=list)

    def of(self, index: int) -> Place | None:
        for name, lines in self.runs:
            if index < len(lines):
                return Place(name, int(lines[index]))
            index -= len(lines)
        return None


def _files_of(sources: Sequence[Source], encoding: str) -> list[Source]:
    files: list[Source] = []
    for source in sources:
        if isinstance(source, str | os.PathLike) and os.path.isdir(source):
            trees, _ = files_in(source, encoding)
            files += trees
        else:
            files.append(source)
    return files


def _announce(files: Sequence[Source]) -> None:
    """Have kernels compiled from the start, if the files are so large that they will be anyway."""
    paths = [file for file in files if isinstance(file, str | os.PathLike)]
    seconds = sum(map(os.path.getsize, paths)) * SECONDS_A_BYTE
    if seconds > jit.PLAIN_SECONDS / 2:
        jit.expect(2 * seconds)
