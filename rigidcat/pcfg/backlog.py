"""Rule counts that put off counting single trees, since a block of them costs a tenth as much."""

import operator
from collections import Counter
from collections.abc import ItemsView, Iterator, Mapping
from typing import NamedTuple

from pyrsistent import PMap, pmap

from rigidcat.pcfg.rules import Rule, rules_of
from rigidcat.pcfg.tally import count_rules
from rigidcat.treebank import Tree
from rigidcat.treebank.stream import as_treebank

_FEWEST_FOR_A_BLOCK, _MOST_WAITING = 16, 8000  # Trees.
_COPIES_FOR_A_CHANGE = 200  # Changing an entry of a persistent map costs as much as copying these.


class _Backlog(NamedTuple):
    """The counts before a tree, and the tree. At most `size` trees wait in this chain."""

    earlier: "RuleCounts"
    tree: Tree
    size: int


class RuleCounts(Mapping[Rule, int]):
    """How often each rule was used. As a mapping it never changes; only its form does.

    A backlog is counted when any count is asked for. A `dict` becomes a persistent map when a
    little is added to it, or on request.
    """

    def __init__(self, form: Mapping[Rule, int] | _Backlog) -> None:
        self._form = form

    def with_tree(self, tree: Tree) -> "RuleCounts":
        """The counts with those of one more tree, which has no childless node."""
        form = self._form
        if isinstance(form, _Backlog) and form.size < _MOST_WAITING:
            return RuleCounts(_Backlog(self, tree, form.size + 1))
        self._counted()
        return RuleCounts(_Backlog(self, tree, 1))

    def plus(self, more: Mapping[Rule, int]) -> "RuleCounts":
        """The counts with some `more`, in time that grows only with those."""
        counts = self._counted()
        if isinstance(counts, PMap) or len(more) * _COPIES_FOR_A_CHANGE < len(counts):
            return RuleCounts(self.persistent().update_with(operator.add, more))
        sums = dict(counts)
        for rule, count in more.items():
            sums[rule] = sums.get(rule, 0) + count
        return RuleCounts(sums)

    def persistent(self) -> PMap[Rule, int]:
        """The counts as a persistent map."""
        counts = self._counted()
        if not isinstance(counts, PMap):
            self._form = counts = pmap(counts)
        return counts

    def _counted(self) -> Mapping[Rule, int]:
        """Only the trees since the last state that has been counted need counting."""
        earlier, form, trees = self, self._form, []
        while isinstance(form, _Backlog):
            trees.append(form.tree)
            earlier = form.earlier
            form = earlier._form
        if trees:
            self._form = form = earlier.plus(_rules_in(trees))._counted()
        return form

    def __getitem__(self, rule: Rule) -> int:
        return self._counted()[rule]

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._counted())

    def __len__(self) -> int:
        return len(self._counted())

    def items(self) -> ItemsView[Rule, int]:
        """Each rule with its count."""
        return self._counted().items()

    def __reduce__(self) -> tuple[object, ...]:
        return RuleCounts, (self._counted(),)


def _rules_in(trees: list[Tree]) -> Mapping[Rule, int]:
    if len(trees) < _FEWEST_FOR_A_BLOCK:
        return Counter(rule for tree in trees for rule in rules_of(tree))
    rules, _ = count_rules(as_treebank(trees), None)
    return rules
