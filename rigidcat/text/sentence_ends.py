"""Where the sentences of a paragraph end. The library sentencex finds most of those places."""

import re
from collections.abc import Iterator

GAP = r"\s\u200b\ufeff"
"""The characters that part words, for a class of a regular expression."""

_BULLETS = "•◦▪▫■□●○⁃⁌⁍◆◇★☆➤➢➣▶▸►"
_ENCLOSURE = rf"""
    (?P<footnote> (?<=[.?!]) (?: \[\d+\] )+ )
  | (?P<aside> \( [^()]{{0,100}} \) | \[ [^\[\]]{{0,100}} \] )
  | [()（）\[\]{{}}<>{_BULLETS}]
"""
_QUOTE = r"""["“”‘«»‹›„‚‟‛「」《》`]|(?<!\w)['’]|['’](?!\w)"""
_CLOSING = r"""(?:["'”’»)\]}]| +(?:[”’»)\]}]|''))*"""

# sentencex passes over these ends.
_END_IN_BRACKETS = r"(?<=[a-z]{3})(?<!etc)\.[)\]][”\"]? +(?=[“\"]?[A-Z][a-z ])"
_BEFORE_A_BULLET = r" (?=[•◦‣▪])"
# And it takes these for ends. The line break stands where it would cut.
_NO_END = r"""
    \b Ms\. \n
  | \b [A-Z][a-z]{1,3} \. \n \s* [a-z]+ \b          # a shortened name
  | [?!] ["'”’)]+ \n \s* [a-z]                      # "Why?" he asked.
  | ^ \s* \d{1,2} \. \n                             # the number of an item
"""
_CONTEXT = 30


def sentence_ends(paragraph: str) -> list[int]:
    """The places at which to cut a paragraph into sentences, in order.

    Examples:
        >>> sentence_ends("It has a 5' end. So has the 3' one.")
        [16, 35]
    """
    line = re.sub(rf"[{GAP}\ud800-\udfff]", " ", paragraph)
    ends = {end for end in _library_ends(line) if not _goes_on(line, end)}
    for found in re.finditer(f"{_END_IN_BRACKETS}|{_BEFORE_A_BULLET}", line):
        ends.add(found.end())
    return sorted(ends)


def _library_ends(line: str) -> Iterator[int]:
    """The ends that sentencex finds, each after the quotes and brackets that close there."""
    from sentencex import get_sentence_boundaries

    shown = re.sub(_ENCLOSURE, _disguised, re.sub(_QUOTE, " ", line), flags=re.VERBOSE)
    for found in get_sentence_boundaries("en", shown):
        start, end = found["start_index"], found["end_index"]
        last_mark = start + len(shown[start:end].rstrip())
        closing = re.compile(_CLOSING).match(line, last_mark, end)
        assert closing is not None  # It may be empty.
        yield closing.end()


def _disguised(found: re.Match[str]) -> str:
    """What sentencex is shown for a bracket or a bullet. Quotes, too, are shown as spaces.

    It ends no sentence between two quotes or brackets, however far apart, nor after what looks like
    an item of a list. So `5' end`, `p < 0.05` or `(a)` could join all the rest of a paragraph. A
    short aside should stay whole, and in braces it is not taken for an item.
    """
    if found["footnote"]:
        return found["footnote"]
    if found["aside"]:
        return "{" + re.sub(rf"[()\[\]{{}}<>{_BULLETS}]", " ", found["aside"][1:-1]) + "}"
    return " "


def _goes_on(line: str, end: int) -> bool:
    before, after = line[max(0, end - _CONTEXT) : end], line[end : end + _CONTEXT]
    return re.search(_NO_END, f"{before}\n{after}", re.VERBOSE) is not None
