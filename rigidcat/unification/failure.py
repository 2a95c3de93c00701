"""Why no rigid grammar fits some structures, and which of them are to blame."""

import bisect
from collections.abc import Sequence
from typing import Literal, NamedTuple

import attrs

from rigidcat.categorial import Notation, Structure, Type, format_type
from rigidcat.errors import quoted, shortened
from rigidcat.unification.terms.rigid_lexicon import RigidLexicon
from rigidcat.unification.terms.snapshot import named_types
from rigidcat.unification.terms.unifier import Unifier

_BLAME_WORDS = 300_000  # How much relearning is spent on finding the examples at fault.
_MOST_SHOWN = 10
_LONGEST_SHOWN = 400


@attrs.frozen
class Failure:
    r"""Why no rigid grammar fits: a word would need two types that do not unify.

    Attributes:
        word: The word.
        kind: A `clash` of slashes or with `t`; or a type that `occurs` inside itself.
        types: The type that it had, and the one that it would need.
        examples: The structures that give the two types. The last is the one that ended it.

    Examples:
        >>> from rigidcat.unification import learn
        >>> print(learn(["(< owls hunt)", "(> hunt mice)"]).failure)
        no rigid grammar fits: 'hunt' needs both x\t and t/y, but they clash.
        The types come from:
          (< owls hunt)
          (> hunt mice)
    """

    word: str
    kind: Literal["clash", "occurs"]
    types: tuple[Type, Type]
    examples: tuple[Structure, ...] = attrs.field(converter=tuple[Structure, ...])

    def __str__(self) -> str:
        return self.text()

    def text(self, notation: Notation = "paper") -> str:
        """The failure in words, with its types in a notation."""
        one, other = (shortened(format_type(each, notation), _LONGEST_SHOWN) for each in self.types)
        why = "they clash" if self.kind == "clash" else "a type would occur inside itself"
        lines = [
            f"no rigid grammar fits: {quoted(self.word)} needs both {one} and {other}, but {why}.",
            "The types come from:",
        ]
        if len(self.examples) > _MOST_SHOWN:
            lines.append(f"  ({len(self.examples) - _MOST_SHOWN:,} earlier ones)")
        for example in self.examples[-_MOST_SHOWN:]:
            lines.append(f"  {shortened(str(example), _LONGEST_SHOWN)}")
        return "\n".join(lines)


def diagnose(earlier: Sequence[Structure], last: Structure) -> Failure:
    """Find few examples that conflict with the last, and the first of its words that fails."""
    blamed = _blamed(list(earlier), last)
    before = RigidLexicon().extended(blamed)
    assert before is not None

    def fails_by(position: int) -> bool:
        return _attempt(before.lexicon, last, position + 1).fault is not None

    position = bisect.bisect(range(len(last.words)), False, key=fails_by)
    sound = _attempt(before.lexicon, last, position)
    had, needed = named_types(sound.unifier, sound.pairs[position])
    fault = _attempt(before.lexicon, last, position + 1).fault
    assert fault is not None
    return Failure(last.words[position], fault, (had, needed), (*blamed, last))


class _Attempt(NamedTuple):
    unifier: Unifier
    pairs: list[tuple[int, int]]  # For each word, the type that it has and the one that it needs.
    fault: Literal["clash", "occurs"] | None


def _attempt(lexicon: RigidLexicon, structure: Structure, count: int) -> _Attempt:
    """Give just the first `count` words of a structure the types that they need."""
    unifier, nodes = Unifier(lexicon.store), dict(lexicon.nodes)
    needs = zip(structure.words, unifier.general_form(structure), strict=True)
    pairs = [(nodes.setdefault(word, needed), needed) for word, needed in needs]
    if not all(unifier.unify(had, needed) for had, needed in pairs[:count]):
        return _Attempt(unifier, pairs, "clash")
    return _Attempt(unifier, pairs, None if unifier.is_finite(unifier.bound) else "occurs")


def _blamed(earlier: list[Structure], last: Structure) -> list[Structure]:
    """The end of the shortest start of the sample that conflicts is to blame; and so on down."""
    words = set(last.words)
    related = [each for each in earlier if not words.isdisjoint(each.words)]
    suspects = related if _conflict([*related, last]) else earlier
    blamed, spent = list[Structure](), 0
    while spent < _BLAME_WORDS:
        needed = _shortest_conflicting_start(suspects, [*blamed, last])
        if needed == 0:
            return blamed
        tries = (len(suspects) + 1).bit_length()
        spent += tries * sum(len(each.words) for each in (*suspects, *blamed, last))
        blamed.insert(0, suspects[needed - 1])
        suspects = suspects[: needed - 1]
    return suspects + blamed


def _shortest_conflicting_start(suspects: list[Structure], certain: list[Structure]) -> int:
    counts = range(len(suspects) + 1)
    return bisect.bisect(counts, False, key=lambda count: _conflict(suspects[:count] + certain))


def _conflict(structures: Sequence[Structure]) -> bool:
    return RigidLexicon().extended(structures) is None
