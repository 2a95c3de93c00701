"""Learning from strings: the search beside trying everything, and both beside the paper."""

from functools import partial

from rigidcat import twoletter
from rigidcat.unification import strings
from tests.benchmarks.bench_twoletter import random_member
from tests.benchmarks.harness import Case
from tests.unification import oracle

SAMPLES = [
    (1, ["owls hunt", "old owls hunt", "owls hunt mice quietly", "old old owls hunt mice"]),
    (1, ["a man swims", "a fish swims fast", "a big fish swims", "a man swims fast"]),
    (1, ["x", "x plus x", "minus x plus x", "minus minus x plus minus x"]),
    (2, ["a", "a b", "b a b", "a b b"]),
]


def search(sample, k=1):
    return strings.learn(sample, strings.Hypothesis(k)).search(budget=10**9).grammars


def everything(sample, k=1):
    return set(oracle.from_strings(sample, k))


def paper(sample):
    return list(twoletter.learn(sample).grammars())


def cases(setting):
    if setting.scale > 1:
        return
    for k, texts in SAMPLES:
        sample = [text.split() for text in texts]
        peers = {"trying everything": partial(everything, sample, k)}
        yield Case(f"k = {k}: {texts[-1]}, …", partial(search, sample, k), peers)
    language = twoletter.Language("b", "a", 1, 2)
    for length in (4, 7, 10, 16, 31, 61, 121, 241, 1000, 10_000, 100_000, 1_000_000):
        sample = ["abaa", random_member(language, length, 0) if length > 4 else "a"]
        letters, peers = list(map(tuple, sample)), {}
        if length <= 241:
            peers["search"] = partial(search, letters)
        if length <= 7:
            peers["trying everything"] = partial(everything, letters)
        yield Case(f"two letters: {length}", partial(paper, sample), peers)
