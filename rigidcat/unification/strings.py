"""Rigid and k-valued grammars from strings of any words (Kanazawa)."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, TypeAlias

import attrs
from pyrsistent import PSet, pset

from rigidcat._runtime.collector import collector_paused
from rigidcat.categorial import Grammar, T, Type
from rigidcat.categorial.notation import as_type
from rigidcat.text.progress import Progress, silent
from rigidcat.text.spelling import Spellings
from rigidcat.unification.candidates import Candidates
from rigidcat.unification.examples import SentenceLike, sentences_of
from rigidcat.unification.search.budget import BUDGET, BudgetError, Meter
from rigidcat.unification.search.complete.sentences import Sentences
from rigidcat.unification.search.finding import Finding, Proof
from rigidcat.unification.search.least_strings import with_least_strings
from rigidcat.unification.search.task import Sentence, Task

if TYPE_CHECKING:
    from rigidcat.unification.search.race import Race

__all__ = ["START", "Hypothesis", "learn", "observe"]

KnownTypes: TypeAlias = Grammar | Mapping[str, Type | str | Iterable[Type | str]]
"""A grammar, or what `Grammar` takes."""


def _sentences(sample: Iterable[SentenceLike]) -> PSet[Sentence]:
    return sample if isinstance(sample, PSet) else pset(sentences_of(sample))


def _grammar(known: KnownTypes) -> Grammar:
    grammar = known if isinstance(known, Grammar) else Grammar(known)
    _ = grammar.rules  # This refuses `NP` beside `NP[pl]`, which would pass for a clash.
    return grammar


@attrs.frozen
class Hypothesis(Candidates):
    """The k-valued grammars that generate some sentences. `Hypothesis(k=2)` has seen none.

    Attributes:
        examples: The distinct sentences so far.
        known: Words that have just these types, whatever `k` is.
        refused: Sentences that a grammar must not generate.
        goal: The type of a sentence.

    Examples:
        >>> print(Hypothesis(k=1, examples=["the owl"], known={"owl": "n"}, goal="np").conjecture())
        %goal np
        owl: n
        the: np/n
    """

    examples: PSet[tuple[str, ...]] = attrs.field(default=pset(), converter=_sentences)
    known: Grammar = attrs.field(default=Grammar({}), converter=_grammar, kw_only=True)
    refused: PSet[tuple[str, ...]] = attrs.field(default=pset(), converter=_sentences, kw_only=True)
    goal: Type = attrs.field(default=T, converter=as_type, kw_only=True)

    @collector_paused()
    def best(self, *, budget: int = BUDGET, progress: Progress = silent) -> Finding:
        """The best grammar that can be found, and what is proved of it. It raises no error.

        On few words it is the `minimal` grammar of `search`. Where that would take too long, it
        is the tightest that a local search finds. With `k=None`, each k gets half of the steps
        that are left, until one fits.

        Examples:
            >>> finding = learn(["a b", "a a b"], refused=["b"]).best()
            >>> finding.fits, "b" in finding.grammar
            (True, False)
        """
        meter = Meter(budget, progress)
        if self.k is not None:
            return self._race(self.k, meter).finding()
        findings = []
        for k in self._useful_ks():
            with meter.part(meter.left // 2) as half:
                findings.append(self._race(k, half).finding())
            latest = findings[-1]
            if latest.fits or _is_final(latest):
                return latest
            if latest == Finding(k, Proof.UNDECIDED):
                break  # Too few steps were left to find anything.
        with_grammar = [each for each in findings if each.grammar is not None]
        return (with_grammar or findings)[-1]

    def conjecture(self, *, budget: int = BUDGET, progress: Progress = silent) -> Grammar | None:
        """The grammar of `best`, or `None` if none fits.

        Raises:
            BudgetError: No grammar was found, and none is ruled out. `best` gives the nearest.
        """
        finding = self.best(budget=budget, progress=progress)
        if finding.proof is Proof.UNDECIDED:
            raise BudgetError(budget, ())
        return finding.grammar

    def grammars(self, *, budget: int = BUDGET, progress: Progress = silent) -> Iterator[Grammar]:
        """Grammars that fit, lazily, as they are found. By the end, all most general ones came.

        Raises:
            BudgetError: The steps ran out before the end.

        Examples:
            >>> "a b c d e f g h i j" in next(learn(["a b c d e f g h i j"]).grammars())
            True
        """
        meter, seen = Meter(budget, progress), set[Grammar]()
        k = self.k or self.best(budget=budget, progress=progress).k
        for grammar in self._race(k, meter).grammars():
            if grammar not in seen:
                seen.add(grammar)
                meter.found.append(grammar)
                yield grammar

    def _race(self, k: int, meter: Meter) -> "Race":
        from rigidcat.unification.search.race import Race  # It would slow every `learn` command.

        return Race(self._task(k), meter)

    def _task(self, k: int) -> Task:
        spelled = Spellings({word for sentence in self.examples for word in sentence}).of
        known = {spelled(word): self.known.lexicon[word] for word in sorted(self.known.lexicon)}
        refused = {tuple(map(spelled, sentence)) for sentence in self.refused}
        return Task(self.examples, k, known, refused, self.goal)

    def _most_occurrences(self) -> int:
        counts = Counter(word for sentence in self.examples for word in sentence)
        return max(counts.values(), default=0)

    def _problem(self, k: int, meter: Meter) -> Sentences:
        return Sentences(self._task(k), meter)

    def _constants(self) -> Collection[str]:
        return self._task(1).constants

    def _minimal(self, grammars: Sequence[Grammar], meter: Meter) -> Grammar:
        return with_least_strings(grammars, self._task(1), meter.budget).grammar


def _is_final(finding: Finding) -> bool:
    """Whether a clash holds for any k, since each occurrence in it could have a type of its own."""
    counts = Counter(word for sentence in finding.clash for word in sentence)
    return finding.proof is Proof.NOTHING_FITS and max(counts.values(), default=0) <= finding.k


START = Hypothesis(k=1)
"""The hypothesis before any sentence, for rigid grammars."""


def observe(hypothesis: Hypothesis, sentence: SentenceLike) -> Hypothesis:
    """The hypothesis after one more sentence: its words, or a text with spaces between them.

    Examples:
        >>> list(observe(START, "owls hunt").examples)
        [('owls', 'hunt')]
    """
    return learn([sentence], hypothesis)


def learn(
    sample: Iterable[SentenceLike],
    start: Hypothesis = START,
    *,
    k: int | EllipsisType | None = ...,
    known: KnownTypes | None = None,
    refused: Iterable[SentenceLike] = (),
    goal: Type | str | None = None,
) -> Hypothesis:
    r"""`reduce(observe, sample, start)`. What is not given stays as it is in `start`.

    Args:
        sample: Sentences, each a text with spaces between its words, or a list of them.
        start: The hypothesis to go on from.
        k: The most types for a word, or `None` for the fewest that fit.
        known: The types of some words. They are added to those that `start` knows.
        refused: Sentences that a grammar must not generate. These are added too.
        goal: The type of a sentence. A grammar of `known` types may name it too.

    Examples:
        >>> print(learn(["owls hunt"], known={"owls": "np"}, goal="s").conjecture())
        %goal s
        hunt: np\s
        owls: np
    """
    if not isinstance(start, Hypothesis):
        raise TypeError("the second argument is a hypothesis to go on from; give k as k=2")
    if goal is None and isinstance(known, Grammar) and known.goal != T:
        goal = known.goal
    return Hypothesis(
        start.k if k is ... else k,
        start.examples.update(sentences_of(sample)),
        known=start.known.lexicon.update(_grammar(known).lexicon) if known else start.known,
        refused=start.refused.update(sentences_of(refused)),
        goal=goal or start.goal,
    )
