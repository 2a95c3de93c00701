"""Memory for charts. Fresh pages cost more than parsing, so a chart's arrays serve the next one."""

import weakref
from collections import deque
from typing import NamedTuple, TypeVar

import numpy as np

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.pcfg.inference.kernels.arrays import Bounds, Hooks, Joins, Plan, Rows, Rules, Scratch
from rigidcat.pcfg.inference.kernels.lanes import LANES
from rigidcat.pcfg.inference.kernels.planning import Notes

LONGEST_ARRAY = 2**31 - 1
"""Kernels keep places in 32 bits."""

_LARGEST_KEPT = 1 << 23  # In numbers.

_Spare = TypeVar("_Spare")


class Sizes(NamedTuple):
    """The most words, and the most of each part of a grammar, that a workspace has room for."""

    words: int
    symbols: int
    core: int
    hooks: int
    pairs: int


class Workspace(NamedTuple):
    """All arrays that a chart needs besides its weights."""

    sizes: Sizes
    plan: Plan
    notes: Notes
    scratch: Scratch


_spare_pools: deque[Floats] = deque(maxlen=8)
_spare_workspaces: deque[Workspace] = deque(maxlen=4)


def new_pool(size: int) -> Floats:
    """Room for so many numbers. It becomes a spare once nothing refers to this very array.

    A slice does not count as referring to it, so none may outlive it.
    """
    memory = _one_of(_spare_pools)
    if memory is None or len(memory) < size + LANES:
        memory = np.empty(size + LANES)
    skipped = -memory.ctypes.data // memory.itemsize % LANES  # Vectors then start on cache lines.
    pool = memory[skipped : skipped + size]
    if len(memory) <= _LARGEST_KEPT:
        weakref.finalize(pool, _spare_pools.append, memory)
    return pool


def new_workspace(rules: Rules, words: int) -> Workspace:
    """Room for the plan of a sentence.

    Raises:
        MemoryError: There is none.
    """
    sizes = Sizes(words, rules.symbols, rules.core, len(rules.hook_parent), len(rules.pair_hook))
    spare = _one_of(_spare_workspaces)
    if spare is not None and all(
        has >= needs for has, needs in zip(spare.sizes, sizes, strict=True)
    ):
        return spare
    if _numbers(sizes) > LONGEST_ARRAY:
        raise MemoryError
    notes = Notes(_ints(sizes.hooks), np.empty(sizes.hooks, np.uint8), _ints(sizes.hooks + 1))
    return Workspace(sizes, _empty_plan(sizes), notes, new_scratch(rules.symbols + words))


def spare_after(pool: Floats, workspace: Workspace) -> None:
    """Make a workspace a spare once nothing refers to the pool that was filled by its plan."""
    if _numbers(workspace.sizes) <= _LARGEST_KEPT:
        weakref.finalize(pool, _spare_workspaces.append, workspace)


def new_scratch(size: int) -> Scratch:
    """Working space for one call of a kernel. Threads can then read one chart together."""
    return Scratch(np.empty(size), _ints(size), _ints(size), np.zeros(size, np.int32))


def _empty_plan(sizes: Sizes) -> Plan:
    """A plan with room for all of the grammar at each position. Most of it is never touched."""
    n = sizes.words
    symbols, core, hooks, pairs = (
        n * sizes.symbols,
        n * sizes.core,
        n * sizes.hooks,
        n * sizes.pairs,
    )
    early, late = Bounds(_ints(core), _ints(core)), Bounds(_ints(core), _ints(core))
    return Plan(
        Rows(np.empty(n, np.int64), _ints(n), _ints(symbols), _ints(symbols)),
        Joins(_ints(n), _ints(core), early, late, _ints(hooks), _ints(hooks)),
        Hooks(_ints(n + 1), _ints(hooks + 1), _ints(hooks + 2), _ints(pairs), _ints(pairs)),
    )


def _numbers(sizes: Sizes) -> int:
    return sizes.words * (sizes.symbols + sizes.pairs)


def _ints(size: int) -> Ints:
    return np.empty(size, np.int32)


def _one_of(spares: deque[_Spare]) -> _Spare | None:
    try:
        return spares.pop()
    except IndexError:  # Asking first would let another thread take it in between.
        return None
