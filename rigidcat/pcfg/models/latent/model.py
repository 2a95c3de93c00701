"""A trained model with latent annotations."""

import graphlib
from functools import cached_property, partial

import attrs
import numpy as np

from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.inference.protocol import NO_CHILD, Prepared
from rigidcat.pcfg.models.coarser import leftward, loosened
from rigidcat.pcfg.models.estimated import Estimated
from rigidcat.pcfg.models.latent.description import described
from rigidcat.pcfg.models.latent.distribution import LatentLexicon, WrittenOut, weighted
from rigidcat.pcfg.models.latent.grammar import Annotated, Packed
from rigidcat.pcfg.models.latent.rescoring import Committee
from rigidcat.pcfg.models.latent.words import WordGroups
from rigidcat.pcfg.models.symbol_counts import SymbolCounts
from rigidcat.text.notebook import Tabulated
from rigidcat.text.tables import Table
from rigidcat.treebank import Dialect

THRESHOLDS = (1e-5, 1e-9)
"""The posterior that an edge needs. The second is for a sentence that the first loses."""


@attrs.frozen(repr=False)
class LatentModel(Tabulated):
    """Grammars that split the symbols of one X-bar grammar into substates. `Parser` takes it.

    It is also the state of training: `Latent(resume=model)` goes on from it.

    Attributes:
        xbar: The counts of the binarised trees.
        grammars: The grammars, which differ by chance and parse together.
        guide: The first of them as it was after an early round. It prunes for the others.
        rounds: How many rounds they were trained for.
        seed: The seed of all chance in training.
        dialect: How the trees were cleaned.

    Examples:
        >>> from rigidcat import pcfg, treebank
        >>> trees = [treebank.parse_tree("(S (N owls) (V hunt))")]
        >>> model = pcfg.train(trees, pcfg.Latent(rounds=1))
        >>> print(pcfg.Parser(model).parse("foxes hunt"))
        (S (N foxes) (V hunt))
    """

    xbar: SymbolCounts
    grammars: tuple[Packed, ...] = attrs.field(converter=tuple[Packed, ...])
    guide: Packed
    rounds: int
    seed: int
    dialect: Dialect

    def __attrs_post_init__(self) -> None:
        if not self.grammars or self.rounds < 0 or self.seed < 0:
            raise InvalidValueError("a model has a grammar or more; rounds and seed are 0 or more")
        _check_xbar(self.xbar)
        for grammar in (self.guide, *self.grammars):
            grammar.layout(self.xbar)

    def __repr__(self) -> str:
        return f"<LatentModel after round {self.rounds}, with {self.substates:,} substates>"

    @property
    def substates(self) -> int:
        """How many substates the first grammar has, of all symbols together."""
        return sum(self.grammars[0].sizes)

    def prepared(self) -> Prepared:
        """The model as the parser takes it: the X-bar grammar, and the rest to weigh edges."""
        return _Pruned(self, THRESHOLDS).prepared()

    def grammar(self, number: int = 0) -> Grammar:
        """One of the grammars as a plain PCFG, whose trees show the substates.

        Before pruning, the model's probability of a sentence of known words is the mean of these
        grammars'. An unknown word is just its class here. A large treebank gives millions of rules.

        Args:
            number: The number of the grammar, from 0.

        Examples:
            >>> from rigidcat import pcfg, treebank
            >>> trees = [treebank.parse_tree("(S (N owls) (V hunt))")]
            >>> grammar = pcfg.train(trees, pcfg.Latent(rounds=1)).grammar()
            >>> print(pcfg.Parser(grammar).parse("owls hunt"))
            (S (N_0 owls) (V_0 hunt))
        """
        return written_out(self, number).whole()

    def table(self, *labels: str, grammar: int = 0, top: int = 3) -> Table:
        """What was learned: each substate with its count, and its likeliest words and rules.

        Args:
            labels: Whose substates to show. By default, those of all symbols.
            grammar: The number of the grammar, from 0.
            top: How many words and rules to show for each.

        Examples:
            >>> from rigidcat import pcfg, treebank
            >>> trees = [treebank.parse_tree("(S (N owls) (V hunt))")]
            >>> print(pcfg.train(trees, pcfg.Latent(rounds=1)).table("N"))
            substate  count  likeliest
            N_0           1  owls 1.00
        """
        return described(self._unpacked(grammar), labels, top)

    def _unpacked(self, number: int) -> Annotated:
        if not 0 <= number < len(self.grammars):
            raise InvalidValueError(f"the model's grammars are 0 to {len(self.grammars) - 1}")
        return self.grammars[number].unpacked(self.xbar)

    @cached_property
    def _estimated(self) -> Estimated:
        looser = partial(loosened, binarisation=leftward)
        return Estimated(self.xbar, self.dialect.category, [looser])

    @cached_property
    def _coarse(self) -> Prepared:
        return self._estimated.prepared()

    @cached_property
    def _lexicon(self) -> LatentLexicon:
        return LatentLexicon(self._estimated.lexicon, WordGroups(self.xbar))

    @cached_property
    def _committee(self) -> Committee:
        guide, *members = [
            weighted(packed.unpacked(self.xbar), self._lexicon)
            for packed in (self.guide, *self.grammars)
        ]
        is_shown = np.array([label is not None for label in self._coarse.labels])
        return Committee(guide, members, self._lexicon.groups, is_shown, THRESHOLDS[0])


def written_out(model: LatentModel, number: int = 0) -> WrittenOut:
    """One of a model's grammars, with a symbol for each substate."""
    return WrittenOut(weighted(model._unpacked(number), model._lexicon), model._lexicon)


@attrs.frozen(eq=False)
class _Pruned:
    """A model at the first of some thresholds. The others stand behind it, then X-bar alone."""

    model: LatentModel
    thresholds: tuple[float, ...]

    def prepared(self) -> Prepared:
        if not self.thresholds:
            return self.model._coarse
        rescorer = attrs.evolve(self.model._committee, threshold=self.thresholds[0])
        fallback = _Pruned(self.model, self.thresholds[1:])
        return attrs.evolve(self.model._coarse, rescorer=rescorer, fallback=fallback)


def _check_xbar(xbar: SymbolCounts) -> None:
    if len(xbar.roots.counts) != 1:
        raise InvalidValueError("an X-bar grammar has one start symbol")
    unary = graphlib.TopologicalSorter[int]()
    for lhs, left, right in xbar.rules.columns.T.tolist():
        if right == NO_CHILD:
            unary.add(lhs, left)
    try:
        unary.prepare()
    except graphlib.CycleError:
        raise InvalidValueError("an X-bar grammar has no cycle of unary rules") from None
