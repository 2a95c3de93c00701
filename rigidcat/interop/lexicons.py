r"""NLTK's CCG lexicons. NLTK prints `y\x` as `x\y`, and its reader rejects names such as `x1`, so
categories are built as objects and never pass through its text form.
"""

from collections import defaultdict
from typing import TYPE_CHECKING

from rigidcat.categorial import Functor, Grammar, Primitive, T, Type
from rigidcat.categorial.types import TypeTable
from rigidcat.errors import InvalidValueError, LimitError, quoted

if TYPE_CHECKING:
    from nltk.ccg.api import AbstractCCGCategory
    from nltk.ccg.lexicon import CCGLexicon

MAX_SIZE = 200
"""NLTK walks a type as a tree, by recursion."""


def _swapped(name: str, one: str, other: str) -> str:
    return {one: other, other: one}.get(name, name)


def lexicon_to_nltk(grammar: Grammar, *, start: str | None = None) -> "CCGLexicon":
    r"""The same lexicon as NLTK's, with the type of sentences renamed if `start` is given.

    Examples:
        >>> print(lexicon_to_nltk(Grammar({"owls": "NP", "hunt": r"NP\t"}), start="S"))
        hunt => (S\NP)
        owls => NP
    """
    from nltk.ccg import api, lexicon

    if not isinstance(grammar.goal, Primitive):
        raise InvalidValueError(f"NLTK needs a primitive type of sentences, not {grammar.goal}")
    goal = grammar.goal.name
    start = start or goal
    table, entries = TypeTable(), grammar.entries()
    if any(each.size > MAX_SIZE for _, each in entries):
        raise LimitError("primitives in a type for NLTK", MAX_SIZE)
    numbers = table.add_all(each for _, each in entries)
    categories: list[AbstractCCGCategory] = []
    for row in table.rows:
        if isinstance(row, str):
            categories.append(api.PrimitiveCategory(_swapped(row, start, goal)))
        else:
            result, argument = categories[row.result], categories[row.argument]
            categories.append(
                api.FunctionalCategory(result, argument, api.Direction(row.slash, ""))
            )
    tokens: dict[str, list[lexicon.Token]] = defaultdict(list)
    for (word, _), number in zip(entries, numbers, strict=True):
        tokens[word].append(lexicon.Token(word, categories[number]))
    names = [_swapped(row, start, goal) for row in table.rows if isinstance(row, str)]
    return lexicon.CCGLexicon(start, list(dict.fromkeys([start, *names])), {}, tokens)


def lexicon_from_nltk(lexicon: "CCGLexicon") -> Grammar:
    r"""The same lexicon as ours, in which the start category is called `t`.

    Features, variables, restricted slashes and semantics have no counterpart here.

    Examples:
        >>> from nltk.ccg.lexicon import fromstring
        >>> print(lexicon_from_nltk(fromstring(":- S, NP\nhunt => S\\NP")))
        hunt: NP\t
    """
    from nltk.ccg import api

    def convert(category: "AbstractCCGCategory", depth: int = 0) -> Type:
        if depth >= MAX_SIZE:
            raise LimitError("primitives in a type for NLTK", MAX_SIZE)
        if isinstance(category, api.PrimitiveCategory) and not category.restrs():
            return Primitive(_swapped(category.categ(), str(lexicon.start()), T.name))
        if isinstance(category, api.FunctionalCategory) and not any(category.dir().restrs()):
            result = convert(category.res(), depth + 1)
            argument = convert(category.arg(), depth + 1)
            return Functor(result, "/" if category.dir().is_forward() else "\\", argument)
        problem = "has a feature, a variable or a restriction, which classical types lack"
        raise InvalidValueError(f"the category {quoted(str(category))} {problem}")

    # NLTK has no public list of the words, and adds an empty entry for each that it looks up.
    entries = {word: tokens for word, tokens in lexicon._entries.items() if tokens}
    if any(token.semantics() is not None for tokens in entries.values() for token in tokens):
        raise InvalidValueError("the lexicon has semantics, which classical grammars lack")
    return Grammar({w: [convert(t.categ()) for t in tokens] for w, tokens in entries.items()})
