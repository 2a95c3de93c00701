"""`rigidcat generate`."""

import itertools
from collections.abc import Iterable

import click

from rigidcat import categorial, pcfg, twoletter
from rigidcat.cli.common import output_option, write
from rigidcat.cli.overwriting import spare_inputs
from rigidcat.cli.saved import conjecture_of, load, not_a_grammar
from rigidcat.cli.weighted import start_option, starting_at


@click.command()
@click.argument("grammar", metavar="GRAMMAR | RULES")
@click.argument("lexicon", required=False)
@click.option(
    "-n", "--count", type=click.IntRange(0, 10**12), default=10, help="How many.  [default: 10]"
)
@click.option("--seed", type=int, help="Sample at random with this seed. A PCFG always samples.")
@click.option("--max-words", type=click.IntRange(1), metavar="N", help="The longest sentence.")
@click.option("--trees", is_flag=True, help="Print trees or structures, not just the words.")
@start_option
@output_option
def generate(
    grammar: str,
    lexicon: str | None,
    count: int,
    seed: int | None,
    max_words: int | None,
    trees: bool,
    start: str | None,
    output: str | None,
) -> None:
    """Print sentences of a categorial grammar, a hypothesis, a PCFG or a model.

    Those of a categorial grammar come shortest first, unless there is a seed.
    """
    spare_inputs(output, grammar, lexicon)
    found = pcfg.read_grammar(grammar, lexicon) if lexicon else load(grammar)
    found = conjecture_of(starting_at(found, start), grammar)
    lines: Iterable[str]
    if isinstance(found, pcfg.Grammar | pcfg.Model):
        drawn = pcfg.sample(found, seed or 0, max_words=max_words)
        lines = (str(tree) if trees else " ".join(tree.leaves()) for tree in drawn)
    elif isinstance(found, categorial.Grammar):
        lines = _categorial(found, seed, max_words, trees)
    elif not isinstance(found, twoletter.Language | twoletter.FiniteLanguage):
        raise not_a_grammar(found, grammar)
    elif seed is None and not trees:
        lines = itertools.takewhile(lambda s: len(s) <= (max_words or len(s)), found.strings())
    else:
        lines = _categorial(next(found.grammars()), seed, max_words, trees)
    write((f"{line}\n" for line in itertools.islice(lines, count)), output)


def _categorial(
    grammar: categorial.Grammar, seed: int | None, max_words: int | None, trees: bool
) -> Iterable[str]:
    # Only the two-letter learner reads strings without spaces.
    space = "" if grammar.spells and len(grammar.lexicon) <= 2 else " "
    if seed is not None:
        drawn = categorial.sample(grammar, seed, max_words=max_words)
        return (str(each) if trees else space.join(each.structure.words) for each in drawn)
    listed = itertools.takewhile(
        lambda s: len(s) <= (max_words or len(s)), categorial.strings(grammar)
    )
    if trees:
        return (str(each) for words in listed for each in categorial.derivations(grammar, words))
    return map(space.join, listed)
