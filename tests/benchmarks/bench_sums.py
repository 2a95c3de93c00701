"""Sums over all trees on the small reference grammar, beside the best tree."""

import itertools

from rigidcat import pcfg
from tests.benchmarks import harness
from tests.benchmarks.harness import Case


def cases(setting):
    if not setting.data or setting.scale > 1:
        return
    folder = setting.data / "bench"
    files, sentences = (folder / "small.rules", folder / "small.lexicon"), folder / "sentences.txt"
    grammar, lines = pcfg.read_grammar(*files), sentences.read_text(encoding="utf-8").splitlines()

    parse = {"rigidcat parse": harness.rigidcat("parse", *files, sentences)}
    one_step = harness.rigidcat("reestimate", "-n", "1", *files, sentences)
    yield Case("rigidcat reestimate, one step", one_step, parse)
    yield Case("rigidcat surprisal", harness.rigidcat("surprisal", *files, sentences), parse)

    parser = pcfg.Parser(grammar)
    jobs = {
        "total probability": parser.log_probability,
        "surprisal": parser.surprisals,
        "entropy": lambda line: parser.forest(line).entropy(),
        "posteriors": lambda line: parser.forest(line).posteriors(),
        "consensus": lambda line: parser.forest(line).consensus(),
        "10 samples": lambda line: list(itertools.islice(parser.forest(line).samples(), 10)),
        "count": lambda line: parser.forest(line).count(),
    }
    list(parser.parse_all(lines))  # Loads the kernels, and looks up the words.
    best = {"the best tree": lambda: list(parser.parse_all(lines))}
    for name, job in jobs.items():
        list(map(job, lines[:20]))
        yield Case(f"1,000 sentences: {name}", lambda job=job: list(map(job, lines)), best)
    yield Case("1,000 sentences: a step of EM", lambda: next(pcfg.reestimate(grammar, lines)), best)
    long = " ".join(lines).split()[:300]
    best = {"the best tree": lambda: parser.parse(long)}
    yield Case("300 words: total probability", lambda: parser.log_probability(long), best)
