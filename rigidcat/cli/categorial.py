"""What `train`, `parse` and `eval` do for categorial models."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import click
from click.core import ParameterSource

import rigidcat
from rigidcat import extraction, pcfg, treebank
from rigidcat.cli.common import remark, source, workers, write
from rigidcat.errors import InputError
from rigidcat.extraction.recognition import format_of
from rigidcat.text.reading import read_lines
from rigidcat.treebank.dependencies import bare_relations
from rigidcat.treebank.formats.conllu import is_conllu

Writer: TypeAlias = Callable[[Sequence["pcfg.Parse | pcfg.NoParse"], int], str]
"""Gives the text for the parses of one input line, and that line's number."""

_FOR_OTHER_MODELS = (
    *("horizontal", "vertical", "marks", "keep_functions", "skip_bad"),
    *("dev", "checkpoint", "resume"),
)


def _scheme_in(path: str | None) -> "extraction.Scheme":
    return extraction.Scheme() if path is None else rigidcat.load(path, extraction.Scheme)


def corpus_in(
    files: Sequence[str],
    scheme: str | None,
    *,
    encoding: str,
    escapes: bool,
    dialect: "treebank.Dialect | str | None",
) -> "extraction.Corpus":
    """Read the files or standard input by a saved scheme, and say what was changed."""
    sources = map(source, files or ["-"])
    corpus = extraction.read(
        *sources, scheme=_scheme_in(scheme), encoding=encoding, escapes=escapes, dialect=dialect
    )
    for each in corpus.remarks:
        remark(each)
    return corpus


def train_categorial(
    files: Sequence[str],
    output: str | None,
    scheme: str | None,
    encoding: str,
    escapes: bool,
    dialect: "treebank.Dialect | None",
    jobs: int,
    **others: object,
) -> None:
    """`train --categorial`, given all the parameters of `train`."""
    from rigidcat.cli.latent import latent_method

    for name in _FOR_OTHER_MODELS:
        if click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name.replace('_', '-')} does not go with --categorial")
    with latent_method() as latent, workers(jobs) as pool:
        corpus = corpus_in(files, scheme, encoding=encoding, escapes=escapes, dialect=dialect)
        model = extraction.train(corpus, latent, executor=pool)
    write([rigidcat.to_json(model), "\n"], output)
    remark(f"learned {len(model.types()):,} types from {len(corpus):,} sentences")


def writer(form: str, model: object) -> Writer:
    """How `parse --conllu` or `parse --auto` writes its results."""
    if not isinstance(model, extraction.Model):
        raise click.UsageError(f"--{form} needs a model from `rigidcat train --categorial`")
    return _as_conllu if form == "conllu" else _as_auto


def _as_conllu(results: Sequence["pcfg.Parse | pcfg.NoParse"], number: int) -> str:
    texts = []
    for name, result in _named(results, number):
        if isinstance(result, pcfg.Parse):
            tree = extraction.analysis_of(result.tree).dependencies()
            note = f"log_probability = {result.log_probability!r}"
        elif result.words:  # CoNLL-U needs a tree all the same: each word hangs from the last.
            heads = range(len(result.words))
            tree = treebank.DependencyTree(result.words, heads, relations=bare_relations(heads))
            note = f"no_parse = {result.reason}"
        else:
            continue
        comments = f"# sent_id = {name}\n# text = {' '.join(tree.words)}\n# {note}\n"
        texts.append(comments + treebank.format_conllu(tree))
    return "".join(texts)


def _as_auto(results: Sequence["pcfg.Parse | pcfg.NoParse"], number: int) -> str:
    texts = []
    for name, result in _named(results, number):
        if isinstance(result, pcfg.Parse):
            analysis = extraction.analysis_of(result.tree)
            texts.append(extraction.format_auto(analysis, name, result.log_probability))
        elif result.words:
            texts.append(f"ID={name} PARSER=rigidcat NUMPARSE=0\n")
    return "".join(texts)


def _named(
    results: Sequence["pcfg.Parse | pcfg.NoParse"], number: int
) -> list[tuple[str, "pcfg.Parse | pcfg.NoParse"]]:
    """The best parse of line 7 is called 7, and the next 7.2."""
    best, *others = results
    return [(str(number), best), *((f"{number}.{n}", each) for n, each in enumerate(others, 2))]


def holds_dependencies(path: str, encoding: str = "utf-8") -> bool:
    """Whether a file is CoNLL-U or AUTO."""
    return format_of(_first_line(path, encoding), path) in ("conllu", "auto")


def _first_line(path: str, encoding: str) -> str:
    """The first line that is no comment. A pipe is not looked into, as that would use it up."""
    if not os.path.isfile(path):
        return ""
    try:
        lines = map(str.strip, read_lines(path, encoding))
        return next((line for line in lines if line and not line.startswith("#")), "")
    except InputError:  # Its reader will name the fault.
        return ""


def score(
    gold: str,
    parsed: str,
    scheme: str | None,
    *,
    encoding: str,
    escapes: bool,
    dialect: "treebank.Dialect | str | None",
    as_json: bool,
) -> None:
    """Print the scores of `eval` for heads and types."""
    right: Iterable[extraction.Analysis | treebank.DependencyTree]
    if is_conllu(_first_line(gold, encoding)):  # Then types are derived only if they are scored.
        right = treebank.read_conllu(gold, encoding=encoding)
    else:
        right = corpus_in([gold], scheme, encoding=encoding, escapes=escapes, dialect=dialect)
    scores = extraction.evaluate(right, extraction.read_parses(source(parsed)), _scheme_in(scheme))
    write([rigidcat.to_json(scores) if as_json else str(scores), "\n"])
    if scores.failed:
        remark(f"sentences with no parse, counted as wrong: {len(scores.failed):,}")
