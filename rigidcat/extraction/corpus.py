"""Treebanks in any format as analyses, with an account of what was changed on the way."""

import itertools
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import get_args

import attrs

from rigidcat import treebank
from rigidcat.categorial import T
from rigidcat.categorial.structure import ARROWS
from rigidcat.errors import InputError, InvalidValueError, LimitError, Place
from rigidcat.extraction.analysis import TYPE_KEY, Analysis, analysis_of, stated_type, type_text
from rigidcat.extraction.deriving import DEFAULT_SCHEME, extract
from rigidcat.extraction.formats.auto import Entry, entries_in_auto
from rigidcat.extraction.formats.typed import has_only_types
from rigidcat.extraction.recognition import SUFFIXES, Format, format_of
from rigidcat.extraction.scheme import Scheme
from rigidcat.extraction.scoring import Parsed
from rigidcat.pcfg.inference.results import NoParse
from rigidcat.text.reading import Source, name_of, named_text, read_text
from rigidcat.text.respelling import speller_for
from rigidcat.treebank.formats.conllu import read_conllu
from rigidcat.treebank.formats.folders import visible_files
from rigidcat.treebank.tree import NOPARSE

_FEATURED_WORD = re.compile(r"\(<L\s+[^\s\[]+\[")
_NAMED = 5
_NO_LABELS = (
    "these are functor-argument structures, which have no labels to read types off; "
    "`rigidcat learn --from structures` learns from them"
)


@attrs.frozen(repr=False)
class Corpus:
    """The analyses of a treebank, over which it iterates.

    Attributes:
        analyses: One for each sentence that was not skipped.
        remarks: What was lifted, guessed, retyped, dropped or skipped, each with its count.

    Examples:
        >>> from rigidcat import example
        >>> corpus = read(example("flights.conllu"))
        >>> len(corpus), corpus.remarks
        (12, ('lifted 1 crossing arc in 1 sentence',))
    """

    analyses: tuple[Analysis, ...] = attrs.field(converter=tuple[Analysis, ...])
    remarks: tuple[str, ...] = attrs.field(converter=tuple[str, ...])

    def __iter__(self) -> Iterator[Analysis]:
        return iter(self.analyses)

    def __len__(self) -> int:
        return len(self.analyses)

    def __repr__(self) -> str:
        return f"<Corpus of {'; '.join([_counted(len(self), 'sentence'), *self.remarks])}>"


def read(
    *sources: Source,
    scheme: Scheme = DEFAULT_SCHEME,
    encoding: str = "utf-8",
    escapes: bool = False,
    dialect: "treebank.Dialect | str | None" = None,
) -> Corpus:
    r"""Read CoNLL-U, bracketed trees or AUTO, and `extract` a derivation for each sentence.

    A derivation in AUTO keeps its tree and its heads. If it uses more than application, its
    functors get types with which application is enough. Trees that `Analysis` printed are read
    back. The remarks count all changes.

    Args:
        sources: Files, folders or open streams. Each file's first lines show its format.
        scheme: The choices that give the types.
        encoding: The encoding of all files.
        escapes: For bracketed trees, as for `treebank.read`.
        dialect: For bracketed trees, as for `treebank.clean`.

    Examples:
        >>> from rigidcat import example
        >>> print(*read(example("treebank.mrg")).analyses[0].types)
        np/n n (np\t)/np np/n n t\t
    """
    files, remarks = _files(sources)
    groups: dict[Format, list[Source]] = {form: [] for form in get_args(Format)}
    for source in files:
        if _is_folder(source):
            groups["brackets"].append(source)
        else:
            form, copy = _recognised(source, encoding)
            groups[form].append(copy)
    if groups["structures"]:
        raise InputError(_NO_LABELS, Place(name_of(groups["structures"][0])))
    parts = [_from_conllu(groups["conllu"], scheme), _from_auto(groups["auto"])]
    parts += map(_from_printed, groups["printed"])
    if groups["brackets"]:  # These are read together, as they show their dialect together.
        raw = treebank.read(*groups["brackets"], encoding=encoding, escapes=escapes)
        parts.append(_from_brackets(raw, scheme, dialect))
    remarks += (remark for part in parts for remark in part.remarks)
    return _in_one_spelling(Corpus(itertools.chain.from_iterable(parts), remarks))


