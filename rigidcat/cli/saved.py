"""Grammars from files, for the commands that take any kind."""

from typing import Protocol, runtime_checkable

from rigidcat import categorial, pcfg, twoletter, unification
from rigidcat.errors import InputError, InvalidValueError
from rigidcat.pcfg.formats.recognition import is_lexicon, is_rules_file, is_textbook
from rigidcat.text.progress import progress_bar
from rigidcat.text.reading import is_document, named_text, read_text


def read_saved(path: str, encoding: str) -> str:
    """A file's text. We write JSON in UTF-8, whatever the encoding of the user's own files."""
    if path.endswith((".json", ".json.gz")):
        return read_text(path)
    text = read_text(path, encoding)
    return read_text(path) if encoding != "utf-8" and is_document(text) else text


def parse_saved(text: str, name: str) -> object:
    """A value saved as JSON, or as text a context-free or a categorial grammar.

    The text tells its format, whatever the `name` of its file.
    """
    if is_document(text):
        from rigidcat.serial.document import parse_document  # It loads cattrs.

        return parse_document(text, object, name)
    if is_rules_file(text, name):
        raise InvalidValueError(
            f"{name} holds the rules of a PCFG, which go with their lexicon; "
            "in a grammar that has its own words, a weight goes in square brackets"
        )
    if is_textbook(text):
        return pcfg.read_grammar(named_text(text, name))
    try:
        return categorial.read_grammar(named_text(text, name))
    except InputError as error:
        if is_lexicon(text):
            raise
        problem = "expected a grammar: rules such as `S -> NP VP`, lines of `word: type`, or JSON"
        raise InputError(problem, error.place, error.excerpt) from None


@runtime_checkable
class _Hypothesis(Protocol):
    def conjecture(self) -> object: ...


def conjecture_of(saved: object, path: str) -> object:
    """What a hypothesis conjectures, and any other value as it is."""
    if isinstance(saved, twoletter.Graph):
        return saved.grammar()
    if not isinstance(saved, _Hypothesis):
        return saved
    if isinstance(saved, unification.Candidates):
        with progress_bar("steps", unification.BUDGET) as progress:
            found: object = saved.conjecture(progress=progress)
    else:
        found = saved.conjecture()
    if found is None:
        raise InvalidValueError(f"{path}: no grammar fits the sample of this hypothesis")
    return found


def not_a_grammar(saved: object, path: str) -> InvalidValueError:
    """The error for a file that holds a value of the wrong kind."""
    return InvalidValueError(
        f"{path} holds a {type(saved).__name__}, which this command cannot use"
    )
