"""`rigidcat learn`."""

import sys
from collections.abc import Iterable, Iterator

import attrs
import click

import rigidcat
from rigidcat import categorial, twoletter, unification
from rigidcat.categorial.grammar import SEPARATOR
from rigidcat.cli.common import encoding_option, remark, source, write
from rigidcat.cli.overwriting import is_same_file, json_option
from rigidcat.errors import InputError
from rigidcat.text.progress import progress_bar
from rigidcat.text.reading import Source, fields, read_lines
from rigidcat.twoletter.explanation import summary
from rigidcat.unification import greedy, kvalued, strings

Hypothesis = (
    twoletter.Hypothesis
    | unification.Hypothesis
    | greedy.Hypothesis
    | kvalued.Hypothesis
    | strings.Hypothesis
)
NOTHING_FITS = 1
_LARGEST_SHOWN = 200_000  # Steps in a grammar.


@click.command()
@click.argument("file", required=False)
@click.option(
    "--from",
    "form",
    type=click.Choice(["letters", "structures", "conllu", "sentences"]),
    help="What FILE holds.  [default: letters]",
)
@click.option(
    "-k",
    type=click.IntRange(0),
    help="Allow a word K types; 0 for the fewest that fit.  [default: 1]",
)
@click.option(
    "--greedy", "is_greedy", is_flag=True, help="A heuristic: add types only when forced."
)
@click.option("--all", "show_all", is_flag=True, help="Print every grammar that fits.")
@click.option("--explain", is_flag=True, help="Show the stages, or the general form of structures.")
@json_option("--json", "json_file", help="Save the hypothesis.")
@click.option("--resume", metavar="FILE", help="Go on from a saved hypothesis.")
@click.option(
    "--budget",
    type=click.IntRange(1),
    default=unification.BUDGET,
    show_default=True,
    help="The most steps that a search may take.",
)
@encoding_option
def learn(
    file: str | None,
    form: str | None,
    k: int | None,
    is_greedy: bool,
    show_all: bool,
    explain: bool,
    json_file: str | None,
    resume: str | None,
    budget: int,
    encoding: str,
) -> None:
    """Learn a categorial grammar from FILE, or from standard input.

    By default each line is a string over two letters. The output is a grammar file: one
    `word: type` a line, with remarks after `#`. If no grammar fits, the exit status is 1.
    """
    hypothesis = _observed(_start(form, k, is_greedy, resume), form, source(file), encoding)
    # One mistyped example must not cost the only copy of a hypothesis that still fits.
    in_place = is_same_file(json_file, resume)
    if json_file == "-":
        write([rigidcat.to_json(hypothesis), "\n"])
    elif json_file and not in_place:
        rigidcat.save(hypothesis, json_file)
    if explain and json_file != "-":
        write(_comments(_explanation(hypothesis)))
    failure = getattr(hypothesis, "failure", None)
    if isinstance(hypothesis, kvalued.Hypothesis | strings.Hypothesis):
        with progress_bar("steps", budget) as progress:
            answer = hypothesis.search(budget=budget, progress=progress)
        failure = None if answer.grammars else str(answer)
        lines = _report_search(answer, show_all)
    elif isinstance(hypothesis, twoletter.Hypothesis):
        lines = _report_letters(hypothesis, show_all)
    else:
        lines = _report_grammar(hypothesis)
    if failure:
        remark(str(failure))
        if isinstance(failure, unification.Failure):
            remark("try -k 2, or --greedy" + ", on the whole sample" * bool(resume))
        if in_place:
            remark(f"{json_file} is left as it was")
        sys.exit(NOTHING_FITS)
    if json_file and in_place:
        rigidcat.save(hypothesis, json_file)
    write(lines if json_file != "-" else [])


def _start(form: str | None, k: int | None, is_greedy: bool, resume: str | None) -> Hypothesis:
    fresh: Hypothesis
    if is_greedy and (k is not None or form in ("letters", "sentences") or not (form or resume)):
        raise click.UsageError("--greedy goes with structures or conllu, and not with -k")
    if form == "sentences":
        fresh = strings.Hypothesis(1 if k is None else k or None)
    elif form in ("structures", "conllu") or is_greedy:
        exact = unification.START if k in (None, 1) else kvalued.Hypothesis(k or None)
        fresh = greedy.START if is_greedy else exact
    elif k in (None, 1) or (resume and not form):
        fresh = twoletter.START
    else:
        raise click.UsageError("the two-letter learner is rigid; use --from sentences with -k")
    if resume is None:
        return fresh
    saved = rigidcat.load(resume, Hypothesis)
    assert isinstance(saved, Hypothesis)
    if (form and _reads(saved) != _reads(fresh)) or (is_greedy and type(saved) is not type(fresh)):
        raise click.UsageError(f"{resume} is the hypothesis of another learner")
    if k is not None and isinstance(saved, kvalued.Hypothesis | strings.Hypothesis):
        return attrs.evolve(saved, k=k or None)
    if k is not None and (k != 1 or isinstance(saved, greedy.Hypothesis)):
        raise click.UsageError(f"{resume} is the hypothesis of a learner that has no -k")
    return saved


