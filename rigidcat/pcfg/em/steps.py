"""EM from one grammar to the next, until it gains no more."""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import attrs

from rigidcat import categorial, pcfg
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.counts import normalize
from rigidcat.pcfg.em.counts import Counts, Example, as_sentences, checked_prior, learn, maximise
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.sentence import Sentence
from rigidcat.pcfg.lexicon.listed import Unknown
from rigidcat.text.progress import Progress, silent

if TYPE_CHECKING:
    from concurrent.futures import Executor

TOLERANCE = 1e-6


@attrs.frozen
class Step:
    """One step of EM.

    Attributes:
        number: Which step this is, counted from 1.
        grammar: The new grammar.
        counts: What the grammar before it expected of the sentences.
        is_converged: Whether the step before gained less than the tolerance, so that this is the
            last.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> step = next(reestimate(parse_grammar("S -> 'yes' | 'no'"), ["yes", "maybe"]))
        >>> round(step.log_likelihood, 3), step.unparsed
        (-0.693, 1)
    """

    number: int
    grammar: Grammar
    counts: Counts
    is_converged: bool

    @property
    def log_likelihood(self) -> float:
        """The natural logarithm of the sentences' probability under the grammar before."""
        return self.counts.log_likelihood

    @property
    def unparsed(self) -> int:
        """How many sentences have no tree, and are left out. `counts.unparsed` lists them."""
        return len(self.counts.unparsed)


def reestimate(
    grammar: "Grammar | categorial.Grammar",
    sentences: Iterable[Example],
    *,
    prior: float = 0.0,
    tolerance: float = TOLERANCE,
    unknown: Unknown = "fail",
    executor: "Executor | None" = None,
    progress: Progress = silent,
) -> Iterator[Step]:
    """The steps of inside-outside EM, lazily. To resume, start from the last step's grammar.

    The log likelihood never falls from one step to the next. With a prior, that holds for the log
    likelihood plus the prior times the sum of the log weights. A word that lacks its given tag
    counts for no lexical rule, and its sentence for all the others.

    Args:
        grammar: Where to start: a PCFG, `em.random_grammar`, or a categorial grammar. If some
            symbol's weights sum to more than 1, the grammar is normalised first.
        sentences: Texts, lists of words, `Sentence` values with brackets, or trees.
        prior: What is added to the expected count of every rule, so that none falls to 0.
        tolerance: Stop once a step gains less than this, in nats for each sentence.
        unknown: What to look up in place of an unknown word, as for `Parser`.
        executor: Shares out the sentences. The result is the same.
        progress: Called with the number of sentences done.

    Raises:
        InvalidValueError: No sentence has a tree.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> *_, last = reestimate(parse_grammar("S -> 'a' S | 'b'"), ["a a b", "a b", "b", "b"])
        >>> sorted(round(last.grammar.weight(r), 3) for r in last.grammar.rules if r.lhs == "S")
        [0.429, 0.571]
    """
    checked_prior(prior)
    if not tolerance >= 0:
        raise InvalidValueError("a tolerance is 0 or more")
    start, sample = _as_pcfg(grammar, sentences)

    def steps() -> Iterator[Step]:
        old, before = start, -math.inf
        for number in itertools.count(1):
            counts = learn(sample, Counts(old, unknown), executor=executor, progress=progress)
            if counts.sentences == len(counts.unparsed):
                raise InvalidValueError("no sentence has a tree, so there is nothing to learn from")
            reached = counts.log_likelihood + _log_prior(old, prior)
            is_converged = reached - before <= tolerance * counts.sentences
            new = maximise(counts, prior)
            yield Step(number, new, counts, is_converged)
            if is_converged:
                return
            old, before = new, reached

    return steps()


def _as_pcfg(
    grammar: "Grammar | categorial.Grammar", sentences: Iterable[Example]
) -> tuple[Grammar, list[Sentence]]:
    if isinstance(grammar, categorial.Grammar):
        if not isinstance(sentences, str):  # A grammar of letters reads texts without spaces.
            sentences = [grammar.words(s) if isinstance(s, str) else s for s in sentences]
        return pcfg.from_categorial(grammar), list(as_sentences(sentences))
    if not isinstance(grammar, Grammar):
        raise TypeError(
            f"expected a Grammar, found a {type(grammar).__name__}; "
            "for a model pass its grammar(), and for a hypothesis its conjecture(); "
            "NLTK's grammars go through interop.pcfg_from_nltk"
        )
    is_too_heavy = any(total > 1 + 1e-9 for total in grammar.totals().values())
    return normalize(grammar) if is_too_heavy else grammar, list(as_sentences(sentences))


def _log_prior(grammar: Grammar, prior: float) -> float:
    if prior == 0:
        return 0.0
    if not all(weight > 0 for _, weight in grammar.items()):
        return -math.inf
    return prior * math.fsum(math.log(weight) for _, weight in grammar.items())
