"""Trees, PCFGs and categorial lexicons to and from NLTK, which is the extra `rigidcat[nltk]`.

What cannot be carried over whole is refused with an `InvalidValueError`.
"""

from rigidcat.interop.grammars import pcfg_from_nltk, pcfg_to_nltk
from rigidcat.interop.lexicons import lexicon_from_nltk, lexicon_to_nltk
from rigidcat.interop.trees import tree_from_nltk, tree_to_nltk

__all__ = [
    "lexicon_from_nltk",
    "lexicon_to_nltk",
    "pcfg_from_nltk",
    "pcfg_to_nltk",
    "tree_from_nltk",
    "tree_to_nltk",
]
