"""Categorial models: weights for derivations, which the one parser ranks."""

import attrs

from rigidcat import categorial, pcfg
from rigidcat.categorial import Type
from rigidcat.categorial.grammar import with_one_spelling
from rigidcat.errors import InvalidValueError
from rigidcat.extraction.latent import Shown
from rigidcat.extraction.penn import PENN
from rigidcat.extraction.symbols import last_resort, lexical_types, pooled, shown
from rigidcat.pcfg.inference.protocol import Parsable, Prepared
from rigidcat.pcfg.models.estimated import Estimated
from rigidcat.pcfg.models.latent.model import LatentModel
from rigidcat.pcfg.models.symbol_counts import SymbolCounts, merged
from rigidcat.text.notebook import Drawn


@attrs.frozen(repr=False)
class Model(Drawn):
    r"""What `pcfg.Parser` needs to give a derivation for any sentence. `+` merges two models.

    Each parse's tree is a derivation of `t`, which `analysis_of` reads. A word may get any type
    that words of its part of speech have had.

    Attributes:
        counts: How often each application was made, and each word had each type.
        latent: Latent annotations of the same derivations, if any. They then do the parsing.

    Examples:
        >>> from rigidcat import example, extraction
        >>> model = extraction.train(extraction.read(example("flights.conllu")))
        >>> print(pcfg.Parser(model).parse("list the airports"))
        (t (t/np:hd list) (np (np/n the) (n:hd airports)))
    """

    counts: SymbolCounts
    latent: LatentModel | None = None

    def prepared(self) -> Prepared:
        """The model as the parser takes it, with one behind it that derives every sentence."""
        if not self.counts.trees:
            raise InvalidValueError("this model has seen no sentences")
        if self.latent is not None:
            return Shown(self.latent, behind=Model(self.counts)).prepared()
        return _prepared(pooled(self.counts), fallback=_LastResort(self.counts))

    def lexicon(self) -> categorial.Grammar:
        """The types that each word had in training."""
        return categorial.Grammar(with_one_spelling(lexical_types(self.counts)))

    def types(self) -> frozenset[Type]:
        """The types that any word had in training."""
        return frozenset(each for types in lexical_types(self.counts).values() for each in types)

    def grammar(self) -> "pcfg.Grammar":
        """The same weights as a PCFG, whose symbols show their parts of speech and relations."""
        self._refuse_latent("be written as a plain grammar")
        return _estimated(pooled(self.counts)).grammar()

    def __add__(self, other: "Model") -> "Model":
        if not isinstance(other, Model):
            return NotImplemented
        for model in (self, other):
            model._refuse_latent("be merged, or learn more sentences")
        return Model(merged([self.counts, other.counts]))

    def _refuse_latent(self, action: str) -> None:
        if self.latent is not None:
            raise InvalidValueError(f"a model with latent annotations cannot {action}")

    def __repr__(self) -> str:
        latent = "" if self.latent is None else ", with latent annotations"
        return f"<Model of {self.counts.size:,} rules from {self.counts.trees:,} sentences{latent}>"


@attrs.frozen
class _LastResort:
    """The model behind another. It is made only when a sentence needs it."""

    finer: SymbolCounts

    def prepared(self) -> Prepared:
        return _prepared(last_resort(self.finer), fallback=None)


def _estimated(counts: SymbolCounts) -> Estimated:
    return Estimated(counts, _universal_tag, coarsenings=[])


def _prepared(counts: SymbolCounts, fallback: Parsable | None) -> Prepared:
    estimated = _estimated(counts)
    labels = list(map(shown, estimated.counts.symbols))
    return attrs.evolve(
        estimated.prepared(), labels=labels, fallback=fallback, keeps_unknown_tags=False
    )


def _universal_tag(given: str) -> str:
    """A model of Penn trees knows their tags by the names that the head rules gave them."""
    return PENN.tags.get(given, given)
