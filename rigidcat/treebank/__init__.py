"""Constituent trees: reading, writing, transforming and scoring them.

Each transform takes one `Tree` and gives a `Tree`, or takes any trees and gives a lazy `Treebank`.
"""

from typing import TYPE_CHECKING

from rigidcat._runtime.lazy import import_lazily

if TYPE_CHECKING:
    from rigidcat.treebank.dependencies import DependencyTree
    from rigidcat.treebank.dialects.dialect import DIALECTS, Dialect
    from rigidcat.treebank.dialects.recognition import recognise, with_dialect
    from rigidcat.treebank.dialects.report import Cleaning
    from rigidcat.treebank.formats.conllu import format_conllu, read_conllu, write_conllu
    from rigidcat.treebank.formats.faults import BracketError
    from rigidcat.treebank.formats.folders import files_in
    from rigidcat.treebank.formats.reading import parse_tree, read
    from rigidcat.treebank.formats.writing import format_trees, write
    from rigidcat.treebank.scoring.bootstrap import bootstrap
    from rigidcat.treebank.scoring.comparison import Comparison
    from rigidcat.treebank.scoring.evalb import compare_as_evalb, evalb
    from rigidcat.treebank.scoring.evaluation import compare, evaluate
    from rigidcat.treebank.scoring.pairing import TreeCountError
    from rigidcat.treebank.scoring.parameters import Parameters, read_parameters
    from rigidcat.treebank.scoring.scores import Brackets, Difference, Scores
    from rigidcat.treebank.stream import Treebank
    from rigidcat.treebank.transforms.binarisation import binarise, debinarise
    from rigidcat.treebank.transforms.cleaning import (
        clean,
        drop_empty,
        sentences,
        strip_functions,
    )
    from rigidcat.treebank.transforms.rare_words import signature, smooth, unk
    from rigidcat.treebank.tree import ROOT, Tree
else:
    __getattr__, __dir__ = import_lazily(__name__)

__all__ = [
    "DIALECTS",
    "ROOT",
    "BracketError",
    "Brackets",
    "Cleaning",
    "Comparison",
    "DependencyTree",
    "Dialect",
    "Difference",
    "Parameters",
    "Scores",
    "Tree",
    "TreeCountError",
    "Treebank",
    "binarise",
    "bootstrap",
    "clean",
    "compare",
    "compare_as_evalb",
    "debinarise",
    "drop_empty",
    "evalb",
    "evaluate",
    "files_in",
    "format_conllu",
    "format_trees",
    "parse_tree",
    "read",
    "read_conllu",
    "read_parameters",
    "recognise",
    "sentences",
    "signature",
    "smooth",
    "strip_functions",
    "unk",
    "with_dialect",
    "write",
    "write_conllu",
]
