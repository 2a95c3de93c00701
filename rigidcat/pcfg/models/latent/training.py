"""Training latent grammars, as a fold over rounds whose state is the model."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import attrs
import numpy as np

from rigidcat import pcfg, treebank
from rigidcat._runtime.memory import keep_freed_memory
from rigidcat._runtime.parallel import Shared, ordered_map
from rigidcat.errors import InvalidValueError
from rigidcat.pcfg.models.latent.em import Batch, batches_of
from rigidcat.pcfg.models.latent.grammar import Packed, unsplit
from rigidcat.pcfg.models.latent.model import LatentModel
from rigidcat.pcfg.models.latent.splitting import refined
from rigidcat.pcfg.models.latent.words import WordGroups
from rigidcat.pcfg.models.latent.xbar import read_off
from rigidcat.pcfg.models.symbol_counts import SymbolCounts
from rigidcat.text.progress import Progress, silent
from rigidcat.treebank import Dialect, Tree, Treebank
from rigidcat.treebank.stream import as_treebank

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST = 64
_ROUNDS_OF_THE_GUIDE = 3
_LONGEST_TO_SCORE = 100  # Longer sentences of a development set take long and tell little.


@attrs.frozen
class Round:
    """What a round of training gave.

    Attributes:
        model: The model after it. Save it, and training can resume from there.
        f1: Its F1 on the development trees, if there are any.
        is_kept: False if that is no better than before. Training then ends, with the model before.

    Examples:
        >>> trees, seen = [treebank.parse_tree("(S (N owls) (V hunt))")], []
        >>> model = pcfg.train(trees, Latent(development=trees, watch=seen.append))
        >>> [(each.model.rounds, each.f1, each.is_kept) for each in seen], model.rounds
        ([(1, 100.0, True), (2, 100.0, False)], 1)
    """

    model: LatentModel
    f1: float | None
    is_kept: bool


def _trees(trees: Iterable[Tree] | None) -> tuple[Tree, ...] | None:
    return None if trees is None else tuple(as_treebank(trees))


@attrs.frozen
class Latent:
    """The method of `train` that learns latent annotations, by splitting and merging symbols.

    Attributes:
        rounds: How often to split. A symbol gets at most 32 substates, and a rare one fewer.
        grammars: How many grammars to train, each a task for an executor. They parse together.
        seed: Another seed gives other grammars.
        development: Raw trees to score each round on. Training stops when F1 does not rise.
        resume: A model of the same trees, `grammars` and `seed`, to go on from. The result is the
            same as without the break.
        watch: Is given each `Round` as it ends.
        progress: Is called with 1 whenever a grammar has had a round.

    Examples:
        >>> trees = [treebank.parse_tree("(S (N owls) (V hunt))")]
        >>> early = pcfg.train(trees, Latent(rounds=1, grammars=2))
        >>> pcfg.train(trees, Latent(rounds=3, grammars=2, resume=early))
        <LatentModel after round 3, with 3 substates>
    """

    rounds: int = 6
    grammars: int = 4
    seed: int = 0
    development: tuple[Tree, ...] | None = attrs.field(default=None, converter=_trees, repr=False)
    resume: LatentModel | None = None
    watch: Callable[[Round], object] | None = attrs.field(default=None, eq=False, repr=False)
    progress: Progress = attrs.field(default=silent, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not (1 <= self.rounds <= _MOST and 1 <= self.grammars <= _MOST and self.seed >= 0):
            raise InvalidValueError(f"rounds and grammars are 1 to {_MOST}; seed is 0 or more")
        saved = self.resume
        if saved is None:
            return
        if (len(saved.grammars), saved.seed) != (self.grammars, self.seed):
            raise InvalidValueError(
                f"the model to resume has grammars={len(saved.grammars)} and seed={saved.seed}"
            )
        if saved.rounds > self.rounds:
            raise InvalidValueError(f"the model to resume has had {saved.rounds} rounds already")

    def fit(self, trees: Treebank, dialect: Dialect, executor: "Executor | None") -> LatentModel:
        """The model of trees that `dialect` has cleaned already."""
        gold = self._gold(dialect)
        corpus = _corpus(trees)
        model = self._first_model(corpus.value.groups.xbar, dialect)
        best = None if self.resume is None else _f1(model, gold, executor)
        while model.rounds < self.rounds:
            following = _next_round(model, corpus, executor, self.progress)
            f1 = _f1(following, gold, executor)
            is_kept = f1 is None or best is None or f1 > best
            if self.watch is not None:
                self.watch(Round(following, f1, is_kept))
            if not is_kept:
                break
            model, best = following, f1
        return model

    def _gold(self, dialect: Dialect) -> list[Tree]:
        if self.development is None:
            return []
        cleaned = treebank.clean(self.development, dialect)
        gold = [tree for tree in cleaned if len(tree.leaves()) <= _LONGEST_TO_SCORE]
        if not gold:
            raise InvalidValueError(f"no development tree has 1 to {_LONGEST_TO_SCORE} words")
        return gold

    def _first_model(self, xbar: SymbolCounts, dialect: Dialect) -> LatentModel:
        if self.resume is None:
            grammar = unsplit(xbar).packed()
            return LatentModel(xbar, [grammar] * self.grammars, grammar, 0, self.seed, dialect)
        if self.resume.dialect != dialect:
            raise InvalidValueError(
                "the model to resume is of another dialect; to take its own, give it as --dialect"
            )
        if self.resume.xbar != xbar:
            raise InvalidValueError("the model to resume is of other trees")
        return self.resume


def _f1(model: LatentModel, gold: Sequence[Tree], executor: "Executor | None") -> float | None:
    if not gold:
        return None
    parses = pcfg.Parser(model).parse_all([tree.leaves() for tree in gold], executor=executor)
    return treebank.evaluate(gold, [parse.tree for parse in parses]).f1


@attrs.frozen(eq=False)
class _Corpus:
    """The training trees as each task needs them."""

    groups: WordGroups
    batches: Sequence[Batch]


def _corpus(clean_trees: Iterable[Tree]) -> Shared[_Corpus]:
    xbar, derivations = read_off(clean_trees)
    return Shared(_Corpus(WordGroups(xbar), batches_of(derivations)))


@attrs.frozen
class _Task:
    """A round for one grammar. Its chance depends on nothing but `seeds`."""

    grammar: Packed
    seeds: tuple[int, ...]


def _run(corpus: Shared[_Corpus], task: _Task) -> Packed:
    keep_freed_memory()
    groups, batches = corpus.value.groups, corpus.value.batches
    grammar = task.grammar.unpacked(groups.xbar)
    return refined(grammar, groups, batches, np.random.default_rng(task.seeds)).packed()


def _next_round(
    model: LatentModel, corpus: Shared[_Corpus], executor: "Executor | None", progress: Progress
) -> LatentModel:
    """The step of the fold."""
    number = model.rounds + 1
    tasks = [_Task(grammar, (model.seed, number, at)) for at, grammar in enumerate(model.grammars)]
    grammars = []
    for grammar in ordered_map(functools.partial(_run, corpus), tasks, executor):
        grammars.append(grammar)
        progress(1)
    guide = grammars[0] if number <= _ROUNDS_OF_THE_GUIDE else model.guide
    return attrs.evolve(model, grammars=grammars, guide=guide, rounds=number)
