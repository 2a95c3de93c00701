"""Learning from strings: the search beside trying everything, and both beside the paper."""

from functools import partial

from rigidcat import twoletter
from rigidcat.unification import strings
from tests.benchmarks.bench_twoletter import random_member
from tests.benchmarks.harness import Case
from tests.unification import oracle

# The first have few most general grammars. The last have many, and listing them is most of the job.
SAMPLES = [
    (1, ["x", "x plus x", "minus x plus x", "minus minus x plus minus x"]),
    (1, ["rain", "not rain", "rain or rain", "not rain or snow", "snow or not not rain"]),
    (1, ["go", "go home", "go now", "please go home", "now go home", "please go home now"]),
    (2, ["a", "a a", "a b", "b a b", "a a b"]),
    (1, ["owls hunt", "old owls hunt", "owls hunt mice quietly", "old old owls hunt mice"]),
    (1, ["a man swims", "a fish swims fast", "a big fish swims"]),
]


def search(sample, k=1):
    return strings.learn(sample, strings.Hypothesis(k)).search(budget=10**9).grammars


def everything(sample, k=1):
    """The same answer by the plain method."""
    kept = []
    for grammar in oracle.from_strings(sample, k):
        if not any(oracle.generalises(other, grammar) for other in kept):
            kept = [other for other in kept if not oracle.generalises(grammar, other)] + [grammar]
    return kept


def paper(sample):
    return list(twoletter.learn(sample).grammars())


def cases(setting):
    if setting.scale > 1:
        return
    for k, texts in SAMPLES:
        sample = [text.split() for text in texts]
        peers = {"trying everything": partial(everything, sample, k)}
        yield Case(
            f"k = {k}, {len(search(sample, k)):,} grammars: {texts[-1]}, …",
            partial(search, sample, k),
            peers,
        )
    language = twoletter.Language("b", "a", 1, 2)
    for length in (4, 7, 10, 16, 31, 61, 121, 241, 1000, 10_000, 100_000, 1_000_000):
        sample = ["abaa", random_member(language, length, 0) if length > 4 else "a"]
        letters, peers = list(map(tuple, sample)), {}
        if length <= 241:
            peers["search"] = partial(search, letters)
        if length <= 7:
            peers["trying everything"] = partial(everything, letters)
        yield Case(f"two letters: {length}", partial(paper, sample), peers)
