"""Scoring test trees against raw gold trees, in any dialect."""

from collections.abc import Iterable

import attrs
import numpy as np

from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.dialects.dialect import Dialect
from rigidcat.treebank.dialects.recognition import with_dialect
from rigidcat.treebank.dialects.report import Report
from rigidcat.treebank.dialects.spelling import is_wrapper
from rigidcat.treebank.scoring.alignment import align
from rigidcat.treebank.scoring.comparison import Comparison
from rigidcat.treebank.scoring.matching import pairs_of
from rigidcat.treebank.scoring.pairing import Pairing
from rigidcat.treebank.scoring.punctuation import punctuation_tags, without_punctuation
from rigidcat.treebank.scoring.scores import Scores
from rigidcat.treebank.scoring.spans import Names, Spans
from rigidcat.treebank.stream import as_treebank
from rigidcat.treebank.transforms.binarisation import is_intermediate, original_label
from rigidcat.treebank.tree import NOPARSE, Tree

_PARTIAL = "PARTIAL"  # The root over the pieces of a sentence that has no whole parse.


def evaluate(
    gold: Iterable[Tree],
    test: Iterable[Tree],
    *,
    max_words: int | None = None,
    dialect: Dialect | str | None = None,
    keep_functions: bool = False,
) -> Scores:
    """The `scores` of `compare`, over the sentences of at most `max_words` words.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> gold = parse_tree("( (S (NP-SBJ (N owls)) (VP (V hunt)) (. .)))")
        >>> evaluate([gold], [parse_tree("(S (NP (N owls)) (V hunt) (. .))")]).f1
        80.0
    """
    comparison = compare(gold, test, dialect=dialect, keep_functions=keep_functions)
    return (comparison if max_words is None else comparison.up_to(max_words)).scores


def compare(
    gold: Iterable[Tree],
    test: Iterable[Tree],
    *,
    dialect: Dialect | str | None = None,
    keep_functions: bool = False,
    punctuation: Iterable[str] | None = None,
    report: Report | None = None,
) -> Comparison:
    """Set test trees beside gold trees, which alone decide what is a word and what punctuation.

    Wrappers such as `ROOT` and punctuation go unscored, `PRT` counts as `ADVP`, and binarisation
    is undone. A failed parse, or a tree with other words, is all wrong.

    Args:
        gold: Trees as they stand in their treebank.
        test: A tree for each gold tree, or for each that has words.
        dialect: That of `gold`, or its name. Without it, it is recognised.
        keep_functions: Whether a bracket needs the right function tags too.
        punctuation: The tags of the words to leave out. Without them, they are recognised.
        report: Called with the `Cleaning` of the gold trees.

    Raises:
        TreeCountError: There are more or fewer test trees.

    Examples:
        >>> compare([Tree("S", ["owls", "hunt"])], [Tree("NOPARSE", ["owls", "hunt"])])
        <Comparison with F1 0.00>
    """
    dialect, gold_trees = with_dialect(gold, dialect, keep_functions)
    alignment = align(gold_trees, as_treebank(test), dialect)
    if report is not None:
        report(alignment.cleaning)
    names = alignment.names
    gold_labels = set(names.counts(alignment.gold.phrases.label))
    wanted = _scored_phrases(alignment.gold, gold_labels, dialect, names)
    found = _scored_phrases(alignment.test, gold_labels, dialect, names)
    tags = punctuation_tags(wanted.words, names) if punctuation is None else frozenset(punctuation)
    wanted, found = without_punctuation(wanted, found, alignment.aligned, tags, names)
    pairing = Pairing(
        names,
        wanted,
        found,
        equal_labels=pairs_of([("ADVP", "PRT")], names),
        lengths=alignment.gold.lengths,
        failed=alignment.failed,
        aligned=alignment.aligned,
    )
    everything = np.ones(len(wanted), np.bool_)
    binarised = _binarised_label(alignment.test, gold_labels, names)
    return Comparison(pairing, everything, everything, tags, binarised)


def _is_added(label: str, gold_labels: set[str]) -> bool:
    """Whether a node is one of binarisation: `S|<B,C>`, or the Berkeley parser's `@S`."""
    return is_intermediate(label) or (label.startswith("@") and label not in gold_labels)


def _binarised_label(test: Spans, gold_labels: set[str], names: Names) -> str | None:
    labels = sorted({*names.counts(test.phrases.label), *gold_labels})
    marked = (x for x in labels if _is_added(x, gold_labels) or original_label(x) != x)
    return next(marked, None)


def _scored_phrases(spans: Spans, gold_labels: set[str], dialect: Dialect, names: Names) -> Spans:
    """The spans less their wrappers and binarisation, and with their labels as they are scored."""

    def scored_tag(label: str) -> str:
        return dialect.category(original_label(label))

    def scored_label(label: str) -> str:
        return "ADVP" if scored_tag(label) == "PRT" else scored_tag(label)

    added = names.where(spans.phrases.label, lambda label: _is_added(label, gold_labels))
    spans = spans.with_phrases(~added & ~_are_wrappers(spans, names))
    words = attrs.evolve(spans.words, tag=names.map(spans.words.tag, scored_tag))
    labels = names.map(spans.phrases.label, scored_label)
    return attrs.evolve(spans, words=words).with_labels(labels)


def _are_wrappers(spans: Spans, names: Names) -> Flags:
    """For each phrase, whether it is a root such as `ROOT`, or a second such over all of it."""
    phrases = spans.phrases
    is_named = names.where(phrases.label, lambda x: is_wrapper(x) or x in (NOPARSE, _PARTIAL))
    wraps = is_named & phrases.are_first()
    fills_previous = (np.diff(phrases.start) == 0) & (np.diff(phrases.end) == 0)
    wraps[1:] |= wraps[:-1] & is_named[1:] & fills_previous
    return wraps
