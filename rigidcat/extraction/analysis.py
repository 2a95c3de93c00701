"""Derivations that know their heads, and so stand for dependency trees."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

import attrs

from rigidcat.categorial import Derivation, Functor, Slash, Structure, T, Type
from rigidcat.categorial.derivation import typed_from_the_top
from rigidcat.errors import InvalidValueError, LimitError
from rigidcat.extraction.recognition import HEAD_MARK
from rigidcat.pcfg.categorial import derivation_of, label_of
from rigidcat.text.notebook import Drawn
from rigidcat.treebank import DependencyTree, Tree
from rigidcat.treebank.dependencies import BLANK, bare_relations

TYPE_KEY = "Type="
"""Starts a word's type in the column MISC of CoNLL-U."""

MAX_TYPE_SIZE = 500
"""A tree spells out each result of a type, so time and space grow with the square of this."""


class Node(NamedTuple):
    """A phrase of an analysis.

    Attributes:
        label: Its type as trees spell it, with `:hd` if it holds its parent's head.
        head: The position of its head, from 0.
        dependent: That of the head of its other child; `None` for a single word.
    """

    label: str
    head: int
    dependent: int | None


@attrs.frozen(repr=False)
class Analysis(Drawn):
    r"""A derivation that says, for each step, which of the two parts holds the head.

    Types alone cannot: `from` and `leaving` are both `(np\np)/np`, but only the verb is a head.

    Attributes:
        derivation: The words, their types and how they combine.
        functor_is_head: For each application in postfix order, whether the head is in the functor
            rather than in the argument.
        source: The treebank's tree, if the analysis comes from one.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> analysis = analysis_of(parse_tree(r"(t (np (np/n the) (n:hd owl)) (np\t:hd hunts))"))
        >>> analysis.functor_is_head, analysis.heads
        ((False, True), (2, 3, 0))
    """

    derivation: Derivation
    functor_is_head: tuple[bool, ...] = attrs.field(converter=tuple[bool, ...])
    source: DependencyTree | None = None

    def __attrs_post_init__(self) -> None:
        if len(self.functor_is_head) != len(self.words) - 1:
            raise InvalidValueError("an analysis needs a head for each application")
        if self.source is not None and len(self.source.words) != len(self.words):
            raise InvalidValueError("an analysis has as many words as its source")

    @property
    def words(self) -> tuple[str, ...]:
        """The words of the sentence."""
        return self.derivation.structure.words

    @property
    def types(self) -> tuple[Type, ...]:
        """The type of each word."""
        return self.derivation.types

    @cached_property
    def heads(self) -> tuple[int, ...]:
        """The number of each word's head, as in CoNLL-U: words count from 1, and the root has 0."""
        heads = [0] * len(self.words)
        choices = iter(self.functor_is_head)

        def join(functor: int, argument: int, _: Slash) -> int:
            head, dependent = (functor, argument) if next(choices) else (argument, functor)
            heads[dependent] = head + 1
            return head

        self.derivation.structure.fold(lambda position: position, join)
        return tuple(heads)

    @property
    def lifted(self) -> int:
        """How many words hang higher than in the source, because their arcs crossed others."""
        if self.source is None:
            return 0
        pairs = zip(self.heads, self.source.heads, strict=True)
        return sum(1 for ours, theirs in pairs if ours != theirs)

    def dependencies(self) -> DependencyTree:
        """The dependency tree that the derivation stands for, with `Type=…` in the column MISC."""
        tree, relations = self.source, tuple(bare_relations(self.heads))
        if tree is None:
            misc = [TYPE_KEY + type_text(each) for each in self.types]
            return DependencyTree(self.words, self.heads, relations=relations, misc=misc)
        if set(tree.relations) != {BLANK}:
            relations = tree.relations
        misc = list(map(_with_type, tree.misc, self.types))
        return attrs.evolve(tree, heads=self.heads, relations=relations, misc=misc)

    def as_sentence(self) -> "Analysis":
        """The analysis of a fragment, with the final result of its main functor changed to `t`."""
        if self.derivation.type == T:
            return self
        taken: list[Type] = []

        def join(functor: Type, argument: Type, _slash: Slash) -> Type:
            assert isinstance(functor, Functor)
            taken.append(argument)
            return functor.result

        structure = self.derivation.structure
        structure.fold(self.types.__getitem__, join)
        return attrs.evolve(self, derivation=typed_from_the_top(structure, taken, T))

    def with_words(self, words: Iterable[str]) -> "Analysis":
        """The same analysis of as many other words. Its `source` stays as it is."""
        structure = Structure(tuple(words), self.derivation.structure.shape)
        return attrs.evolve(self, derivation=Derivation(structure, self.types))

    def nodes(self) -> list[Node]:
        """Every phrase with its head, in postfix order: children first, and the root last."""
        nodes: list[Node] = []
        choices = iter(self.functor_is_head)
        unjoined: list[int] = []  # The places in `nodes` of the phrases that have no parent yet.
        for phrase in self.derivation.phrases():
            if phrase.slash is None:
                head, dependent = phrase.start, None
            else:
                right, left = unjoined.pop(), unjoined.pop()
                head_is_left = next(choices) == (phrase.slash == "/")
                chosen, other = (left, right) if head_is_left else (right, left)
                label, head, below = nodes[chosen]
                nodes[chosen] = Node(label + HEAD_MARK, head, below)
                dependent = nodes[other].head
            unjoined.append(len(nodes))
            nodes.append(Node(label_of(phrase.type), head, dependent))
        return nodes

    def tree(self) -> Tree:
        """The tree that a parser gives: as `pcfg.tree_of`, with `:hd` on each head child."""
        trees: list[Tree] = []
        for node in self.nodes():
            if node.dependent is None:
                trees.append(Tree(node.label, [self.words[node.head]]))
            else:
                right, left = trees.pop(), trees.pop()
                trees.append(Tree(node.label, [left, right]))
        return trees[0]

    def __str__(self) -> str:
        return str(self.tree())

    def __repr__(self) -> str:
        return f"<Analysis {self}>"


