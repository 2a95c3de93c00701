"""Seginer's learner as a fold (Sect. 3). Start reading at `observe`."""

import functools
from collections.abc import Iterable, Iterator, Sequence

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.twoletter.learner.failure import Failure, failed_stage
from rigidcat.twoletter.learner.hypothesis import Hypothesis
from rigidcat.twoletter.stages.base import infer_base
from rigidcat.twoletter.stages.chains import Chain
from rigidcat.twoletter.stages.counts import (
    extend_letters,
    fill_letters,
    first_letters,
    quick_count,
)
from rigidcat.twoletter.stages.families import (
    Loops,
    families_of,
    long_loops,
    narrowed,
)
from rigidcat.twoletter.stages.words import is_loopless

START = Hypothesis()
"""The hypothesis before any string."""

_BLOCK_LETTERS = 1 << 18


def observe(hypothesis: Hypothesis, string: str) -> Hypothesis:
    """The `hypothesis` after one more `string`, in time linear in that string.

    Raises:
        LetterError: The string has a third letter.
        InvalidValueError: It is empty.

    Examples:
        >>> print(observe(observe(START, "a"), "aba").conjecture())
        T -> 'a' | T 'b' T
    """
    if hypothesis.chains or hypothesis.loops:  # The usual case: it can only rule some out.
        chains = narrowed(hypothesis.chains, string)
        return _keeping(hypothesis, string, chains, narrowed(hypothesis.loops, string))
    if not isinstance(string, str):
        raise TypeError(f"expected a string of letters, found a {type(string).__name__}")
    if hypothesis.failure:
        return attrs.evolve(hypothesis, letters=extend_letters(hypothesis.letters, string))
    if string in hypothesis.witnesses:
        return hypothesis
    match hypothesis.witnesses:
        case ():
            return _after_first(string)
        case (first,):
            return _after_second(hypothesis, first, string)
        case _:  # The sample is the two letters, and no language holds them and more.
            return _failed(hypothesis, string)


def _after_first(string: str) -> Hypothesis:
    """The hypothesis after one string.

    If a loopless graph generates it, it may be the whole language, or the `tau` of any loop.
    Otherwise it has gone round a loop longer than 1, and its letter count alone tells the base.
    """
    known = first_letters("", string)
    letters = fill_letters(known)
    count = quick_count(string, letters)
    if is_loopless(string, count, letters):
        return Hypothesis(known, [string])
    base = infer_base(count, count, letters)
    loops = long_loops([string], base) if base else ()
    return Hypothesis(known, [string], loops=loops) if loops else _failed(START, string)


def _after_second(hypothesis: Hypothesis, first: str, second: str) -> Hypothesis:
    """Two strings go through all the stages, and leave finitely many languages."""
    known = first_letters(hypothesis.letters, second)
    if len(first) == len(second) == 1:
        return Hypothesis(known, [first, second])
    shorter, longer = sorted([first, second], key=len)
    chains, loops = families_of(shorter, longer, fill_letters(known))
    if chains or loops:
        return Hypothesis(known, [first, second], chains, loops)
    return _failed(hypothesis, second)


def _keeping(
    hypothesis: Hypothesis, string: str, chains: tuple[Chain, ...], loops: tuple[Loops, ...]
) -> Hypothesis:
    """The hypothesis after a later string, which only these languages hold."""
    if chains == hypothesis.chains and loops == hypothesis.loops:
        return hypothesis
    if chains or loops:
        return Hypothesis(hypothesis.letters, [*hypothesis.witnesses[:2], string], chains, loops)
    return _failed(hypothesis, string)


def _failed(hypothesis: Hypothesis, string: str) -> Hypothesis:
    """The hypothesis after a string that leaves no language."""
    # A string that some language holds has no third letter, so only here is one looked for.
    known = extend_letters(hypothesis.letters, string)
    strings = [*hypothesis.witnesses, string]
    founders = strings[:2] if hypothesis.is_finite else hypothesis.witnesses[:2]
    stage = failed_stage(strings, founders, hypothesis.loops, fill_letters(known))
    return Hypothesis(known, hypothesis.witnesses, failure=Failure(string, stage))


def learn(sample: Iterable[str], start: Hypothesis = START) -> Hypothesis:
    """`reduce(observe, sample, start)`, a block of strings at a time.

    Args:
        sample: Strings of the language, in any order.
        start: The hypothesis to go on from.

    Examples:
        >>> print(learn(["aabaaba", "aaabaabaaba"]).conjecture())
        T -> 'aba' | 'a' T T
    """
    if isinstance(sample, str):
        raise InvalidValueError("a sample is a collection of strings, not one string")
    hypothesis = start
    for block in _blocks(sample):
        hypothesis = _observe_block(hypothesis, block)
    return hypothesis


def _blocks(sample: Iterable[str]) -> Iterator[list[str]]:
    block, letters = [], 0
    for string in sample:
        block.append(string)
        letters += len(string) + 1
        if letters >= _BLOCK_LETTERS:
            yield block
            block, letters = [], 0
    yield block


def _observe_block(hypothesis: Hypothesis, block: Sequence[str]) -> Hypothesis:
    """Few strings change a hypothesis, so test it on all at once, and halve where that fails."""
    if len(block) < 2 or hypothesis.failure:
        return functools.reduce(observe, block, hypothesis)
    if hypothesis.is_finite or not all(each.hold_all(block) for each in hypothesis.loops):
        half = len(block) // 2
        return _observe_block(_observe_block(hypothesis, block[:half]), block[half:])
    if all(chain.hold_all(block) for chain in hypothesis.chains):
        return hypothesis
    # Every string may shorten a chain, so here halving would not pay.
    if not hypothesis.loops:
        return functools.reduce(observe, block, hypothesis)
    for string in block:
        chains = narrowed(hypothesis.chains, string)
        hypothesis = _keeping(hypothesis, string, chains, hypothesis.loops)
    return hypothesis