def _in_one_spelling(corpus: Corpus) -> Corpus:
    speller = speller_for(itertools.chain.from_iterable(each.words for each in corpus))
    if not speller.remarks():
        return corpus
    analyses = (each.with_words(speller.spelled(each.words)) for each in corpus)
    return Corpus(analyses, [*corpus.remarks, *speller.remarks()])


def _recognised(source: Source, encoding: str) -> tuple[Format, Source]:
    """A source's format, and its text to read again, which a pipe would not allow."""
    text, name = read_text(source, encoding), name_of(source)
    form = format_of(text, name)
    if form == "brackets":  # These are read together with folders, which are in `encoding`.
        return form, named_text(text, name)
    return form, named_text(text.encode(), name)  # A stream of text takes four bytes a letter.


def _is_folder(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) and os.path.isdir(source)


def _files(sources: Iterable[Source]) -> tuple[list[Source], list[str]]:
    """The sources, with each folder of CoNLL-U or AUTO replaced by those files; and remarks."""
    files: list[Source] = []
    remarks = []
    for source in sources:
        inside = visible_files(Path(name_of(source))) if _is_folder(source) else []
        named = [path for path in inside if path.name.endswith(SUFFIXES)]
        if named:  # Such a folder often has the test part too, so the user should know.
            files += named
            listed = _listed([path.name for path in named])
            remarks.append(f"read {_counted(len(named), 'file')} of {name_of(source)}: {listed}")
        else:
            files.append(source)
    return files, remarks


def _from_conllu(sources: Iterable[Source], scheme: Scheme) -> Corpus:
    trees, analyses = [], []
    for source in sources:
        for tree in read_conllu(source):
            try:
                analyses.append(extract(tree, scheme))
            except (InvalidValueError, InputError) as error:
                raise InputError(error.problem, Place(name_of(source), tree.line)) from None
            except LimitError as error:
                raise InputError(str(error), Place(name_of(source), tree.line)) from None
            trees.append(tree)
    remarks = []
    lifted = [analysis.lifted for analysis in analyses if analysis.lifted]
    if lifted:
        arcs, sentences = _counted(sum(lifted), "crossing arc"), _counted(len(lifted), "sentence")
        remarks.append(f"lifted {arcs} in {sentences}")
    relations = Counter[str]()
    for tree in itertools.filterfalse(has_only_types, trees):
        relations.update(itertools.compress(tree.relations, tree.heads))  # The root is no arc.
    unknown = Counter({name: n for name, n in relations.items() if not scheme.knows(name)})
    if unknown:
        remarks.append(
            f"the scheme has no role for {_counted(unknown.total(), 'arc')} "
            f"({_commonest(unknown)}), so each is taken for a modifier"
        )
    retyped = sum(map(_retyped, trees, analyses))
    if retyped:
        remarks.append(f"the scheme replaces the Type=… of {_counted(retyped, 'word')} by another")
    return Corpus(analyses, remarks)


def _retyped(tree: treebank.DependencyTree, analysis: Analysis) -> int:
    """How many words have got other types than their file states."""
    if TYPE_KEY not in "".join(tree.misc) or has_only_types(tree):
        return 0
    pairs = zip(map(stated_type, tree.misc), analysis.types, strict=True)
    return sum(1 for text, each in pairs if text and text != type_text(each))


def _from_printed(source: Source) -> Corpus:
    results = list(_printed_parses(source))
    analyses = [each for each in results if isinstance(each, Analysis)]
    return Corpus(analyses, _unparsed(len(results) - len(analyses)))


