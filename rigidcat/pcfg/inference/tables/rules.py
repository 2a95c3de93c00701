"""A model's rules, binarised, renumbered and sorted as the kernels want them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from rigidcat._runtime.jit import Bytes, Ints
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.inference.fixed_points import empty_derivations
from rigidcat.pcfg.inference.kernels.arrays import Rules
from rigidcat.pcfg.inference.kernels.joining import ByChildren
from rigidcat.pcfg.inference.protocol import NO_CHILD, Prepared
from rigidcat.pcfg.inference.tables.binarising import Binarised, binarised
from rigidcat.pcfg.inference.tables.graph import graph_of, group_bounds


class Links(NamedTuple):
    """The ways to make a parent from one child over the same words, sorted by parent."""

    parent: Ints
    child: Ints
    rule: Ints
    skipped: Ints  # The child that is empty, or `NO_CHILD`.
    skips_left: Bytes


@attrs.frozen(eq=False)
class Tables:
    """The rules of a model, under the numbers of the chart.

    Attributes:
        prepared: The model, which has numbers of its own.
        start: The start symbol.
        binary: The rules, sorted by parent.
        rules: The same as the kernels take them.
        links: The links among them.
        pair_rule: The number of each rule that `rules` lists as a pair.
        from_model: The chart's number for each of the model's symbols.
        model_symbol: The model's number for each of the chart's symbols. Tails have the highest.
        model_rule: The model's number for each of the chart's rules. Tails have the highest.
    """

    prepared: Prepared
    start: int
    binary: Binarised
    rules: Rules
    links: Links
    pair_rule: Ints
    from_model: Ints
    model_symbol: Ints
    model_rule: Ints

    @cached_property
    def labels(self) -> Sequence[str | None]:
        """What a tree shows for each symbol, if anything."""
        tails = self.binary.symbols - len(self.from_model)
        labels = [*self.prepared.labels, *[None] * tails]
        return [labels[symbol] for symbol in self.model_symbol.tolist()]

    @cached_property
    def numbered_labels(self) -> tuple[Sequence[str], Ints]:
        """The distinct labels in order, and for each shown symbol the number of its label."""
        names = sorted({label for label in self.labels if label is not None})
        numbers: dict[str | None, int] = {name: number for number, name in enumerate(names)}
        return names, np.array([numbers.get(label, 0) for label in self.labels], np.int32)

    @cached_property
    def ordered_children(self) -> Ints:
        """Two rows: each rule's first child in the sentence, and its second; or `NO_CHILD`."""
        left, right = self.binary.left, self.binary.right
        is_reversed = self.rules.mirrored & (right != NO_CHILD)
        return np.where(is_reversed, [right, left], [left, right])

    @cached_property
    def by_children(self) -> ByChildren:
        """The rules of a coarse grammar, to be found by their children."""
        stride = self.rules.symbols + 1
        left, right = self.ordered_children.astype(np.int64)
        places = left * stride + right + 1
        rule = np.argsort(places, kind="stable").astype(np.int32)
        first_rule = np.zeros(stride * stride, np.int32)
        np.add.at(first_rule, places + 1, 1)
        np.cumsum(first_rule, out=first_rule)
        log_weight = np.log(self.binary.weights[rule])
        return ByChildren(first_rule, stride, rule, self.binary.parent[rule], log_weight)

    @cached_property
    def arities(self) -> Sequence[int]:
        """How many children each rule has."""
        arities: list[int] = (self.ordered_children != NO_CHILD).sum(axis=0).tolist()
        return arities

    @cached_property
    def heights(self) -> Ints:
        """For each symbol, the length of the longest chain of links below it."""
        heights = np.zeros(self.rules.symbols, np.int32)
        for _ in range(self.rules.core + 1):
            if (heights[self.links.parent] > heights[self.links.child]).all():
                return heights
            np.maximum.at(heights, self.links.parent, heights[self.links.child] + 1)
        raise InvalidValueError("the coarse grammar of a model has a cycle of unary rules")

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """The symbol of each name."""
        return dict(zip(self.prepared.names, self.from_model.tolist(), strict=True))

    def name(self, symbol: int) -> str:
        """A symbol spelled out. It must not be a tail."""
        return self.prepared.names[int(self.model_symbol[symbol])]


