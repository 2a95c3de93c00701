"""From grammars to languages, and the two-letter part of any rigid grammar (Sect. 4)."""

from collections.abc import Iterable, Iterator, Sequence

from rigidcat.categorial import Grammar
from rigidcat.errors import InvalidValueError, LimitError, quoted
from rigidcat.twoletter.graph import Graph, graph_of
from rigidcat.twoletter.language import MAX_LETTERS, FiniteLanguage, Language


def language_of(graph: Graph) -> Language | FiniteLanguage:
    """L(G): the strings generated at the terminal node."""
    steps, slashes, branch = graph.steps(), graph.slashes(), graph.branch()
    if graph.terminal is None:
        return FiniteLanguage(())
    if graph.starts[0] == graph.starts[1]:
        return FiniteLanguage(tuple(sorted(graph.letters)))
    out = graph.edges[steps[-1]] if steps else None
    # A last sequence that takes the terminal node is the loop, or else it is never used.
    takes_terminal = out is not None and out.argument == graph.terminal
    tau, sigma = tuple(branch.letters)
    done = 0
    for run in branch.runs[: len(branch.runs) - takes_terminal]:
        if len(sigma) + run * len(tau) > MAX_LETTERS:
            raise LimitError("letters in a string", MAX_LETTERS)
        right = slashes[done : done + run].count("/")
        sigma, tau, done = tau, tau * (run - right) + sigma + tau * right, done + run
    if graph.is_looping:
        return Language(sigma, tau, slashes[done:].count("\\"), slashes[done:].count("/"))
    return FiniteLanguage((tau if steps else graph.letters[graph.starts.index(graph.terminal)],))


def sublanguage(grammar: Grammar, first: str, second: str) -> Language | FiniteLanguage:
    r"""The sentences of a grammar that use only two words, written with `a` and `b` for them.

    The learner identifies this language from `subsample` on two conditions: each of the two
    words has one type, whatever the other words have; and every sentence made of just these two
    is in the sample sooner or later.

    Examples:
        >>> print(sublanguage(Grammar({"rain": "t", "or": r"(t\t)/t", "not": "t/t"}), "rain", "or"))
        T -> 'a' | T 'b' T
    """
    for word in (first, second):
        if len(types := grammar.lexicon.get(word, ())) != 1:
            raise InvalidValueError(f"{quoted(word)} has {len(types)} types; it must have one")
    types_of = {letter: grammar.lexicon[word] for word, letter in _letters(first, second).items()}
    return language_of(graph_of(Grammar(types_of)))


def subsample(sentences: Iterable[Sequence[str]], first: str, second: str) -> Iterator[str]:
    """Those of the sentences that use only two words, written with `a` and `b` for them."""
    letters = _letters(first, second)
    usable = (words for words in sentences if all(word in letters for word in words))
    return ("".join(letters[word] for word in words) for words in usable)


def _letters(first: str, second: str) -> dict[str, str]:
    if first == second:
        raise InvalidValueError("expected two different words")
    return {first: "a", second: "b"}
