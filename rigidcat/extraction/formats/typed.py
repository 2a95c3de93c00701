"""CoNLL-U that has `Type=…` for each word and no relations, as `parse --conllu` writes it.

No scheme could give such a tree its types. They are taken as they stand, and the order in which
each head takes its dependents is found again, from the leaves up.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

import attrs

from rigidcat.categorial import Functor, T, Type, parse_type
from rigidcat.errors import InvalidValueError, quoted
from rigidcat.extraction.analysis import Analysis, analysis_of, require_small_types, stated_type
from rigidcat.extraction.recognition import HEAD_MARK
from rigidcat.pcfg.categorial import label_of
from rigidcat.treebank import DependencyTree, Tree
from rigidcat.treebank.dependencies import BLANK, unbroken

_Phrase: TypeAlias = dict[Type, Sequence[Tree | str]]
"""The types that some words can have together, each with the children of one such tree."""

_parsed = lru_cache(1 << 14)(parse_type)


def has_relations(tree: DependencyTree) -> bool:
    """Whether any relation says more than that there is an arc."""
    return not set(tree.relations) <= {BLANK, "dep", "root"}


def has_only_types(tree: DependencyTree) -> bool:
    """Whether a tree states each word's type, and no relations that could give it another."""
    return all(map(stated_type, tree.misc)) and not has_relations(tree)


def stated_analysis(tree: DependencyTree) -> Analysis:
    """A derivation with the very types and heads that a tree states."""
    dependents = tree.lifted().dependents()
    top_down = list(dependents[0])
    for word in top_down:
        top_down += dependents[word]
    phrases: dict[int, _Phrase] = {}
    for head in reversed(top_down):
        own = _parsed(stated_type(tree.misc[head - 1]))
        require_small_types([own])
        left = [phrases[word] for word in reversed(dependents[head]) if word < head]
        right = [phrases[word] for word in dependents[head] if word > head]
        phrases[head] = _with_dependents({own: [unbroken(tree.words[head - 1])]}, left, right)
    whole = phrases[top_down[0]]
    if T not in whole:
        sentence = quoted(" ".join(tree.words))
        raise InvalidValueError(f"the types and heads of {sentence} give no derivation of t")
    return attrs.evolve(analysis_of(Tree(label_of(T), whole[T])), source=tree)


def _with_dependents(word: _Phrase, left: Sequence[_Phrase], right: Sequence[_Phrase]) -> _Phrase:
    """A word with all its dependents, which it takes nearest first on each side."""
    reached = {0: word}  # By how many of the dependents taken so far stand on the left.
    for count in range(len(left) + len(right)):
        further: dict[int, _Phrase] = {}
        for lefts in sorted(reached):  # Where both orders work, the right dependent is then outer.
            phrase, rights = reached[lefts], count - lefts
            if lefts < len(left):
                further.setdefault(lefts + 1, {}).update(
                    _joined(left[lefts], "", phrase, HEAD_MARK)
                )
            if rights < len(right):
                further.setdefault(lefts, {}).update(_joined(phrase, HEAD_MARK, right[rights], ""))
        reached = {lefts: phrase for lefts, phrase in further.items() if phrase}
    return reached.get(len(left), {})


def _joined(
    left: _Phrase, left_mark: str, right: _Phrase, right_mark: str
) -> Iterator[tuple[Type, list[Tree]]]:
    for one in left:
        for other in right:
            result = _applied(one, other)
            if result is not None:
                first = Tree(label_of(one) + left_mark, left[one])
                second = Tree(label_of(other) + right_mark, right[other])
                yield result, [first, second]


def _applied(left: Type, right: Type) -> Type | None:
    if isinstance(left, Functor) and left.slash == "/" and left.argument == right:
        return left.result
    if isinstance(right, Functor) and right.slash == "\\" and right.argument == left:
        return right.result
    return None
