"""Learners over any alphabet, by unifying types.

This package itself learns rigid grammars from structures. `kvalued`, `strings` and `greedy` are
the other learners, each with the same three names.
"""

from rigidcat.unification import greedy, kvalued, strings
from rigidcat.unification.budget import BUDGET, BudgetError
from rigidcat.unification.candidates import Answer, Candidates
from rigidcat.unification.dependencies import Dependencies, read_conllu
from rigidcat.unification.rigid import START, Failure, Hypothesis, general_form, learn, observe

__all__ = [
    "BUDGET",
    "START",
    "Answer",
    "BudgetError",
    "Candidates",
    "Dependencies",
    "Failure",
    "Hypothesis",
    "general_form",
    "greedy",
    "kvalued",
    "learn",
    "observe",
    "read_conllu",
    "strings",
]
