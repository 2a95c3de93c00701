"""NLTK's PCFGs. A word that stands beside other symbols there has a tag of its own here."""

from collections import Counter
from typing import TYPE_CHECKING

from rigidcat.errors import InvalidValueError, quoted
from rigidcat.interop.trees import require_text
from rigidcat.pcfg import Grammar, LexicalRule, NonLexicalRule, Rule
from rigidcat.pcfg.rules import rules_at, word_tag

if TYPE_CHECKING:
    import nltk


def pcfg_to_nltk(grammar: Grammar) -> "nltk.PCFG":
    """The same grammar as NLTK's, which needs the weights of each left side to sum to one."""
    import nltk

    rules, words = grammar.rules, _words_beside_others(grammar)
    symbols: dict[str, nltk.Nonterminal] = {n: nltk.Nonterminal(n) for n in grammar.nonterminals}
    productions = [
        nltk.ProbabilisticProduction(
            symbols[rule.lhs],
            [rule.word]
            if isinstance(rule, LexicalRule)
            else [words.get(name) or symbols[name] for name in rule.rhs],
            prob=grammar._weights[rule],
        )
        for rule in rules
        if rule.lhs not in words
    ]
    try:
        return nltk.PCFG(symbols[grammar.start], productions)
    except ValueError as error:
        raise InvalidValueError(f"NLTK cannot hold this grammar: {error}") from None


def _words_beside_others(grammar: Grammar) -> dict[str, str]:
    """The tags that are just what `pcfg_from_nltk` makes of a word in a longer rule."""
    options = Counter(rule.lhs for rule in grammar._weights)
    sides = [rule.rhs for rule in grammar._weights if isinstance(rule, NonLexicalRule)]
    beside = {name for rhs in sides for name in rhs}
    beside -= {grammar.start, *(rhs[0] for rhs in sides if len(rhs) == 1)}
    return {
        rule.lhs: rule.word
        for rule, weight in grammar._weights.items()
        if isinstance(rule, LexicalRule) and rule.lhs in beside
        if (rule.lhs, weight, options[rule.lhs]) == (word_tag(rule.word), 1, 1)
    }


def pcfg_from_nltk(grammar: "nltk.PCFG") -> Grammar:
    """The same grammar as ours. No rule may have an empty right side, or stand twice."""
    weights: dict[Rule, float] = {}
    tags: dict[Rule, float] = {}
    for production in grammar.productions():
        rhs = [
            (each, True) if isinstance(each, str) else (require_text(each.symbol()), False)
            for each in production.rhs()
        ]
        if not rhs:
            raise InvalidValueError(f"the rule {quoted(str(production))} has an empty right side")
        rule, *words = rules_at(require_text(production.lhs().symbol()), rhs)
        if rule in weights:
            raise InvalidValueError(f"the rule {quoted(str(rule))} stands twice")
        weights[rule] = production.prob()
        tags |= dict.fromkeys(words, 1.0)
    return Grammar(require_text(grammar.start().symbol()), tags | weights)
