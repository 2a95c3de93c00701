"""Seginer's linear-time learner of two-letter rigid grammars, and each part of his paper."""

from rigidcat.twoletter.branch import Base, Branch, base_of, infer_base, loopless_branch
from rigidcat.twoletter.counts import LetterError, assign_letters, letter_count
from rigidcat.twoletter.explanation import explain
from rigidcat.twoletter.families import Chain, Loops, loop_one_chains
from rigidcat.twoletter.graph import (
    Edges,
    Graph,
    Violation,
    graph_of,
    graph_of_branch,
    graph_of_sequences,
)
from rigidcat.twoletter.hypothesis import Failure, Hypothesis, Stage
from rigidcat.twoletter.language import FiniteLanguage, Language
from rigidcat.twoletter.learner import START, learn, observe
from rigidcat.twoletter.loop import on_loop, slash_bound
from rigidcat.twoletter.parses import Parse, left_parse, right_parse
from rigidcat.twoletter.reading import read_sample
from rigidcat.twoletter.sublanguages import language_of, sublanguage, subsample
from rigidcat.twoletter.words import EndWords, end_words

__all__ = [
    "START",
    "Base",
    "Branch",
    "Chain",
    "Edges",
    "EndWords",
    "Failure",
    "FiniteLanguage",
    "Graph",
    "Hypothesis",
    "Language",
    "LetterError",
    "Loops",
    "Parse",
    "Stage",
    "Violation",
    "assign_letters",
    "base_of",
    "end_words",
    "explain",
    "graph_of",
    "graph_of_branch",
    "graph_of_sequences",
    "infer_base",
    "language_of",
    "learn",
    "left_parse",
    "letter_count",
    "loop_one_chains",
    "loopless_branch",
    "observe",
    "on_loop",
    "read_sample",
    "right_parse",
    "slash_bound",
    "sublanguage",
    "subsample",
]
