"""Gold and test sentences side by side, and what each pair of them counts."""

from functools import cached_property

import attrs
import numpy as np

from rigidcat._runtime.jit import Ints
from rigidcat.errors import InvalidValueError, Place, quoted
from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.scoring.matching import Pairs, alike, crossing, matched, same_words
from rigidcat.treebank.scoring.spans import Names, Phrases, Spans


@attrs.frozen(eq=False)
class Pairing:
    """Two treebanks with only the words and phrases that are scored.

    Attributes:
        equal_labels: The labels that count as the same.
        lengths: For each sentence, the length by which it is chosen and tabulated.
        failed: Whether it has no parse.
        aligned: Whether it has a parse over the gold words. Nothing is right in any other.
    """

    names: Names
    gold: Spans
    test: Spans
    equal_labels: Pairs
    lengths: Ints
    failed: Flags
    aligned: Flags

    def unlabelled(self) -> "Pairing":
        """The pairing in which all phrases have one label."""
        label = self.names.of(["X"])
        gold = self.gold.with_labels(label.repeat(len(self.gold.phrases)))
        test = self.test.with_labels(label.repeat(len(self.test.phrases)))
        return attrs.evolve(self, gold=gold, test=test)

    @cached_property
    def _comparable(self) -> tuple[Spans, Spans]:
        """Both sides less the sentences that are not aligned, so that their words line up."""
        if self.aligned.all():
            return self.gold, self.test
        gold = self.gold.with_words(self.gold.by_word(self.aligned))
        return gold, self.test.with_words(self.test.by_word(self.aligned))

    @cached_property
    def hits(self) -> Phrases:
        """The gold phrases that the test trees have too."""
        gold, test = self._comparable
        return gold.phrases[matched(gold.phrases, test.phrases, self.equal_labels)]

    @cached_property
    def gold_brackets(self) -> Ints:
        """For each sentence, the number of gold phrases."""
        return self.gold.per_sentence(self.gold.phrases.sentence)

    @cached_property
    def test_brackets(self) -> Ints:
        """For each sentence, the number of test phrases."""
        return self.test.per_sentence(self.test.phrases.sentence)

    @cached_property
    def matched_brackets(self) -> Ints:
        """For each sentence, the number of `hits`."""
        return self.gold.per_sentence(self.hits.sentence)

    @cached_property
    def crossing_brackets(self) -> Ints:
        """For each sentence, the number of test phrases that cross a gold one."""
        gold, test = self._comparable
        crosses = crossing(gold.phrases, test.phrases, len(gold.words))
        return test.per_sentence(test.phrases.sentence[crosses])

    @cached_property
    def right_tags(self) -> Ints:
        """For each sentence, the number of words that have the gold tag."""
        gold, test = self._comparable
        is_right = alike(gold.words.tag, test.words.tag, self.equal_labels)
        return gold.per_sentence(gold.words.sentence[is_right])

    @cached_property
    def is_exact(self) -> Flags:
        """For each sentence, whether its brackets are all right."""
        hits = self.matched_brackets
        exact: Flags = self.aligned & (hits == self.gold_brackets) & (hits == self.test_brackets)
        return exact


@attrs.define(auto_exc=True, slots=False)
class TreeCountError(InvalidValueError):
    """The gold and the test trees differ in number.

    Attributes:
        gold_trees: How many gold trees there are.
        test_trees: How many there are to score.
        sentence: The first, counted from 1, whose words differ or that one side lacks.
        gold_place: Where that sentence starts among the gold trees, if that is known.
        test_place: Where it starts among the others.

    Examples:
        >>> from rigidcat.treebank import Tree, evaluate
        >>> try:
        ...     evaluate([Tree("N", ["owls"]), Tree("N", ["mice"])], [Tree("N", ["mice"])])
        ... except TreeCountError as error:
        ...     print(error.sentence)
        1
    """

    gold_trees: int
    test_trees: int
    sentence: int
    gold_place: Place | None
    test_place: Place | None


def first_parting(gold: Spans, test: Spans, wildcards: Flags | None = None) -> int:
    """The index of the first sentence with other words, or that one side lacks.

    A test sentence without words is a failed parse, and parts nothing.
    """
    common = min(len(gold), len(test))
    if wildcards is not None:
        wildcards = wildcards[test.words.sentence < common]
    gold = gold.with_sentences(np.arange(len(gold)) < common)
    test = test.with_sentences(np.arange(len(test)) < common)
    differ = ~same_words(gold, test, frozenset(), wildcards) & (test.lengths > 0)
    return int(differ.argmax()) if differ.any() else common


def tree_count_error(
    names: Names, gold: Spans, test: Spans, index: int, places: tuple[Place | None, Place | None]
) -> TreeCountError:
    """The error for two sides that part at the sentence `index`, which is at `places`."""
    sides = []
    for name, spans, place in zip(
        ("the gold side", "the test side"), (gold, test), places, strict=True
    ):
        if index < len(spans):
            words = names.texts(spans.words.text[spans.words.sentence == index])
            sides.append(f"{place or name} has {quoted(' '.join(words))}")
        else:
            sides.append(f"{name} has ended")
    problem = (
        f"there are {len(gold):,} gold sentences but {len(test):,} to score; "
        f"they part at sentence {index + 1}, where {' and '.join(sides)}"
    )
    return TreeCountError(problem, len(gold), len(test), index + 1, *places)
