"""`rigidcat generate`."""

import itertools
from collections.abc import Iterable, Iterator, Sized
from typing import TypeAlias, TypeVar

import attrs
import click

from rigidcat import categorial, pcfg, twoletter
from rigidcat.cli.common import encoding_option, output_option, remark, write
from rigidcat.cli.overwriting import spare_inputs
from rigidcat.cli.saved import conjecture_of
from rigidcat.cli.weighted import as_grammar, read_any, remark_on_undefined, start_option
from rigidcat.errors import InvalidValueError

_Sentence = TypeVar("_Sentence", bound=Sized)
_Weighted: TypeAlias = "pcfg.Grammar | pcfg.Model | pcfg.LatentModel"


@attrs.frozen
class _Wanted:
    """The options that say which sentences to print, and how."""

    order: str | None
    seed: int | None
    max_words: int | None
    trees: bool
    scores: bool

    def short(self, shortest_first: Iterable[_Sentence]) -> Iterator[_Sentence]:
        """The sentences up to the first that is too long."""
        for sentence in shortest_first:
            if self.max_words is not None and len(sentence) > self.max_words:
                return
            yield sentence

    def line(self, log_weight: float, text: str) -> str:
        """A sentence or a tree, after its score if that is wanted."""
        return f"{log_weight!r}\t{text}" if self.scores else text


@click.command()
@click.argument("grammar", metavar="GRAMMAR | RULES")
@click.argument("lexicon", required=False)
@click.option(
    "-n", "--count", type=click.IntRange(0, 10**12), default=10, help="How many.  [default: 10]"
)
@click.option(
    "--order",
    type=click.Choice(["shortest", "likeliest"]),
    help="List each sentence once, in this order.",
)
@click.option("--seed", type=int, help="Sample at random with this seed.")
@click.option("--max-words", type=click.IntRange(1), metavar="N", help="The longest sentence.")
@click.option("--trees", is_flag=True, help="Print trees or structures, not just the words.")
@click.option("--scores", is_flag=True, help="Put the log weight and a tab before each line.")
@start_option
@output_option
@encoding_option
def generate(
    grammar: str,
    lexicon: str | None,
    count: int,
    order: str | None,
    seed: int | None,
    max_words: int | None,
    trees: bool,
    scores: bool,
    start: str | None,
    output: str | None,
    encoding: str,
) -> None:
    """Print sentences of a categorial grammar, a hypothesis, a PCFG or a model.

    By default a categorial grammar's come shortest first, and the others are sampled. A score is
    that of all trees of a sentence; with --trees, of the one that is printed.
    """
    if order and seed is not None:
        raise click.UsageError("--order lists sentences and --seed samples them; choose one")
    spare_inputs(output, grammar, lexicon)
    found = conjecture_of(read_any(grammar, lexicon, start, encoding), grammar)
    lines = _lines(found, grammar, _Wanted(order, seed, max_words, trees, scores))
    write((f"{line}\n" for line in itertools.islice(lines, count)), output)


def _lines(found: object, path: str, wanted: _Wanted) -> Iterable[str]:
    if isinstance(found, categorial.Grammar | twoletter.Language | twoletter.FiniteLanguage):
        if not wanted.scores and wanted.order != "likeliest":
            return _unweighted(found, wanted)
        if wanted.seed is None:
            wanted = attrs.evolve(wanted, order=wanted.order or "shortest")
    if isinstance(found, pcfg.Model | pcfg.LatentModel) and not wanted.order:
        return _sampled(found, wanted)
    grammar = as_grammar(found, path)
    remark_on_undefined(grammar)
    if wanted.order:
        return _listed(grammar, wanted)
    endless = pcfg.endless_share(grammar)
    if endless > 0:
        remark(f"the grammar loses {endless:.4g} of its mass to endless trees, which are left out")
    return _sampled(grammar, wanted)


def _unweighted(
    found: "categorial.Grammar | twoletter.Language | twoletter.FiniteLanguage", wanted: _Wanted
) -> Iterable[str]:
    if isinstance(found, categorial.Grammar):
        if found.lexicon and next(categorial.strings(found), None) is None:
            remark(f"no sentence has the type {found.goal}; a line such as `%goal S` names another")
        return _categorial(found, wanted)
    if wanted.seed is None and not wanted.trees:
        return wanted.short(found.strings())
    return _categorial(next(found.grammars()), wanted)


def _categorial(grammar: "categorial.Grammar", wanted: _Wanted) -> Iterable[str]:
    # Only the two-letter learner reads strings without spaces.
    space = "" if grammar.spells and len(grammar.lexicon) <= 2 else " "
    if wanted.seed is not None:
        drawn = categorial.sample(grammar, wanted.seed, max_words=wanted.max_words)
        return (str(each) if wanted.trees else space.join(each.structure.words) for each in drawn)
    listed = wanted.short(categorial.strings(grammar))
    if wanted.trees:
        return (str(each) for words in listed for each in categorial.derivations(grammar, words))
    return map(space.join, listed)


def _sampled(grammar: _Weighted, wanted: _Wanted) -> Iterable[str]:
    drawn = pcfg.sample_parses(grammar, wanted.seed or 0, max_words=wanted.max_words)
    if wanted.trees:
        return (_tree_line(parse, wanted) for parse in drawn)
    return _sentence_lines(grammar, (parse.tree.leaves() for parse in drawn), wanted)


def _listed(grammar: "pcfg.Grammar", wanted: _Wanted) -> Iterable[str]:
    if wanted.order == "shortest":
        sentences = wanted.short(pcfg.shortest_sentences(grammar))
    else:
        sentences = pcfg.likeliest_sentences(grammar, max_words=wanted.max_words)
    if not wanted.trees:
        return _sentence_lines(grammar, sentences, wanted)
    return (_tree_line(each, wanted) for each in _parser(grammar, wanted).parse_all(sentences))


def _tree_line(parse: "pcfg.Parse | pcfg.NoParse", wanted: _Wanted) -> str:
    if isinstance(parse, pcfg.NoParse):
        raise InvalidValueError(parse.message)
    return wanted.line(parse.log_probability, str(parse.tree))


def _sentence_lines(
    grammar: _Weighted, sentences: Iterable[tuple[str, ...]], wanted: _Wanted
) -> Iterable[str]:
    if not wanted.scores:
        return map(" ".join, sentences)
    parser = _parser(grammar, wanted)
    return (wanted.line(parser.log_probability(words), " ".join(words)) for words in sentences)


def _parser(grammar: _Weighted, wanted: _Wanted) -> "pcfg.Parser":
    if isinstance(grammar, pcfg.LatentModel):
        grammar = grammar.grammar()  # The one that the sentences are drawn from.
    if wanted.max_words is None:
        return pcfg.Parser(grammar)
    return pcfg.Parser(grammar, max_words=wanted.max_words)
