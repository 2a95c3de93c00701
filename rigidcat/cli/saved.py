"""Grammars from files, for the commands that take any kind."""

from rigidcat import categorial, twoletter, unification
from rigidcat.cli.learn import Hypothesis
from rigidcat.errors import InvalidValueError
from rigidcat.serial.document import parse_document
from rigidcat.text.progress import progress_bar
from rigidcat.text.reading import is_document, named_text, read_text


def load(path: str, encoding: str = "utf-8") -> object:
    """A value saved as JSON, or a categorial grammar as text."""
    return parse_saved(read_text(path, encoding), path)


def parse_saved(text: str, name: str) -> object:
    if is_document(text):
        return parse_document(text, object, name)
    if name.endswith(".rules"):
        raise InvalidValueError(f"{name} holds the rules of a PCFG, which go with their lexicon")
    return categorial.read_grammar(named_text(text, name))


def conjecture_of(saved: object, path: str) -> object:
    """What a hypothesis conjectures, and any other value as it is."""
    if isinstance(saved, twoletter.Graph):
        return saved.grammar()
    if isinstance(saved, unification.Candidates):
        with progress_bar("steps", unification.BUDGET) as progress:
            found: object = saved.conjecture(progress=progress)
    else:
        found = saved.conjecture() if isinstance(saved, Hypothesis) else saved
    if found is None:
        raise InvalidValueError(f"{path}: no grammar fits the sample of this hypothesis")
    return found


def not_a_grammar(saved: object, path: str) -> InvalidValueError:
    return InvalidValueError(
        f"{path} holds a {type(saved).__name__}, which this command cannot use"
    )
