"""What a categorial learner has to say, as the text of a grammar file with remarks after `#`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import attrs

from rigidcat import categorial, twoletter, unification
from rigidcat.categorial import Grammar, Notation, Type
from rigidcat.categorial.grammar import SEPARATOR
from rigidcat.errors import InvalidValueError
from rigidcat.text.progress import Progress
from rigidcat.unification.learners import AnyHypothesis

_LARGEST_SHOWN = 200_000  # Steps in a two-letter grammar.
_COMPARED_WORDS = 12


@attrs.frozen
class Request:
    """What to report.

    Attributes:
        wants_all: Every grammar that fits, rather than the conjecture.
        is_grouped: The words of a type on one line, with short names for the primitives; and of
            all grammars, one for each language.
        notation: How to write the types.
        budget: The most steps for a search.
        progress: Is told of the steps.
    """

    wants_all: bool
    is_grouped: bool
    notation: Notation
    budget: int
    progress: Progress


@attrs.frozen
class Report:
    """The pieces of the file, what else the user should be told, and whether a grammar fits."""

    pieces: Iterable[str] = ()
    remark: str | None = None
    outcome: Literal["fits", "nothing fits", "undecided"] = "fits"


def report(hypothesis: AnyHypothesis, request: Request) -> Report:
    """The answer of any learner. It runs the search, if the learner has one."""
    match hypothesis:
        case twoletter.Hypothesis(failure=None):
            return Report(_two_letters(hypothesis, request))
        case unification.Hypothesis(failure=None):
            return Report(_written(hypothesis.conjecture(), request))
        case twoletter.Hypothesis() | unification.Hypothesis():
            return Report(remark=str(hypothesis.failure), outcome="nothing fits")
        case unification.greedy.Hypothesis():
            return _greedy(hypothesis.conjecture(), request)
        case unification.strings.Hypothesis() if not request.wants_all:
            return _best(hypothesis, request)
    return _complete(hypothesis, request)


def explanation(hypothesis: AnyHypothesis) -> str:
    """The stages by which a learner came to its hypothesis."""
    if isinstance(hypothesis, twoletter.Hypothesis):
        return twoletter.explain(hypothesis)
    if isinstance(hypothesis, unification.Hypothesis | unification.kvalued.Hypothesis):
        general = unification.general_form(hypothesis.examples)
        return f"The general form of the structures kept:\n{general}"
    return "This learner has no stages to explain."


def as_remarks(text: str) -> Iterator[str]:
    """Lines that a reader of grammars passes over."""
    return (f"# {line}\n" for line in text.split("\n"))


def _best(hypothesis: "unification.strings.Hypothesis", request: Request) -> Report:
    finding = hypothesis.best(budget=request.budget, progress=request.progress)
    if finding.proof is unification.Proof.NOTHING_FITS:
        other_k = "\nno other k would fit either" if hypothesis.k is None else ""
        return Report(remark=f"{finding}{other_k}", outcome="nothing fits")
    pieces = _written(finding.grammar, request, _given_types(hypothesis))
    if finding.fits:
        return Report([*pieces, *as_remarks(str(finding))] if pieces else [])
    if pieces:
        pieces += as_remarks(f"This grammar misses {len(finding.missed):,} of the sentences.")
    remark = f"the search used up its budget of {request.budget:,} steps: {finding}"
    return Report(pieces, remark, "undecided")


def _complete(hypothesis: "unification.Candidates", request: Request) -> Report:
    answer = hypothesis.search(budget=request.budget, progress=request.progress)
    if not answer.grammars:
        return Report(remark=str(answer), outcome="nothing fits")
    if request.wants_all:
        return Report(_listed(answer.grammars, request, _given_types(hypothesis)))
    pieces = _written(answer.minimal, request)
    return Report([*pieces, *as_remarks(str(answer))] if pieces else [])


def _greedy(grammar: Grammar, request: Request) -> Report:
    if not grammar.lexicon:
        return Report()
    mean = len(grammar.entries()) / len(grammar.lexicon)
    remark = f"the greedy heuristic gave a word {mean:.2f} types on average, at most {grammar.k}"
    return Report(_written(grammar, request), remark)


def _two_letters(hypothesis: "twoletter.Hypothesis", request: Request) -> Iterable[str]:
    if request.wants_all:
        if hypothesis.language_count() is None:
            raise InvalidValueError("infinitely many grammars fit; give two different strings")
        if request.is_grouped and not hypothesis.is_finite:
            firsts = (next(language.grammars()) for language in hypothesis.languages())
            return _numbered("Language", (_written(each, request) for each in firsts))
        return _numbered("Grammar", (_written(each, request) for each in hypothesis.grammars()))
    language = hypothesis.conjecture()
    assert language is not None
    pieces = []
    if language.steps() > _LARGEST_SHOWN:
        why = f"The types are not shown: they take {language.steps():,} steps. --all prints them."
        pieces = list(as_remarks(why))
    elif hypothesis.witnesses:
        pieces = _written(next(language.grammars()), request)
    return [*pieces, *as_remarks(twoletter.summary(hypothesis))]


def _given_types(hypothesis: "unification.Candidates") -> list[Type]:
    """The known types, whose primitives the user named."""
    if isinstance(hypothesis, unification.strings.Hypothesis):
        return [each for _, each in hypothesis.known.entries()]
    return []


def _written(grammar: Grammar | None, request: Request, given: Sequence[Type] = ()) -> list[str]:
    if grammar is None or not grammar.lexicon:
        return []
    if request.is_grouped:
        renamed = categorial.with_short_names(grammar, keep=given)
        return [f"{categorial.format_by_type(renamed, request.notation)}\n"]
    return [f"{categorial.format_grammar(grammar, request.notation)}\n"]


def _listed(grammars: Sequence[Grammar], request: Request, given: Sequence[Type]) -> Iterator[str]:
    if not request.is_grouped:
        return _numbered("Grammar", (_written(each, request) for each in grammars))
    blocks = []
    for group in categorial.group_by_language(grammars, max_words=_COMPARED_WORDS):
        count = f"Grammars with the same sentences up to {_COMPARED_WORDS} words: {len(group):,}"
        blocks.append([*_written(group[0], request, given), *as_remarks(count)])
    return _numbered("Language", blocks)


def _numbered(heading: str, blocks: Iterable[list[str]]) -> Iterator[str]:
    for number, block in enumerate(blocks, 1):
        if number > 1:
            yield f"{SEPARATOR}\n"
        yield f"# {heading} {number}\n"
        yield from block
