"""A treebank: a lazy stream of blocks, and the steps that each block has yet to go through."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Protocol, TypeAlias, TypeVar, overload

import attrs

from rigidcat._runtime.parallel import batched, ordered_map
from rigidcat.errors import InvalidValueError, Place
from rigidcat.treebank.blocks.block import Block, block_of, block_of_one
from rigidcat.treebank.tree import Tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Result = TypeVar("_Result")
_Options = ParamSpec("_Options")

BlockSource: TypeAlias = Callable[[], Iterable[Block]]
"""Gives the same blocks each time that it is called, or raises."""

_TREES_A_BLOCK = 2000


def _nowhere(_index: int) -> Place | None:
    return None


@attrs.frozen(eq=False, repr=False)
class Treebank:
    """Trees that are read and transformed only when they are needed.

    Iterate to get each `Tree`. Library functions that are given a treebank never build those:
    they work on its blocks. It can be used again and again, unless it comes from an open file or
    an iterator; then a second use is an error.

    Attributes:
        place_of: Where the tree of an index starts, if it has been read and not transformed.

    Examples:
        >>> import rigidcat
        >>> trees = rigidcat.treebank.read(rigidcat.example("treebank.mrg"))
        >>> next(iter(trees)).label
        'ROOT'
    """

    _source: BlockSource
    _steps: tuple[Callable[[Block], Block], ...] = ()
    place_of: Callable[[int], Place | None] = _nowhere

    def __iter__(self) -> Iterator[Tree]:
        return itertools.chain.from_iterable(map(Block.trees, self.blocks()))

    def __repr__(self) -> str:
        return "<Treebank>"

    def blocks(self) -> Iterator[Block]:
        """The trees, many at a time, as flat arrays."""
        return map(functools.partial(_after, self._steps), self._source())

    def then(self, step: Callable[[Block], Block]) -> "Treebank":
        """The treebank in which each block has also gone through `step`."""
        return Treebank(self._source, (*self._steps, step))

    def map_blocks(
        self, function: Callable[[Block], _Result], executor: "Executor | None" = None
    ) -> Iterator[_Result]:
        """`function` of each block, in order. An `executor` runs it, and the steps before it."""
        job = functools.partial(_result, function, self._steps)
        return ordered_map(job, self._source(), executor)

    def in_memory(self) -> "Treebank":
        """Read all the trees now, and keep them for any number of uses."""
        blocks = list(self.blocks())
        return Treebank(lambda: blocks, (), self.place_of)


def _after(steps: Iterable[Callable[[Block], Block]], block: Block) -> Block:
    for step in steps:
        block = step(block)
    return block


def _result(
    function: Callable[[Block], _Result], steps: Iterable[Callable[[Block], Block]], block: Block
) -> _Result:
    return function(_after(steps, block))


def only_once(source: BlockSource, what: str) -> BlockSource:
    """A source over `what`, which is used up by reading it. A second call raises."""
    uses = itertools.count()

    def guarded() -> Iterable[Block]:
        if next(uses) > 0:
            raise InvalidValueError(
                f"these trees come from {what}, which has been read already; "
                "to use them twice, read them from a path or call .in_memory() first"
            )
        return source()

    return guarded


def as_treebank(trees: Iterable[Tree]) -> Treebank:
    """Any collection or iterator of trees as a `Treebank`."""
    if isinstance(trees, Treebank):
        return trees
    if isinstance(trees, str | Tree):
        raise InvalidValueError("expected a collection of trees, such as treebank.read(path)")
    source = functools.partial(_blocks_of, trees)
    return Treebank(only_once(source, "an iterator") if isinstance(trees, Iterator) else source)


def _blocks_of(trees: Iterable[Tree]) -> Iterator[Block]:
    for batch in batched(trees, _TREES_A_BLOCK):
        for kind in dict.fromkeys(map(type, batch)):
            if not issubclass(kind, Tree):
                name = f"{kind.__module__}.{kind.__name__}"
                raise TypeError(f"expected each to be a treebank.Tree, found a {name}")
        yield block_of(batch)


class Transform(Protocol[_Options]):
    """A function from a tree to a tree, or lazily from many trees to a `Treebank`."""

    @overload
    def __call__(self, trees: Tree, /, *args: _Options.args, **kwargs: _Options.kwargs) -> Tree: ...
    @overload
    def __call__(
        self, trees: Iterable[Tree], /, *args: _Options.args, **kwargs: _Options.kwargs
    ) -> Treebank: ...


def transform(function: Callable[Concatenate[Treebank, _Options], Treebank]) -> Transform[_Options]:
    """Let a function on a `Treebank` take any trees, or one. One that it drops becomes bare."""

    @functools.wraps(function)
    def lifted(
        trees: Tree | Iterable[Tree], /, *args: _Options.args, **kwargs: _Options.kwargs
    ) -> Tree | Treebank:
        if not isinstance(trees, Tree):
            return function(as_treebank(trees), *args, **kwargs)
        blocks = [block_of_one(trees)]
        results = list(function(Treebank(lambda: blocks), *args, **kwargs).blocks())
        return results[0].only_tree() if results else Tree(trees.label)

    return lifted  # type: ignore[return-value]
