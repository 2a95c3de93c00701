"""Grammars, models and languages as cards of a few lines, however large they are."""

import heapq
from collections import deque
from collections.abc import Mapping

from rigidcat import categorial, extraction, pcfg, twoletter
from rigidcat.categorial import Notation, format_type
from rigidcat.draw.figure import FAINT, INK, WORD, Figure, note, stacked, table_figure
from rigidcat.draw.graphs import graph_figure
from rigidcat.draw.registry import figure_of
from rigidcat.errors import shortened
from rigidcat.pcfg.grammar import words_amid_symbols
from rigidcat.pcfg.rules import children_of, rule_order

_WHOLE_ROWS = 40  # A grammar with more entries or rules than this gets a summary.
_SUMMARY_WORDS, _SUMMARY_RULES, _RULES_A_SYMBOL = 20, 30, 3
_LONGEST_CELL, _LARGEST_GRAPH = 100, 60
_TYPE_SPACING = 1.5  # Slashes and brackets are so narrow that they would run together.


@figure_of.register
def lexicon_figure(grammar: categorial.Grammar, notation: Notation) -> Figure:
    """Each word with its types. A rigid grammar of two letters gets its graph below them."""
    entries, lexicon = grammar.entries(), grammar.lexicon
    heading = f"{len(lexicon):,} words, {len(entries):,} entries, at most {grammar.k:,} for a word"
    if grammar.goal != categorial.T:
        heading += f"; sentences are {_type_cell(grammar.goal, notation)}"
    if len(entries) <= _WHOLE_ROWS:
        rows = [[_cell(word), _type_cell(each, notation)] for word, each in entries]
    else:
        heading += "\nThe words with the most types, each with its smallest:"
        words = heapq.nsmallest(_SUMMARY_WORDS, lexicon, lambda word: (-len(lexicon[word]), word))
        rows = [
            [_cell(word), _type_cell(lexicon[word][0], notation), _more(len(lexicon[word]) - 1)]
            for word in words
        ]
    table = table_figure(rows, [WORD, INK, FAINT], _TYPE_SPACING)
    if len(lexicon) != 2 or not (grammar.is_rigid and grammar.spells):
        return stacked([note(heading), table])
    graph = twoletter.graph_of(grammar)
    if len(graph.edges) > _LARGEST_GRAPH:
        return table
    return stacked([table, graph_figure(graph, notation)])


def _type_cell(whole: categorial.Type, notation: Notation) -> str:
    return _cell(format_type(whole, notation))


@figure_of.register
def _counted_lexicon_figure(lexicon: extraction.Lexicon, notation: Notation) -> Figure:
    return lexicon_figure(lexicon.grammar(), notation)


@figure_of.register
def _categorial_model_figure(model: extraction.Model, notation: Notation) -> Figure:
    return lexicon_figure(model.lexicon(), notation)


@figure_of.register
def rules_figure(grammar: pcfg.Grammar, _notation: Notation) -> Figure:
    """All rules; or else the heaviest of each symbol, following them down from the start."""
    hidden = len(words_amid_symbols(grammar))  # Each has a tag and a rule that nobody wrote.
    rules, symbols = len(grammar.items()) - hidden, len(grammar.nonterminals) - hidden
    heading = f"{rules:,} rules, {symbols:,} nonterminals, {len(grammar.terminals):,} words"
    if rules <= _WHOLE_ROWS:
        rows = _rule_rows(grammar, _WHOLE_ROWS, _WHOLE_ROWS)
    else:
        heading += "\nThe heaviest rules, from the start symbol down:"
        rows = _rule_rows(grammar, _SUMMARY_RULES, _RULES_A_SYMBOL)
    return stacked([note(heading), table_figure(rows, [INK, INK, WORD, FAINT])])


@figure_of.register
def _model_figure(model: pcfg.Model, notation: Notation) -> Figure:
    return rules_figure(pcfg.normalize(model.counts), notation)


def _rule_rows(grammar: pcfg.Grammar, enough: int, rules_a_symbol: int) -> list[list[str]]:
    """Take the symbols breadth first, and then those that the start symbol does not reach."""
    words = words_amid_symbols(grammar)
    unseen: dict[str, list[pcfg.Rule]] = {}
    for rule, _ in grammar.items():
        if rule.lhs not in words:
            unseen.setdefault(rule.lhs, []).append(rule)
    pending, rows = deque([grammar.start]), list[list[str]]()
    while unseen and len(rows) < enough:
        rules = unseen.pop(pending.popleft() if pending else min(unseen), [])
        heaviest = heapq.nsmallest(
            rules_a_symbol, rules, lambda rule: (-grammar.weight(rule), rule_order(rule))
        )
        for rule in heaviest:
            right, weight = _cell(_right_side(rule, words)), f"{grammar.weight(rule):.3g}"
            unshown = len(rules) - len(heaviest) if rule is heaviest[-1] else 0
            rows.append([_cell(rule.lhs), f"→  {right}", weight, _more(unshown)])
            pending += children_of(rule)
    return rows


def _right_side(rule: pcfg.Rule, words: Mapping[str, str]) -> str:
    if isinstance(rule, pcfg.LexicalRule):
        return f"'{rule.word}'"
    return " ".join(f"'{words[each]}'" if each in words else each for each in rule.rhs) or "ε"


def _cell(text: str) -> str:
    return shortened(text, _LONGEST_CELL)


def _more(unshown: int) -> str:
    return f"and {unshown:,} more" if unshown else ""


@figure_of.register
def _language_figure(
    language: twoletter.Language | twoletter.FiniteLanguage, notation: Notation
) -> Figure:
    return stacked([note(str(language), INK), _first_grammar(language, notation)])


@figure_of.register
def _hypothesis_figure(hypothesis: twoletter.Hypothesis, notation: Notation) -> Figure:
    summary, language = note(twoletter.summary(hypothesis), INK), hypothesis.conjecture()
    return summary if language is None else stacked([summary, _first_grammar(language, notation)])


def _first_grammar(
    language: twoletter.Language | twoletter.FiniteLanguage, notation: Notation
) -> Figure:
    steps = language.steps()
    if steps > _LARGEST_GRAPH:
        return note(f"Its graph, of {steps:,} steps, is not shown.")
    return lexicon_figure(next(language.grammars()), notation)
