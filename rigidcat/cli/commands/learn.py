"""`rigidcat learn`."""

import sys
from collections.abc import Iterable
from typing import Any, cast

import attrs
import click

import rigidcat
from rigidcat import categorial, twoletter, unification
from rigidcat.categorial.reading import notation_of
from rigidcat.cli.common import encoding_option, remark, source, write
from rigidcat.cli.overwriting import is_same_file, json_option, spare_inputs
from rigidcat.text.progress import progress_bar
from rigidcat.text.reading import named_text, read_text
from rigidcat.text.respelling import Speller
from rigidcat.unification import learners
from rigidcat.unification.learners import AnyHypothesis, Form
from rigidcat.unification.report import Report, Request, as_remarks, explanation, report
from rigidcat.unification.search.budget import SHARE_FOR_A_STEP

_STATUS = {"fits": 0, "nothing fits": 1, "undecided": 2}


@attrs.frozen
class _Options:
    file: str | None
    form: Form | None
    k: int | None
    is_greedy: bool
    known: str | None
    refuse: str | None
    goal: str | None
    wants_all: bool
    is_grouped: bool
    explain: bool
    history: str | None
    json_file: str | None
    resume: str | None
    budget: int
    encoding: str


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
@click.option("--known", metavar="FILE", help="A grammar of the words whose types are known.")
@click.option("--refuse", metavar="FILE", help="Sentences that the grammar must not have.")
@click.option("--goal", metavar="TYPE", help="The type of a sentence.  [default: t]")
@click.option("--all", "wants_all", is_flag=True, help="Print every grammar that fits.")
@click.option(
    "--group",
    "is_grouped",
    is_flag=True,
    help="Put the words of a type on one line; with --all, print one grammar for each language.",
)
@click.option("--explain", is_flag=True, help="Show the stages, or the general form of structures.")
@click.option(
    "--history",
    metavar="FILE",
    help="Write the conjecture after each example to a .svg or .tsv file, or show it for -.",
)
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
def learn(**given: Any) -> None:
    """Learn a categorial grammar from FILE, or from standard input.

    By default each line is a string over two letters. The output is a grammar file: one
    `word: type` a line, with remarks after `#`. If no grammar fits, the exit status is 1.
    """
    options = _Options(**given)
    _check_history_file(options)
    known = "" if options.known is None else read_text(options.known, options.encoding)
    hypothesis = _learned(_steered(_start(options), known, options), options)
    # One mistyped example must not cost the only copy of a hypothesis that still fits.
    in_place = is_same_file(options.json_file, options.resume)
    if not in_place:
        _save(hypothesis, options.json_file)
    if options.explain:
        _print(as_remarks(explanation(hypothesis)), options)
    with progress_bar("steps", options.budget) as progress:
        request = Request(
            options.wants_all, options.is_grouped, notation_of(known), options.budget, progress
        )
        result = report(hypothesis, request)
    if in_place and result.outcome == "fits":
        _save(hypothesis, options.json_file)
    _print(result.pieces, options)
    for text in _remarks(hypothesis, result, options):
        remark(text)
    if in_place and result.outcome != "fits":
        remark(f"{options.json_file} is left as it was")
    sys.exit(_STATUS[result.outcome])


def _check_history_file(options: _Options) -> None:
    path = options.history
    if path is not None and path != "-":
        if not path.lower().endswith((".svg", ".tsv")):
            raise click.UsageError("--history takes a file that ends in .svg or .tsv, or -")
        spare_inputs(path, options.file, options.known, options.refuse)


def _start(options: _Options) -> AnyHypothesis:
    if options.is_greedy and options.k is not None:
        raise click.UsageError("--greedy does not go with -k")
    if options.resume is not None:
        return _resumed(options.resume, options)
    form = options.form or "letters"
    if options.is_greedy:
        if form not in learners.forms_for(unification.greedy.START):
            raise click.UsageError("--greedy goes with --from structures or --from conllu")
        return unification.greedy.START
    if form == "letters" and options.k not in (None, 1):
        raise click.UsageError("the two-letter learner is rigid; use --from sentences with -k")
    return learners.start_for(form, 1 if options.k is None else options.k or None)


