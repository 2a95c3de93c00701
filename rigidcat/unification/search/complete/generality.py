"""Which grammars are instances of others. An instance has every sentence of its original."""

from collections.abc import Collection, Iterator, Sequence

from rigidcat.categorial import Functor, Grammar, Type
from rigidcat.categorial.chart import members
from rigidcat.categorial.rules import Rules
from rigidcat.unification.search.budget import Meter

_FEATURE_DEPTH = 5


def most_general(
    grammars: Sequence[Grammar], constants: Collection[str], meter: Meter
) -> tuple[Grammar, ...]:
    """Those that hold no instance of another, smallest first."""
    if len(grammars) < 2:
        return tuple(grammars)
    by_order = {_order(grammar): grammar for grammar in grammars}
    ordered = [by_order[key] for key in sorted(by_order)]
    # An instance keeps every slash and every constant, which rules out most pairs at once.
    # A set of grammars is a bit mask.
    features = [set(_features(grammar, constants)) for grammar in ordered]
    holders = _holders(features, meter)
    alive = (1 << len(ordered)) - 1
    for number, grammar in enumerate(ordered):
        if not alive >> number & 1:
            continue
        suspects = alive ^ (1 << number)
        for feature in features[number]:
            suspects &= holders[feature]
        for other in members(suspects):
            if generalises(grammar, ordered[other], constants, meter):
                alive ^= 1 << other
    return tuple(ordered[number] for number in sorted(members(alive)))


def _order(grammar: Grammar) -> tuple[int, str]:
    """A key that only equal grammars share."""
    table, words = grammar.rules.table, grammar.rules.types_of_word
    size = sum(table.types[number].size for numbers in words.values() for number in numbers)
    rows = [row if isinstance(row, str) else tuple(row) for row in table.rows]
    return size, repr((words, rows))


def _features(grammar: Grammar, constants: Collection[str]) -> Iterator[str]:
    """Each slash and constant near the top of a word's type, with the path that leads to it."""
    pending: list[tuple[str, Type, int]] = [(f"{w} ", each, 0) for w, each in grammar.entries()]
    while pending:
        path, part, depth = pending.pop()
        if isinstance(part, Functor):
            path += part.slash
            yield path
            if depth < _FEATURE_DEPTH:
                pending.append((path + "r", part.result, depth + 1))
                pending.append((path + "a", part.argument, depth + 1))
        elif part.name in constants:
            yield f"{path} {part.name}"


def _holders(features: Sequence[set[str]], meter: Meter) -> dict[str, int]:
    """The grammars that have each feature. Bytes can be set in place, and integers cannot."""
    holders: dict[str, bytearray] = {}
    for number, own in enumerate(features):
        meter.spend(30 + len(own))
        byte, bit = divmod(number, 8)
        for feature in own:
            if feature not in holders:
                holders[feature] = bytearray(len(features) // 8 + 1)
            holders[feature][byte] |= 1 << bit
    return {feature: int.from_bytes(bits, "little") for feature, bits in holders.items()}


def generalises(
    general: Grammar, special: Grammar, constants: Collection[str], meter: Meter
) -> bool:
    """Whether some substitution turns each type of one grammar into a type of the other."""
    patterns, targets = general.rules, special.rules

    def urgency(entry: tuple[int, list[int]]) -> tuple[bool, int]:
        """A wrong choice shows soonest after the forced ones, and with large types first."""
        pattern, options = entry
        return len(options) > 1, -patterns.table.types[pattern].size

    entries = [
        (pattern, targets.types_of_word.get(word, []))
        for word, numbers in patterns.types_of_word.items()
        for pattern in numbers
    ]
    entries.sort(key=urgency)
    attempts = [(0, dict[int, int]())]
    while attempts:
        done, matched = attempts.pop()
        if done == len(entries):
            return True
        pattern, options = entries[done]
        for target in options:
            meter.spend(2 + len(matched) // 50)
            extended = matched if len(options) == 1 else dict(matched)
            if _match(patterns, targets, constants, [(pattern, target)], extended):
                attempts.append((done + 1, extended))
    return False


def _match(
    patterns: Rules,
    targets: Rules,
    constants: Collection[str],
    pending: list[tuple[int, int]],
    matched: dict[int, int],
) -> bool:
    """Extend `matched` so that each pending pattern becomes its target, if that can be done."""
    while pending:
        pattern, target = pending.pop()
        if pattern in matched:
            if matched[pattern] != target:
                return False
            continue
        matched[pattern] = target
        one, other = patterns.table.rows[pattern], targets.table.rows[target]
        if isinstance(one, str):
            if one in constants and one != other:
                return False
        elif isinstance(other, str) or one.slash != other.slash:
            return False
        else:
            pending += (one.result, other.result), (one.argument, other.argument)
    return True
