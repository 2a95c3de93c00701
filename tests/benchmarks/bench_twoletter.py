"""The two-letter learner on its hard families, beside `str.count` on the same strings."""

import itertools
import random
from functools import partial, reduce

import numpy as np

import rigidcat
from rigidcat import twoletter
from rigidcat.twoletter import Language
from tests.benchmarks import harness
from tests.benchmarks.harness import Case


def random_member(language, letters, seed):
    """A uniformly random derivation of about that many letters, by the cycle lemma."""
    k = language.k
    turns = max(1, letters // (len(language.sigma) + (k - 1) * len(language.tau)))
    steps = np.random.default_rng(seed).permutation([k - 1] * turns + [-1] * (turns * (k - 1) + 1))
    pieces, waiting = [], []  # How many children each open loop has finished.
    for step in np.roll(steps, -1 - np.cumsum(steps).argmin()).tolist():
        if step > 0:
            waiting.append(0)
        else:
            pieces.append(language.tau)
            while waiting and waiting[-1] == k - 1:
                pieces += [language.sigma] * (language.left == k)
                waiting.pop()
            if waiting:
                waiting[-1] += 1
        if waiting and waiting[-1] == language.left:
            pieces.append(language.sigma)
    return "".join(pieces)


def fibonacci(length):
    sigma, tau = "b", "a"
    while len(tau) < length:
        sigma, tau = tau, tau + sigma
    return sigma, tau


def families(n):
    """Samples of about n letters each."""
    quarter = "a" * (n // 4)
    yield "a^n b a^n", [f"{quarter}b{quarter}", f"a{quarter}b{quarter}"]
    yield "descending chain", ["a" * m + "ba" for m in range(int((2 * n) ** 0.5), 0, -1)]
    for sigma, tau in [("b", "a"), ("a", "ab")]:
        side = tau * (n // len(tau) // 6)
        once = side + sigma + side
        yield f"huge k, tau = {tau}", [once, side + sigma + once + side[len(tau) :]]
    sigma, tau = fibonacci(n // 12)
    yield "Fibonacci words", [tau, tau + sigma + tau, tau + sigma + tau + sigma + tau]
    for length in (2, 8, 200):
        sigma, tau = fibonacci(length)
        turn = tau + sigma + tau  # `str.count` is at its fastest on such regular strings.
        yield f"periodic, tau of {len(tau)}", [tau, tau + turn * (n // len(turn))]
    turn = "aabb" + "ab" * 9
    yield "periodic, 22 letters", ["a", "a" + turn * (n // len(turn))]
    for fields in [("b", "a", 1, 1), ("a", "ab", 0, 2), ("ab", "aba", 1, 2), ("b", "a", 2, 2)]:
        language = Language(*fields)
        name = "dense ({}, {}, {}, {})".format(*fields)
        yield name, [random_member(language, n // 2 + 9 * seed, seed) for seed in range(2)]
        pool = [random_member(language, 900 + seed % 200, seed) for seed in range(500)]
        yield f"{name}, 1,000 letters each", random.Random(0).choices(pool, k=n // 1000)


def answer(sample):
    assert isinstance(twoletter.learn(sample).conjecture(), Language)


def count_letters(sample):
    return [string.count("a") for string in sample]


def cases(setting):
    n = 2_000_000 * setting.scale
    for name, sample in families(n):
        peers = {"str.count": partial(count_letters, sample)}
        yield Case(f"learn: {name}", partial(answer, sample), peers)
    language = Language("a", "aba", 1, 2)
    pool = [random_member(language, 28, seed) for seed in range(500)]
    short = random.Random(0).choices(pool, k=20_000 * setting.scale)
    yield Case("learn: 20,000 strings of 31 letters", partial(answer, short))
    fold = partial(reduce, twoletter.observe, short, twoletter.START)
    yield Case("observe: 20,000 strings of 31 letters", fold)
    (setting.folder / "sample.txt").write_text("\n".join(short))
    yield Case("rigidcat learn: the same", harness.rigidcat("learn", "sample.txt"))

    sigma, tau = fibonacci(n // 12)
    small, large = Language(sigma + tau, tau + sigma + tau, 0, 1), Language(sigma, tau, 1, 1)
    yield Case("inclusion of languages", lambda: small <= large)
    hypothesis = twoletter.learn([tau, tau + sigma + tau])
    yield Case(
        "save and load a hypothesis", lambda: rigidcat.from_json(rigidcat.to_json(hypothesis))
    )
    yield Case("explain", partial(twoletter.explain, hypothesis))
    many = 1000 * setting.scale
    yield Case("list 1,000 strings", lambda: list(itertools.islice(language.strings(), many)))
    long_loop = Language("b", "a", many, many)
    yield Case("a grammar with a loop of 2,000", lambda: str(next(long_loop.grammars())))
