"""The learner's state: exactly the languages that hold the sample so far."""

import enum
import itertools
import math
from collections.abc import Iterator

import attrs

from rigidcat.categorial import Grammar, Slash
from rigidcat.errors import quoted
from rigidcat.twoletter.branch import base_of, loopless_branch
from rigidcat.twoletter.counts import fill_letters, quick_count
from rigidcat.twoletter.families import Chain, Loops, chain_from, long_loops
from rigidcat.twoletter.language import (
    FiniteLanguage,
    Language,
    graphs_on,
    languages_of,
    minimal,
    require_steps,
)
from rigidcat.twoletter.words import all_sigmas, count_bases


class Stage(enum.Enum):
    """The stages at which a sample can turn out to fit no grammar."""

    LETTER_COUNTS = "letter counts"
    WORDS = "words"
    PARSE = "parse"
    LOOP = "loop"


_REASONS = {
    Stage.LETTER_COUNTS: "no graph gives these letter counts",
    Stage.WORDS: "no base makes the words at the ends of the strings",
    Stage.PARSE: "the strings are not all made of the same two words",
    Stage.LOOP: "no loop puts the words in this order",
}


@attrs.frozen
class Failure:
    """The first string after which no grammar fitted, and the stage that failed."""

    string: str
    stage: Stage

    def __str__(self) -> str:
        return (
            f"no two-letter rigid grammar fits the sample once it holds {quoted(self.string)}: "
            f"{_REASONS[self.stage]} (stage: {self.stage.value})"
        )


@attrs.frozen
class Hypothesis:
    """What is known after a sample. Get one from `learn` or `observe`.

    Attributes:
        letters: The letters seen, sorted. Answers use `a` or `b` for one not yet seen.
        witnesses: The first two strings that changed the hypothesis, and the latest.
        chains: The languages of loop length 1 that hold the sample.
        loops: Those with longer loops. Both are empty while a finite language fits.
        failure: Why nothing fits, if nothing does.
    """

    letters: str = ""
    witnesses: tuple[str, ...] = ()
    chains: tuple[Chain, ...] = ()
    loops: tuple[Loops, ...] = ()
    failure: Failure | None = None

    @property
    def is_finite(self) -> bool:
        """Whether a finite language fits: the sample itself."""
        return not (self.chains or self.loops or self.failure)

    def languages(self) -> Iterator[Language]:
        """Every infinite language that holds the sample, each once, lazily.

        There is no end to them while the sample is empty, or one string that could be `tau`.
        """
        yield from languages_of(*self._families())
        for sigma, tau, k in self._open_loops():
            candidates = (Language(sigma, tau, left, k - left) for left in range(k + 1) if k)
            if k > 1 or not self.witnesses:  # A witness's chains hold its loops of length 1.
                yield from (each for each in candidates if each.descriptions()[0] is each)

    def minimal(self) -> tuple[Language, ...]:
        """The languages that strictly contain no other; none while a finite language fits."""
        return minimal(self.chains, self.loops)

    def conjecture(self) -> Language | FiniteLanguage | None:
        """The learner's one answer: a least language that fits, or `None` if none does."""
        if self.is_finite:
            return FiniteLanguage(tuple(sorted(self.witnesses)))
        return next(iter(minimal(self.chains, () if self.chains else self.loops)), None)

    def grammars(self) -> Iterator[Grammar]:
        """Every grammar that generates the sample, lazily, one for each graph."""
        if self.is_finite and all(len(string) == 1 for string in self.witnesses):
            yield from FiniteLanguage(tuple(fill_letters(self.letters))).grammars()
        for language in languages_of(*self._families()):
            yield from language.grammars()
        slashes: tuple[Slash, ...] = ("/", "\\")
        for sigma, tau, k in self._open_loops():
            for top in itertools.product(slashes, repeat=k):
                graphs = graphs_on(sigma, tau, top, "sigma" if top else "tau")
                if k > bool(self.witnesses):
                    graphs = itertools.chain(graphs, graphs_on(sigma, tau, top, "loop"))
                yield from (graph.grammar() for graph in graphs)

    def grammar_count(self) -> int | None:
        """The number of `grammars`, or `None` if it is infinite. It can have very many digits."""
        if self.is_finite:
            return 1 if len(self.witnesses) == 2 else None
        require_steps(max((min(n, e.k - n) for e in self.loops for n in e.lefts), default=0))
        return sum(chain.grammar_count() for chain in self.chains) + sum(
            count_bases(each.sigma, each.tau) * sum(math.comb(each.k, n) for n in each.lefts)
            for each in self.loops
        )

    def language_count(self) -> int | None:
        """The number of `languages`, or `None` if it is infinite."""
        if self.is_finite:
            return 0 if len(self.witnesses) == 2 else None
        # Two chains describe the same languages, as far as the shorter one goes.
        return max(map(len, self.chains), default=0) + sum(len(each.lefts) for each in self.loops)

    def _families(self) -> tuple[tuple[Chain, ...], tuple[Loops, ...]]:
        """The families that hold the sample, but for long loops whose `tau` is its only string."""
        if not (self.is_finite and len(self.witnesses) == 1):
            return self.chains, self.loops
        string, letters = self.witnesses[0], fill_letters(self.letters)
        sides = itertools.product(all_sigmas(string, letters), (0, 1))
        chains = (chain_from(sigma, string, left) for sigma, left in sides)
        branch = loopless_branch(quick_count(string, letters), letters)
        loops = long_loops(string, base_of(branch)) + long_loops(string, base_of(branch.twin()))
        return tuple(chain for chain in chains if chain is not None), loops

    def _open_loops(self) -> Iterator[tuple[str, str, int]]:
        """Each (sigma, tau, k), from k = 0, that fits because the sample has no string but tau."""
        if not self.is_finite or len(self.witnesses) == 2:
            return
        a, b = tuple(letters := fill_letters(self.letters))
        levels = [[(s, tau) for tau in self.witnesses for s in all_sigmas(tau, letters)]]
        levels[0] = levels[0] or [(b, a), (a, b)]
        for size in itertools.count():
            for depth, pairs in enumerate(levels):
                yield from ((sigma, tau, size - depth) for sigma, tau in pairs)
            if not self.witnesses:
                grown = {(w, t) for x, y in levels[-1] for w in (x, y) for t in (x + y, y + x)}
                levels.append(sorted(grown))

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)
