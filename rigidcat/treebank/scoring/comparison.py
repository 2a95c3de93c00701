"""All that can be asked about test trees beside gold trees."""

from collections import Counter
from functools import cached_property

import attrs
import numpy as np

from rigidcat._runtime.jit import Ints
from rigidcat.text.notebook import Tabulated
from rigidcat.text.tables import Column, Table
from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.scoring.pairing import Pairing
from rigidcat.treebank.scoring.scores import Brackets, Scores
from rigidcat.treebank.scoring.spans import Phrases, distinct

_WORDS_A_BAND = 10


@attrs.frozen(eq=False, repr=False)
class Comparison(Tabulated):
    """Test trees beside gold trees, as `compare` gives them.

    Attributes:
        punctuation: The gold tags whose words were left out as punctuation.
        binarised: A label by which the trees were seen to be binarised, which was undone.
        damaged: The sentences, counted from 1, whose lines EVALB's rules found unbalanced.

    Examples:
        >>> from rigidcat.treebank import compare, parse_tree
        >>> gold = parse_tree("(S (NP (N owls)) (VP (V hunt)))")
        >>> test = parse_tree("(FRAG (NP (N owls)) (VP (V hunt)))")
        >>> comparison = compare([gold], [test])
        >>> round(comparison.scores.f1, 2), comparison.unlabelled().scores.f1
        (66.67, 100.0)
        >>> comparison.by_label()["S"]
        Brackets(gold=1, test=0, matched=0)
    """

    _pairing: Pairing
    _chosen: Flags  # For each sentence, whether it is reported on,
    _scored: Flags  # and whether its brackets count.
    punctuation: frozenset[str] = frozenset()
    binarised: str | None = None
    damaged: frozenset[int] = frozenset()

    def __repr__(self) -> str:
        return f"<Comparison with F1 {self.scores.f1:.2f}>"

    @cached_property
    def scores(self) -> Scores:
        """The totals, with labels."""
        pairs, chosen = self._pairing, self._chosen
        return Scores(
            sentences=int(chosen.sum()),
            scored=self._total(self._scored),
            failed=_numbers(chosen & pairs.failed),
            mismatched=_numbers(chosen & ~pairs.aligned & ~pairs.failed),
            gold_brackets=self._total(pairs.gold_brackets),
            test_brackets=self._total(pairs.test_brackets),
            matched_brackets=self._total(pairs.matched_brackets),
            exact_sentences=self._total(pairs.is_exact),
            crossing_brackets=self._total(pairs.crossing_brackets),
            uncrossed_sentences=self._total(pairs.aligned & (pairs.crossing_brackets == 0)),
            little_crossed_sentences=self._total(pairs.aligned & (pairs.crossing_brackets <= 2)),
            words=self._total(pairs.gold.lengths),
            right_tags=self._total(pairs.right_tags),
        )

    @property
    def mean_f1(self) -> float:
        """The mean of each sentence's own F1. One that rightly has no brackets gets 100."""
        pairs = self._pairing
        brackets = np.maximum(pairs.gold_brackets + pairs.test_brackets, 1)
        each = np.where(pairs.is_exact, 100, 200 * pairs.matched_brackets / brackets)
        return float(each[self._scored].mean()) if self._scored.any() else 0.0

    def unlabelled(self) -> "Comparison":
        """The comparison in which a bracket needs only the right words."""
        return attrs.evolve(self, pairing=self._pairing.unlabelled())

    def up_to(self, max_words: int) -> "Comparison":
        """The comparison of the sentences that have at most `max_words` words."""
        is_short = self._pairing.lengths <= max_words
        return attrs.evolve(self, chosen=self._chosen & is_short, scored=self._scored & is_short)

    def by_sentence(self) -> list[Brackets]:
        """The brackets of each sentence; none for one that EVALB's rules leave out."""
        pairs = self._pairing
        counts = np.array([pairs.gold_brackets, pairs.test_brackets, pairs.matched_brackets])
        counts[:, ~self._scored] = 0
        return [Brackets(*row) for row in counts.T[self._chosen].tolist()]

    def by_label(self) -> dict[str, Brackets]:
        """The brackets of each label, from the commonest in the gold trees."""
        gold = self._labels(self._pairing.gold.phrases)
        test = self._labels(self._pairing.test.phrases)
        hits = self._labels(self._pairing.hits)
        labels = sorted({*gold, *test}, key=lambda label: (-gold[label], label))
        return {x: Brackets(gold[x], test[x], hits[x]) for x in labels}

    def by_length(self) -> dict[str, Brackets]:
        """The brackets of the sentences of `"1-10"` words, of `"11-20"`, and so on."""
        pairs = self._pairing
        bands = np.maximum(pairs.lengths - 1, 0) // _WORDS_A_BAND
        found = {}
        for band in distinct(bands[self._scored]).tolist():
            columns = pairs.gold_brackets, pairs.test_brackets, pairs.matched_brackets
            counts = [int(column[self._scored & (bands == band)].sum()) for column in columns]
            found[f"{band * _WORDS_A_BAND + 1}-{(band + 1) * _WORDS_A_BAND}"] = Brackets(*counts)
        return found

    def table(self) -> Table:
        """`by_label`, as a table."""
        return brackets_table("Label", self.by_label())

    def _total(self, by_sentence: Ints | Flags) -> int:
        return int(by_sentence[self._scored].sum())

    def _labels(self, phrases: Phrases) -> Counter[str]:
        scored = phrases if self._scored.all() else phrases[self._scored[phrases.sentence]]
        return self._pairing.names.counts(scored.label)


def _numbers(sentences: Flags) -> list[int]:
    numbers: list[int] = (sentences.nonzero()[0] + 1).tolist()
    return numbers


def brackets_table(heading: str, rows: dict[str, Brackets]) -> Table:
    """The counts and rates of some `rows`, whose names stand under `heading`."""
    rates = [Column(name, ".2f") for name in ("Precision", "Recall", "F1")]
    return Table(
        [heading, "Gold", "Parsed", "Matched", *rates],
        [(x, b.gold, b.test, b.matched, b.precision, b.recall, b.f1) for x, b in rows.items()],
    )
