"""Comparing grammars: which is an instance of which, and whose structures are whose."""

from collections.abc import Iterator, Sequence

from rigidcat.categorial import Functor, Grammar, Slash, T
from rigidcat.categorial.rules import SENTENCE, Rules
from rigidcat.unification.budget import Meter

_FEATURE_DEPTH = 5


def most_general(grammars: Sequence[Grammar], meter: Meter) -> tuple[Grammar, ...]:
    """Those that hold no instance of another, smallest first."""
    if len(grammars) < 2:
        return tuple(grammars)
    ordered = [each for _, each in sorted({_order(each): each for each in grammars}.items())]
    # An instance keeps every slash and every `t`, so sets of those rule out most pairs at once.
    features = [set(_features(grammar)) for grammar in ordered]
    holders: dict[str, bytearray] = {}
    for number, each in enumerate(features):
        meter.spend(30 + len(each))
        for feature in each:
            if feature not in holders:
                holders[feature] = bytearray(len(ordered) // 8 + 1)
            holders[feature][number // 8] |= 1 << number % 8
    masks = {feature: int.from_bytes(bits, "little") for feature, bits in holders.items()}
    alive = (1 << len(ordered)) - 1
    for number, grammar in enumerate(ordered):
        suspects = alive ^ 1 << number if alive >> number & 1 else 0
        for feature in features[number]:
            suspects &= masks[feature]
        while suspects:
            suspects ^= 1 << (other := suspects.bit_length() - 1)
            alive ^= generalises(grammar, ordered[other], meter) << other
    return tuple(g for g, bit in zip(ordered, reversed(f"{alive:b}"), strict=False) if bit == "1")


def _order(grammar: Grammar) -> tuple[int, str]:
    """A key that only equal grammars share."""
    table, words = grammar._rules.table, grammar._rules.types_of_word
    size = sum(table.types[number].size for numbers in words.values() for number in numbers)
    return size, repr((words, table.rows))


def _features(grammar: Grammar) -> Iterator[str]:
    pending = [(f"{word} ", each, 0) for word, each in grammar.entries()]
    while pending:
        path, part, depth = pending.pop()
        if isinstance(part, Functor):
            yield (path := path + part.slash)
            if depth < _FEATURE_DEPTH:
                pending += (
                    (path + "r", part.result, depth + 1),
                    (path + "a", part.argument, depth + 1),
                )
        elif part == T:
            yield path + "t"


def generalises(general: Grammar, special: Grammar, meter: Meter) -> bool:
    """Whether some substitution turns each type of one grammar into a type of the other."""
    patterns, targets = general._rules, special._rules
    entries = [
        (number, targets.types_of_word.get(word, []))
        for word, numbers in patterns.types_of_word.items()
        for number in numbers
    ]
    # Large types bind the most variables, so a wrong choice shows soonest with them first.
    entries.sort(key=lambda entry: (len(entry[1]) > 1, -patterns.table.types[entry[0]].size))
    attempts = [(0, {SENTENCE: SENTENCE})]
    while attempts:
        done, matched = attempts.pop()
        if done == len(entries):
            return True
        pattern, options = entries[done]
        for target in options:
            meter.spend(2 + len(matched) // 50)
            extended = matched if len(options) == 1 else dict(matched)
            if _match(patterns, targets, pattern, target, extended):
                attempts.append((done + 1, extended))
    return False


def _match(
    patterns: Rules, targets: Rules, pattern: int, target: int, matched: dict[int, int]
) -> bool:
    pending = [(pattern, target)]
    while pending:
        pattern, target = pending.pop()
        if pattern in matched:
            if matched[pattern] != target:
                return False
            continue
        matched[pattern] = target
        if isinstance(one := patterns.table.rows[pattern], tuple):
            if isinstance(other := targets.table.rows[target], str) or one[1] != other[1]:
                return False
            pending += (one[0], other[0]), (one[2], other[2])
    return True


def structures_within(inner: Grammar, outer: Grammar, meter: Meter) -> bool:
    """Whether every structure that one grammar derives, the other does too.

    This is inclusion of tree automata: for each type of the inner grammar, collect the sets of
    types that the outer one gives to the same structures.
    """
    rules, rows = inner._rules, outer._rules.table.rows
    uses: dict[int, list[tuple[int, int, int, Slash]]] = {}
    for result, applications in rules.applications.items():
        for left, right, slash in applications:
            functor, argument = (left, right) if slash == "/" else (right, left)
            for part in (left, right):
                uses.setdefault(part, []).append((result, functor, argument, slash))
    agenda = [
        (number, frozenset(outer._rules.types_of_word.get(word, ())))
        for word, numbers in rules.types_of_word.items()
        for number in numbers
    ]
    seen: dict[int, list[frozenset[int]]] = {}
    while agenda:
        number, types = agenda.pop()
        meter.spend(2 + len(seen.get(number, ())) // 8)
        if number == SENTENCE and SENTENCE not in types:
            return False
        if any(known <= types for known in seen.setdefault(number, [])):
            continue  # A smaller set is the better counterexample.
        seen[number].append(types)
        for result, functor, argument, slash in uses.get(number, ()):
            for functors in [types] if functor == number else seen.get(functor, ()):
                terms = [r for r in map(rows.__getitem__, functors) if isinstance(r, tuple)]
                for arguments in [types] if argument == number else seen.get(argument, ()):
                    made = (r[0] for r in terms if r[1] == slash and r[2] in arguments)
                    agenda.append((result, frozenset(made)))
    return True


def with_least_structures(grammars: Sequence[Grammar], meter: Meter) -> Grammar | None:
    """One whose structures strictly include those of no other."""
    least = grammars[0] if grammars else None
    for grammar in grammars[1:]:
        meter.spend(10 * len(grammar.lexicon))
        if (
            least
            and structures_within(grammar, least, meter)
            and not structures_within(least, grammar, meter)
        ):
            least = grammar
    return least
