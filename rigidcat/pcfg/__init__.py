"""Probabilistic context-free grammars: induction, files, parsing and sampling."""

from rigidcat.pcfg.counts import START, Counts, learn, normalize, observe
from rigidcat.pcfg.files import format_grammar, read_grammar, write_grammar
from rigidcat.pcfg.grammar import Grammar
from rigidcat.pcfg.rules import ChildlessNodeError, LexicalRule, NonLexicalRule, Rule

__all__ = [
    "START",
    "ChildlessNodeError",
    "Counts",
    "Grammar",
    "LexicalRule",
    "NonLexicalRule",
    "Rule",
    "format_grammar",
    "learn",
    "normalize",
    "observe",
    "read_grammar",
    "write_grammar",
]
