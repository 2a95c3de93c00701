"""What a grammar lacks to generate a string, read off a chart of what it has so far."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TypeAlias

from rigidcat.unification.budget import Meter
from rigidcat.unification.search import Advance, Demand, Option, Site, State
from rigidcat.unification.unifier import SENTENCE, Snapshot, Unifier

_Lexicon: TypeAlias = Mapping[str, tuple[int, ...]]


def for_strings(strings: Sequence[Sequence[str]], k: int, meter: Meter) -> Advance:
    """Give each word k unknown types, and parse each string with what is known of them.

    If it has no parse yet, then in any solution two neighbouring phrases of this chart combine.
    """
    # A word has no use for more types than occurrences.
    slots = Counter(word for words in strings for word in words)

    def advance(
        unifier: Unifier, snapshot: Snapshot, state: State
    ) -> tuple[State, list[Option] | None]:
        while state.done < len(strings):
            words = strings[state.done]
            if new := dict.fromkeys(word for word in words if word not in state.lexicon):
                fresh = {w: tuple(unifier.new() for _ in range(min(k, slots[w]))) for w in new}
                state = State(state.done, state.lexicon | fresh)
            untouched = _untouched(unifier, snapshot, state.lexicon) if k > 1 else ()
            cells = {
                end: (end - 1, _offered(snapshot, state.lexicon[w], untouched, words.count(w)))
                for end, w in enumerate(words, 1)
            }
            if (options := _lacking(snapshot, cells, state, meter)) is not None:
                return state, options
            state = State(state.done + 1, state.lexicon)
        untouched = _untouched(unifier, snapshot, state.lexicon) if k > 1 else ()
        lexicon = {
            word: tuple(node for node in nodes if node not in untouched) or nodes[:1]
            for word, nodes in state.lexicon.items()
        }
        return State(state.done, lexicon), None

    return advance


def _untouched(unifier: Unifier, snapshot: Snapshot, lexicon: _Lexicon) -> set[int]:
    """The types of words about which nothing is known, and which are part of no other."""
    nodes = [node for nodes in lexicon.values() for node in nodes]
    unknown = {n for n in nodes if snapshot.rows[snapshot(n)] is None and unifier.links[n] == -1}
    return unknown - {term[2] for term in snapshot.rows.values() if isinstance(term, tuple)}


def _offered(
    snapshot: Snapshot, nodes: Sequence[int], untouched: Container[int], occurrences: int
) -> Iterable[int]:
    """A word's types. Untouched ones are all alike, and one demand can involve just two."""
    spare = [node for node in nodes if node in untouched][min(occurrences, 2) :]
    return [snapshot(node) for node in nodes if node not in spare]


def _lacking(
    snapshot: Snapshot, cells: dict[int, tuple[int, Iterable[int]]], state: State, meter: Meter
) -> list[Option] | None:
    """Nothing if the string has the type `t`; else each option that would add to its chart.

    `cells` has the start and the types of each word, by its end. A demand that arises in just
    one place comes with its site, since a derivation that does not use it there has no need of it.
    """
    for (functor, _, _), (start, _, end) in state.used:
        for inside in range(start + 1, end):
            cells.pop(inside, None)
        term = snapshot.rows[snapshot(functor)]
        assert isinstance(term, tuple)
        cells[end] = start, [term[0]]
    whole, places = _chart(snapshot, cells, meter)
    if SENTENCE in whole:
        return None
    unused = {((snapshot(a), slash, snapshot(b)), site) for (a, slash, b), site in state.unused}
    options: list[Option] = [((n, None, SENTENCE), None) for n in whole if not snapshot.rows[n]]
    for demand, site in places.items():
        if (demand, site) not in unused:
            options.append((demand, site))
    return options


def _chart(
    snapshot: Snapshot, cells: Mapping[int, tuple[int, Iterable[int]]], meter: Meter
) -> tuple[list[int], dict[Demand, Site | None]]:
    """The types of the whole string; and each unmet demand, with its site if it has but one."""
    rows, places = snapshot.rows, dict[Demand, Site | None]()
    ending: dict[int, dict[int, int]] = {0: {}}  # By end and type, a bit for each start.
    for end, (start, types) in cells.items():
        starts = ending[end] = dict.fromkeys(types, 1 << start)
        agenda, steps = list(starts.items()), 2
        while agenda:
            right, middles = agenda.pop()
            while middles:
                middles ^= 1 << (middle := middles.bit_length() - 1)
                for left, firsts in ending[middle].items():
                    steps += 1
                    demands: tuple[Demand, ...] = (left, "/", right), (right, "\\", left)
                    for demand in demands:
                        term = rows[demand[0]]
                        if term is not None and (term == "t" or term[1] != demand[1]):
                            continue
                        if term is None or term[2] != demand[2]:
                            is_only = demand not in places and not firsts & firsts - 1
                            site = firsts.bit_length() - 1, middle, end
                            places[demand] = site if is_only else None
                        elif new := firsts & ~starts.get(term[0], 0):
                            starts[term[0]] = starts.get(term[0], 0) | new
                            agenda.append((term[0], new))
        meter.spend(steps)
    return [node for node, firsts in starts.items() if firsts & 1], places
