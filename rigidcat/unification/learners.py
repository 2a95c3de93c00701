"""All the categorial learners, `twoletter` among them, behind one `learn` and one file reader.

A learner is loaded when it is first named. So here and in `report`, a hypothesis is compared with
the small learners first, and the searches do not slow the start of those.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from rigidcat import categorial, twoletter, unification
from rigidcat.errors import InputError, LimitError, Place
from rigidcat.text.reading import Source, fields, name_of, read_lines
from rigidcat.text.respelling import Speller

AnyHypothesis: TypeAlias = """(
    twoletter.Hypothesis
    | unification.Hypothesis
    | unification.greedy.Hypothesis
    | unification.kvalued.Hypothesis
    | unification.strings.Hypothesis
)"""

Example: TypeAlias = "str | tuple[str, ...] | categorial.Structure"
"""Letters, a sentence or a structure."""

Form: TypeAlias = Literal["letters", "sentences", "structures", "conllu"]
"""What a file of examples holds."""

_OTHER_LINES = {
    "a structure": re.compile(r"\s*\([<>]\s"),
    "CoNLL-U": re.compile(r"[0-9]+(?:\t[^\t]+){5}\t[0-9]+\t"),
}


def hypothesis_classes() -> object:
    """`AnyHypothesis` as a value, for which all the learners are loaded."""
    searching = unification.kvalued.Hypothesis | unification.strings.Hypothesis
    return twoletter.Hypothesis | unification.Hypothesis | unification.greedy.Hypothesis | searching


def learn(sample: Iterable[Any], start: AnyHypothesis) -> AnyHypothesis:
    """The `learn` of whichever learner a hypothesis belongs to."""
    match start:
        case twoletter.Hypothesis():
            return twoletter.learn(sample, start)
        case unification.Hypothesis():
            return unification.learn(sample, start)
        case unification.greedy.Hypothesis():
            return unification.greedy.learn(sample, start)
        case unification.strings.Hypothesis():
            return unification.strings.learn(sample, start)
        case unification.kvalued.Hypothesis():
            return unification.kvalued.learn(sample, start)
    raise TypeError("expected the hypothesis of a categorial learner, such as twoletter.START")


def start_for(form: Form, k: int | None) -> AnyHypothesis:
    """The exact learner for a form of examples, with k types for a word or the fewest that fit."""
    if form == "letters":
        return twoletter.START
    if form == "sentences":
        return unification.strings.Hypothesis(k)
    return unification.START if k == 1 else unification.kvalued.Hypothesis(k)


def forms_for(hypothesis: AnyHypothesis) -> tuple[Form, ...]:
    """The forms of examples that a learner takes, the usual one first."""
    if isinstance(hypothesis, twoletter.Hypothesis):
        return ("letters",)
    if isinstance(hypothesis, unification.strings.Hypothesis):
        return ("sentences",)
    return ("structures", "conllu")


def words_of(hypothesis: AnyHypothesis) -> Iterable[str]:
    """The words that a learner has seen. Letters are none."""
    match hypothesis:
        case twoletter.Hypothesis():
            return []
        case unification.Hypothesis():
            return (word for each in hypothesis.examples for word in each.words)
        case unification.greedy.Hypothesis():
            return hypothesis.types
        case unification.strings.Hypothesis():
            return (word for each in hypothesis.examples for word in each)
    return (word for each in hypothesis.examples for word in each.words)


def respelled(example: Example, speller: Speller) -> Example:
    """An example with its words as a speller has them."""
    if isinstance(example, str):
        return example
    if isinstance(example, tuple):
        return speller.spelled(example)
    words = speller.spelled(example.words)
    return example if words == example.words else categorial.Structure(words, example.shape)


def read_examples(
    source: Source, form: Form, start: AnyHypothesis, encoding: str
) -> Iterable[Example]:
    """The examples in a file, for a learner that goes on from `start`."""
    if isinstance(start, twoletter.Hypothesis):
        return twoletter.read_sample(source, letters=start.letters, encoding=encoding)
    if form == "sentences":
        return read_sentences(source, encoding)
    return read_structures(source, form, encoding)


def read_sentences(source: Source, encoding: str) -> Iterator[tuple[str, ...]]:
    """A sentence for each line that is not blank."""
    from rigidcat.unification.examples import sentence_of

    for number, line in enumerate(read_lines(source, encoding), 1):
        for other, pattern in _OTHER_LINES.items():
            if pattern.match(line):
                problem = f"expected a sentence, found {other}"
                raise InputError(problem, Place(name_of(source), number, 1), line)
        try:
            if fields(line):
                yield sentence_of(line)
        except LimitError as error:
            raise InputError(str(error), Place(name_of(source), number)) from None


def read_structures(source: Source, form: Form, encoding: str) -> "Iterable[categorial.Structure]":
    """Structures from brackets, or from CoNLL-U as `Dependencies`."""
    if form == "conllu":
        return unification.read_conllu(source, encoding=encoding)
    return categorial.read_structures(source, encoding=encoding)
