from hypothesis import strategies as st

from rigidcat.categorial import Functor, Grammar, Primitive

SLASHES = st.sampled_from(["/", "\\"])


def types(names="tx", leaves=5):
    primitives = st.sampled_from(names).map(Primitive)
    return st.recursive(primitives, lambda t: st.builds(Functor, t, SLASHES, t), max_leaves=leaves)


@st.composite
def grammars(draw, words="abc", k=2):
    """Grammars that generate something: each grows from `t` by splitting types in two."""
    lexical = [Primitive("t")]
    for _ in range(draw(st.integers(1, len(words) * k - 1))):
        at = draw(st.integers(0, len(lexical) - 1))
        argument = draw(st.sampled_from(lexical) | types(leaves=2))
        functor = Functor(lexical[at], draw(SLASHES), argument)
        keeps = draw(st.booleans())
        grown = list(dict.fromkeys([*lexical[:at], *lexical[at + 1 - keeps :], functor, argument]))
        lexical = grown if len(grown) <= len(words) * k else lexical
    lexical = draw(st.permutations(lexical))
    return Grammar({w: lexical[n :: len(words)] for n, w in enumerate(words[: len(lexical)])})
