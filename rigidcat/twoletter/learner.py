"""Seginer's learner as a fold (Sect. 3)."""

from collections.abc import Iterable, Iterator, Sequence

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.twoletter.branch import Base, infer_base
from rigidcat.twoletter.counts import extend_letters, fill_letters, first_letters, quick_count
from rigidcat.twoletter.families import Chain, Loops
from rigidcat.twoletter.hypothesis import Failure, Hypothesis, Stage
from rigidcat.twoletter.language import families
from rigidcat.twoletter.parses import runs_of
from rigidcat.twoletter.words import all_sigmas, candidate_words

START = Hypothesis()
"""The hypothesis before any string."""

_BLOCK_LETTERS = 1 << 18


def observe(hypothesis: Hypothesis, string: str) -> Hypothesis:
    """The hypothesis after one more string, in time linear in that string.

    Raises:
        LetterError: The string has a third letter.
        InvalidValueError: It is empty.
    """
    if hypothesis.chains or hypothesis.loops:
        loops = tuple([kept for each in hypothesis.loops if (kept := each.observe(string))])
        return _narrow(hypothesis, string, loops)
    if string in hypothesis.witnesses:
        return hypothesis
    # A string that some language holds has no third letter, so `_fail` is left to look for one.
    is_checked = hypothesis.failure or len(string) == 1
    letters = (extend_letters if is_checked else first_letters)(hypothesis.letters, string)
    if hypothesis.failure:
        return attrs.evolve(hypothesis, letters=letters)
    sample = (*hypothesis.witnesses, string)
    one_string = len(sample) == 1 and all_sigmas(string, fill_letters(letters))
    if one_string or max(map(len, sample)) == 1:
        return Hypothesis(letters, sample)
    if len(sample) > 2:
        return _fail(hypothesis, string)
    by_length = sorted(sample, key=len)
    chains, loops = families(by_length[0], by_length[-1], fill_letters(letters))
    return (
        Hypothesis(letters, sample, chains, loops) if chains or loops else _fail(hypothesis, string)
    )


def learn(sample: Iterable[str], start: Hypothesis = START) -> Hypothesis:
    """`reduce(observe, sample, start)`, a block of strings at a time.

    Examples:
        >>> print(learn(["aabaaba", "aaabaabaaba"]).conjecture())
        T -> 'aba' | 'a' T T
    """
    if isinstance(sample, str):
        raise InvalidValueError("a sample is a collection of strings, not one string")
    for block in _blocks(sample):
        start = _observe_block(start, block)
    return start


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
    """Few strings rule out a loop, so test the loops on all at once, and halve where that fails."""
    if len(block) < 2:
        return observe(hypothesis, block[0]) if block else hypothesis
    if hypothesis.loops and all(each.hold_all(block) for each in hypothesis.loops):
        for string in block if hypothesis.chains else ():
            hypothesis = _narrow(hypothesis, string, hypothesis.loops)
    elif hypothesis.loops or hypothesis.is_finite:
        for half in (block[: len(block) // 2], block[len(block) // 2 :]):
            hypothesis = _observe_block(hypothesis, half)
    else:
        for string in block:
            hypothesis = observe(hypothesis, string)
    return hypothesis


def _narrow(hypothesis: Hypothesis, string: str, loops: tuple[Loops, ...]) -> Hypothesis:
    chains: tuple[Chain, ...] = ()
    for chain in hypothesis.chains:
        if (kept := chain.observe(string)) is not None:
            chains += (kept,)
    if chains == hypothesis.chains and loops == hypothesis.loops:
        return hypothesis
    if not (chains or loops):
        return _fail(hypothesis, string)
    return Hypothesis(hypothesis.letters, (*hypothesis.witnesses[:2], string), chains, loops)


def founding_base(strings: Sequence[str], letters: str) -> tuple[str, Base | None]:
    """The longer of the first two strings, and the base that their letter counts imply."""
    by_length = sorted(strings[:2], key=len)
    shorter, longer = (quick_count(by_length[at], letters) for at in (0, -1))
    return by_length[-1], infer_base(longer, shorter, letters)


def _fail(hypothesis: Hypothesis, string: str) -> Hypothesis:
    letters = extend_letters(hypothesis.letters, string)
    strings, two = (*hypothesis.witnesses, string), fill_letters(letters)
    # A first string that is not a possible `tau` fixes the base by itself.
    alone = not hypothesis.is_finite and len(hypothesis.witnesses) == 1
    longer, base = founding_base(strings[:1] if alone else strings, two)
    if base is None or any(base.turns(quick_count(s, two), two) is None for s in strings):
        stage = Stage.LETTER_COUNTS
    elif not (
        words := [(e.sigma, e.tau) for e in hypothesis.loops] or candidate_words(longer, base)
    ):
        stage = Stage.WORDS
    elif not any(all(runs_of(s, sigma, tau) for s in strings) for sigma, tau in words):
        stage = Stage.PARSE
    else:
        stage = Stage.LOOP
    return Hypothesis(letters, hypothesis.witnesses, failure=Failure(string, stage))
