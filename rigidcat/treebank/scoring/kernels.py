"""The loops over phrases that array operations cannot express."""

from typing import TypeAlias

from rigidcat._runtime.jit import Ints, forward, helper
from rigidcat.treebank.blocks.kernels import is_label
from rigidcat.treebank.blocks.tokens import CLOSE, Flags

_WordColumns: TypeAlias = tuple[Ints, Ints, Ints, Flags]
_PhraseColumns: TypeAlias = tuple[Ints, Ints, Ints, Ints]

NO_PHRASE = -1


@forward()
def list_spans(
    tokens: Ints,
    names: Ints,
    words: _WordColumns,
    phrases: _PhraseColumns,
    so_far: tuple[int, int, int],
    stack: Ints,
) -> tuple[int, int, int]:
    """Add some trees to the columns of `Words` and `Phrases`, in one walk.

    `names` are by token, and `stack` holds the open phrases. `so_far` and the result are the
    numbers of sentences, words and phrases in the columns.
    """
    word_sentence, text, tag, has_own_tag = words
    phrase_sentence, label, start, end = phrases
    sentence, word, phrase = so_far
    position = depth = 0
    while position < len(tokens):
        token = tokens[position]
        if token == CLOSE:
            depth -= 1
            end[stack[depth]] = word
        elif not is_label(token):
            word_sentence[word], text[word] = sentence, names[token]
            tag[word], has_own_tag[word] = label[stack[depth - 1]], False
            word += 1
        elif _is_tag(tokens, position):
            word_sentence[word], text[word] = sentence, names[tokens[position + 1]]
            tag[word], has_own_tag[word] = names[token], True
            word, position = word + 1, position + 2
        else:
            phrase_sentence[phrase], label[phrase], start[phrase] = sentence, names[token], word
            stack[depth] = phrase
            depth, phrase = depth + 1, phrase + 1
        if depth == 0:
            sentence += 1
        position = position + 1
    return sentence, word, phrase


@helper
def _is_tag(tokens: Ints, node: int) -> bool:
    first = tokens[node + 1]
    return bool(first != CLOSE and not is_label(first) and tokens[node + 2] == CLOSE)


@forward()
def match_phrases(
    gold: _PhraseColumns, test: _PhraseColumns, pairs: Ints, free: Ints, after: Ints, hits: Flags
) -> None:
    """Each gold phrase takes the first free test phrase with its words and label, as in EVALB.

    A merge of two sorted lists: phrases come by their start, and then from the longest.

    Args:
        gold: The columns of `Phrases`.
        test: Likewise.
        pairs: Labels that count as the same, two by two.
        free: By label, the first free test phrase over the present words; `NO_PHRASE` at first.
        after: By test phrase, the next one with its words and label.
        hits: For each gold phrase, gets whether it has found one.
    """
    _, label, start, end = gold
    _, test_label, test_start, test_end = test
    first = past = 0  # The test phrases over the present words.
    for phrase in range(len(start)):
        left, right = start[phrase], end[phrase]
        if phrase == 0 or left != start[phrase - 1] or right != end[phrase - 1]:
            for other in range(first, past):
                free[test_label[other]] = NO_PHRASE
            first, past = _phrases_over(left, right, test_start, test_end, past)
            for other in range(past - 1, first - 1, -1):
                after[other], free[test_label[other]] = free[test_label[other]], other
        found = _first_free(label[phrase], pairs, free)
        hits[phrase] = found != NO_PHRASE
        if found != NO_PHRASE:
            free[test_label[found]] = after[found]


@helper
def _phrases_over(left: int, right: int, start: Ints, end: Ints, first: int) -> tuple[int, int]:
    """The range of the phrases over some words, which lies at `first` or later."""
    while first < len(start) and (
        start[first] < left or (start[first] == left and end[first] > right)
    ):
        first += 1
    past = first
    while past < len(start) and start[past] == left and end[past] == right:
        past += 1
    return first, past


@helper
def _first_free(label: int, pairs: Ints, free: Ints) -> int:
    found: int = free[label]
    for at in range(0, len(pairs), 2):
        if pairs[at] == label:
            other = free[pairs[at + 1]]
            if other != NO_PHRASE and (found == NO_PHRASE or other < found):
                found = other
    return found


@forward()
def least_around(start: Ints, end: Ints, starts: Ints, ends: Ints, stack: Ints) -> None:
    """For each gap between words, fill in the bounds of the least phrase that has it inside.

    One pass from left to right, with a `stack` of the open phrases. Where none is open, the
    bounds are those of the whole treebank.
    """
    phrase = depth = 0
    for gap in range(len(starts)):
        while depth > 0 and end[stack[depth - 1]] <= gap:
            depth -= 1
        if depth > 0:
            starts[gap], ends[gap] = start[stack[depth - 1]], end[stack[depth - 1]]
        else:
            starts[gap], ends[gap] = 0, len(starts)
        while phrase < len(start) and start[phrase] == gap:
            stack[depth] = phrase
            depth, phrase = depth + 1, phrase + 1
