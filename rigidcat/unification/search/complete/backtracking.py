"""A depth-first search through ever less general grammars, not through bracketings.

While the grammar lacks something, there is a short list of demands of which any solution must
meet one. Each is tried in turn, and is ruled out in the turns after it, so that no work is done
twice.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import attrs

from rigidcat.categorial import Grammar, Slash
from rigidcat.unification.search.budget import Meter
from rigidcat.unification.terms.snapshot import Snapshot
from rigidcat.unification.terms.unifier import Mark, Unifier

# A huge sentence has many options at each of many choices. The budget must bound their memory too.
_USUAL_OPTIONS, _STEPS_TO_KEEP = 100, 5


class Demand(NamedTuple):
    """That one type take another across the slash; or with no slash, that the two be equal."""

    one: int
    slash: Slash | None
    other: int

    def canonical(self, snapshot: Snapshot) -> "Demand":
        """The same demand, in the one form that all equal to it have."""
        one, other = snapshot.canonical(self.one), snapshot.canonical(self.other)
        return self if one == self.one and other == self.other else Demand(one, self.slash, other)


class Site(NamedTuple):
    """Where two neighbouring phrases of a sentence start, meet and end."""

    start: int
    middle: int
    end: int


class Option(NamedTuple):
    """A demand; and with a site, that the derivation of the current sentence use it just there."""

    demand: Demand
    site: Site | None = None


class Lexicon:
    """The nodes of each word's types, changed in place, since a copy at each choice is costly."""

    def __init__(self) -> None:
        self.nodes: dict[str, tuple[int, ...]] = {}
        self._earlier: list[tuple[str, tuple[int, ...] | None]] = []

    @property
    def changes(self) -> int:
        """How often it has been changed, for `rewind`."""
        return len(self._earlier)

    def put(self, word: str, nodes: tuple[int, ...]) -> None:
        """Give a word these types."""
        self._earlier.append((word, self.nodes.get(word)))
        self.nodes[word] = nodes

    def rewind(self, changes: int) -> None:
        """Take back all but the first changes."""
        while len(self._earlier) > changes:
            word, nodes = self._earlier.pop()
            if nodes is None:
                del self.nodes[word]
            else:
                self.nodes[word] = nodes


class State(NamedTuple):
    """Where a search stands.

    Attributes:
        done: How many examples are dealt with.
        changes: How many changes of the `Lexicon` led here.
        used: The options that the derivation of the next sentence must use.
        unused: Those that it must not.
    """

    done: int
    changes: int
    used: tuple[Option, ...] = ()
    unused: tuple[Option, ...] = ()


class Lack(NamedTuple):
    """Any solution below this state takes one of these options. With none, it is a dead end."""

    state: State
    options: Sequence[Option]


class Problem(Protocol):
    """What the search needs to know about a sample, whether of structures or of sentences."""

    unifier: Unifier
    start: State

    def advance(self, snapshot: Snapshot, state: State) -> Lack | Grammar:
        """Go on through the examples until the grammar lacks something, or to their end."""


@attrs.define
class _Choice:
    state: State
    options: Sequence[Option]
    forbidden: tuple[Demand, ...]  # No solution that is still to be found meets any of these.
    mark: Mark
    tried: int = 0


class _Branch(NamedTuple):
    state: State
    forbidden: tuple[Demand, ...]


class Backtracking:
    """A search that goes one step at a time. Among its solutions are all the most general."""

    def __init__(self, problem: Problem, meter: Meter) -> None:
        self._problem, self._unifier, self._meter = problem, problem.unifier, meter
        self._choices: list[_Choice] = []
        self._branch: _Branch | None = _Branch(problem.start, ())

    @property
    def is_done(self) -> bool:
        """Whether every branch has been tried."""
        return self._branch is None

    @property
    def share_done(self) -> float:
        """How much of the search is over, if the options of each choice take equally long."""
        done, share = 0.0, 1.0
        for choice in self._choices:
            share /= len(choice.options)
            done += share * (choice.tried - 1)
        return done

    def __iter__(self) -> Iterator[Grammar]:
        while not self.is_done:
            yield from self.step()

    def step(self) -> Iterator[Grammar]:
        """Follow one branch to its next choice, or to a solution, which is given."""
        assert self._branch is not None
        snapshot = Snapshot(self._unifier)
        forbidden = dict.fromkeys(each.canonical(snapshot) for each in self._branch.forbidden)
        if not any(_is_met(snapshot, demand) for demand in forbidden):
            outcome = self._problem.advance(snapshot, self._branch.state)
            if isinstance(outcome, Grammar):
                self._meter.spend(20 + 10 * sum(map(len, outcome.lexicon.values())))
                yield outcome
            else:
                options = [each for each in outcome.options if each.demand not in forbidden]
                choice = _Choice(outcome.state, options, tuple(forbidden), self._unifier.mark())
                self._choices.append(choice)
                self._meter.spend(_STEPS_TO_KEEP * max(0, len(options) - _USUAL_OPTIONS))
        self._meter.spend(10 + len(snapshot.terms) + len(forbidden))
        self._branch = self._next_branch()

    def _next_branch(self) -> _Branch | None:
        """Back up to the latest choice with a demand that can be met, and meet it."""
        while self._choices:
            choice = self._choices[-1]
            self._unifier.undo(choice.mark)
            if choice.tried == len(choice.options):
                self._choices.pop()
                continue
            option = choice.options[choice.tried]
            choice.tried += 1
            if self._meet(option.demand):
                return _take(choice, option)
        return None

    def _meet(self, demand: Demand) -> bool:
        self._meter.spend(4)
        if demand.slash is None:
            unifies = self._unifier.unify(demand.one, demand.other)
        else:
            unifies = self._unifier.apply(demand.one, demand.other, demand.slash) is not None
        return unifies and self._unifier.is_finite([demand.one])


def _take(choice: _Choice, option: Option) -> _Branch:
    """The branch that takes an option. The later branches of the choice will not."""
    state, forbidden = choice.state, choice.forbidden
    if option.site is None:
        choice.forbidden += (option.demand,)
        return _Branch(state, forbidden)
    choice.state = State(state.done, state.changes, state.used, (*state.unused, option))
    return _Branch(State(state.done, state.changes, (*state.used, option), state.unused), forbidden)


def _is_met(snapshot: Snapshot, demand: Demand) -> bool:
    if demand.slash is None:
        return demand.one == demand.other
    term = snapshot.terms[demand.one]
    if not isinstance(term, tuple):
        return False
    _, slash, argument = term
    return slash == demand.slash and argument == demand.other
