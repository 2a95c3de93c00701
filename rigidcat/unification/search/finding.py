"""The best grammar that a search from strings found, and what is proved of it."""

import enum

import attrs

from rigidcat.categorial import Grammar
from rigidcat.errors import shortened
from rigidcat.text.notebook import Drawn
from rigidcat.unification.search.task import Sentence

_MOST_SHOWN = 20
_LONGEST_SHOWN = 200


class Proof(enum.Enum):
    """What is known of a finding.

    Attributes:
        ONLY: All most general grammars that fit have its language. Any other has more.
        MINIMAL: No grammar that fits has a smaller language, but others have different ones.
        FITS: It fits. The search was not complete, so a tighter one may fit too.
        UNDECIDED: The budget ran out before a grammar was found or ruled out.
        NOTHING_FITS: No grammar fits.

    Examples:
        >>> from rigidcat.unification import strings
        >>> strings.learn(["a b", "a a b", "a a a b"]).best().proof
        <Proof.MINIMAL: 'minimal'>
    """

    ONLY = "only"
    MINIMAL = "minimal"
    FITS = "fits"
    UNDECIDED = "undecided"
    NOTHING_FITS = "nothing fits"


@attrs.frozen
class Finding(Drawn):
    """What `strings.Hypothesis.best` found.

    Attributes:
        k: The most types that a word was allowed.
        proof: What is known.
        grammar: One that fits; or if none was found, the nearest, if there is one.
        up_to: If languages were found equal only up to some number of words, that number.
        missed: The sentences that `grammar` does not derive.
        clash: If nothing fits, a few sentences that are enough to show it.
        refused: The refused sentences that are part of the clash.
        odd: Sentences without which a plainer grammar would fit. They may be slips.

    Examples:
        >>> from rigidcat.unification import strings
        >>> print(strings.learn(["owls hunt", "owls hunt mice", "hunt owls"]).best())
        no 1-valued grammar fits the sample, as these sentences clash:
          hunt owls
          owls hunt
    """

    k: int
    proof: Proof
    grammar: Grammar | None = None
    up_to: int | None = None
    missed: tuple[Sentence, ...] = attrs.field(default=(), converter=tuple[Sentence, ...])
    clash: tuple[Sentence, ...] = attrs.field(default=(), converter=tuple[Sentence, ...])
    refused: tuple[Sentence, ...] = attrs.field(default=(), converter=tuple[Sentence, ...])
    odd: tuple[Sentence, ...] = attrs.field(default=(), converter=tuple[Sentence, ...])

    @property
    def fits(self) -> bool:
        """Whether `grammar` derives the whole sample."""
        return self.proof in (Proof.ONLY, Proof.MINIMAL, Proof.FITS)

    def __str__(self) -> str:
        kind = f"{self.k}-valued"
        limit = "" if self.up_to is None else f", compared up to {self.up_to} words"
        match self.proof:
            case Proof.ONLY:
                return f"The only language of the most general {kind} grammars that fit{limit}."
            case Proof.MINIMAL:
                return f"A minimal language among those of the {kind} grammars that fit{limit}."
            case Proof.FITS:
                lines = [f"A {kind} grammar that fits. It is not proved minimal."]
                if self.odd:
                    lines.append("A plainer one has all sentences but these, which may be slips:")
                return "\n".join([*lines, *_listed(self.odd, "")])
            case Proof.UNDECIDED:
                head = f"no {kind} grammar was found to fit, but none is ruled out"
                if self.grammar is None:
                    return head
                head += f"; the nearest misses {len(self.missed):,} of the sentences:"
                return "\n".join([head, *_listed(self.missed, "")])
            case Proof.NOTHING_FITS:
                head = f"no {kind} grammar fits the sample, as these sentences clash:"
                if len(self.clash) + len(self.refused) == 1:
                    head = f"no {kind} grammar fits the sample, because of this sentence:"
                refused = _listed(self.refused, "  (to be refused)")
                return "\n".join([head, *_listed(self.clash, ""), *refused])


def _listed(sentences: tuple[Sentence, ...], remark: str) -> list[str]:
    texts = [shortened(" ".join(each), _LONGEST_SHOWN) for each in sentences[:_MOST_SHOWN]]
    if len(sentences) > _MOST_SHOWN:
        texts.append(f"and {len(sentences) - _MOST_SHOWN:,} more")
    return [f"  {text}{remark}" for text in texts]
