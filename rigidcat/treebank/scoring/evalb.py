"""Scoring by the rules of Sekine and Collins's EVALB, quirks included."""

import re
from collections import defaultdict
from collections.abc import Callable

import attrs
import numpy as np

from rigidcat.errors import InputError, LimitError, Place
from rigidcat.text.reading import Source
from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.formats.lines import Lines, read_by_line
from rigidcat.treebank.scoring.comparison import Comparison
from rigidcat.treebank.scoring.matching import pairs_of, same_words
from rigidcat.treebank.scoring.pairing import Pairing, first_parting, tree_count_error
from rigidcat.treebank.scoring.parameters import Parameters
from rigidcat.treebank.scoring.scores import Scores
from rigidcat.treebank.scoring.spans import Names, Spans, spans_of
from rigidcat.treebank.tree import NOPARSE

_QUOTES = ("'", '"', "/")
_MAX_QUOTES = 1000  # Each is set against all of the other side. EVALB has room for 20.


def evalb(
    gold: Source,
    test: Source,
    parameters: Parameters,
    *,
    encoding: str = "utf-8",
    on_error: Callable[[InputError], object] | None = None,
) -> tuple[Scores, Scores]:
    """EVALB's scores for two files: over all sentences, and over those up to its cut-off length.

    Like EVALB, this leaves out the sentences that have no parse or whose words differ. A line with
    unbalanced brackets is among the latter.

    Args:
        gold: A path or a stream, with a sentence on each line.
        test: Another.
        parameters: What to score.
        encoding: The encoding of both files.
        on_error: Called with an error for each line that is not whole trees.

    Examples:
        >>> from io import StringIO
        >>> gold, test = StringIO("(S (NP (N a)) (V b))"), StringIO("(S (N a) (V b))")
        >>> every, short = evalb(gold, test, Parameters())
        >>> every.recall
        50.0
    """
    comparison = compare_as_evalb(gold, test, parameters, encoding=encoding, on_error=on_error)
    return comparison.scores, comparison.up_to(parameters.cutoff_len).scores


def compare_as_evalb(
    gold: Source,
    test: Source,
    parameters: Parameters,
    *,
    encoding: str = "utf-8",
    on_error: Callable[[InputError], object] | None = None,
) -> Comparison:
    """The whole `Comparison` behind `evalb`, which has the same arguments.

    Examples:
        >>> from io import StringIO
        >>> compare_as_evalb(StringIO("(S (N a) (V b))"), StringIO("(X (N a) (V b))"), Parameters())
        <Comparison with F1 0.00>
    """
    names = Names()
    wanted, found = (_side(read_by_line(source, encoding), names) for source in (gold, test))
    if on_error is not None:
        for error in wanted.lines.damaged + found.lines.damaged:
            on_error(error)
    if len(wanted.spans) != len(found.spans):  # Then blank lines are layout, not failed parses.
        wanted, found = wanted.without_blank_lines(), found.without_blank_lines()
    if len(wanted.spans) != len(found.spans):
        at = first_parting(wanted.spans, found.spans)
        raise tree_count_error(
            names, wanted.spans, found.spans, at, (wanted.place_of(at), found.place_of(at))
        )
    pairing = _pairing(wanted.spans, found.spans, parameters, names)
    are_whole = wanted.are_whole() & found.are_whole()
    aligned = pairing.aligned & are_whole
    damaged = frozenset(((~are_whole).nonzero()[0] + 1).tolist())
    pairing = attrs.evolve(pairing, aligned=aligned)
    return Comparison(pairing, np.ones_like(aligned), aligned, damaged=damaged)


@attrs.frozen(eq=False)
class _Side:
    """One file, with the index among its `lines` of each sentence of its `spans`."""

    lines: Lines
    spans: Spans
    indices: list[int]

    def without_blank_lines(self) -> "_Side":
        has_words = self.spans.lengths > 0
        return _Side(
            self.lines, self.spans.with_sentences(has_words), has_words.nonzero()[0].tolist()
        )

    def place_of(self, sentence: int) -> Place | None:
        return (
            self.lines.trees.place_of(self.indices[sentence])
            if sentence < len(self.indices)
            else None
        )

    def are_whole(self) -> Flags:
        damaged = {error.place.line for error in self.lines.damaged}
        return np.array([index + 1 not in damaged for index in self.indices], np.bool_)


