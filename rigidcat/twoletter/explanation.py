"""A hypothesis told stage by stage, from the strings that it keeps as witnesses."""

import itertools
from collections.abc import Iterable, Iterator

from rigidcat.errors import quoted
from rigidcat.twoletter.branch import Base, loopless_branch
from rigidcat.twoletter.counts import fill_letters, letter_count
from rigidcat.twoletter.hypothesis import Hypothesis, Stage
from rigidcat.twoletter.language import FiniteLanguage, Language
from rigidcat.twoletter.learner import founding_base
from rigidcat.twoletter.loop import slash_bound
from rigidcat.twoletter.parses import left_parse, right_parse
from rigidcat.twoletter.words import candidate_words, end_words

_LONGEST_PARSE_SHOWN, _LONGEST_EXAMPLE = 200, 200_000


def explain(hypothesis: Hypothesis) -> str:
    """What the learner inferred at each of the paper's stages, and from which strings."""
    return "\n".join(
        line
        for number, (title, facts) in enumerate(_stages(hypothesis), 1)
        for line in (f"{number}. {title}", *(f"   {fact}" for fact in facts))
    )


def summary(hypothesis: Hypothesis) -> str:
    """The conjecture, some of its strings, and what else is still possible."""
    language = hypothesis.conjecture()
    return (
        str(hypothesis.failure) if language is None else "\n".join(_summary(hypothesis, language))
    )


def _summary(hypothesis: Hypothesis, language: Language | FiniteLanguage) -> Iterator[str]:
    yield f"Language: {language}"
    count = hypothesis.language_count()
    if isinstance(language, FiniteLanguage):
        yield "Nothing else fits." if count == 0 else "Infinitely many larger languages fit too."
        return
    is_short = len(language.tau) * language.k <= _LONGEST_EXAMPLE
    examples = itertools.islice(language.strings(), 4 if is_short else 1)
    yield f"Strings: {', '.join(map(quoted, examples))}, …"
    others = (each for each in hypothesis.languages() if each != language)
    yield "No other language fits." if count == 1 else f"Languages that fit: {count:,}. Others:"
    minimal = hypothesis.minimal()
    for other in itertools.islice(others, 5):
        yield f"  {other}" + "  (also minimal)" * (other in minimal)
    yield from ["  …"] * ((count or 0) > 6)


def _stages(hypothesis: Hypothesis) -> Iterator[tuple[str, Iterable[str]]]:
    failure, letters = hypothesis.failure, fill_letters(hypothesis.letters)
    strings = [*hypothesis.witnesses, *([failure.string] if failure else [])]
    if strings:
        title = f"Letter counts of {quoted(letters[0])} and {quoted(letters[1])} (Sect. 3.1)"
        yield title, (f"{quoted(s)} has {list(letter_count(s, letters))}" for s in strings)
    if hypothesis.is_finite:
        yield "Result", [f"the finite language {hypothesis.conjecture()} still fits"]
        return
    longer, base = founding_base(strings, letters)
    if base and not (failure and failure.stage is Stage.LETTER_COUNTS and len(strings) < 3):
        yield "Edge structure (Algorithm 1) and base B(G)", _base_facts(longer, base, letters)
        if not failure or failure.stage is not Stage.LETTER_COUNTS:
            yield "Words (Algorithm 2)", _word_facts(longer, base)
            if pairs := candidate_words(longer, base):
                yield "Parses, and Algorithm 3's bounds", _parse_facts(strings, pairs, base)
    if failure:
        yield "Result", [str(failure)]
    else:
        yield "Loop", _loop_facts(hypothesis, strings[-1])
        yield "Minimal languages", _some(map(str, hypothesis.minimal()))


def _base_facts(longer: str, base: Base, letters: str) -> Iterator[str]:
    branch = loopless_branch(letter_count(longer, letters), letters)
    path = " ".join(turn + (f"^{run}" if run > 1 else "") for turn, run in branch.path())
    step = 1 if base.branch.letters == letters else -1
    sigma, tau = (list(count[::step]) for count in base.branch.counts())
    yield f"{quoted(branch.letters[0])} starts the path alpha, as it is no rarer than the other"
    yield f"{quoted(longer)} has node sequences {list(branch.runs)}, branch {path or 'none'}"
    yield f"below the loop, σ has the count {sigma} and τ has {tau}"
    yield f"the loop has length {base.k}" + (", or 1 on a higher base" if base.k > 1 else "")


def _word_facts(longer: str, base: Base) -> Iterator[str]:
    found = end_words(longer, base)
    for name, word in (("σ", found.sigma), ("τ", found.tau)):
        told = f"give {name} = {quoted(word)}" if word else f"leave {name} open"
        yield f"the ends of {quoted(longer)} {told}"


def _parse_facts(strings: list[str], pairs: list[tuple[str, str]], base: Base) -> Iterator[str]:
    for tau, string in itertools.product(sorted({tau for _, tau in pairs}), strings):
        if len(string) > _LONGEST_PARSE_SHOWN * len(tau):
            yield f"{quoted(string)} is too long to show as a parse"
            continue
        left, right = (side(string, tau, len(pairs[0][0])) for side in (left_parse, right_parse))
        sides = {"both ends": left} if left == right else {"the left": left, "the right": right}
        for side, parse in sides.items():
            if parse is None:
                yield f"{quoted(string)} from {side} has no parse with τ = {quoted(tau)}"
            elif len(parse.runs) == 1:
                yield f"{quoted(string)} is {parse}"
            else:
                bounds = [slash_bound(runs, base.k) for runs in (parse.runs, parse.runs[::-1])]
                yield f"{quoted(string)} from {side} is {parse}"
                words = f"σ = {quoted(parse.sigma)}, τ = {quoted(tau)}"
                yield f"  with {words}: left ≤ {bounds[0]}, right ≤ {bounds[1]}"


def _loop_facts(hypothesis: Hypothesis, latest: str) -> Iterator[str]:
    for chain in hypothesis.chains:
        side = "back" if chain.left else "front"
        growth = f"{quoted(chain.shortest)} grows by {quoted(chain.sigma)} at the {side}"
        yield f"length 1, form {chain.form}: {growth}; nested languages: {len(chain):,}"
    for each in hypothesis.loops:
        lefts = ", ".join(_some(map(str, each.lefts)))
        words = f"σ = {quoted(each.sigma)}, τ = {quoted(each.tau)}"
        yield f"length {each.k}, with {words}: the exact test leaves left = {lefts}"
    yield f"the last string to rule anything out was {quoted(latest)}"


def _some(items: Iterable[str]) -> list[str]:
    shown = list(itertools.islice(items, 11))
    return shown if len(shown) <= 10 else [*shown[:10], "…"]
