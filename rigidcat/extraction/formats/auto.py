"""AUTO, the format of CCGbank's derivations.

A word is `(<L category tag tag word category>)`, and a phrase `(<T category head children> … )`.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs

from rigidcat.categorial import Slash, Structure, Type
from rigidcat.categorial.derivation import typed_from_the_top
from rigidcat.categorial.structure import ARROWS, LEAF
from rigidcat.errors import InputError, LimitError, Place, quoted
from rigidcat.extraction.analysis import Analysis, require_small_types
from rigidcat.extraction.formats import ccg
from rigidcat.extraction.formats.ccg import OtherRule
from rigidcat.text.reading import Source, name_of, read_lines
from rigidcat.treebank import DependencyTree

_TOKEN = re.compile(
    r"""
      \(<L \s+ (?P<type>\S+) \s+ (?P<tag>\S+) \s+ \S+ \s+ (?P<word>[^ \t]+) \s+ \S+? \s* >\)
    | \(<T \s+ (?P<result>\S+) \s+ (?P<head>[01]) \s+ (?P<children>[12]) \s* >
    | [^ \t]
    """,
    re.VERBOSE | re.ASCII,
)
_NO_PARSE = re.compile(r"\s*ID=.*\sNUMPARSE=0\b")
_SPACES = str.maketrans(dict.fromkeys(" \t\n\r\f\v", "\xa0"))


@attrs.define(auto_exc=True, slots=False)
class OtherRuleError(InputError):
    """A derivation has a step that is not an application.

    Attributes:
        rule: The kind of step.

    Examples:
        >>> from io import StringIO
        >>> try:
        ...     list(read_auto(StringIO("(<T NP 0 1> (<L N NN NN rain N>) )")))
        ... except OtherRuleError as error:
        ...     error.rule, error.place.line
        ('type-changing', 1)
    """

    rule: OtherRule = "another rule"


def read_auto(
    source: Source,
    *,
    encoding: str = "utf-8",
    on_other_rule: Callable[[OtherRuleError], object] | None = None,
) -> Iterator[Analysis]:
    r"""The derivations of an AUTO file that use only application, lazily. `read` takes all.

    `S` becomes `t`, other names become lower case, and features such as `[dcl]` are left out.

    Args:
        source: A path or an open file.
        encoding: The file's encoding.
        on_other_rule: If given, a derivation that uses a rule other than application is skipped,
            and this is called with the error that would have been raised.

    Examples:
        >>> from io import StringIO
        >>> text = r"(<T S[dcl] 1 2> (<L NP N N owls NP>) (<L S[dcl]\NP V V hunt S[dcl]\NP>) )"
        >>> print(*read_auto(StringIO(text)))
        (t (np owls) (np\t:hd hunt))
    """
    for entry in entries_in_auto(source, encoding):
        if entry is None:
            continue
        if entry.other_rule is None:
            yield entry.analysis
        elif on_other_rule is None:
            raise entry.other_rule
        else:
            on_other_rule(entry.other_rule)


class Entry(NamedTuple):
    """A derivation by application alone, and the first step that was none in the file."""

    analysis: Analysis
    other_rule: OtherRuleError | None


def entries_in_auto(source: Source, encoding: str = "utf-8") -> Iterator[Entry | None]:
    """Every derivation, and a `None` wherever the file says that a sentence has no parse."""
    reader = _Reader(name_of(source))
    for number, line in enumerate(read_lines(source, encoding), 1):
        if not reader.nodes and line.lstrip().startswith(("ID=", "#")):
            if _NO_PARSE.match(line):
                yield None
            continue
        for token in _TOKEN.finditer(line):
            reader.take(token, number)
            if not reader.nodes:
                yield Entry(reader.analysis(), reader.other_rule)
                reader = _Reader(reader.source)
    if reader.nodes:
        raise reader.fault("this bracket is never closed", reader.nodes[0].token, reader.first_line)


class _Node(NamedTuple):
    """An open phrase, with the categories of its children so far."""

    token: re.Match[str]
    line: int
    children: list[str]


@attrs.define
class _Reader:
    """The derivation that is being read. `other_rule` is its first step that is no application."""

    source: str
    first_line: int = 0
    nodes: list[_Node] = attrs.Factory(list)
    root: str = ""
    words: list[str] = attrs.Factory(list)
    shape: list[str] = attrs.Factory(list)
    taken: list[Type] = attrs.Factory(list)  # The type of each argument.
    functor_is_head: list[bool] = attrs.Factory(list)
    tags: list[str] = attrs.Factory(list)
    other_rule: OtherRuleError | None = None

    def take(self, token: re.Match[str], line: int) -> None:
        self.first_line = self.first_line or line
        if token["result"]:
            self._require_category(token["result"], token, line)
            self.nodes.append(_Node(token, line, []))
        elif token["word"]:
            self._require_category(token["type"], token, line)
            self.words.append(token["word"])
            self.shape.append(LEAF)
            self.tags.append(token["tag"])
            self._add_child(token["type"])
        elif token.group() == ")" and self.nodes:
            self._close(self.nodes.pop())
        else:
            expected = "(<T category head children> or (<L category tag tag word category>)"
            raise self.fault(f"expected {expected}", token, line)

    def _require_category(self, category: str, token: re.Match[str], line: int) -> None:
        try:
            ccg.type_of(category)
        except InputError as error:
            problem = f"{quoted(category)} is no category: {error.problem}"
            raise self.fault(problem, token, line) from None

    def _close(self, node: _Node) -> None:
        result, promised = node.token["result"], int(node.token["children"])
        if len(node.children) != promised:
            problem = (
                f"this phrase says that it has {promised} children, but has {len(node.children)}"
            )
            raise self.fault(problem, node.token, node.line)
        slash = ccg.application(result, *node.children)
        if slash is None and self.other_rule is None:
            self.other_rule = self._other_rule(node)
        if promised == 2:
            self._join(node, slash)
        self._add_child(result)

    def _join(self, node: _Node, slash: Slash | None) -> None:
        left, right = node.children
        head_is_left = node.token["head"] == "0"
        if slash is None:
            slash = ccg.functor_slash(left, right, head_is_left)
            self.taken.append(ccg.argument_type(right if slash == "/" else left))
        else:
            self.taken.append(ccg.type_of(right if slash == "/" else left))
        self.shape.append(ARROWS[slash])
        self.functor_is_head.append(head_is_left == (slash == "/"))

    def _other_rule(self, node: _Node) -> OtherRuleError:
        result = node.token["result"]
        rule = ccg.other_rule(result, node.children)
        step = f"{' '.join(node.children)} => {result}"
        problem = f"the step {step} is {rule}, and rigidcat has only application"
        place = Place(self.source, node.line, node.token.start() + 1)
        return OtherRuleError(problem, place, node.token.string, rule)

    def _add_child(self, category: str) -> None:
        if self.nodes:
            self.nodes[-1].children.append(category)
        else:
            self.root = category

    def analysis(self) -> Analysis:
        structure = Structure(self.words, "".join(self.shape))
        derivation = typed_from_the_top(structure, self.taken, ccg.type_of(self.root))
        try:
            require_small_types(derivation.types)
        except LimitError as error:
            raise InputError(str(error), Place(self.source, self.first_line)) from None
        heads = Analysis(derivation, self.functor_is_head).heads
        return Analysis(
            derivation, self.functor_is_head, DependencyTree(self.words, heads, self.tags)
        )

    def fault(self, problem: str, token: re.Match[str], line: int) -> InputError:
        return InputError(problem, Place(self.source, line, token.start() + 1), token.string)


def format_auto(analysis: Analysis, name: str = "1", log_probability: float | None = None) -> str:
    r"""The two lines that AUTO has for a derivation.

    Args:
        analysis: The derivation.
        name: The sentence's name, for the first line.
        log_probability: A score to add to the first line, if any.

    Examples:
        >>> from rigidcat.extraction import analysis_of
        >>> from rigidcat.treebank import parse_tree
        >>> print(format_auto(analysis_of(parse_tree(r"(t (np owls) (np\t:hd hunt))"))), end="")
        ID=1 PARSER=rigidcat NUMPARSE=1
        (<T S 1 2> (<L NP _ _ owls NP>) (<L S\NP _ _ hunt S\NP>) )
    """
    tags = analysis.dependencies().tags
    choices = iter(analysis.functor_is_head)
    leaves, openings = [], [list[str]() for _ in tags]  # Before each word, innermost first.
    for phrase in analysis.derivation.phrases():
        category = ccg.category_of(phrase.type)
        if phrase.slash is None:
            tag, word = (each[phrase.start].translate(_SPACES) for each in (tags, analysis.words))
            leaves.append([f"(<L {category} {tag} {tag} {word} {category}>)"])
        else:
            head_is_left = next(choices) == (phrase.slash == "/")
            openings[phrase.start].append(f"(<T {category} {0 if head_is_left else 1} 2>")
            leaves[-1].append(")")
    pairs = zip(openings, leaves, strict=True)
    tokens = [token for before, leaf in pairs for token in (*reversed(before), *leaf)]
    score = "" if log_probability is None else f" LOGPROB={log_probability!r}"
    return f"ID={name} PARSER=rigidcat NUMPARSE=1{score}\n{' '.join(tokens)}\n"
