"""The names of a grammar's primitives, which make no difference to its sentences."""

import itertools
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rigidcat.categorial.grammar import Goal, Grammar
from rigidcat.categorial.types import FunctorRow, T, Type, TypeTable, types_of_rows
from rigidcat.errors import InvalidValueError, quoted


def primitives_of(types: Iterable[Type]) -> list[str]:
    """The names of the primitives in some types, in order of appearance."""
    table = TypeTable()
    table.add_all(types)
    return [row for row in table.rows if isinstance(row, str)]


def renamed(grammar: Grammar, names: Mapping[str, str]) -> Grammar:
    r"""The same grammar with other names for some of its primitives.

    Args:
        grammar: Any grammar.
        names: The new name for each old one. No two primitives may end up with the same.

    Examples:
        >>> print(renamed(Grammar({"owls": "x", "hunt": r"x\t"}), {"x": "np"}))
        hunt: np\t
        owls: np
    """
    table = TypeTable()
    numbers = {word: table.add_all(types) for word, types in grammar.lexicon.items()}
    goal = table.add(grammar.goal)
    used = sorted(row for row in table.rows if isinstance(row, str))
    for old in names:
        if old not in used:
            raise InvalidValueError(f"the grammar has no primitive {quoted(old)}")
    for new, count in Counter(names.get(old, old) for old in used).items():
        if count > 1:
            raise InvalidValueError(f"two primitives would be named {quoted(new)}")
    rows = [names.get(row, row) if isinstance(row, str) else row for row in table.rows]
    types = types_of_rows(rows)
    lexicon = {word: [types[number] for number in numbers[word]] for word in numbers}
    return Grammar(lexicon, goal=types[goal])


def with_short_names(grammar: Grammar, *, keep: Iterable[Type] = ()) -> Grammar:
    r"""The same grammar with the primitives `a`, `b`, `c` …, the most used first.

    Args:
        grammar: Any grammar.
        keep: Types whose primitives keep their names, as those of the goal do.

    Examples:
        >>> print(with_short_names(Grammar({"an": "x7/x12", "owl": "x12", "hunts": r"x7\t"})))
        an: a/b
        hunts: a\t
        owl: b
    """
    kept = primitives_of([grammar.goal, *keep])
    old_names = [name for name in _most_used_first(grammar) if name not in kept]
    new_names = (name for name in _short_names() if name not in kept and name != T.name)
    return renamed(grammar, dict(zip(old_names, new_names, strict=False)))


def _most_used_first(grammar: Grammar) -> list[str]:
    """The primitives, by the number of entries that have them."""
    uses = Counter[str]()
    for each, entries in Counter(each for _, each in grammar.entries()).items():
        uses.update(dict.fromkeys(primitives_of([each]), entries))
    return [name for name, _ in uses.most_common()]


def _short_names() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_lowercase, repeat=length))


def same_up_to_renaming(one: Grammar, other: Grammar, *, goal: Goal = None) -> bool:
    """Whether two grammars differ in nothing but the names of their primitives.

    Args:
        one: A grammar.
        other: Another.
        goal: The type of a sentence, if not each grammar's own. Goal must be renamed to goal.

    Examples:
        >>> one = Grammar({"a": "t/x", "b": "x"})
        >>> same_up_to_renaming(one, Grammar({"a": "t/np", "b": "np"}))
        True
        >>> same_up_to_renaming(one, Grammar({"a": "t/t", "b": "t"}))
        False
    """
    if one == other:
        return True
    if len(one.lexicon) != len(other.lexicon):
        return False
    graph = _Graph()
    graph.add(one, one.goal_for(goal))
    half = len(graph.labels)
    graph.add(other, other.goal_for(goal))
    return len(graph.labels) == 2 * half and graph.halves_match()


class _Graph:
    """The distinct parts of the types of two grammars, as two halves of one graph.

    The halves are matched by colour refinement (McKay 1981, "Practical graph isomorphism").
    Nodes that could be matched have the same colour. If several are left, one pair is guessed.
    """

    def __init__(self) -> None:
        self.labels: list[int] = []
        self._label_numbers: dict[object, int] = {}
        self.neighbours: list[list[tuple[str, int]]] = []

    def add(self, grammar: Grammar, goal: Type) -> None:
        table, first = TypeTable(), len(self.labels)
        words: dict[int, tuple[str, ...]] = {table.add(goal): ("",)}  # No real word is empty.
        for word, each in grammar.entries():
            number = table.add(each)
            words[number] = (*words.get(number, ()), word)
        for number, row in enumerate(table.rows):
            self.neighbours.append([])
            if isinstance(row, FunctorRow):
                # With its parts in its label, a deep type takes no round for each level.
                parts = self.labels[first + row.result], self.labels[first + row.argument]
                self._add_label((row.slash, words.get(number), parts))
                self._link(first + number, "result", first + row.result)
                self._link(first + number, "argument", first + row.argument)
            else:
                self._add_label(words.get(number))

    def _add_label(self, label: object) -> None:
        self.labels.append(self._label_numbers.setdefault(label, len(self._label_numbers)))

    def _link(self, functor: int, role: str, part: int) -> None:
        self.neighbours[functor].append((role, part))
        self.neighbours[part].append((f"{role} of", functor))

    def halves_match(self) -> bool:
        half = len(self.labels) // 2
        guesses: list[Iterator[list[int]]] = [iter([self.labels])]
        while guesses:
            guess = next(guesses[-1], None)
            if guess is None:
                guesses.pop()
                continue
            colours = self._refined(guess)
            sizes = Counter(colours[:half])
            if sizes != Counter(colours[half:]):
                continue
            unmatched = [node for node in range(half) if sizes[colours[node]] > 1]
            if not unmatched:
                return True
            guesses.append(_pairings(colours, unmatched[0]))
        return False

    def _refined(self, colours: list[int]) -> list[int]:
        """Split colours until nodes of one colour have neighbours of the same colours."""
        while True:
            finer = _numbered(
                (colour, *sorted((role, colours[node]) for role, node in around))
                for colour, around in zip(colours, self.neighbours, strict=True)
            )
            if len(set(finer)) == len(set(colours)):
                return finer
            colours = finer


def _pairings(colours: list[int], node: int) -> Iterator[list[int]]:
    """Each way to give a node of the first half, and one like it in the second, a new colour.

    Where many nodes are interchangeable, pairing all of them in order mostly works, so that is
    tried first.
    """
    half = len(colours) // 2
    yield _numbered([*_ranked(colours[:half]), *_ranked(colours[half:])])
    for partner in range(half, len(colours)):
        if colours[partner] == colours[node]:
            guess = list(colours)
            guess[node] = guess[partner] = len(colours)
            yield guess


def _ranked(colours: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each colour, with how often it has come so far."""
    counts = Counter[int]()
    for colour in colours:
        counts[colour] += 1
        yield colour, counts[colour]


def _numbered(values: Iterable[object]) -> list[int]:
    numbers: dict[object, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]