def _reads(hypothesis: Hypothesis) -> str:
    if isinstance(hypothesis, twoletter.Hypothesis):
        return "letters"
    return "sentences" if isinstance(hypothesis, strings.Hypothesis) else "structures"


def _observed(start: Hypothesis, form: str | None, file: Source, encoding: str) -> Hypothesis:
    if isinstance(start, twoletter.Hypothesis):
        sample = twoletter.read_sample(file, letters=start.letters, encoding=encoding)
        try:
            return twoletter.learn(sample, start)
        except InputError as error:
            hint = "; for words or structures, see --from" * ("third letter" in error.problem)
            raise attrs.evolve(error, problem=error.problem + hint) from None
    if isinstance(start, strings.Hypothesis):
        return strings.learn(filter(None, map(fields, read_lines(file, encoding))), start)
    structures = read_structures(file, form, encoding)
    if isinstance(start, kvalued.Hypothesis):
        return kvalued.learn(structures, start)
    if isinstance(start, greedy.Hypothesis):
        return greedy.learn(structures, start)
    return unification.learn(structures, start)


def read_structures(
    file: Source, form: str | None, encoding: str
) -> Iterable[categorial.Structure]:
    if form != "conllu":
        return categorial.read_structures(file, encoding=encoding)
    read = unification.read_conllu(file, encoding=encoding)
    if lines := read.nonprojective:
        listed = ", ".join(map(str, lines[:5])) + ", …" * (len(lines) > 5)
        total = len(lines) + len(read.structures)
        remark(
            f"left out {len(lines):,} of {total:,} sentences as not projective, at line {listed}"
        )
    return read


def _explanation(hypothesis: Hypothesis) -> str:
    if isinstance(hypothesis, twoletter.Hypothesis):
        return twoletter.explain(hypothesis)
    if isinstance(hypothesis, unification.Hypothesis | kvalued.Hypothesis):
        general = unification.general_form(hypothesis.examples)
        return f"The general form of the structures kept:\n{general}"
    return "This learner has no stages to explain."


def _comments(text: str) -> Iterator[str]:
    return (f"# {line}\n" for line in text.split("\n"))


def _listed(grammars: Iterable[categorial.Grammar]) -> Iterator[str]:
    for number, grammar in enumerate(grammars, 1):
        yield f"{SEPARATOR}\n" * (number > 1) + f"# Grammar {number}\n{grammar}\n"


def _report_grammar(hypothesis: unification.Hypothesis | greedy.Hypothesis) -> Iterator[str]:
    grammar = hypothesis.conjecture()
    if grammar and grammar.lexicon:
        yield f"{grammar}\n"
        if isinstance(hypothesis, greedy.Hypothesis):
            mean = len(grammar.entries()) / len(grammar.lexicon)
            remark(
                f"the greedy heuristic gave a word {mean:.2f} types on average, at most {grammar.k}"
            )


def _report_search(answer: unification.Answer, show_all: bool) -> Iterator[str]:
    if show_all:
        yield from _listed(answer.grammars)
    elif answer.minimal and answer.minimal.lexicon:
        yield f"{answer.minimal}\n# {answer}\n"


def _report_letters(hypothesis: twoletter.Hypothesis, show_all: bool) -> Iterator[str]:
    language = hypothesis.conjecture()
    if show_all:
        if hypothesis.language_count() is None:
            raise click.UsageError("infinitely many grammars fit; give two different strings")
        yield from _listed(hypothesis.grammars())
    elif language is not None:
        if (steps := language.steps()) > _LARGEST_SHOWN:
            yield f"# The types are not shown: they take {steps:,} steps. --all prints them.\n"
        elif hypothesis.witnesses:
            yield f"{next(language.grammars())}\n"
        yield from _comments(summary(hypothesis))
