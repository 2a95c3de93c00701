"""The order in which the complete search takes sentences."""

import heapq

from rigidcat.unification.search.task import Sentence, Task

_NEW_WORD = 3  # A new word widens the search about as much as three more old ones.


def narrowest_first(task: Task) -> list[Sentence]:
    """Each time, the sentence that is shortest and has fewest new words."""
    sentences = sorted(task.sentences)
    widths = [len(sentence) for sentence in sentences]
    holding: dict[str, list[int]] = {}  # For each word that is still new, its sentences.
    for number, sentence in enumerate(sentences):
        for word in set(sentence):
            if word not in task.known:
                holding.setdefault(word, []).append(number)
                widths[number] += _NEW_WORD
    agenda = sorted((width, number) for number, width in enumerate(widths))
    taken: dict[int, Sentence] = {}
    while len(taken) < len(sentences):
        _, number = heapq.heappop(agenda)
        if number in taken:
            continue
        taken[number] = sentences[number]
        for word in sentences[number]:
            for other in holding.pop(word, ()):
                widths[other] -= _NEW_WORD
                heapq.heappush(agenda, (widths[other], other))
    return list(taken.values())
