"""A lexicon that has weights for every word, seen or not.

The plain tag of a word is estimated from its own counts, backed off to the rare words that are
spelled like it. A marked tag's words are then backed off to those of its plain tag. Both ways,
the more kinds of thing a context has shown, the more it leaves to the next (Witten and Bell).
"""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import attrs

from rigidcat.pcfg.parsing.lexicon import Tags
from rigidcat.pcfg.rules import is_word_tag
from rigidcat.text.brackets import escape_brackets
from rigidcat.treebank.binarisation import original_label
from rigidcat.treebank.cleaning import category
from rigidcat.treebank.rare_words import signature

_RARE = int(os.environ.get("RARE", 5))
_SUFFIX = int(os.environ.get("SUF", 4))
_PRIOR = float(os.environ.get("PRIOR", 0.5))  # The weight of a word's spelling, in occurrences.
_LEAST_SHARE = float(os.environ.get("LEAST", 1e-3))  # Of a tag, beside the word's likeliest.
_MIX = float(os.environ.get("MIX", 2))


def plain_label(symbol: str) -> str:
    return symbol if is_word_tag(symbol) else category(original_label(symbol))


def _spellings(word: str) -> Iterator[tuple[str, str]]:
    """Ever narrower classes of a word: all words, its shape, and that with longer suffixes."""
    shape = signature(word + "\0") + "0" * word.isdigit()
    yield "", ""
    for length in range(min(_SUFFIX, len(word)) + 1):
        yield shape, word[len(word) - length :].lower()


@attrs.frozen(eq=False)
class SmoothedLexicon:
    """Counts by word and by spelling. `forms` has each plain tag's marked tags, each with the
    weights of its own count of a word and of the plain tag's share of it."""

    words: Mapping[str, Sequence[tuple[str, int]]]
    spellings: Mapping[tuple[str, str], Mapping[str, int]]
    plain: Mapping[str, str]
    totals: Mapping[str, int]
    forms: Mapping[str, Sequence[tuple[str, float, float]]]

    def tags(self, word: str, first: bool, given: str | None) -> Tags:
        word = word if word in self.words else escape_brackets(word)
        seen = Counter(dict(self.words.get(word, ())))
        if word != word.lower() and (first or not seen):
            seen.update(dict(self.words.get(word.lower(), ())))
        shares = self._by_spelling(word)
        count = seen.total()
        for tag in shares:
            shares[tag] *= _PRIOR
        for tag, uses in seen.items():
            shares[self.plain[tag]] = shares.get(self.plain[tag], 0.0) + uses
        floor = _LEAST_SHARE * max(shares.values(), default=0.0)
        likely = {self.plain[tag] for tag in seen} | {t for t in shares if shares[t] >= floor}
        if given is not None and (tag := category(given)) in self.forms:
            likely = {tag}
            shares.setdefault(tag, floor or 1.0)
        scale = max(count, 1) / (count + _PRIOR)
        return [
            (form, own * seen[form] + shared * scale * shares[tag] / self.totals[tag])
            for tag in likely
            for form, own, shared in self.forms[tag]
        ]

    def _by_spelling(self, word: str) -> dict[str, float]:
        shares: dict[str, float] = {}
        for spelling in _spellings(word):
            if not (counts := self.spellings.get(spelling)):
                break
            reserved = len(counts) if shares else 0
            total = sum(counts.values()) + reserved
            shares = {
                t: (counts.get(t, 0) + reserved * shares.get(t, 0)) / total
                for t in shares or counts
            }
        return shares


def smoothed_lexicon(
    words: Mapping[str, Sequence[tuple[str, int]]], uses: Mapping[str, int]
) -> SmoothedLexicon:
    """`uses` counts all uses of each symbol, which may be a phrase as well as a tag."""
    tokens, kinds = Counter[str](), Counter[str]()
    for tags in words.values():
        for tag, count in tags:
            tokens[tag] += count
            kinds[tag] += 1
    plain = {tag: plain_label(tag) for tag in tokens}
    totals = Counter[str]()
    forms: dict[str, list[tuple[str, float, float]]] = {}
    for tag, count in tokens.items():
        totals[plain[tag]] += count
        reserved = _MIX * kinds[tag]
        own = count / uses[tag] / (count + reserved)
        forms.setdefault(plain[tag], []).append((tag, own, own * reserved))

    frequencies = {word: sum(count for _, count in tags) for word, tags in words.items()}
    rare = max(_RARE, min(frequencies.values(), default=0))
    spellings: dict[tuple[str, str], dict[str, int]] = {}
    for word, tags in words.items():
        if frequencies[word] <= rare:
            for tag in {plain[tag] for tag, _ in tags}:
                for spelling in _spellings(word):
                    counts = spellings.setdefault(spelling, {})
                    counts[tag] = counts.get(tag, 0) + 1
    return SmoothedLexicon(words, spellings, plain, totals, forms)