def _side(lines: Lines, names: Names) -> _Side:
    spans = spans_of(list(lines.trees.blocks()), names)
    if lines.are_lines:
        spans = spans.with_phrases(~spans.phrases.are_first())
    return _Side(lines, spans, list(range(len(spans))))


def _pairing(gold: Spans, test: Spans, parameters: Parameters, names: Names) -> Pairing:
    def kept(spans: Spans, deleted: frozenset[str]) -> Flags:
        return ~names.where(spans.words.tag, deleted.__contains__)

    lengths = gold.per_sentence(gold.words.sentence[kept(gold, parameters.delete_label_for_length)])
    in_gold, in_test = kept(gold, parameters.delete_label), kept(test, parameters.delete_label)
    gold_lengths = gold.per_sentence(gold.words.sentence[in_gold])
    test_lengths = test.per_sentence(test.words.sentence[in_test])
    failed = test_lengths == 0
    failed[test.phrases.sentence[names.where(test.phrases.label, NOPARSE.__eq__)]] = True
    failed[test.words.sentence[names.where(test.words.tag, NOPARSE.__eq__)]] = True

    differ = gold_lengths != test_lengths
    gold_quotes = _quotes(gold, in_gold, differ, parameters, names)
    for sentence, test_quotes in _quotes(test, in_test, differ, parameters, names).items():
        _restore_quotes(gold_quotes[sentence], test_quotes, in_gold, in_test)
    gold, test = (
        _pruned(gold, in_gold, parameters, names),
        _pruned(test, in_test, parameters, names),
    )
    aligned = same_words(gold, test, pairs_of(parameters.eq_word, names)) & ~failed
    equal_labels = pairs_of(parameters.eq_label, names)
    pairing = Pairing(names, gold, test, equal_labels, lengths, failed, aligned)
    return pairing if parameters.labeled else pairing.unlabelled()


def _pruned(spans: Spans, words: Flags, parameters: Parameters, names: Names) -> Spans:
    """The spans of some words, with their labels cut, less the phrases that are to be deleted."""
    deleted = set(parameters.delete_label)
    for pair in parameters.eq_label:
        if not parameters.delete_label.isdisjoint(pair):
            deleted.update(pair)
    labels = names.map(spans.phrases.label, lambda label: re.split("[-=]", label)[0])
    is_deleted = names.where(labels, deleted.__contains__)
    return spans.with_labels(labels).with_phrases(~is_deleted).with_words(words)


@attrs.define
class _Quote:
    """A quote: its position among all words, and among the kept words of its sentence."""

    at: int
    index: int
    has_deleted_tag: bool


def _quotes(
    spans: Spans, kept: Flags, sentences: Flags, parameters: Parameters, names: Names
) -> dict[int, list[_Quote]]:
    """The quotes of each of some sentences."""
    quotes: dict[int, list[_Quote]] = defaultdict(list)
    words = spans.words
    is_quote = spans.by_word(sentences) & names.where(
        words.tag, parameters.quote_label.__contains__
    )
    is_quote[is_quote] = names.where(words.text[is_quote], _QUOTES.__contains__)
    if spans.per_sentence(words.sentence[is_quote]).max(initial=0) > _MAX_QUOTES:
        raise LimitError("quotes to restore in a sentence", _MAX_QUOTES)
    for at in is_quote.nonzero()[0].tolist():
        first = words.sentence.searchsorted(words.sentence[at])
        quotes[int(words.sentence[at])].append(_Quote(at, int(kept[first:at].sum()), not kept[at]))
    return quotes


def _restore_quotes(gold: list[_Quote], test: list[_Quote], in_gold: Flags, in_test: Flags) -> None:
    """Keep each quote of a sentence that one side has deleted and the other has not."""
    for test_number, test_quote in enumerate(test):
        index = test_quote.index
        for gold_number, gold_quote in enumerate(gold):
            if (
                gold_quote.index != index
                or gold_quote.has_deleted_tag == test_quote.has_deleted_tag
            ):
                continue
            if gold_quote.has_deleted_tag:
                _restore(gold[gold_number:], in_gold)
            else:
                _restore(test[test_number:], in_test)


def _restore(quotes: list[_Quote], kept: Flags) -> None:
    """Keep the first of some quotes, which moves them all on. EVALB might insert it twice."""
    if not kept[quotes[0].at]:
        kept[quotes[0].at] = True
        for quote in quotes:
            quote.index += 1
