"""The search for k-valued grammars, and its steps for a sample of structures.

It moves through ever less general grammars, not through bracketings. While the grammar lacks
something, there is a short list of demands of which any solution must meet one. Each is tried in
turn, and is ruled out in the turns after it, so that no work is done twice.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import attrs

from rigidcat.categorial import Grammar, Slash, Structure
from rigidcat.unification.budget import Meter
from rigidcat.unification.unifier import Mark, Snapshot, Unifier, named_lexicon

Demand: TypeAlias = tuple[int, Slash | None, int]
"""That the first type take the second across the slash; or with no slash, that they be equal."""


Site: TypeAlias = tuple[int, int, int]
"""Where two neighbouring phrases of a string start, meet and end."""

Option: TypeAlias = tuple[Demand, Site | None]
"""A demand; and with a site, that the derivation of the current string use it just there."""


@attrs.frozen
class State:
    """Where a search stands.

    Attributes:
        done: How many examples are dealt with.
        lexicon: The nodes of each word's types.
        used: The options that the derivation of the next string must use.
        unused: Those that it must not.
    """

    done: int
    lexicon: dict[str, tuple[int, ...]]
    used: tuple[tuple[Demand, Site], ...] = ()
    unused: tuple[Option, ...] = ()


Advance: TypeAlias = Callable[[Unifier, Snapshot, State], tuple[State, list[Option] | None]]
"""Goes on until the grammar lacks something. Gives no list if it lacks nothing."""


@attrs.define
class _Choice:
    state: State
    untried: list[Option]
    forbidden: tuple[Demand, ...]  # No solution that is still to be found meets any of these.
    mark: Mark


def solutions(advance: Advance, meter: Meter) -> Iterator[Grammar]:
    """Grammars that fit, among them all the most general ones."""
    unifier, choices = Unifier(), list[_Choice]()
    turn: tuple[State, tuple[Demand, ...]] | None = State(0, {}), ()
    while turn is not None:
        snapshot = Snapshot(unifier)
        forbidden = {(snapshot(one), slash, snapshot(other)): 0 for one, slash, other in turn[1]}
        if not any(_is_met(snapshot, demand) for demand in forbidden):
            state, options = advance(unifier, snapshot, turn[0])
            if options is None:
                meter.spend(20 + 10 * sum(map(len, state.lexicon.values())))
                yield Grammar(named_lexicon(unifier, state.lexicon))
            else:
                untried = [option for option in reversed(options) if option[0] not in forbidden]
                choices.append(_Choice(state, untried, tuple(forbidden), unifier.mark()))
        meter.spend(10 + len(snapshot.rows) + len(forbidden))
        turn = _next_turn(unifier, choices, meter)


def _next_turn(
    unifier: Unifier, choices: list[_Choice], meter: Meter
) -> tuple[State, tuple[Demand, ...]] | None:
    """Back up to the latest choice with a demand that can be met, and meet it."""
    while choices:
        choice = choices[-1]
        unifier.undo(choice.mark)
        if not choice.untried:
            choices.pop()
            continue
        meter.spend(4)
        demand, site = choice.untried.pop()
        one, slash, other = demand
        fits = unifier.apply(one, other, slash) is not None if slash else unifier.unify(one, other)
        if not (fits and unifier.is_finite([one])):
            continue
        state, forbidden = choice.state, choice.forbidden
        if site is None:
            choice.forbidden += (demand,)
            return state, forbidden
        choice.state = State(state.done, state.lexicon, state.used, (*state.unused, (demand, site)))
        return State(
            state.done, state.lexicon, (*state.used, (demand, site)), state.unused
        ), forbidden
    return None


def _is_met(snapshot: Snapshot, demand: Demand) -> bool:
    one, slash, other = demand
    term = snapshot.rows[one]
    return isinstance(term, tuple) and term[1:] == (slash, other) if slash else one == other


def for_structures(structures: Sequence[Structure], k: int, meter: Meter) -> Advance:
    """Add each structure's general form. Of k + 1 types of a word, two must then be one."""

    def advance(
        unifier: Unifier, snapshot: Snapshot, state: State
    ) -> tuple[State, list[Option] | None]:
        done, lexicon = state.done, dict(state.lexicon)
        while True:
            for word in structures[done - 1].words if done else ():
                if len(lexicon[word]) > k:
                    types = lexicon[word] = tuple(dict.fromkeys(map(snapshot, lexicon[word])))
                    if len(types) > k:
                        pairs = itertools.combinations(types[: k + 1], 2)
                        return State(done, lexicon), [((a, None, b), None) for a, b in pairs]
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
