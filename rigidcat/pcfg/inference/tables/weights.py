"""The weights of a model's rules, links and chains in one semiring."""

import math

import attrs
import numpy as np

from rigidcat._runtime.jit import Floats, Ints
from rigidcat.errors import RigidcatError, printable
from rigidcat.pcfg.inference.fixed_points import empty_derivations, log_weights_through
from rigidcat.pcfg.inference.kernels.arrays import Weights, is_tight
from rigidcat.pcfg.inference.protocol import NO_CHILD
from rigidcat.pcfg.inference.semirings import Best, Semiring
from rigidcat.pcfg.inference.tables.chains import Link, eliminate
from rigidcat.pcfg.inference.tables.rules import Tables

_SYMBOLS_SHOWN = 12


@attrs.define(auto_exc=True, slots=False)
class CycleError(RigidcatError, ValueError):
    """The weights of a cycle of unary rules multiply to more than 1, so no tree is the best.

    Attributes:
        cycle: Its symbols, each before the one that it rewrites to.

    Examples:
        >>> print(CycleError(("A", "B")))
        the weights of the cycle A -> B -> A multiply to more than 1, so no tree is the best
    """

    cycle: tuple[str, ...]

    def __str__(self) -> str:
        shown = list(self.cycle[:_SYMBOLS_SHOWN])
        if len(self.cycle) > len(shown):
            shown.append(f"… {len(self.cycle) - len(shown):,} more")
        cycle = printable(" -> ".join([*shown, self.cycle[0]]))
        return f"the weights of the cycle {cycle} multiply to more than 1, so no tree is the best"


def weights_in(semiring: Semiring, tables: Tables) -> Weights:
    """Lift the weights into a semiring, and sum the empty trees and the chains of links.

    Raises:
        CycleError: The semiring is `Best`, and there is no best chain.
    """
    rules, by_rule = tables.rules, semiring.lift(tables.binary.weights)
    if rules.is_nullable.any():
        empty = semiring.empty_trees(tables.binary.numbered(tables.start), rules.symbols)
    else:
        empty = np.full(rules.symbols, semiring.zero)

    by_link = by_rule[tables.links.rule]
    for link in np.flatnonzero(tables.links.skipped != NO_CHILD):
        by_link[link] = semiring.times(by_link[link], empty[tables.links.skipped[link]])
    links = list(
        map(Link, tables.links.child.tolist(), tables.links.parent.tolist(), by_link.tolist())
    )
    closed = eliminate(semiring, links, rules.wide)
    empty_rule = np.zeros(rules.symbols, np.int32)
    if isinstance(semiring, Best):
        _refuse_cycle(tables, closed.unbounded_cycle())
        empty_rule = _best_empty_rules(tables, empty)

    hidden = [link for link in links if not rules.is_shown[link.parent]]
    hidden = [link for link in hidden if not rules.is_shown[link.child]]
    return Weights(
        rule=by_rule,
        pair=by_rule[tables.pair_rule],
        link=by_link,
        empty=empty,
        empty_rule=empty_rule,
        chains=closed.program(),
        hidden_chains=eliminate(semiring, hidden, rules.wide).program(),
    )


def _refuse_cycle(tables: Tables, cycle: list[int]) -> None:
    names = [tables.name(symbol) for symbol in cycle if tables.rules.is_named[symbol]]
    if names:
        first = names.index(min(names))
        raise CycleError((*names[first:], *names[:first]))


def _best_empty_rules(tables: Tables, best: Floats) -> Ints:
    """For each nullable symbol, the top rule of its best tree over no words."""
    found = np.zeros(tables.rules.symbols, np.int32)
    if tables.rules.is_nullable.any():
        rules = tables.binary.numbered(tables.start)
        through = log_weights_through(rules, best)
        possible = np.flatnonzero(through > -math.inf).tolist()
        tight = [rule for rule in possible if is_tight(through[rule], best[rules.lhs[rule]])]
        for symbol, rule in empty_derivations(rules, tight).items():
            found[symbol] = rule
    return found
