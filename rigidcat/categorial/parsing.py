"""What can be asked of a grammar about one sentence or structure."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from rigidcat.categorial.chart import Item, Split, chart_of
from rigidcat.categorial.derivation import Derivation, Leaf, assemble
from rigidcat.categorial.grammar import Goal, Grammar
from rigidcat.categorial.structure import LEAF, Structure
from rigidcat.categorial.types import FunctorRow, Slash, Type


def recognises(grammar: Grammar, sentence: str | Sequence[str], goal: Goal = None) -> bool:
    r"""Whether a sentence has a derivation. Without a `goal`, that is `sentence in grammar`.

    Args:
        grammar: The types of the words.
        sentence: A text, or its words.
        goal: The type that the whole must have, if not the grammar's own.

    Examples:
        >>> grammar = Grammar({"owls": "np", "hunt": r"np\t"})
        >>> recognises(grammar, "owls hunt"), recognises(grammar, "hunt owls")
        (True, False)
    """
    chart = chart_of(grammar.rules, grammar.words(sentence))
    return chart.whole(grammar.goal_for(goal)) is not None


def count_derivations(grammar: Grammar, sentence: str | Sequence[str], goal: Goal = None) -> int:
    r"""The number of derivations, without listing them. The arguments are those of `recognises`.

    Examples:
        >>> count_derivations(Grammar({"a": "t", "+": r"(t\t)/t"}), "a+a+a+a")
        5
    """
    chart = chart_of(grammar.rules, grammar.words(sentence))
    root = chart.whole(grammar.goal_for(goal))
    return 0 if root is None else chart.count(root)


def derivations(
    grammar: Grammar, sentence: str | Sequence[str], goal: Goal = None
) -> Iterator[Derivation]:
    r"""Every derivation of a sentence, lazily. The arguments are those of `recognises`.

    Examples:
        >>> for each in derivations(Grammar({"a": "t", "+": r"(t\t)/t"}), "a+a+a"):
        ...     print(each)
        (< (< a (> + a)) (> + a))
        (< a (> + (< a (> + a))))
    """
    words = grammar.words(sentence)
    chart = chart_of(grammar.rules, words)
    root = chart.whole(grammar.goal_for(goal))
    if root is None:
        return
    # An odometer: each node that a walk meets is a wheel, which says what split it takes.
    wheels: list[int] = []
    splits_of = cache(chart.splits)
    while True:
        derivation, sizes = _walk(root, splits_of, wheels, words, grammar.rules.table.types)
        yield derivation
        wheels += [0] * (len(sizes) - len(wheels))
        while wheels and wheels[-1] == sizes[len(wheels) - 1] - 1:
            wheels.pop()
        if not wheels:
            return
        wheels[-1] += 1


def _walk(
    root: Item,
    splits_of: Callable[[Item], list[Split]],
    choices: Sequence[int],
    words: Sequence[str],
    types: Sequence[Type],
) -> tuple[Derivation, list[int]]:
    """The derivation that takes these splits and then first ones, and how many each node had."""
    steps: list[Leaf | Slash] = []
    sizes: list[int] = []
    chosen = iter(choices)
    pending = [root]
    while pending:
        item = pending.pop()
        splits = splits_of(item)
        if splits:
            split = splits[next(chosen, 0)]
            sizes.append(len(splits))
            steps.append(split.slash)
            pending += [split.left, split.right]
        else:
            steps.append(Leaf(words[item.start], types[item.type]))
    return assemble(reversed(steps)), sizes


def derive(grammar: Grammar, structure: Structure, goal: Goal = None) -> Derivation | None:
    r"""A derivation with this very structure, if the grammar has one.

    Args:
        grammar: The types of the words.
        structure: The words, and how they must combine.
        goal: The type that the whole must have, if not the grammar's own.

    Examples:
        >>> grammar = Grammar({"owls": "np", "hunt": [r"np\t", r"(np\t)/np"]})
        >>> print(derive(grammar, Structure(["owls", "hunt"], "..<")).types[1])
        np\t
    """
    if not isinstance(structure, Structure):
        raise TypeError("expected a Structure, as parse_structure gives or a derivation holds")
    rules, words = grammar.rules, grammar.words(structure.words)
    rows = rules.table.rows
    # For each join in postfix order: the types that it can give, and the functor for each.
    joins: list[dict[int, int]] = []

    def leaf(position: int) -> dict[int, int]:
        return {number: number for number in rules.types_of_word.get(words[position], ())}

    def join(functors: dict[int, int], arguments: dict[int, int], slash: Slash) -> dict[int, int]:
        joins.append(rules.applied(functors, arguments, slash))
        return joins[-1]

    root = rules.number_of(grammar.goal_for(goal))
    if root is None or root not in structure.fold(leaf, join):
        return None
    # Back down from the root, right to left, giving each node the type that its parent needs.
    types: list[Type] = []
    wanted = [root]
    for step in reversed(structure.shape):
        if step == LEAF:
            types.append(rules.table.types[wanted.pop()])
            continue
        functor = joins.pop()[wanted.pop()]
        row = rows[functor]
        assert isinstance(row, FunctorRow)
        wanted += [functor, row.argument] if row.slash == "/" else [row.argument, functor]
    return Derivation(structure, types[::-1])