def _unparsed(count: int) -> list[str]:
    return [f"skipped {_counted(count, 'sentence')} with no parse"] if count else []


def _from_brackets(
    raw: "treebank.Treebank", scheme: Scheme, dialect: "treebank.Dialect | str | None"
) -> Corpus:
    cleanings: list[treebank.Cleaning] = []
    analyses, unruled = [], Counter[str]()
    for tree in treebank.drop_empty(raw, dialect, cleanings.append):
        if tree.label in ARROWS.values():
            raise InvalidValueError(_NO_LABELS)
        analyses.append(extract(tree, scheme))
        unruled.update(scheme.head_rules.unruled(tree))
    remarks = [str(cleaning) for cleaning in cleanings if cleaning]
    if unruled:
        remarks.append(
            f"no head rule for {_counted(unruled.total(), 'phrase')} ({_commonest(unruled)}), "
            f"so each is headed by its first child from the {scheme.head_rules.otherwise}"
        )
    return Corpus(analyses, remarks)


def _from_auto(sources: Iterable[Source]) -> Corpus:
    results: list[Entry | None] = []
    features = 0
    for source in sources:
        text = read_text(source)
        results += entries_in_auto(named_text(text, name_of(source)))
        features += len(_FEATURED_WORD.findall(text))
    entries = [entry for entry in results if entry is not None]
    analyses = [entry.analysis for entry in entries]
    others = [entry.other_rule for entry in entries if entry.other_rule is not None]
    fragments = [analysis for analysis in analyses if analysis.derivation.type != T]
    remarks = _unparsed(len(results) - len(entries))
    if others:
        rules = Counter[str](error.rule for error in others)
        remarks.append(
            f"retyped {_counted(len(others), 'derivation')} to need only application instead of "
            f"other rules ({_commonest(rules)}), the first at {others[0].place}"
        )
    if features:
        remarks.append(f"left out features such as [dcl], which {_counted(features, 'word')} had")
    if fragments:
        remarks.append(f"gave {_counted(len(fragments), 'fragment')} the type of sentences")
    return Corpus(map(Analysis.as_sentence, analyses), remarks)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _commonest(counts: Counter[str]) -> str:
    return _listed([f"{name} {count:,}" for name, count in counts.most_common()])


def _listed(items: Sequence[str]) -> str:
    return ", ".join(items if len(items) <= _NAMED else [*items[:_NAMED], "…"])


def read_parses(source: Source, *, encoding: str = "utf-8") -> Iterator[Parsed]:
    r"""What `rigidcat parse` writes with a categorial model, in any of its formats, for `evaluate`.

    Args:
        source: A path or an open file. It may also be another parser's CoNLL-U or AUTO.
        encoding: Its encoding.

    Examples:
        >>> from io import StringIO
        >>> [each.heads for each in read_parses(StringIO(r"(t (np owls) (np\t:hd hunt))"))]
        [(2, 0)]
    """
    name, text = name_of(source), read_text(source, encoding)
    form = format_of(text)
    if form == "conllu":
        yield from read_conllu(named_text(text, name))
    elif form == "auto":
        for entry in entries_in_auto(named_text(text, name)):
            yield NoParse((), "no derivation") if entry is None else entry.analysis
    else:
        yield from _printed_parses(named_text(text, name))


def _printed_parses(source: Source) -> Iterator[Analysis | NoParse]:
    for number, tree in enumerate(treebank.read(source), 1):
        if tree.label == NOPARSE:
            yield NoParse(tree.leaves(), "no derivation")
        else:
            yield _analysis_in(tree, number, name_of(source))


def _analysis_in(tree: treebank.Tree, number: int, name: str) -> Analysis:
    try:
        return analysis_of(tree)
    except (InvalidValueError, InputError) as error:
        problem = f"tree {number} is not the parse of a categorial model: {error.problem}"
        raise InputError(problem, Place(name)) from None
