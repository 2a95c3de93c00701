"""The graph of a two-letter rigid grammar (Sect. 2), and Theorem 1."""

import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias, TypeVar

import attrs

from rigidcat import categorial
from rigidcat.categorial import Functor, Grammar, Primitive, Slash, T, Type
from rigidcat.categorial.types import TypeTable
from rigidcat.errors import InvalidValueError
from rigidcat.twoletter.branch import Branch, require_letters

_Key = TypeVar("_Key", bound=Hashable)
Ending: TypeAlias = Literal["tau", "sigma", "loop"]


@attrs.frozen
class Edges:
    """The functor edge and the argument edge that leave a node, and the node's slash."""

    functor: int
    argument: int
    slash: Slash | None


@attrs.frozen
class Violation:
    """The condition of Theorem 1 that a graph breaks, and how."""

    condition: Literal["1", "2a", "2b"]
    reason: str

    def __str__(self) -> str:
        return f"condition {self.condition} of Theorem 1 fails: {self.reason}"


@attrs.frozen
class Graph:
    """A graph whose nodes are numbered from 0. It need not satisfy Theorem 1.

    Attributes:
        letters: The two letters.
        starts: The start node of each letter.
        edges: What leaves each node, if anything.
        terminal: The node of the type `t`; `None` if the grammar generates nothing.
    """

    letters: str
    starts: tuple[int, int]
    edges: tuple[Edges | None, ...]
    terminal: int | None

    def __attrs_post_init__(self) -> None:
        require_letters(self.letters)
        targets = [node for out in self.edges if out for node in (out.functor, out.argument)]
        named = [*self.starts, *targets, self.terminal or 0]
        if min(named) < 0 or max(named) >= len(self.edges):
            raise InvalidValueError("the graph names a node that it does not have")

    def edge_structure(self) -> "Graph":
        """E(G): the graph without its slashes."""
        bare = tuple(out and Edges(out.functor, out.argument, None) for out in self.edges)
        return attrs.evolve(self, edges=bare)

    def violation(self) -> Violation | None:
        """Theorem 1 as a check: why no grammar has this graph, or `None` if one has."""
        walk = _walk(self)
        return walk if isinstance(walk, Violation) else None

    def paths(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The nodes of the functor paths alpha and beta."""
        alpha, beta = (tuple(_path(self.edges, self.starts[side])) for side in _sides(self))
        return alpha, beta

    def steps(self) -> tuple[int, ...]:
        """The nodes that have edges, in the order in which they can first be applied."""
        walk = _walk(self)
        if isinstance(walk, Violation):
            raise InvalidValueError(str(walk))
        return tuple(walk)

    @property
    def is_looping(self) -> bool:
        """Whether the two functor paths meet, after at least one step."""
        alpha, beta = self.paths()
        return bool(self.steps()) and alpha[-1] == beta[-1]

    def branch(self) -> Branch:
        """The node sequences of the graph. The last of a looping graph is its loop."""
        arguments = (out.argument for node in self.steps() if (out := self.edges[node]))
        runs = tuple(len(list(run)) for _, run in itertools.groupby(arguments))
        return Branch("".join(self.letters[side] for side in _sides(self)), runs)

    def slashes(self) -> tuple[Slash, ...]:
        """The slash of each step."""
        found = tuple(out.slash for node in self.steps() if (out := self.edges[node]) and out.slash)
        if len(found) < len(self.steps()):
            raise InvalidValueError("an edge structure has no slashes")
        return found

    def base(self) -> "Graph":
        """The loopless graph under the loop, with `tau` as its terminal node."""
        letters, runs, slashes = self._looping()
        return graph_of_branch(Branch(letters, runs[:-1]), slashes[: -runs[-1]])

    def loop(self) -> "Graph":
        """The loop alone, as a graph over the letters σ and τ."""
        _, runs, slashes = self._looping()
        return graph_of_branch(Branch("τσ", runs[-1:]), slashes[-runs[-1] :], "loop")

    def unrolled(self, d: int) -> "Graph":
        """NL(G, d): a loopless edge structure with the letter count of `d` turns of the loop."""
        letters, (*base, k), _ = self._looping()
        if d < 0:
            raise InvalidValueError("d is 0 or more")
        if k > 1:
            runs = (*base, k - 1, d)
        elif base:  # No step lies above sigma, so the new steps prolong the last node sequence.
            runs = (*base[:-1], base[-1] + d)
        else:
            letters, runs = (letters[::-1], (d,)) if d else (letters, ())
        if runs[-1:] == (0,):
            return graph_of_branch(Branch(letters, runs[:-1]), ending="sigma")
        return graph_of_branch(Branch(letters, runs))

    def _looping(self) -> tuple[str, tuple[int, ...], list[Slash | None]]:
        if not self.is_looping:
            raise InvalidValueError("the graph has no loop")
        branch = self.branch()
        slashes = [out.slash for node in self.steps() if (out := self.edges[node])]
        return branch.letters, branch.runs, slashes

    def types(self) -> tuple[Type, ...]:
        """A type for each node. An end of a path that is not the terminal node gets `x` or `y`."""
        spare = map(Primitive, "xy")
        ends = (node for node, out in enumerate(self.edges) if out is None)
        steps = zip(self.steps()[::-1], self.slashes()[::-1], strict=True)
        types: dict[int, Type] = {n: T if n == self.terminal else next(spare) for n in ends}
        for node, slash in steps:
            if out := self.edges[node]:
                types[node] = Functor(types[out.functor], slash, types[out.argument])
        return tuple(types[node] for node in range(len(self.edges)))

    def grammar(self) -> Grammar:
        """A grammar that has this graph."""
        types = self.types()
        return Grammar({self.letters[side]: types[self.starts[side]] for side in (0, 1)})

    def strings_at(self, node: int) -> Iterator[str]:
        """The strings generated at a node, shortest first."""
        if not 0 <= node < len(self.edges):
            raise InvalidValueError(f"the graph has no node {node}")
        return map("".join, categorial.strings(self.grammar(), self.types()[node]))

    def _repr_svg_(self) -> str | None:
        from rigidcat.draw.formats import in_notebook

        return in_notebook(self)


def graph_of(grammar: Grammar) -> Graph:
    """The graph of a rigid grammar over two letters.

    Examples:
        >>> graph_of(Grammar({"a": "t", "b": "(t/t)/t"})).paths()
        ((0,), (1, 2, 0))
    """
    if len(grammar.lexicon) != 2 or not (grammar.is_rigid and grammar.spells):
        raise InvalidValueError("only a grammar of two letters with one type each has a graph")
    table = TypeTable()
    starts = {letter: table.add(each) for letter, each in grammar.entries()}
    # An argument is smaller than its functor, so only the two newest nodes can ever combine.
    tops, edges = list(starts.values()), dict[int, tuple[int, int, Slash | None]]()
    while isinstance(row := table.rows[max(tops)], tuple) and row[2] == min(tops):
        edges[max(tops)] = row[0], row[2], row[1]
        tops = [row[0], row[2]]
    terminal = table.add(T)
    return _numbered(starts, edges, terminal if terminal in tops else None)


def graph_of_branch(
    branch: Branch, slashes: Sequence[Slash | None] | None = None, ending: Ending = "tau"
) -> Graph:
    """The graph with these node sequences, and a slash for each step or none at all.

    `ending` makes `tau` or `sigma` the terminal node, or closes the last sequence into a loop.
    """
    steps = sum(branch.runs)
    if (slashes is not None and len(slashes) != steps) or (ending == "loop" and not steps):
        raise InvalidValueError("a graph needs one slash for each step, and a loop needs a step")
    edges: dict[int, tuple[int, int, Slash | None]] = {}
    sigma, tau = 1, 0
    for run in branch.runs:
        for _ in range(run):
            closes = ending == "loop" and len(edges) == steps - 1
            made = tau if closes else len(edges) + 2
            edges[sigma], sigma = (made, tau, slashes[len(edges)] if slashes else None), made
        sigma, tau = tau, sigma
    starts = {letter: node for node, letter in enumerate(branch.letters)}
    return _numbered(starts, edges, sigma if ending == "sigma" else tau)


def graph_of_sequences(
    x: Sequence[int],
    y: Sequence[int],
    slashes: Sequence[Slash] | None = None,
    *,
    ending: Ending = "tau",
    letters: str = "ab",
) -> Graph:
    """Theorem 1 as a constructor: the graph of the sequences `x` and `y`, which both start at 0.

    Examples:
        >>> print(graph_of_sequences([0], [0, 2], "//", ending="loop").grammar())
        a: t
        b: (t/t)/t
    """
    if [*x[:1], *y[:1]] != [0, 0] or len(y) - len(x) not in (0, 1):
        raise InvalidValueError("x and y start at 0, and y is as long as x or one longer")
    turns = itertools.zip_longest(itertools.pairwise(y), itertools.pairwise(x))
    runs = tuple(pair[1] - pair[0] for turn in turns for pair in turn if pair)
    return graph_of_branch(Branch(letters, runs), slashes, ending)


def _numbered(
    starts: Mapping[str, _Key],
    edges: Mapping[_Key, tuple[_Key, _Key, Slash | None]],
    terminal: _Key | None,
) -> Graph:
    """Number the nodes along the paths of the sorted letters, so that equal graphs are equal."""
    numbers: dict[_Key, int] = {}
    first, second = sorted(starts)
    for node in (starts[first], starts[second]):
        while node not in numbers:
            numbers[node] = len(numbers)
            node = edges[node][0] if node in edges else node
    leaving = (edges.get(node) for node in numbers)
    return Graph(
        first + second,
        (numbers[starts[first]], numbers[starts[second]]),
        tuple(out and Edges(numbers[out[0]], numbers[out[1]], out[2]) for out in leaving),
        None if terminal is None else numbers[terminal],
    )


def _sides(graph: Graph) -> tuple[int, int]:
    """Which letter starts alpha, and which beta: the one whose start node takes the other's."""
    out = graph.edges[graph.starts[0]]
    return (1, 0) if out and out.argument == graph.starts[1] else (0, 1)


def _path(edges: Sequence[Edges | None], node: int) -> list[int]:
    """A functor path, cut off once it is too long to be anything but a circle."""
    path = [node]
    while (out := edges[path[-1]]) and len(path) <= len(edges):
        path.append(out.functor)
    return path


def _walk(graph: Graph) -> list[int] | Violation:
    """The steps, each of which applies one path's top to the other's."""
    alpha, beta = graph.paths()
    if graph.edges[alpha[-1]] or graph.edges[beta[-1]]:
        return Violation("1", "a functor path runs in a circle")
    if off_path := set(range(len(graph.edges))) - {*alpha, *beta}:
        return Violation("1", f"node {min(off_path)} is on neither functor path")
    if early := {*alpha[:-1]} & {*beta}:
        return Violation("1", f"the functor paths meet at node {min(early)}, before their end")
    if graph.terminal not in (None, alpha[-1], beta[-1]):
        return Violation("1", "the terminal node is not the last on a functor path")
    steps, tops = [], [alpha[0], beta[0]]
    while any(graph.edges[top] for top in tops):
        for side in (1, 0):
            if (out := graph.edges[tops[side]]) and out.argument == tops[1 - side]:
                steps.append(tops[side])
                tops[side] = out.functor
                break
        else:
            side = 1 if graph.edges[tops[1]] else 0
            reason = f"node {tops[side]} does not take node {tops[1 - side]} as its argument"
            return Violation("2a" if side else "2b", reason)
    return steps