def _resumed(path: str, options: _Options) -> AnyHypothesis:
    saved = cast(AnyHypothesis, rigidcat.load(path, learners.hypothesis_classes()))
    is_greedy = isinstance(saved, unification.greedy.Hypothesis)
    is_other_form = options.form is not None and options.form not in learners.forms_for(saved)
    if is_other_form or (options.is_greedy and not is_greedy):
        raise click.UsageError(f"{path} is the hypothesis of another learner")
    if options.k is None:
        return saved
    if isinstance(saved, unification.Candidates):
        return attrs.evolve(saved, k=options.k or None)
    if options.k != 1 or is_greedy:
        raise click.UsageError(f"{path} is the hypothesis of a learner that has no -k")
    return saved


def _steered(start: AnyHypothesis, known: str, options: _Options) -> AnyHypothesis:
    """With the types in the text `known`, in whose notation the goal is written too."""
    if options.known is None and options.refuse is None and options.goal is None:
        return start
    if not isinstance(start, unification.strings.Hypothesis):
        raise click.UsageError("--known, --refuse and --goal go with --from sentences")
    if options.known is not None:
        grammar = categorial.read_grammar(named_text(known, options.known))
        start = unification.strings.learn([], start, known=grammar)
    if options.refuse is not None:
        refused = learners.read_sentences(options.refuse, options.encoding)
        start = unification.strings.learn([], start, refused=refused)
    if options.goal is not None:
        goal = categorial.parse_type(options.goal, notation_of(known))
        start = unification.strings.learn([], start, goal=goal)
    return start


def _learned(start: AnyHypothesis, options: _Options) -> AnyHypothesis:
    form = options.form or learners.forms_for(start)[0]
    speller = Speller(learners.words_of(start))
    try:
        sample = learners.read_examples(source(options.file), form, start, options.encoding)
        remark_on_omissions(sample)
        if form != "letters":
            sample = (learners.respelled(example, speller) for example in sample)
        if options.history is not None:
            sample, budget = list(sample), options.budget // SHARE_FOR_A_STEP
            with progress_bar("examples", len(sample)) as progress:
                steps = unification.history(sample, start, budget=budget, progress=progress)
            _write_history(steps, options.history, options)
        hypothesis = learners.learn(sample, start)
    except twoletter.ThirdLetterError as error:
        problem = f"{error.problem}; for words or structures, see --from"
        raise attrs.evolve(error, problem=problem) from None
    for text in speller.remarks():
        remark(text)
    return hypothesis


def remark_on_omissions(sample: object) -> None:
    """Say which sentences of a CoNLL-U file have no structure."""
    omission = getattr(sample, "omission", None)
    if omission is not None:
        remark(omission)


def _write_history(history: "unification.History", path: str, options: _Options) -> None:
    if path == "-":
        _print(as_remarks(str(history)), options)
    elif path.lower().endswith(".svg"):
        rigidcat.draw.save(history, path)
    else:
        write([history.table().tsv()], path)


def _save(hypothesis: AnyHypothesis, path: str | None) -> None:
    if path == "-":
        write([rigidcat.to_json(hypothesis), "\n"])
    elif path is not None:
        rigidcat.save(hypothesis, path)


def _print(pieces: Iterable[str], options: _Options) -> None:
    """Write to standard output, unless the JSON goes there."""
    if options.json_file != "-":
        write(pieces)


def _remarks(hypothesis: AnyHypothesis, result: Report, options: _Options) -> Iterable[str]:
    if result.remark is not None:
        yield result.remark
    if result.outcome == "fits":
        return
    if isinstance(hypothesis, unification.Hypothesis):
        yield "try -k 2, or --greedy" + (", on the whole sample" if options.resume else "")
    elif options.known is not None and options.goal is None:
        yield "if the known types call a sentence something other than t, name that with --goal"
