"""Dependency trees, in which each word hangs from another."""

from collections.abc import Iterable, Sequence

import attrs

from rigidcat.errors import InvalidValueError, LimitError

MAX_LIFTED_WORDS = 1_000

BLANK = "_"
"""What stands in a column that says nothing of a word."""


def _texts(column: Iterable[str]) -> tuple[str, ...]:
    if isinstance(column, str):
        raise InvalidValueError("expected a list with an item for each word, found one text")
    return tuple(column)


def _blanks(tree: "DependencyTree") -> tuple[str, ...]:
    return (BLANK,) * len(tree.words)


_BLANKS = attrs.Factory(_blanks, takes_self=True)


@attrs.frozen
class OtherLine:
    """A comment, a range of words or an empty node, which CoNLL-U has beside the words.

    Attributes:
        after: How many words stand before it.
        text: The whole line.
    """

    after: int
    text: str


@attrs.frozen(repr=False)
class DependencyTree:
    """A sentence with a head for each word, and the other columns of CoNLL-U.

    Attributes:
        words: The words, which are numbered from 1.
        heads: The number of each word's head, or 0 for the root.
        tags: Each word's part of speech (UPOS).
        relations: What each word is to its head (DEPREL).
        lemmas: The column LEMMA.
        fine_tags: The column XPOS.
        features: The column FEATS.
        enhanced: The column DEPS.
        misc: The column MISC.
        other_lines: The lines that are no words, kept so that writing loses nothing.
        line: Where the first word stands in its file, if it was just read. It is no part of
            the value: equality and JSON ignore it.

    Examples:
        >>> tree = DependencyTree(["owls", "hunt", "mice"], [2, 0, 2])
        >>> tree.dependents()
        [[2], [], [1, 3], []]
    """

    words: tuple[str, ...] = attrs.field(converter=_texts)
    heads: tuple[int, ...] = attrs.field(converter=tuple[int, ...])
    tags: tuple[str, ...] = attrs.field(converter=_texts, default=_BLANKS)
    relations: tuple[str, ...] = attrs.field(converter=_texts, default=_BLANKS)
    lemmas: tuple[str, ...] = attrs.field(converter=_texts, default=_BLANKS)
    fine_tags: tuple[str, ...] = attrs.field(converter=_texts, default=_BLANKS)
    features: tuple[str, ...] = attrs.field(converter=_texts, default=_BLANKS)
    enhanced: tuple[str, ...] = attrs.field(converter=_texts, default=_BLANKS)
    misc: tuple[str, ...] = attrs.field(converter=_texts, default=_BLANKS)
    other_lines: tuple[OtherLine, ...] = attrs.field(converter=tuple[OtherLine, ...], default=())
    line: int | None = attrs.field(default=None, eq=False, init=False)

    def __attrs_post_init__(self) -> None:
        required = (self.words, self.tags, self.relations)
        optional = (self.lemmas, self.fine_tags, self.features, self.enhanced, self.misc)
        for column in (*required, *optional):
            if len(column) != len(self.heads) or not all(column):
                raise InvalidValueError("each column needs a text for each word, and none is empty")
        _require_tree(self.heads)

    def dependents(self) -> list[list[int]]:
        """At each word's number its dependents, from left to right; at 0, the root."""
        return _dependents(self.heads)

    @property
    def is_projective(self) -> bool:
        """Whether no two arcs cross, and none passes over the root.

        Examples:
            >>> DependencyTree(["a", "b", "c"], [3, 0, 2]).is_projective
            False
        """
        ends_from: list[list[int]] = [[] for _ in range(len(self.heads) + 1)]
        for word, head in enumerate(self.heads, 1):
            if word < head:
                ends_from[word].append(head)
            else:
                ends_from[head].append(word)
        open_ends = [len(ends_from)]  # Of the arcs over the present word, the innermost last.
        for start, ends in enumerate(ends_from):
            while open_ends[-1] == start:
                open_ends.pop()
            if ends:
                ends.sort(reverse=True)
                if ends[0] > open_ends[-1]:
                    return False
                open_ends += ends
        return True

    def lifted(self) -> "DependencyTree":
        """The tree made projective, by hanging words from their heads' heads as often as needed.

        An arc is lifted while it passes over a word that is not below its head, the shortest
        such arc first (Nivre and Nilsson 2005, "Pseudo-projective dependency parsing").

        Examples:
            >>> DependencyTree(["a", "b", "c"], [3, 0, 2]).lifted().heads
            (2, 0, 2)
        """
        if self.is_projective:
            return self
        if len(self.words) > MAX_LIFTED_WORDS:
            raise LimitError("words in a sentence whose arcs cross", MAX_LIFTED_WORDS)
        return attrs.evolve(self, heads=_lifted(self.heads))

    def __repr__(self) -> str:
        return f"<DependencyTree of {' '.join(self.words)!r} with heads {self.heads}>"


def bare_relations(heads: Iterable[int]) -> list[str]:
    """The relations that CoNLL-U has for arcs of which nothing else is known."""
    return ["dep" if head else "root" for head in heads]


def unbroken(word: str) -> str:
    """A word with no-break spaces for its spaces, so that it stays whole in a typed sentence."""
    return word.replace(" ", "\N{NO-BREAK SPACE}")


def read_at(line: int, new: DependencyTree) -> DependencyTree:
    """For readers: a tree that was just made, with its `line` set."""
    object.__setattr__(new, "line", line)
    return new


def _dependents(heads: Sequence[int]) -> list[list[int]]:
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        dependents[head].append(word)
    return dependents


def _top_down(heads: Sequence[int]) -> list[int]:
    """The words that the root reaches, each after its head."""
    dependents = _dependents(heads)
    order = dependents[0]
    for word in order:  # The list grows as it is read.
        order += dependents[word]
    return order


def _require_tree(heads: Sequence[int]) -> None:
    fault = "the heads of this sentence do not form a tree with one root"
    if heads.count(0) != 1:
        raise InvalidValueError(f"{fault}: {heads.count(0)} words have the head 0")
    if min(heads) < 0 or max(heads) > len(heads):
        raise InvalidValueError(f"{fault}: a head must be from 0 to {len(heads)}")
    if len(_top_down(heads)) != len(heads):
        raise InvalidValueError(f"{fault}: they run in a circle")


def _lifted(heads: Sequence[int]) -> list[int]:
    head_of = [0, *heads]  # By the number of the word.
    dependents = [set(words) for words in _dependents(heads)]
    below = [1 << word for word in range(len(head_of))]  # Sets of words, as bit masks.
    for word in reversed(_top_down(heads)):
        below[head_of[word]] |= below[word]

    def crosses(word: int) -> bool:
        head = head_of[word]
        spanned = (1 << max(word, head)) - (1 << min(word, head))
        return spanned & ~below[head] != 0

    crossing = set(filter(crosses, range(1, len(head_of))))
    while crossing:
        word = min(crossing, key=lambda each: (abs(each - head_of[each]), each))
        head = head_of[word]
        head_of[word] = head_of[head]
        dependents[head].remove(word)
        dependents[head_of[word]].add(word)
        below[head] &= ~below[word]
        # Only this arc has changed, and only its old head has lost words.
        crossing.remove(word)
        crossing.update(filter(crosses, [word, *dependents[head]]))
    return head_of[1:]
