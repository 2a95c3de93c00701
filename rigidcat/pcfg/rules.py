"""The rules of a context-free grammar."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

import attrs

from rigidcat.errors import InvalidValueError, RigidcatError, quoted
from rigidcat.pcfg.formats.notation import EMPTY, spell_symbol, spell_word
from rigidcat.treebank.tree import END, OPEN, WORD, Tree, flatten


@attrs.frozen(init=False, weakref_slot=False)
class LexicalRule:
    """A rule that rewrites the nonterminal `lhs` to one `word`.

    Examples:
        >>> print(LexicalRule("N", "owl"))
        N -> 'owl'
    """

    lhs: str
    word: str

    def __init__(self, lhs: str, word: str) -> None:
        if not (lhs and word):
            raise InvalidValueError("a lexical rule needs a nonterminal and a word")
        _set_tag(self, lhs)
        _set_word(self, word)

    def __str__(self) -> str:
        return f"{spell_symbol(self.lhs)} -> {spell_word(self.word)}"


@attrs.frozen(init=False, weakref_slot=False)
class NonLexicalRule:
    """A rule that rewrites the nonterminal `lhs` to the nonterminals `rhs`, of which may be none.

    Examples:
        >>> print(NonLexicalRule("S", ["NP", "VP"]), NonLexicalRule("Det", []), sep="; ")
        S -> NP VP; Det -> ε
    """

    lhs: str
    rhs: tuple[str, ...]

    def __init__(self, lhs: str, rhs: Iterable[str]) -> None:
        if isinstance(rhs, str):
            raise InvalidValueError(f"the right side is a list of nonterminals, such as [{rhs!r}]")
        symbols = tuple(rhs)
        if not lhs or "" in symbols:
            raise InvalidValueError("a nonterminal needs a name")
        _set_lhs(self, lhs)
        _set_rhs(self, symbols)

    def __str__(self) -> str:
        return f"{spell_symbol(self.lhs)} -> {' '.join(map(spell_symbol, self.rhs)) or EMPTY}"


# The setters of the slots: the quickest way to fill a frozen value, and a grammar has many rules.
_set_tag, _set_word = (vars(LexicalRule)[name].__set__ for name in ("lhs", "word"))
_set_lhs, _set_rhs = (vars(NonLexicalRule)[name].__set__ for name in ("lhs", "rhs"))

Rule: TypeAlias = LexicalRule | NonLexicalRule
"""A rule of either kind."""


@attrs.define(auto_exc=True, slots=False)
class ChildlessNodeError(RigidcatError, ValueError):
    """A node with this `label` has no children. In a treebank that is a note, and no syntax.

    Examples:
        >>> from rigidcat import pcfg
        >>> try:
        ...     pcfg.learn([Tree("COMMENT")])
        ... except ChildlessNodeError as error:
        ...     error.label
        'COMMENT'
    """

    label: str

    def __str__(self) -> str:
        return (
            f"a node {quoted(self.label)} has no children, so it gives no rule; "
            "clean the trees first (--clean, or treebank.clean)"
        )


def refuse_empty(rules: Iterable[Rule]) -> None:
    """Raise a `ChildlessNodeError` if one of the rules that were read off trees is empty."""
    for rule in rules:
        if isinstance(rule, NonLexicalRule) and not rule.rhs:
            raise ChildlessNodeError(rule.lhs)


def children_of(rule: Rule) -> tuple[str, ...]:
    """The nonterminals on the right side of a rule of either kind."""
    return rule.rhs if isinstance(rule, NonLexicalRule) else ()


def rule_order(rule: Rule) -> tuple[str, bool, tuple[str, ...]]:
    """A key that sorts rules the same on every run."""
    if isinstance(rule, LexicalRule):
        return rule.lhs, True, (rule.word,)
    return rule.lhs, False, rule.rhs


def word_tag(word: str) -> str:
    """The tag of a word that stands beside others. Brackets keep it apart from any real label."""
    return f"({word})"


def is_word_tag(symbol: str) -> bool:
    """Whether a symbol is in brackets, so that trees do not show it."""
    return symbol.startswith("(") and symbol.endswith(")")


Child: TypeAlias = tuple[str, bool]
"""A word or the label of a subtree, and whether it is a word."""


def rules_at(label: str, children: Sequence[Child]) -> list[Rule]:
    """The rule that one node uses, and then those of any words that stand beside others."""
    if len(children) == 1:
        [(name, is_word)] = children
        return [LexicalRule(label, name) if is_word else NonLexicalRule(label, (name,))]
    rhs = [word_tag(name) if is_word else name for name, is_word in children]
    words = [LexicalRule(word_tag(name), name) for name, is_word in children if is_word]
    return [NonLexicalRule(label, rhs), *words]


def require_tree(tree: object) -> None:
    """Refuse what is no `Tree`, such as NLTK's kind or a text."""
    if not isinstance(tree, Tree):
        raise InvalidValueError(f"expected a treebank.Tree, found a {type(tree).__name__}")


def rules_of(tree: Tree) -> Iterator[Rule]:
    """The rule read off at each position of a tree."""
    require_tree(tree)
    names, shape = flatten(tree)
    unread = iter(names)
    labels: list[str] = []  # The nodes that are open, and below, the children of each so far.
    families: list[list[Child]] = [[]]
    for step in shape:
        if step == OPEN:
            labels.append(next(unread))
            families[-1].append((labels[-1], False))
            families.append([])
        elif step == WORD:
            families[-1].append((next(unread), True))
        elif step == END:
            yield from rules_at(labels.pop(), families.pop())
