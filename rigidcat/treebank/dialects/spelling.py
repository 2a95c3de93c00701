"""What the spelling of one label or word says, whatever treebank it is from."""

import functools
import re
import unicodedata

_WRAPPERS = frozenset(["ROOT", "TOP", "VROOT", "S1"])

# SPMRL's `N##case=nom##`, and Keyaki's `NP;*SBJ*` and `NP{PERSON}`.
_COMMENT = re.compile(r"(?<=.)##.+|(?<=\w);.+|(?<=\w)\{[^a-z={]+\}$")
# A tag in capitals, or an index, and any more.
_FUNCTIONS = re.compile(r"(?<=.)[-=](?![a-z_])\w[^-=a-z]*([-=].*)?$", re.DOTALL)
_INDEX = re.compile(r"[-=][0-9]+(?=$|[-=])")

_ZERO = re.compile(r"0(-[0-9]+)?")
_STARRED = re.compile(r"\*+[^*]+\*+(-\w+)?")
_NAMED_BRACKET = re.compile(r"[-*][LR][RCS]B[-*]")

STAR, STARRED, ZERO = "*", "*word*", "0"
"""The forms that are empty elements in some places and words in others."""

_PUNCTUATION_CLASSES = ("Pd", "Pi", "Pf", "Po")  # Unicode's, less its brackets.
_QUOTES = frozenset("`„‚")  # Unicode classes these otherwise.
_SIGNS = frozenset("#%&*/@\\§¶†‡‰′")  # Unicode counts these as punctuation too.


def is_wrapper(label: str) -> bool:
    """Whether a label at the root only wraps the sentence, as `ROOT` and `TOP` do."""
    return label.upper() in _WRAPPERS


@functools.lru_cache(4096)
def without_functions(label: str) -> str:
    """A label without its function tags, indices and comments.

    Examples:
        >>> [without_functions(x) for x in ["NP-SBJ-1", "NP=2", "PP;*", "N##case=nom##"]]
        ['NP', 'NP', 'PP', 'N']
        >>> [without_functions(x) for x in ["-LRB-", "<=", "N-bar", "NP[case=ga]", "S/NP-SBJ"]]
        ['-LRB-', '<=', 'N-bar', 'NP[case=ga]', 'S/NP-SBJ']
    """
    label = _COMMENT.sub("", label)
    if "/" in label or "\\" in label:
        return label
    after_brackets = max(map(label.rfind, "]}>")) + 1
    functions = _FUNCTIONS.search(label, after_brackets)
    return label[: functions.start()] if functions else label


def without_indices(label: str) -> str:
    """A label with its function tags, but without its indices and comments.

    Examples:
        >>> without_indices("NP-SBJ-1")
        'NP-SBJ'
    """
    category = without_functions(label)
    functions = _COMMENT.sub("", label).removeprefix(category)
    return category + _INDEX.sub("", functions)


is_trace = re.compile(
    r"\*(T|ICH|EXP|RNR|PPA|U|\?|0|PRO|pro|con|exp|arb)\*(-\w+)?|\*([^*]+\*)?-[0-9]+"
).fullmatch
"""Matches a word that is unmistakably an empty element, as `*T*-1` and `*pro*` are."""

may_be_empty = re.compile(rf"\*|{_ZERO.pattern}\Z").match
"""A quick test that every trace, `STAR`, `STARRED` and `ZERO` passes."""


def form_of(word: str) -> str:
    """`ZERO` for `0` and `0-2`, `STARRED` for a word between stars; else the word itself."""
    if _ZERO.fullmatch(word):
        return ZERO
    if _STARRED.fullmatch(word) and not is_named_bracket(word):
        return STARRED
    return word


def is_named_bracket(word: str) -> bool:
    """Whether a word stands for a bracket, as `-LRB-` does."""
    return _NAMED_BRACKET.fullmatch(word) is not None


def is_bracket(word: str) -> bool:
    """Whether a word is a bracket of any script, or stands for one."""
    if len(word) > 1:
        return is_named_bracket(word)
    return word not in _QUOTES and unicodedata.category(word) in ("Ps", "Pe")


def is_mark(text: str) -> bool:
    """Whether a text is a bracket, or has neither letters nor digits."""
    return not any(map(str.isalnum, text)) or is_named_bracket(text)


def is_punctuation(word: str) -> bool:
    """Whether a word is made of stops, commas, quotes and dashes, in any script.

    Examples:
        >>> list(filter(is_punctuation, ["...", "«", "。", "--", "``", "%", "(", "a."]))
        ['...', '«', '。', '--', '``']
    """
    return not word[0].isalnum() and all(map(_punctuates, word))


def _punctuates(character: str) -> bool:
    is_classed_so = unicodedata.category(character) in _PUNCTUATION_CLASSES
    return character in _QUOTES or (is_classed_so and character not in _SIGNS)


def split_lemma(leaf: str, mark: str) -> tuple[str, str]:
    """The word and the lemma of a leaf such as `menn-maður`; the lemma is empty if there is none.

    A word that holds the mark has it in its lemma too, so the middle one parts them.

    Examples:
        >>> split_lemma("menn-maður", "-"), split_lemma("e-mails-e-mail", "-")
        (('menn', 'maður'), ('e-mails', 'e-mail'))
    """
    parts = leaf.split(mark)
    middle = (len(parts) + 1) // 2
    word, lemma = mark.join(parts[:middle]), mark.join(parts[middle:])
    return (word, lemma) if word and lemma else (leaf, "")