def tables_of(prepared: Prepared, mirrored: bool) -> Tables:
    """Arrange a model's rules. If `mirrored`, the chart reads sentences from right to left."""
    named = len(prepared.labels)
    given = binarised(prepared.rules, named, mirrored)
    is_nullable = _are_nullable(given)
    is_core, is_wide = _core_and_wide(given, _links(given, is_nullable))

    # The wide symbols come first, then the rest of the core, so that kernels loop over a range.
    model_symbol = _order(np.select([is_wide, is_core], [0, 1], default=2))
    numbers = _order(model_symbol)  # The inverse: the chart's number for each of the model's.
    model_rule = _order(numbers[given.parent])
    binary = _renumbered(given, numbers, model_rule)
    links = _links(binary, is_nullable[model_symbol])

    # Rules of two children are sorted by their hook: the left child, and then the parent.
    symbols = binary.symbols
    pairs = np.flatnonzero(binary.right != NO_CHILD).astype(np.int32)
    hook = binary.left[pairs].astype(np.int64) * symbols + binary.parent[pairs]
    pair_rule = pairs[_order(hook)]
    is_first = np.diff(np.sort(hook), prepend=-1) != 0  # Of the pairs of its hook.
    upward = graph_of(links.child, links.parent, symbols)
    is_shown = np.zeros(symbols, np.uint8)
    is_shown[numbers[:named]] = [label is not None for label in prepared.labels]
    rules = Rules(
        symbols=symbols,
        core=int(is_core.sum()),
        wide=int(is_wide.sum()),
        mirrored=mirrored,
        is_named=(model_symbol < named).astype(np.uint8),
        is_shown=is_shown,
        is_nullable=is_nullable[model_symbol].astype(np.uint8),
        first_rule=group_bounds(binary.parent, symbols),
        left=binary.left,
        right=binary.right,
        first_hook=group_bounds(binary.left[pair_rule[is_first]], symbols),
        hook_parent=binary.parent[pair_rule[is_first]],
        first_pair=group_bounds(binary.left[pair_rule], symbols),
        pair_hook=np.cumsum(is_first, dtype=np.int32) - 1,
        pair_right=binary.right[pair_rule],
        first_link=group_bounds(links.parent, symbols),
        link_child=links.child,
        link_rule=links.rule,
        link_skips_left=links.skips_left,
        first_above=upward.first_edge,
        above=upward.targets,
    )
    start = int(numbers[prepared.rules.start])
    return Tables(
        prepared,
        start,
        binary,
        rules,
        links,
        pair_rule,
        from_model=numbers[:named],
        model_symbol=model_symbol,
        model_rule=model_rule,
    )


def _order(keys: NDArray[np.integer]) -> Ints:
    return np.argsort(keys, kind="stable").astype(np.int32)


def _are_nullable(rules: Binarised) -> NDArray[np.bool_]:
    is_nullable = np.zeros(rules.symbols, np.bool_)
    if (rules.left == NO_CHILD).any():
        found = empty_derivations(rules.numbered(start=0), range(len(rules.parent)))
        is_nullable[list(found)] = True
    return is_nullable


def _links(rules: Binarised, is_nullable: NDArray[np.bool_]) -> Links:
    is_binary = rules.right != NO_CHILD
    keeps_left = np.flatnonzero(
        np.where(is_binary, is_nullable[rules.right], rules.left != NO_CHILD)
    )
    keeps_right = np.flatnonzero(is_binary & is_nullable[rules.left])
    rule = np.append(keeps_left, keeps_right).astype(np.int32)
    skips_left = np.arange(len(rule)) >= len(keeps_left)
    order = _order(rules.parent[rule])
    rule, skips_left = rule[order], skips_left[order]
    return Links(
        parent=rules.parent[rule],
        child=np.where(skips_left, rules.right[rule], rules.left[rule]),
        rule=rule,
        skipped=np.where(skips_left, rules.left[rule], rules.right[rule]),
        skips_left=skips_left.astype(np.uint8),
    )


def _core_and_wide(rules: Binarised, links: Links) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each symbol, whether it is among the `core` of `Rules`, and among the `wide`."""
    is_binary = rules.right != NO_CHILD
    is_core = np.zeros(rules.symbols, np.bool_)
    is_core[rules.left[is_binary]] = is_core[links.parent] = is_core[links.child] = True
    upward = graph_of(links.child, links.parent, rules.symbols)
    spans_several = upward.reached(rules.parent[is_binary]).view(np.bool_)
    return is_core, is_core & spans_several


def _renumbered(rules: Binarised, numbers: Ints, order: Ints) -> Binarised:
    def renumber(symbols: Ints) -> Ints:
        return np.where(symbols == NO_CHILD, symbols, numbers[symbols])[order]

    parent, left, right = renumber(rules.parent), renumber(rules.left), renumber(rules.right)
    return Binarised(rules.symbols, parent, left, right, rules.weights[order])
