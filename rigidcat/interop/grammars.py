"""NLTK's grammars. A word that stands beside other symbols there has a tag of its own here."""

from typing import TYPE_CHECKING

from rigidcat.errors import InvalidValueError, quoted
from rigidcat.interop.trees import require_text
from rigidcat.pcfg import Grammar, LexicalRule, Rule, normalize
from rigidcat.pcfg.grammar import words_amid_symbols
from rigidcat.pcfg.rules import Child, rules_at

if TYPE_CHECKING:
    import nltk


def pcfg_to_nltk(grammar: Grammar) -> "nltk.PCFG":
    """The same grammar as NLTK's, which needs the weights of each left side to sum to one.

    NLTK lists the left corners of each symbol, which can take the square of their number.

    Examples:
        >>> from rigidcat.pcfg import parse_grammar
        >>> pcfg_to_nltk(parse_grammar("S -> 'if' S | 'rain'")).productions()
        [S -> 'if' S [0.5], S -> 'rain' [0.5]]
    """
    import nltk

    words = words_amid_symbols(grammar)
    symbols = {name: nltk.Nonterminal(name) for name in grammar.nonterminals}

    def right_side(rule: Rule) -> list[nltk.Nonterminal | str]:
        if isinstance(rule, LexicalRule):
            return [rule.word]
        return [words.get(name) or symbols[name] for name in rule.rhs]

    productions = [
        nltk.ProbabilisticProduction(symbols[rule.lhs], right_side(rule), prob=grammar.weight(rule))
        for rule in grammar.rules
        if rule.lhs not in words
    ]
    try:
        return nltk.PCFG(symbols[grammar.start], productions)
    except ValueError as error:
        raise InvalidValueError(f"NLTK cannot hold this grammar: {error}") from None


def pcfg_from_nltk(grammar: "nltk.CFG") -> Grammar:
    """NLTK's `PCFG` as ours; or its `CFG`, in which the rules of a symbol get equal shares of 1.

    Examples:
        >>> import nltk
        >>> print(pcfg_from_nltk(nltk.CFG.fromstring("S -> 'a' S |")))
        S -> ε [0.5]
        S -> 'a' S [0.5]
    """
    import nltk

    if not isinstance(grammar, nltk.CFG):
        raise InvalidValueError(f"expected NLTK's CFG or PCFG, found a {type(grammar).__name__}")
    weights: dict[Rule, float] = {}
    tags: dict[Rule, float] = {}
    for production in grammar.productions():
        children = [_child(each) for each in production.rhs() if each != ""]
        rule, *word_rules = rules_at(require_text(production.lhs().symbol()), children)
        tags |= dict.fromkeys(word_rules, 1.0)
        if not isinstance(production, nltk.ProbabilisticProduction):
            weights[rule] = 1.0
        elif rule in weights:
            raise InvalidValueError(f"the rule {quoted(str(rule))} stands twice")
        else:
            weights[rule] = production.prob()
    ours = Grammar(require_text(grammar.start().symbol()), tags | weights)
    return ours if isinstance(grammar, nltk.PCFG) else normalize(ours)


def _child(symbol: "nltk.Nonterminal | str") -> Child:
    import nltk

    if isinstance(symbol, nltk.Nonterminal):
        return require_text(symbol.symbol()), False
    return require_text(symbol), True
