r"""From a dependency tree to a derivation, from the root down.

The whole sentence has the type `t`. A phrase of known type is split into its head's outermost
dependent and the rest. The dependent's role says which of the two is the functor and what the
argument's type is; the functor's type follows. So every step is an application by construction.
CCGbank was made in this way from bracketed trees (Hockenmaier and Steedman 2007).
"""

import bisect
import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from rigidcat.categorial import Derivation, Functor, Slash, Structure, T, Type
from rigidcat.categorial.structure import shape_of
from rigidcat.categorial.types import shared_functor
from rigidcat.extraction.analysis import Analysis, require_small_types
from rigidcat.extraction.formats.typed import has_only_types, stated_analysis
from rigidcat.extraction.scheme import Role, Scheme, primitive_named
from rigidcat.treebank import DependencyTree, Tree
from rigidcat.treebank.dependencies import unbroken

_is_relative = lru_cache(1 << 12)(re.compile(r"\bPronType=[^|]*\bRel\b").search)

DEFAULT_SCHEME = Scheme()


def extract(tree: DependencyTree | Tree, scheme: Scheme = DEFAULT_SCHEME) -> Analysis:
    r"""The derivation of a sentence, with types as a linguist would give them.

    Arcs that cross are lifted first, and `Analysis.lifted` counts them. A tree with no
    relations, but with `Type=…` for each word, keeps those types.

    Args:
        tree: A dependency tree; or a bracketed tree without empty elements, whose heads
            `scheme.head_rules` finds.
        scheme: The choices that give the types.

    Raises:
        LimitError: A type would have more than 500 primitives.

    Examples:
        >>> tree = DependencyTree(
        ...     words=["the", "owl", "hunts"],
        ...     heads=[2, 3, 0],
        ...     tags=["DET", "NOUN", "VERB"],
        ...     relations=["det", "nsubj", "root"],
        ... )
        >>> print(*extract(tree).types)
        np/n n np\t
    """
    if isinstance(tree, Tree):
        tree = scheme.head_rules.dependencies(tree)
    if not isinstance(tree, DependencyTree):
        raise TypeError(f"expected a DependencyTree or a Tree, found a {type(tree).__name__}")
    return stated_analysis(tree) if has_only_types(tree) else _by_scheme(tree, scheme)


def types_of(tree: DependencyTree, scheme: Scheme) -> Sequence[Type]:
    """The `types` of `extract`, without the time that the rest takes."""
    return stated_analysis(tree).types if has_only_types(tree) else _Typing(tree, scheme).types[1:]


def _by_scheme(tree: DependencyTree, scheme: Scheme) -> Analysis:
    typing = _Typing(tree, scheme)
    shape, attached = shape_of(typing.dependents, typing.functors)
    derivation = Derivation(Structure(map(unbroken, tree.words), shape), typing.types[1:])
    return Analysis(derivation, [word not in typing.functors for word in attached], tree)


class _Typing:
    """The types of a sentence. Words are numbered from 1, and 0 stands above the root.

    Attributes:
        dependents: Those of each word, in the order in which it takes them.
        types: The type of each word.
        functors: The dependents that are functors of their heads.
    """

    def __init__(self, tree: DependencyTree, scheme: Scheme) -> None:
        self._scheme = scheme
        self._tags, self._features = ("", *tree.tags), ("", *tree.features)
        self._relations = ("", *tree.relations)
        self._roles = list(map(scheme.role, self._relations))
        self._noun_phrase = scheme.primitive("NOUN")
        self.dependents = tree.lifted().dependents()
        self.types: list[Type] = [T] * len(self.dependents)  # At first, those of whole phrases.
        self.functors: set[int] = set()
        top_down = list(self.dependents[0])
        for head in top_down:  # The list grows as it is read.
            if self.dependents[head]:
                self.dependents[head] = self._in_order(head)
                self._split(head)
                top_down += self.dependents[head]
        require_small_types(self.types)

    def _in_order(self, head: int) -> list[int]:
        """A word's dependents: nearest first on each side, and merged by `Scheme.order`."""
        words = self.dependents[head]
        if len(words) == 1:
            return words
        middle = bisect.bisect(words, head)
        left, right, taken = words[:middle], words[middle:][::-1], []
        while left and right:
            side = left if self._rank(left[-1]) < self._rank(right[-1]) else right
            taken.append(side.pop())
        return taken + left[::-1] + right[::-1]

    def _rank(self, word: int) -> int:
        return self._scheme.rank(self._relations[word])

    def _split(self, head: int) -> None:
        """Take the dependents off a phrase, the outermost first, until just its head is left."""
        wanted, inner = self.types[head], self._roles_below(head)
        for word in reversed(self.dependents[head]):
            if inner[self._roles[word]] == word:
                del inner[self._roles[word]]
            taken = self._taken_by(word, head, inner, wanted)
            if taken is None:
                self.types[word] = self._own_type(word, self._roles_below(word))
                wanted = shared_functor(wanted, "/" if head < word else "\\", self.types[word])
            else:
                self.types[word] = shared_functor(wanted, "/" if word < head else "\\", taken)
                self.functors.add(word)
                wanted = taken
        self.types[head] = wanted

    def _roles_below(self, head: int) -> dict[Role, int]:
        """The roles of a word's dependents, each with the first dependent that has it."""
        return {self._roles[word]: word for word in reversed(self.dependents[head])}

    def _own_type(self, head: int, roles: Collection[Role]) -> Type:
        """The type of an argument that is a head with dependents in these roles."""
        if "subject" in roles:
            return T
        if self._tags[head] in self._scheme.verbs or "copula" in roles:
            return shared_functor(T, "\\", self._noun_phrase)
        return self._scheme.primitive(self._tags[head])

    def _taken_by(self, word: int, head: int, inner: Collection[Role], wanted: Type) -> Type | None:
        """The type that a dependent takes to give `wanted`, or `None` if it is the argument.

        What it takes is its head with the nearer dependents, which have the roles `inner`.
        """
        role = self._roles[word]
        if role in ("argument", "subject"):
            return self._with_gap(word, head, inner, wanted)
        if role == "determiner":
            own = self._own_type(head, inner)
            is_bare_noun = own == self._noun_phrase and "determiner" not in inner
            return primitive_named(self._scheme.noun) if is_bare_noun else own
        if role == "conjunction" and _is_modifier(wanted):
            assert isinstance(wanted, Functor)
            return wanted.argument
        if role == "punctuation" and _is_modifier(wanted):
            is_marked = "marker" in inner or "conjunction" in inner
            if not is_marked:
                return self._own_type(head, inner)
        is_too_large = wanted.size > self._scheme.largest_modified
        if role in ("marker", "copula", "conjunction") or is_too_large:
            return self._own_type(head, inner)
        return wanted

    def _with_gap(self, word: int, head: int, inner: Collection[Role], wanted: Type) -> Type | None:
        r"""What a relative pronoun takes: `np\t` if it is the subject, else `t/np`."""
        if not _is_relative(self._features[word]):
            return None
        clause = self._own_type(head, [*inner, self._roles[word]])
        if wanted == clause:
            return None
        slash: Slash = "\\" if self._roles[word] == "subject" else "/"
        return shared_functor(clause, slash, self._own_type(word, self._roles_below(word)))


def _is_modifier(whole: Type) -> bool:
    return isinstance(whole, Functor) and whole.result == whole.argument