def require_small_types(types: Iterable[Type]) -> None:
    """Refuse the types of a sentence if one is far larger than any treebank needs."""
    if max([each.size for each in types]) > MAX_TYPE_SIZE:
        raise LimitError("primitives in a word's type", MAX_TYPE_SIZE)


def _with_type(misc: str, whole: Type) -> str:
    others = [item for item in misc.split("|") if item != BLANK and not item.startswith(TYPE_KEY)]
    return "|".join([*others, TYPE_KEY + type_text(whole)])


@lru_cache(1 << 14)
def type_text(whole: Type) -> str:
    """`str` of a type, remembered, since a corpus has few."""
    return str(whole)


@lru_cache(1 << 14)
def stated_type(misc: str) -> str:
    """The text of the type that a word's column MISC states, which is empty if it has none."""
    _, _, rest = f"|{misc}".partition(f"|{TYPE_KEY}")
    text, _, _ = rest.partition("|")
    return text


def analysis_of(tree: Tree) -> Analysis:
    r"""Undo `Analysis.tree`. This turns a categorial model's parse into a derivation with heads.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(analysis_of(parse_tree(r"(t (np owls) (np\t:hd hunt))")).derivation)
        (< owls hunt)
    """
    if not isinstance(tree, Tree):
        raise TypeError(f"expected a Tree, such as a parse's .tree, found a {type(tree).__name__}")
    derivation = derivation_of(tree)
    arrows = reversed(derivation.structure.shape)
    functor_is_head = []
    pending: list[Tree | str] = [tree]
    for arrow in arrows:  # Right to left, parents first.
        node = pending.pop()
        assert isinstance(node, Tree)
        if not node.is_tag:
            left, right = node.children
            if _is_marked(left) == _is_marked(right):
                raise InvalidValueError(
                    f"the label of one child of each node must end in {HEAD_MARK}"
                )
            functor_is_head.append(_is_marked(left if arrow == ">" else right))
            pending += [left, right]
    return Analysis(derivation, functor_is_head[::-1])


def _is_marked(child: Tree | str) -> bool:
    return isinstance(child, Tree) and child.label.endswith(HEAD_MARK)
