"""Learning from strings: the search beside trying everything, and both beside the paper."""

from functools import partial

from rigidcat import twoletter
from rigidcat.unification import strings
from tests.benchmarks.bench_twoletter import random_member
from tests.benchmarks.harness import Case
from tests.unification import oracle

# The first five take the plain method about ten seconds. The last two have no short sentence to
# narrow the search, which is its worst case.
SAMPLES = [
    (1, "x plus x, x plus y, y plus y plus y plus x"),
    (1, "minus y, y plus x, y plus minus minus x, y plus y plus y"),
    (1, "minus y, minus y plus y, x plus minus minus minus minus y"),
    (1, "owls sleep, owls hunt owls, old old mice sleep, old old old old mice sleep"),
    (1, "the barn sleeps, the owl sleeps, the old barn sleeps, the old old barn sleeps"),
    (2, "a, a a, a b, b a b, a a b"),
    (1, "minus y plus minus x, y plus x plus minus y"),
    (1, "old owls hunt old owls, old mice hunt old old mice"),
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
        sample = [text.split() for text in texts.split(",")]
        peers = {"trying everything": partial(everything, sample, k)}
        yield Case(
            f"k = {k}, {len(search(sample, k)):,} grammars: {texts}",
            partial(search, sample, k),
            peers,
        )
    language = twoletter.Language("b", "a", 1, 2)
    for length in (4, 7, 10, 16, 31, 61, 121, 241, 1000, 10_000, 100_000, 1_000_000):
        sample = ["abaa", random_member(language, length, 0) if length > 4 else "a"]
        letters, peers = list(map(tuple, sample)), {}
        if length <= 1000:
            peers["search"] = partial(search, letters)
        if length <= 7:
            peers["trying everything"] = partial(everything, letters)
        yield Case(f"two letters: {length}", partial(paper, sample), peers)
