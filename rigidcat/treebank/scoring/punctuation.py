"""Which words of the gold trees are punctuation, and so go unscored."""

from rigidcat.treebank.blocks.tokens import Flags
from rigidcat.treebank.dialects.spelling import is_bracket, is_punctuation
from rigidcat.treebank.scoring.spans import Names, Spans, Words

# Collins's five, and those of other tag sets.
_KNOWN = frozenset([",", ":", "``", "''", ".", "PU", "grm", "PUNCT", "PUNC", "PONCT", "$,", "$."])
# Scores for English have always counted these, whatever words they hold.
_SCORED = frozenset(["-LRB-", "-RRB-", "HYPH", "NFP", "SYM", "POS", "LS", "CC", "IN", "TO"])
_MOSTLY = 0.8


def punctuation_tags(words: Words, names: Names) -> frozenset[str]:
    """The tags that are known as punctuation, or whose words mostly are, brackets aside."""
    tagged = words[words.has_own_tag]
    tags = names.counts(tagged.tag)
    marks = names.counts(tagged.tag[names.where(tagged.text, is_punctuation)])
    brackets = names.counts(tagged.tag[names.where(tagged.text, is_bracket)])
    by_words = {tag for tag in marks if marks[tag] >= _MOSTLY * (tags[tag] - brackets[tag])}
    return frozenset((by_words - _SCORED) | _KNOWN.intersection(tags))


def without_punctuation(
    gold: Spans, test: Spans, aligned: Flags, tags: frozenset[str], names: Names
) -> tuple[Spans, Spans]:
    """Both sides less their punctuation. In the `aligned` sentences, the gold tags decide."""
    gold_marks = _are_punctuation(gold.words, names, tags)
    test_marks = _are_punctuation(test.words, names, tags)
    test_marks[test.by_word(aligned)] = gold_marks[gold.by_word(aligned)]
    return gold.with_words(~gold_marks), test.with_words(~test_marks)


def _are_punctuation(words: Words, names: Names, tags: frozenset[str]) -> Flags:
    """For each word whether it has one of some tags; or, having no tag, is spelled as a mark."""
    flags = names.where(words.tag, tags.__contains__)
    flags[~words.has_own_tag] = names.where(words.text[~words.has_own_tag], is_punctuation)
    return flags
