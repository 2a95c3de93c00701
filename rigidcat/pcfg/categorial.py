r"""Categorial grammars as context-free ones, so that they get weights and the fast parser.

A type's label is its text with braces for brackets, such as `{np\t}/np`, which trees can hold.
"""

import math
from functools import cache, lru_cache

from rigidcat import categorial, pcfg
from rigidcat.categorial import Derivation, Functor, Notation, Slash, Type
from rigidcat.categorial.derivation import Leaf, assemble
from rigidcat.categorial.grammar import Goal
from rigidcat.errors import InvalidValueError
from rigidcat.treebank import Tree


@lru_cache(1 << 14)
def label_of(whole: Type, notation: Notation = "paper") -> str:
    """The label that stands for a type."""
    return categorial.format_type(whole, notation).replace("(", "{").replace(")", "}")


@lru_cache(1 << 14)
def type_of(label: str) -> Type:
    """The type that a label stands for. A note after a colon is no part of it."""
    text, _, _ = label.partition(":")
    return categorial.parse_type(text.replace("{", "(").replace("}", ")"))


def tree_of(derivation: Derivation) -> Tree:
    r"""A derivation as a tree whose labels are types.

    Examples:
        >>> lexicon = categorial.Grammar({"owls": "np", "hunt": r"np\t"})
        >>> print(tree_of(next(categorial.derivations(lexicon, "owls hunt"))))
        (t (np owls) (np\t hunt))
    """
    trees: list[Tree] = []
    for phrase in derivation.phrases():
        if phrase.slash is None:
            trees.append(Tree(label_of(phrase.type), [derivation.structure.words[phrase.start]]))
        else:
            right, left = trees.pop(), trees.pop()
            trees.append(Tree(label_of(phrase.type), [left, right]))
    return trees[0]


def derivation_of(tree: Tree) -> Derivation:
    r"""Undo `tree_of`; for instance on the best parse by a grammar `from_categorial`.

    Examples:
        >>> from rigidcat.treebank import parse_tree
        >>> print(derivation_of(parse_tree(r"(t (np owls) (np\t hunt))")))
        (< owls hunt)
    """
    steps: list[Leaf | Slash] = []
    pending = [tree]
    while pending:  # Right to left, parents first: the reverse of postfix order.
        node = pending.pop()
        match node.children:
            case (str() as word,):
                steps.append(Leaf(word, type_of(node.label)))
            case (Tree() as left, Tree() as right):
                steps.append(_slash(type_of(node.label), type_of(left.label), type_of(right.label)))
                pending += [left, right]
            case _:
                raise InvalidValueError("each node of a derivation has one word or two subtrees")
    return assemble(reversed(steps))


@lru_cache(1 << 14)
def _slash(result: Type, left: Type, right: Type) -> Slash:
    if left == Functor(result, "/", right):
        return "/"
    if right == Functor(result, "\\", left):
        return "\\"
    raise InvalidValueError("in a derivation, each functor must take its argument")


def from_categorial(
    lexicon: categorial.Grammar,
    counts: "pcfg.Counts | None" = None,
    *,
    smoothing: float = 1.0,
    goal: Goal = None,
    notation: Notation = "paper",
) -> "pcfg.Grammar":
    r"""The context-free grammar with the same derivations, weighted by relative frequency.

    Args:
        lexicon: Any categorial grammar.
        counts: The rule counts of some derivations, each as its `tree_of`, if there are any.
        smoothing: What is added to every count. With 0, unseen rules and their sentences are lost.
        goal: The type of sentences, if not the lexicon's own. It becomes the start symbol.
        notation: How the labels are written. `tree_of` and `derivation_of` use the paper's.

    Examples:
        >>> grammar = from_categorial(categorial.Grammar({"owls": "np", "hunt": r"np\t"}))
        >>> len(grammar.rules), grammar.start
        (3, 't')
    """
    if not 0 <= smoothing < math.inf:
        raise InvalidValueError("smoothing is a finite number, 0 or more")
    if counts is not None and notation != "paper":
        raise InvalidValueError("the counts of derivations go with the paper's notation")
    seen = {} if counts is None else dict(counts.rules)
    smoothed = {rule: seen.get(rule, 0) + smoothing for rule in _rules(lexicon, notation)}
    totals: dict[str, float] = {}
    for rule, count in smoothed.items():
        totals[rule.lhs] = totals.get(rule.lhs, 0) + count
    weights = {rule: count / totals[rule.lhs] for rule, count in smoothed.items() if count}
    return pcfg.Grammar(label_of(lexicon.goal_for(goal), notation), weights)


def _rules(lexicon: categorial.Grammar, notation: Notation) -> "list[pcfg.Rule]":
    numbered = lexicon.rules
    label = cache(lambda number: label_of(numbered.table.types[number], notation))
    rules: list[pcfg.Rule] = []
    for number, words in numbered.words_of_type.items():
        rules += [pcfg.LexicalRule(label(number), word) for word in words]
    for result, applications in numbered.applications.items():
        for left, right, _ in applications:
            rules.append(pcfg.NonLexicalRule(label(result), (label(left), label(right))))
    return rules
