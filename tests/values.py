"""One value of each kind that can be saved."""

import io

import rigidcat
from rigidcat import categorial, pcfg, treebank, twoletter, unification


def values():
    trees = list(treebank.read(rigidcat.example("gold.mrg")))[:2]
    counts, model = pcfg.learn(treebank.clean(trees)), pcfg.train(trees)
    parser = pcfg.Parser(pcfg.normalize(counts))
    structures = list(categorial.read_structures(rigidcat.example("structures.txt")))
    rigid = unification.learn(structures)
    lexicon, clash = rigid.conjecture(), categorial.parse_structure("(> swims a)")
    derivation = categorial.derive(lexicon, structures[1])
    letters = twoletter.learn(["aba", "aabaaba", "aaabaabaaba"])
    graph = next(letters.conjecture().graphs())
    base = twoletter.infer_base((8, 3), (5, 2))
    from_strings = unification.strings.learn(["owls hunt", "mice hunt", "hunt"])
    return [
        *(categorial.T, lexicon.lexicon["fast"][0], lexicon, structures[1]),
        *(derivation, derivation.phrases()[-2]),
        *(trees[0], treebank.evaluate(trees, trees[::-1])),
        treebank.read_parameters(io.StringIO("DELETE_LABEL .\nDELETE_LABEL ,\nEQ_LABEL A B")),
        *(counts, pcfg.normalize(counts), model, model.settings),
        *(pcfg.LexicalRule("N", "ugla"), pcfg.NonLexicalRule("S", ("名詞", "VP"))),
        *(parser.parse("The fox waited quietly ."), parser.parse("owls"), parser.chart("a fox")),
        *(letters, letters.conjecture(), letters.loops[0], twoletter.FiniteLanguage(("a", "b"))),
        *(twoletter.learn(["aaba", "aaaaba"]).chains[0], twoletter.learn(["ab", "ba"]).failure),
        *(graph, graph.edges[0], twoletter.Violation("1", "a functor path runs in a circle")),
        *(base, base.branch, twoletter.end_words("aabaaba", base)),
        twoletter.left_parse("aabaaba", "aba", 1),
        *(rigid, unification.observe(rigid, clash).failure),
        *(from_strings, from_strings.search(), unification.Dependencies(tuple(structures), (7,))),
        *(
            learner.learn([*structures, clash])
            for learner in (unification.greedy, unification.kvalued)
        ),
    ]
