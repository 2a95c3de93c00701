"""Rigid grammars from structures: Buszkowski and Penn's algorithm, Kanazawa's RG."""

import itertools
from collections.abc import Iterable, Sequence

import attrs
from pyrsistent import PVector, pvector

from rigidcat.categorial import Grammar, Structure
from rigidcat.text.notebook import Drawn
from rigidcat.unification.examples import StructureLike, structure_of, structures_of
from rigidcat.unification.failure import Failure, diagnose
from rigidcat.unification.terms.rigid_lexicon import RigidLexicon
from rigidcat.unification.terms.snapshot import named_lexicon
from rigidcat.unification.terms.unifier import Unifier

_FIRST_BLOCK = 256


@attrs.frozen
class Hypothesis(Drawn):
    """The most general rigid grammar of a sample. Get one from `learn` or `observe`.

    Attributes:
        examples: The structures that taught something new; the rest follows from these.
        failure: Why nothing fits, if nothing does.

    Examples:
        >>> len(learn(["(< owls hunt)", "(< owls hunt)"]).examples)
        1
    """

    examples: PVector[Structure]
    failure: Failure | None
    _lexicon: RigidLexicon = attrs.field(eq=False, repr=False)

    def conjecture(self) -> Grammar | None:
        """The grammar, or `None` if none fits. It does not depend on the sample's order."""
        return None if self.failure else self._lexicon.grammar()


START = Hypothesis(pvector(), None, RigidLexicon())
"""The hypothesis before any structure."""


def general_form(structures: Iterable[StructureLike]) -> Grammar:
    r"""The grammar of just these structures, before any two types of a word are unified.

    Examples:
        >>> print(general_form(["(< owls hunt)", "(< mice hunt)"]))
        hunt: x\t
        hunt: y\t
        mice: x
        owls: y
    """
    unifier, lexicon = Unifier(), dict[str, list[int]]()
    for structure in sorted(set(structures_of(structures)), key=attrs.astuple):
        for word, node in zip(structure.words, unifier.general_form(structure), strict=True):
            lexicon.setdefault(word, []).append(node)
    return Grammar(named_lexicon(unifier, lexicon))


def observe(hypothesis: Hypothesis, structure: StructureLike) -> Hypothesis:
    """The hypothesis after one more structure, derivation, or text of a structure.

    Examples:
        >>> "owls hoot" in observe(START, "(< owls hoot)").conjecture()
        True
    """
    return _observe_block(hypothesis, [structure_of(structure)])


def learn(sample: Iterable[StructureLike], start: Hypothesis = START) -> Hypothesis:
    r"""`reduce(observe, sample, start)`, with one occurs check for a whole block of structures.

    Args:
        sample: Structures, derivations, or texts of structures.
        start: The hypothesis to go on from.

    Examples:
        >>> print(learn(["(< owls hoot)", "(< doves hoot)"]).conjecture())
        doves: x
        hoot: x\t
        owls: x
    """
    stream, hypothesis = structures_of(sample), start
    # Blocks grow with the graph, so that the checks together stay near linear.
    while block := list(itertools.islice(stream, _FIRST_BLOCK + len(hypothesis.examples))):
        hypothesis = _observe_block(hypothesis, block)
    return hypothesis


def _observe_block(hypothesis: Hypothesis, block: Sequence[Structure]) -> Hypothesis:
    """A block that does not fit is halved, down to the one structure that ends it."""
    if hypothesis.failure:
        return hypothesis
    extension = hypothesis._lexicon.extended(block)
    if extension is not None:
        examples = hypothesis.examples.extend(extension.informative)
        return Hypothesis(examples, None, extension.lexicon)
    if len(block) == 1:
        return attrs.evolve(hypothesis, failure=diagnose(hypothesis.examples, block[0]))
    half = len(block) // 2
    return _observe_block(_observe_block(hypothesis, block[:half]), block[half:])
