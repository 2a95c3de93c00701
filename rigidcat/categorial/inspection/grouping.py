"""A grammar written with all the words of a type on one line."""

import json

from rigidcat.categorial.grammar import Grammar, declarations, format_word
from rigidcat.categorial.notation import Notation, format_types
from rigidcat.categorial.types import Type


def words_by_type(grammar: Grammar) -> dict[Type, list[str]]:
    """The words of each type. Small types come first."""
    words: dict[Type, list[str]] = {}
    for word, each in grammar.entries():
        words.setdefault(each, []).append(word)
    return {each: words[each] for each in sorted(words, key=lambda each: each.size)}


def format_by_type(grammar: Grammar, notation: Notation = "paper") -> str:
    r"""A line for each type, in a notation, with all its words. `parse_grammar` reads it back.

    Examples:
        >>> print(format_by_type(Grammar({"owls": "np", "mice": "np", "hunt": r"np\t"})))
        mice, owls: np
        hunt: np\t
    """
    return "\n".join([*declarations(notation, grammar.goal), *lines_by_type(grammar, notation)])


def lines_by_type(grammar: Grammar, notation: Notation) -> list[str]:
    """The entries of `format_by_type`."""
    groups = words_by_type(grammar)
    texts = format_types(list(groups), notation)
    return [
        f"{', '.join(map(_in_list, words))}: {text}"
        for words, text in zip(groups.values(), texts, strict=True)
    ]


def _in_list(word: str) -> str:
    """A bare quotation mark could pair up with one in a later word."""
    if '"' in word:
        return json.dumps(word, ensure_ascii=not word.isprintable())
    return format_word(word)
