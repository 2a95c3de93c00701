"""Categorial parsing and generation, and learning from structures."""

import itertools
import random
from functools import partial, reduce

from nltk.ccg import chart

import rigidcat
from rigidcat import categorial, draw, interop, unification
from rigidcat.unification import greedy, kvalued
from tests.benchmarks import harness
from tests.benchmarks.harness import Case

ENGLISH = categorial.parse_grammar(
    r"""
    the: np/n
    old: n/n
    owl: n
    barn: n
    sleeps: np\t
    sees: (np\t)/np
    in: (n\n)/np
    often: (np\t)\(np\t)
    and: (t\t)/t
    """
)


def first(items, count):
    return list(itertools.islice(items, count))


def cases(setting):
    n = 1000 * setting.scale
    drawn = first(categorial.sample(ENGLISH), n)
    sentences = [each.structure.words for each in drawn]
    theirs = chart.CCGChartParser(interop.lexicon_to_nltk(ENGLISH), chart.ApplicationRuleSet)
    yield Case(
        "all derivations of 100 sentences",
        lambda: [list(categorial.derivations(ENGLISH, words)) for words in sentences[: n // 10]],
        {"NLTK": lambda: [list(theirs.parse(words)) for words in sentences[: n // 10]]},
    )
    (setting.folder / "english.txt").write_text(str(ENGLISH))
    (setting.folder / "sentences.txt").write_text("\n".join(map(" ".join, sentences)))
    check = harness.rigidcat("check", "english.txt", "sentences.txt")
    yield Case("rigidcat check: 1,000 sentences", check)
    ambiguous = "the owl" + " in the barn" * (n // 50) + " sleeps"
    yield Case(
        "count derivations: 63 words", partial(categorial.count_derivations, ENGLISH, ambiguous)
    )
    yield Case("list 1,000 strings", lambda: first(categorial.strings(ENGLISH), n))
    yield Case("sample 1,000 derivations", lambda: first(categorial.sample(ENGLISH), n))
    yield Case("rigidcat generate -n 1000", harness.rigidcat("generate", "english.txt", "-n", n))
    yield Case("draw 1,000 derivations", lambda: list(map(draw.svg, drawn)))

    chance = random.Random(0)  # Each word has a hundred synonyms.
    structures = [
        categorial.Structure([f"{w}{chance.randrange(n // 10)}" for w in words], d.structure.shape)
        for d, words in zip(drawn, sentences, strict=True)
    ]
    hypothesis = unification.learn(structures)
    yield Case("rigid: 1,000 structures", lambda: unification.learn(structures).conjecture())
    fold = partial(reduce, unification.observe, structures, unification.START)
    yield Case("rigid: the same, one at a time", fold)
    yield Case("rigid: save and load", lambda: rigidcat.from_json(rigidcat.to_json(hypothesis)))
    (setting.folder / "structures.txt").write_text("\n".join(map(str, structures)))
    learn = harness.rigidcat("learn", "--from", "structures", "structures.txt")
    yield Case("rigidcat learn --from structures", learn)
    target = categorial.parse_grammar("a: t, x\nb: t/t, (t/x)/t\nc: x/x, t/x")
    two = kvalued.learn(each.structure for each in first(categorial.sample(target), n))
    yield Case("least k, 2: 1,000 structures", two.search)
    if setting.data and setting.scale == 1:
        yield from treebanks(setting.data / "corpora")


def treebanks(folder):
    atis, childes = folder / "ud-atis", folder / "ud-childes"
    for path in (atis / "en_atis-ud-train.conllu", childes / "en_childes-ud-dev.conllu"):
        learn = harness.rigidcat("learn", "--from", "conllu", "--greedy", path)
        yield Case(f"rigidcat learn --greedy: {path.parent.name}", learn)
    grammar = greedy.learn(unification.read_conllu(atis / "en_atis-ud-train.conllu")).conjecture()
    test = list(unification.read_conllu(atis / "en_atis-ud-test.conllu"))
    chance = random.Random(0)
    shuffled = [chance.sample(each.words, len(each.words)) for each in test]
    mean = len(grammar.entries()) / len(grammar.lexicon)
    print(f"ATIS: {len(grammar.lexicon)} words, {mean:.2f} types a word, at most {grammar.k}")
    for name, accepts, items in [
        ("structures", categorial.derive, test),
        ("sentences", categorial.recognises, [each.words for each in test]),
        ("shuffled sentences", categorial.recognises, shuffled),
    ]:

        def accepted(accepts=accepts, items=items):
            return sum(bool(accepts(grammar, item)) for item in items)

        yield Case(f"ATIS test {name}: {accepted()} of {len(test)} accepted", accepted)
