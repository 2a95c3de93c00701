"""The search for k-valued grammars, from structures or from strings.

It moves through ever less general grammars, not through bracketings. While the grammar lacks
something, there is a short list of demands of which any solution must meet one. Each is tried in
turn, and is forbidden in the turns after it, so that no grammar is reached twice.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeAlias

import attrs

from rigidcat.categorial import Grammar, Slash, Structure
from rigidcat.unification.budget import Meter
from rigidcat.unification.unifier import SENTENCE, Mark, Snapshot, Unifier, named_lexicon

Demand: TypeAlias = tuple[int, Slash | None, int]
"""That the first type take the second across the slash; or with no slash, that they be equal."""


@attrs.frozen
class State:
    """How many examples are dealt with, and the nodes of each word's types."""

    done: int
    lexicon: dict[str, tuple[int, ...]]


Advance: TypeAlias = Callable[[Unifier, Snapshot, State], tuple[State, list[Demand] | None]]
"""Goes on until the grammar lacks something. Gives no list if it lacks nothing."""


@attrs.frozen
class _Choice:
    state: State
    untried: list[Demand]
    tried: list[Demand]
    mark: Mark


def solutions(advance: Advance, meter: Meter) -> Iterator[Grammar]:
    """Grammars that fit, among them all the most general ones."""
    unifier, choices = Unifier(), list[_Choice]()
    state: State | None = State(0, {})
    while state is not None:
        snapshot = Snapshot(unifier)
        forbidden = {
            (snapshot(one), slash, snapshot(other))
            for choice in choices
            for one, slash, other in choice.tried[:-1]
        }
        if not any(_is_met(snapshot, demand) for demand in forbidden):
            state, demands = advance(unifier, snapshot, state)
            if demands is None:
                meter.spend(20 + 10 * sum(map(len, state.lexicon.values())))
                yield Grammar(named_lexicon(unifier, state.lexicon))
            else:
                untried = [demand for demand in reversed(demands) if demand not in forbidden]
                choices.append(_Choice(state, untried, [], unifier.mark()))
        meter.spend(10 + len(snapshot.rows) + len(forbidden) + len(choices) // 4)
        state = _next_turn(unifier, choices, meter)


def _next_turn(unifier: Unifier, choices: list[_Choice], meter: Meter) -> State | None:
    """Back up to the latest choice with a demand that can be met, and meet it."""
    while choices:
        choice = choices[-1]
        unifier.undo(choice.mark)
        if not choice.untried:
            choices.pop()
            continue
        meter.spend(4)
        one, slash, other = demand = choice.untried.pop()
        fits = unifier.apply(one, other, slash) is not None if slash else unifier.unify(one, other)
        if fits and unifier.is_finite([one]):
            choice.tried.append(demand)
            return choice.state
    return None


def _is_met(snapshot: Snapshot, demand: Demand) -> bool:
    one, slash, other = demand
    term = snapshot.rows[one]
    return isinstance(term, tuple) and term[1:] == (slash, other) if slash else one == other


def for_structures(structures: Sequence[Structure], k: int, meter: Meter) -> Advance:
    """Add each structure's general form. Of k + 1 types of a word, two must then be one."""

    def advance(
        unifier: Unifier, snapshot: Snapshot, state: State
    ) -> tuple[State, list[Demand] | None]:
        done, lexicon = state.done, dict(state.lexicon)
        while True:
            for word in structures[done - 1].words if done else ():
                if len(lexicon[word]) > k:
                    types = lexicon[word] = tuple(dict.fromkeys(map(snapshot, lexicon[word])))
                    if len(types) > k:
                        pairs = itertools.combinations(types[: k + 1], 2)
                        return State(done, lexicon), [(one, None, other) for one, other in pairs]
            if done == len(structures):
                return State(done, lexicon), None
            structure, done = structures[done], done + 1
            meter.spend(3 * len(structure.words) + len(lexicon) // 50)
            if not snapshot.derives(structure, lexicon):
                for word, node in zip(
                    structure.words, unifier.general_form(structure), strict=True
                ):
                    lexicon[word] = (*lexicon.get(word, ()), node)

    return advance


def for_strings(strings: Sequence[Sequence[str]], k: int, meter: Meter) -> Advance:
    """Give each word k unknown types, and parse each string with what is known of them.

    If it has no parse yet, then in any solution two neighbouring phrases of this chart combine.
    """
    # A word has no use for more types than occurrences.
    slots = Counter(word for words in strings for word in words)

    def advance(
        unifier: Unifier, snapshot: Snapshot, state: State
    ) -> tuple[State, list[Demand] | None]:
        lexicon = state.lexicon

        def is_untouched(node: int) -> bool:
            return unifier.links[node] == -1 and unifier.terms[node] is None and node not in taken

        for done in range(state.done, len(strings)):
            words = strings[done]
            if new := [word for word in words if word not in lexicon]:
                lexicon = lexicon | {
                    word: tuple(unifier.new() for _ in range(min(k, slots[word]))) for word in new
                }
            taken = _arguments(snapshot, lexicon) if k > 1 else ()
            cells = []
            for word in words:  # Untouched types are all alike, and one demand can involve two.
                spare = [node for node in lexicon[word] if is_untouched(node)][
                    1 + (words.count(word) > 1) :
                ]
                cells.append({snapshot(node): None for node in lexicon[word] if node not in spare})
            if (demands := _parse(snapshot, cells, meter)) is not None:
                return State(done, lexicon), demands
        taken = _arguments(snapshot, lexicon) if k > 1 else ()
        used = {
            w: tuple(itertools.filterfalse(is_untouched, ns)) or ns[:1] for w, ns in lexicon.items()
        }
        return State(len(strings), used), None

    return advance


def _arguments(snapshot: Snapshot, lexicon: dict[str, tuple[int, ...]]) -> Container[int]:
    """The nodes that are the argument of some type."""
    for nodes in lexicon.values():
        for node in nodes:
            snapshot(node)
    return {term[2] for term in snapshot.rows.values() if isinstance(term, tuple)}


def _parse(snapshot: Snapshot, words: list[dict[int, None]], meter: Meter) -> list[Demand] | None:
    """Nothing if the words have the type `t`; else each demand that would add to their chart."""
    rows, demands = snapshot.rows, dict[Demand, None]()
    ending: list[dict[int, int]] = [{}]  # By end and type, a bit for each start.
    for end, types in enumerate(words):
        starts = dict.fromkeys(types, 1 << end)
        agenda, steps = list(starts.items()), 2
        while agenda:
            right, middles = agenda.pop()
            while middles:
                middles ^= 1 << (middle := middles.bit_length() - 1)
                for left, firsts in ending[middle].items():
                    steps += 1
                    for demand in ((left, "/", right), (right, "\\", left)):
                        term = rows[demand[0]]
                        if term is not None and (term == "t" or term[1] != demand[1]):
                            continue
                        if term is None or term[2] != demand[2]:
                            demands[demand] = None
                        elif new := firsts & ~starts.get(term[0], 0):
                            starts[term[0]] = starts.get(term[0], 0) | new
                            agenda.append((term[0], new))
        ending.append(starts)
        meter.spend(steps)
    whole = [node for node, starts in ending[-1].items() if starts & 1]
    if SENTENCE in whole:
        return None
    return [*((node, None, SENTENCE) for node in whole if rows[node] is None), *demands]
