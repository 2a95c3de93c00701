"""The languages of two-letter rigid grammars."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import attrs

from rigidcat.categorial import Grammar, Slash
from rigidcat.errors import InvalidValueError, LimitError, quoted
from rigidcat.twoletter.branch import Branch, infer_base, loopless_branch
from rigidcat.twoletter.counts import extend_letters, fill_letters, quick_count
from rigidcat.twoletter.families import Chain, Loops, fitting_lefts, long_loops, loop_one_chains
from rigidcat.twoletter.graph import Ending, Graph, graph_of_branch
from rigidcat.twoletter.words import (
    all_sigmas,
    branch_of,
    count_bases,
    slash_orders,
    slashed_bases,
    swap_position,
)

MAX_LETTERS = 10**9
"""The longest string that a language will write out."""
MAX_STEPS = 10**7
"""The most functor applications in a graph or a grammar that a language will build or count."""


@attrs.frozen(eq=False)
class Language:
    """The infinite language `T -> tau | T^left sigma T^right`.

    Equality and `<=` compare the sets of strings, not their descriptions.

    Examples:
        >>> language = Language(sigma="a", tau="aba", left=0, right=2)
        >>> "aabaaba" in language, "aaba" in language
        (True, False)
    """

    sigma: str
    tau: str
    left: int
    right: int

    def __attrs_post_init__(self) -> None:
        if min(self.left, self.right) < 0 or self.k < 1:
            raise InvalidValueError("left and right are 0 or more, and not both 0")
        if swap_position(self.sigma, self.tau) is None:
            words = f"sigma = {quoted(self.sigma)} and tau = {quoted(self.tau)}"
            raise InvalidValueError(f"no two-letter rigid grammar has the words {words}")

    @property
    def k(self) -> int:
        """The length of the loop."""
        return self.left + self.right

    def __contains__(self, string: object) -> bool:
        if not isinstance(string, str):
            return False
        turns, rest = divmod(len(string) - len(self.tau), self._growth)
        if rest or turns < 1:
            return string == self.tau
        if self.k == 1:
            return string == self._spell(self._expansion([1], 0, 0), turns)
        return bool(fitting_lefts(string, self.sigma, self.tau, self.k, [self.left]))

    def descriptions(self) -> tuple["Language", ...]:
        """The one or two ways to write this language, the canonical one first.

        There are two only at loop length 1, where `sigma + tau` can be `tau + sigma'`.
        """
        other = self._across(self.left == 0) if self.k == 1 else None
        if other is None:
            return (self,)
        twin = Language(other, self.tau, self.right, self.left)
        return (twin, self) if self.left else (self, twin)

    def _across(self, forward: bool) -> str | None:
        """The word that `sigma` turns into when it moves across a `tau`, if it can."""
        if forward:
            text = self.sigma + self.tau
            return text[len(self.tau) :] if text.startswith(self.tau) else None
        text = self.tau + self.sigma
        return text[: len(self.sigma)] if text.endswith(self.tau) else None

    def _key(self) -> tuple[str, str, int, int]:
        first = self.descriptions()[0]
        return first.sigma, first.tau, first.left, first.right

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Language) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __le__(self, other: "Language | FiniteLanguage") -> bool:
        if not isinstance(other, Language):
            return False
        if self.k == 1:
            return all(string in other for string in itertools.islice(self.strings(), 3))
        # Among longer loops, only a last `T` that is always `tau` can move to the other side.
        moved = self.tau == other.tau and (
            ((self.right, other.right) == (1, 0) and other.sigma == self._across(True))
            or ((self.left, other.left) == (1, 0) and other.sigma == self._across(False))
        )
        return self.k == other.k and (moved or self == other)

    def __lt__(self, other: "Language | FiniteLanguage") -> bool:
        return self <= other and self != other

    def __str__(self) -> str:
        def phrases(count: int) -> list[str]:
            return [f"T^{count}"] if count > 4 else ["T"] * count

        loop = [*phrases(self.left), quoted(self.sigma), *phrases(self.right)]
        return f"T -> {quoted(self.tau)} | {' '.join(loop)}"

    def strings(self) -> Iterator[str]:
        """Every string once, shortest first."""
        if self.k == 1:
            return (self._spell(self._expansion([1], 0, 0), turns) for turns in itertools.count())
        return map(self._spell, self._parses(everywhere=True))

    def teaching_pair(self) -> tuple[str, str]:
        """Two strings for which this is the only minimal language, so that it is learned at once.

        Examples:
            >>> Language("a", "aba", 0, 2).teaching_pair()
            ('aba', 'aabaaba')
        """
        candidates = map(self._spell, itertools.islice(self._parses(everywhere=False), 1, None))
        letters = extend_letters("", self.sigma + self.tau)
        teaching = (s for s in candidates if minimal(*families(self.tau, s, letters)) == (self,))
        return self.tau, next(teaching)

    def steps(self) -> int:
        """The number of functor applications in the first of `graphs`, without building it."""
        first = self.descriptions()[0]
        return sum(branch_of(first.sigma, first.tau).runs) + self.k

    def graphs(self) -> Iterator[Graph]:
        """The graph of every grammar of this language, lazily."""
        for each in self.descriptions():
            require_steps(each.k)
            for loop in slash_orders(each.k, each.right):
                yield from graphs_on(each.sigma, each.tau, loop, "loop")

    def grammars(self) -> Iterator[Grammar]:
        """Every grammar of this language, lazily."""
        return (graph.grammar() for graph in self.graphs())

    def grammar_count(self) -> int:
        """The number of `grammars`, without listing them. It can have very many digits."""
        require_steps(min(self.left, self.right))
        bases = sum(count_bases(each.sigma, each.tau) for each in self.descriptions())
        return bases * math.comb(self.k, self.left)

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)

    @property
    def _growth(self) -> int:
        return len(self.sigma) + (self.k - 1) * len(self.tau)

    def _expansion(self, runs: Sequence[int], at: int, before: int) -> tuple[int, ...]:
        """The parse in which one `tau` of a run has gone round the loop."""
        after = runs[at] - 1 - before
        return (*runs[:at], before + self.left, self.right + after, *runs[at + 1 :])

    def _parses(self, everywhere: bool) -> Iterator[tuple[int, ...]]:
        """Parses by their number of `sigma`, expanding every `tau` or only the ends of runs."""
        level: dict[tuple[int, ...], None] = {(1,): None}
        yield from level
        while True:
            previous, level = level, {}
            for runs in previous:
                for at, run in enumerate(runs):
                    for before in range(run) if everywhere or run < 2 else (0, run - 1):
                        if (grown := self._expansion(runs, at, before)) not in level:
                            level[grown] = None
                            yield grown

    def _spell(self, runs: Sequence[int], repeat: int = 1) -> str:
        if len(self.tau) * sum(runs) > MAX_LETTERS:
            raise LimitError("letters in a string", MAX_LETTERS)
        return (self.sigma * repeat).join([self.tau * run for run in runs])


@attrs.frozen
class FiniteLanguage:
    """No string, one string, or the two letters: the only finite languages of the class."""

    members: tuple[str, ...]

    def __attrs_post_init__(self) -> None:
        match self.members:
            case (string,):
                valid = bool(all_sigmas(string, fill_letters(extend_letters("", string))))
            case (first, second):
                valid = len(first) == len(second) == 1 and first < second
            case others:
                valid = not others
        if not valid:
            raise InvalidValueError("no two-letter rigid grammar generates just these strings")

    def __contains__(self, string: object) -> bool:
        return string in self.members

    def __le__(self, other: "Language | FiniteLanguage") -> bool:
        return all(string in other for string in self.members)

    def __lt__(self, other: "Language | FiniteLanguage") -> bool:
        return all(string in other for string in self.members) and self != other

    def __str__(self) -> str:
        return "{" + ", ".join(map(quoted, self.members)) + "}"

    def strings(self) -> Iterator[str]:
        """Every string once."""
        return iter(self.members)

    def steps(self) -> int:
        """The number of functor applications in any of `graphs`, without building it."""
        text = "".join(self.members[:1]) or "a"
        return sum(loopless_branch(quick_count(text, text[0] * 2)).runs)

    def graphs(self) -> Iterator[Graph]:
        """The graphs that generate just these strings and have no step to spare."""
        letters = fill_letters(extend_letters("", "".join(self.members)) if self.members else "")
        if len(self.members) == 1:
            for sigma in all_sigmas(self.members[0], letters):
                yield from graphs_on(sigma, self.members[0], (), "tau")
        elif self.members:
            yield Graph(letters, (0, 0), (None,), 0)
        else:
            yield Graph(letters, (0, 1), (None, None), None)

    def grammars(self) -> Iterator[Grammar]:
        """The grammars of `graphs`."""
        return (graph.grammar() for graph in self.graphs())


def require_steps(steps: int) -> None:
    if steps > MAX_STEPS:
        raise LimitError("steps in a graph", MAX_STEPS)


def graphs_on(sigma: str, tau: str, top: tuple[Slash, ...], ending: Ending) -> Iterator[Graph]:
    """For each base of these words, the graph in which `sigma` goes on to take `tau` by `top`."""
    base = branch_of(sigma, tau)
    require_steps(sum(base.runs))
    branch = Branch(base.letters, (*base.runs, len(top))) if top else base
    for slashes in slashed_bases(sigma, tau):
        yield graph_of_branch(branch, slashes + top, ending)


def families(
    shorter: str, longer: str, letters: str
) -> tuple[tuple[Chain, ...], tuple[Loops, ...]]:
    """The paper's stages on two strings: every infinite language that holds both.

    A string that no loopless graph generates tells as much alone, and may be given twice.
    """
    long_count = quick_count(longer, letters)
    short_count = long_count if shorter is longer else quick_count(shorter, letters)
    base = infer_base(long_count, short_count, letters)
    if base is None:
        return (), ()
    loops = long_loops(longer, base)
    if shorter is longer:
        return (), loops
    chains = loop_one_chains(shorter, longer, base)
    return chains, tuple(kept for each in loops if (kept := each.observe(shorter)))


def languages_of(chains: Iterable[Chain], loops: Iterable[Loops]) -> Iterator[Language]:
    """Each language of these families once."""
    for chain in chains:
        for tau in chain.taus():
            language = Language(chain.sigma, tau, chain.left, 1 - chain.left)
            # Its other description holds the same strings, so another chain has that one.
            if language.descriptions()[0] is language:
                yield language
    for each in loops:
        yield from (Language(each.sigma, each.tau, left, each.k - left) for left in each.lefts)


def minimal(chains: Sequence[Chain], loops: Sequence[Loops]) -> tuple[Language, ...]:
    """Those that strictly contain no other, in an order that does not depend on the sample."""
    least = [Language(c.sigma, c.shortest, c.left, 1 - c.left) for c in chains[:1]]
    longer = list(languages_of((), loops))
    kept = [
        language
        for language in longer
        # Only a one-sided loop can contain a loop longer than 1.
        if not any(o < language for o in least + longer * (0 in (language.left, language.right)))
    ]
    kept.sort(key=lambda language: (0 in (language.left, language.right), language._key()))
    return (*(language.descriptions()[0] for language in least), *kept)
