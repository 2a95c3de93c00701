"""How the textbook notation spells symbols, words and weights, so that they read back the same.

NLTK's grammars mean the same here, and as there, a backslash between quotes is itself. The two
differ in `ε`, in `''`, in a grammar without any quotes, and where a quote that touches a symbol can
be a prime, as in `S -> N'V N'`.
"""

import math
import re
from collections.abc import Iterable

from rigidcat.errors import InvalidValueError, quoted

EMPTY = "ε"
ARROW = r"-?->|→|::="

# A quote in a symbol is a prime, as in N', unless it opens a word, as in NLTK's NP'and'NP or E'+'T.
_PRIME = r"'(?!\w[^\s'|]*'|[^\w\s'|]++(?<!\^<)')"
_ESCAPE = r"\\u(?!d[89a-f])[0-9a-f]{4}|\\U00(?:0[0-9a-f]|10)[0-9a-f]{4}|\\[^\w\n]"
_CHARACTER = rf"""{_ESCAPE}|(?!{ARROW})[^\s'"|\[\\]|\\(?=\w)"""
SYMBOL = rf"(?![#%‘“]|\$')(?:{_CHARACTER})(?:{_CHARACTER}|{_PRIME}|\|(?=\\*<))*+"
"""A bare name. A bar before `<` belongs to it, as in the binarised label `S|<VP>`."""

WORD = r"""'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”|\$'(?:[^'\\]|\\.)*+'"""
"""Text in quotes. As in a shell, `$'…'` is the kind in which a backslash escapes."""

_NAMES_SHOWN = 8
_NUMBER = re.compile(r"\+?(?P<digits>[0-9]+(?:\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_PLAIN_SYMBOL = re.compile(SYMBOL)
_ESCAPES = re.compile(_ESCAPE)
_SPECIAL_IN_A_SYMBOL = "'\"‘“|[\\#%$>→="


def format_weight(weight: float) -> str:
    """The shortest text that reads back as the same weight."""
    return repr(abs(float(weight))).removesuffix(".0")


def read_weight(text: str) -> float:
    """A decimal number of 0 or more, which a float can hold."""
    found = _NUMBER.fullmatch(text)
    if not found:
        raise InvalidValueError(f"expected a weight such as 0.25 or 1e-05, found {quoted(text)}")
    weight = float(text)
    if weight == math.inf or (weight == 0 and found["digits"].strip("0.")):
        raise InvalidValueError(f"the weight {quoted(text)} is out of the range 1e-323 to 1e308")
    return weight


def spell_symbol(symbol: str) -> str:
    r"""A nonterminal, with backslashes only if it would be read as something else.

    Examples:
        >>> print(*map(spell_symbol, ["PRP$", "N'", "S|<VP>", r"np\t", "#", "''"]))
        PRP$ N' S|<VP> np\t \# \'\'
    """
    if symbol == EMPTY:
        return _code_point(symbol)
    if symbol.isprintable() and _PLAIN_SYMBOL.fullmatch(symbol) and read_symbol(symbol) == symbol:
        return symbol
    return _escaped(symbol, _SPECIAL_IN_A_SYMBOL, unseen=" ")


def spell_some(symbols: Iterable[str]) -> str:
    """The first few of some symbols, for a message."""
    names = sorted(symbols)
    text = " ".join(map(spell_symbol, names[:_NAMES_SHOWN])) or "none"
    return text if len(names) <= _NAMES_SHOWN else f"{text} and {len(names) - _NAMES_SHOWN:,} more"


def read_symbol(text: str) -> str:
    """Undo `spell_symbol`."""
    return _ESCAPES.sub(_unescaped, text) if "\\" in text else text


def spell_word(word: str) -> str:
    r"""A word in quotes.

    Examples:
        >>> print(*map(spell_word, ["owl", "it's", "5'11\""]))
        'owl' "it's" $'5\'11"'
    """
    if word.isprintable():
        for quote in "'\"":
            if quote not in word:
                return quote + word + quote
    return "$'" + _escaped(word, "'\\") + "'"


def read_word(text: str) -> str:
    """Undo `spell_word`."""
    if text.startswith("$"):
        return _ESCAPES.sub(_unescaped, text[2:-1])
    return text[1:-1]


def _escaped(text: str, special: str, unseen: str = "") -> str:
    pieces = []
    for character in text:
        if character in special:
            pieces.append("\\" + character)
        elif character.isprintable() and character not in unseen:
            pieces.append(character)
        else:
            pieces.append(_code_point(character))
    return "".join(pieces)


def _code_point(character: str) -> str:
    number = ord(character)
    return f"\\u{number:04x}" if number <= 0xFFFF else f"\\U{number:08x}"


def _unescaped(escape: re.Match[str]) -> str:
    text = escape[0]
    return text[1] if len(text) == 2 else chr(int(text[2:], 16))
