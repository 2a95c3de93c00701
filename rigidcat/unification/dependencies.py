"""Structures from the dependency trees of CoNLL-U, with each head as the functor."""

import bisect
from collections.abc import Iterator

import attrs

from rigidcat.categorial import Structure
from rigidcat.categorial.structure import shape_of
from rigidcat.text.reading import Source
from rigidcat.treebank.dependencies import DependencyTree, unbroken
from rigidcat.treebank.formats import conllu

_LINES_SHOWN = 5


@attrs.frozen
class Dependencies:
    """The structures of a CoNLL-U file, over which it iterates.

    Attributes:
        structures: One for each sentence that has one.
        nonprojective: The first line of each sentence whose arcs cross, and so has no structure.

    Examples:
        >>> list(Dependencies([Structure(["rain"], ".")], nonprojective=[]))
        [Structure(('rain',), '.')]
    """

    structures: tuple[Structure, ...] = attrs.field(converter=tuple[Structure, ...])
    nonprojective: tuple[int, ...] = attrs.field(converter=tuple[int, ...])

    def __iter__(self) -> Iterator[Structure]:
        return iter(self.structures)

    @property
    def omission(self) -> str | None:
        """What was left out, in words, if anything was."""
        if not self.nonprojective:
            return None
        lines = [str(line) for line in self.nonprojective[:_LINES_SHOWN]]
        if len(self.nonprojective) > _LINES_SHOWN:
            lines.append("…")
        total = len(self.nonprojective) + len(self.structures)
        share = f"{len(self.nonprojective):,} of {total:,} sentences"
        return f"left out {share} as not projective, at line {', '.join(lines)}"


def read_conllu(source: Source, *, encoding: str = "utf-8") -> Dependencies:
    r"""Read CoNLL-U. A head takes its dependents nearest first, those on its right before the left.

    Args:
        source: A path or an open file.
        encoding: The file's encoding.

    Examples:
        >>> from io import StringIO
        >>> print(*read_conllu(StringIO("1 owls _ _ _ _ 2\n2 hunt _ _ _ _ 0\n3 mice _ _ _ _ 2")))
        (< owls (> hunt mice))
    """
    structures, nonprojective = [], []
    for tree in conllu.read_conllu(source, encoding=encoding):
        if tree.is_projective:
            structures.append(_structure(tree))
        else:
            nonprojective.append(tree.line or 0)
    return Dependencies(structures, nonprojective)


def _structure(tree: DependencyTree) -> Structure:
    taken = []
    for head, words in enumerate(tree.dependents()):
        middle = bisect.bisect(words, head)
        taken.append(words[middle:] + words[:middle][::-1])
    shape, _ = shape_of(taken)
    return Structure(map(unbroken, tree.words), shape)
