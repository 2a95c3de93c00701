"""Counts of brackets, and the rates that papers report."""

import attrs


def percent(part: int, whole: int) -> float:
    """A share as a percentage; 0 of nothing."""
    return 100 * part / whole if whole else 0.0


@attrs.frozen
class Brackets:
    """How many brackets the gold trees have, how many the test trees, and how many both.

    Examples:
        >>> brackets = Brackets(gold=4, test=1, matched=1)
        >>> brackets.precision, brackets.recall, brackets.f1
        (100.0, 25.0, 40.0)
    """

    gold: int
    test: int
    matched: int

    @property
    def precision(self) -> float:
        """The percentage of the test brackets that are in the gold trees."""
        return percent(self.matched, self.test)

    @property
    def recall(self) -> float:
        """The percentage of the gold brackets that are in the test trees."""
        return percent(self.matched, self.gold)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return percent(2 * self.matched, self.gold + self.test)


@attrs.frozen
class Scores:
    """Counts over some sentences. The rates are percentages, as EVALB gives them.

    Attributes:
        sentences: All sentences.
        scored: Those that the other counts cover. Only EVALB's rules leave any out.
        failed: The sentences, counted from 1, that have no parse.
        mismatched: Those whose words are not the gold ones.
        gold_brackets: The phrases of the gold trees.
        test_brackets: Those of the test trees.
        matched_brackets: Those of both.
        exact_sentences: The sentences whose brackets are all right.
        crossing_brackets: The test brackets that overlap a gold one without nesting.
        uncrossed_sentences: The sentences that have none of those.
        little_crossed_sentences: The sentences that have at most two.
        words: The words, punctuation aside.
        right_tags: Those of them that have the gold tag.

    Examples:
        >>> from rigidcat.treebank import evaluate, parse_tree
        >>> tree = parse_tree("(S (N owls) (V hunt))")
        >>> scores = evaluate([tree], [tree])
        >>> scores.gold_brackets, scores.f1
        (1, 100.0)
    """

    sentences: int
    scored: int
    failed: tuple[int, ...] = attrs.field(converter=tuple[int, ...])
    mismatched: tuple[int, ...] = attrs.field(converter=tuple[int, ...])
    gold_brackets: int
    test_brackets: int
    matched_brackets: int
    exact_sentences: int
    crossing_brackets: int
    uncrossed_sentences: int
    little_crossed_sentences: int
    words: int
    right_tags: int

    @property
    def _brackets(self) -> Brackets:
        is_all_right = self.scored > 0 and self.exact_sentences == self.scored
        if is_all_right and self.gold_brackets == 0:
            return Brackets(1, 1, 1)  # There was no bracket to find, and none is wrong.
        return Brackets(self.gold_brackets, self.test_brackets, self.matched_brackets)

    @property
    def precision(self) -> float:
        """The test brackets that are in the gold trees."""
        return self._brackets.precision

    @property
    def recall(self) -> float:
        """The gold brackets that are in the test trees."""
        return self._brackets.recall

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return self._brackets.f1

    @property
    def exact_match(self) -> float:
        """The sentences whose brackets are all right."""
        return percent(self.exact_sentences, self.scored)

    @property
    def average_crossing(self) -> float:
        """The number of test brackets in a sentence that cross a gold one; not a percentage."""
        return self.crossing_brackets / (self.scored or 1)

    @property
    def tagging_accuracy(self) -> float:
        """The words, punctuation aside, that have the gold tag."""
        return percent(self.right_tags, self.words)

    def __str__(self) -> str:
        counts = {
            "Sentences": self.sentences,
            "Without a parse": len(self.failed),
            "With other words": len(self.mismatched),
            "Scored": self.scored,
        }
        rates = {
            "Precision": self.precision,
            "Recall": self.recall,
            "F1": self.f1,
            "Exact match": self.exact_match,
            "Average crossing": self.average_crossing,
            "No crossing": percent(self.uncrossed_sentences, self.scored),
            "2 or less crossing": percent(self.little_crossed_sentences, self.scored),
            "Tagging accuracy": self.tagging_accuracy,
        }
        lines = [f"{name:19}{count:8}" for name, count in counts.items()]
        return "\n".join(lines + [f"{name:19}{rate:8.2f}" for name, rate in rates.items()])


@attrs.frozen
class Difference:
    """The F1 of one output less that of another.

    Attributes:
        f1: The difference on the sentences themselves.
        low: The lower end of its 95% interval.
        high: The upper end.
        p: The chance of so large a difference, either way, between equally good parsers.
        samples: How many times the sentences were drawn.

    Examples:
        >>> print(Difference(0.8, 0.25, 1.5, 0.004, 10_000))
        F1 difference +0.80, 95% interval +0.25 to +1.50, p = 0.0040 (10,000 samples)
    """

    f1: float
    low: float
    high: float
    p: float
    samples: int

    def __str__(self) -> str:
        return (
            f"F1 difference {self.f1:+.2f}, 95% interval {self.low:+.2f} to {self.high:+.2f}, "
            f"p = {self.p:.4f} ({self.samples:,} samples)"
        )
