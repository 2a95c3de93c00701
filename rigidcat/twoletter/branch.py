"""Edge structures of loopless graphs as branches of the Stern-Brocot tree (Sect. 3.2)."""

import math

import attrs

from rigidcat.errors import InvalidValueError
from rigidcat.twoletter.counts import assign_letters


def require_letters(letters: str) -> None:
    if len(letters) != 2 or letters[0] == letters[1]:
        raise InvalidValueError("expected two different letters")


@attrs.frozen
class Branch:
    """The edge structure of a loopless graph, in a size that is logarithmic in its string.

    The two functor paths take turns, beta first. In each turn, a *node sequence*, one path takes
    the top node of the other as its argument some number of times. Afterwards that argument is
    `sigma`, and the newest node is `tau`.

    Attributes:
        letters: The letters at the start nodes of alpha and beta.
        runs: The length of each node sequence.
    """

    letters: str
    runs: tuple[int, ...]

    def __attrs_post_init__(self) -> None:
        require_letters(self.letters)
        if min(self.runs, default=1) < 1:
            raise InvalidValueError("a node sequence has at least one node")

    def counts(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The letter counts at `sigma` and at `tau`, each in the order of `letters`."""
        sigma, tau = (0, 1), (1, 0)
        for run in self.runs:
            sigma, tau = tau, (sigma[0] + run * tau[0], sigma[1] + run * tau[1])
        return sigma, tau

    def lengths(self) -> tuple[int, int]:
        """The lengths of the strings at `sigma` and at `tau`."""
        sigma, tau = self.counts()
        return sum(sigma), sum(tau)

    def path(self) -> tuple[tuple[str, int], ...]:
        """The turns from 1/1 down to the letter count in the Stern-Brocot tree.

        Examples:
            >>> loopless_branch((8, 3)).path()
            (('R', 2), ('L', 1), ('R', 1))
        """
        turns = [*self.runs[:-1], *(last - 1 for last in self.runs[-1:])]
        return tuple(("RL"[number % 2], run) for number, run in enumerate(turns) if run)

    def twin(self) -> "Branch":
        """The other graph of this branch: its last step has functor and argument exchanged."""
        match self.runs:
            case ():
                return self
            case (1,):
                return Branch(self.letters[::-1], (1,))
            case (*lower, run, 1):
                return Branch(self.letters, (*lower, run + 1))
            case _:
                return Branch(self.letters, (*self.runs[:-1], self.runs[-1] - 1, 1))


def loopless_branch(count: tuple[int, int], letters: str = "ab") -> Branch:
    """Algorithm 1: the standard loopless graph whose string has this letter count.

    It is Euclid's algorithm, with each run of equal steps taken by one division.

    Examples:
        >>> loopless_branch((8, 3))
        Branch(letters='ab', runs=(2, 1, 2))
    """
    if min(count) < 0 or math.gcd(*count) != 1:
        raise InvalidValueError("letter counts must have no common divisor")
    x, y = max(count), min(count)
    runs = []
    while y:
        runs.append(x // y)
        x, y = y, x % y
    return Branch(assign_letters(count, letters), tuple(runs))


@attrs.frozen
class Base:
    """B(G): the base of every graph with a loop of length `k` that fits the letter counts.

    Graphs with a loop of length 1 fit too, and have `branch` at the bottom of their base.
    """

    branch: Branch
    k: int

    def __attrs_post_init__(self) -> None:
        if self.k < 1:
            raise InvalidValueError("a loop has length 1 or more")

    def growth(self) -> tuple[int, int]:
        """The letters that one turn of the loop adds: `[sigma] + (k - 1)[tau]`."""
        sigma, tau = self.branch.counts()
        return sigma[0] + (self.k - 1) * tau[0], sigma[1] + (self.k - 1) * tau[1]

    def turns(self, count: tuple[int, int], letters: str = "ab") -> int | None:
        """The `d` for which NL(G, d) has this letter count, if there is one."""
        x, y = count if letters == self.branch.letters else count[::-1]
        tau, growth = self.branch.counts()[1], self.growth()
        d = (x + y - sum(tau)) // sum(growth)
        return d if d >= 0 and (x, y) == (tau[0] + d * growth[0], tau[1] + d * growth[1]) else None


def base_of(branch: Branch) -> Base:
    """B(G) from NL(G, d), by removing the last node sequence from each functor path."""
    if len(branch.runs) < 2:
        return Base(Branch(branch.letters[::-1], ()), 1)
    return Base(Branch(branch.letters, branch.runs[:-2]), branch.runs[-2] + 1)


def infer_base(
    longer: tuple[int, int], shorter: tuple[int, int], letters: str = "ab"
) -> Base | None:
    """B(G) from the letter counts of two strings, or `None` if no graph has both.

    NL(G, d) is not the standard graph just when d = 1 (footnote 2). Then the shorter string is
    `tau`, which the standard graph takes as its last argument.

    Examples:
        >>> infer_base((8, 3), (5, 2))
        Base(branch=Branch(letters='ab', runs=(2,)), k=2)
    """
    if math.gcd(*longer) != 1:
        return None
    branch = loopless_branch(longer, letters)
    argument = branch.counts()[0]
    if shorter == (argument if branch.letters == letters else argument[::-1]):
        branch = branch.twin()
    base = base_of(branch)
    return None if base.turns(shorter, letters) is None else base
