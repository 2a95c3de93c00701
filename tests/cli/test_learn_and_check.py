import subprocess
import sys

import pytest
from click.testing import CliRunner

import rigidcat
from rigidcat import categorial
from rigidcat.cli.commands.check import check
from rigidcat.cli.commands.draw import draw
from rigidcat.cli.commands.learn import learn
from rigidcat.errors import InputError

SAMPLE = "owls hunt\nmice hunt\nowls hunt mice\n"
OWLS = "owls: np\nhunt: np\\t\ncafé: np\n"


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Run a command in this process, in a folder with these files."""
    monkeypatch.chdir(tmp_path)

    def call(command, arguments, stdin="", status=0, **files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        result = CliRunner().invoke(command, arguments, stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return call


def test_steering_and_checking_with_another_goal(call):
    arguments = "--from sentences -k 2 --known known --refuse refused --goal s --group --json h"
    learned = call(learn, arguments, SAMPLE, known="owls, mice: np", refused="hunt owls").stdout
    assert learned.startswith("%goal s\nmice, owls: np\n")
    assert call(check, "g --goal s", SAMPLE, g=learned).stdout.count("yes") == 3
    assert call(check, "h", "mice hunt\nhunt owls", 1).stdout == "yes\tmice hunt\nno\thunt owls\n"


def test_all_grammars_grouped_by_language(call):
    blocks = call(learn, "--from sentences --all --group", "a b\na a b").stdout.split("---\n")
    languages = ["b" in categorial.parse_grammar(block) for block in blocks]
    assert sorted(languages) == [False, True]


def test_a_clash_is_named(call):
    result = call(learn, "--from sentences", f"{SAMPLE}hunt owls", status=1)
    assert result.stdout == ""
    assert result.stderr.endswith("clash:\n  hunt owls\n  owls hunt\n")


def test_a_history_as_remarks_a_table_and_a_picture(call, tmp_path):
    shown = call(learn, "--history -", "aba\naabaaba").stdout
    assert shown.startswith("# Changes of mind: 2")
    assert "aabaaba" in categorial.parse_grammar(shown)
    call(learn, "--from structures --history h.tsv", "(< owls hunt)")
    assert (tmp_path / "h.tsv").read_text().splitlines()[1].startswith("1\t(< owls hunt)\t")
    call(learn, "--from sentences --history h.svg", "a b")
    assert "Changes of mind: 1" in (tmp_path / "h.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--history sample", "ends in .svg or .tsv"),
        ("a.tsv --history a.tsv", "is an input"),
        ("--goal s", "go with --from sentences"),
    ],
)
def test_slips(call, arguments, message):
    assert message in call(learn, arguments, status=2, **{"a.tsv": "aba"}).stderr


def test_check_says_why_and_keeps_its_output(call):
    result = call(check, "g", "cafe\u0301 hunt\nowls hoot", 1, g=OWLS)
    assert result.stdout == "yes\tcafe\u0301 hunt\nno\towls hoot\n"
    assert result.stderr == "rigidcat: 'owls hoot': the grammar does not have 'hoot'\n"
    assert call(check, "g --why", "owls", 1).stdout == "no\towls\tit has the type np, not t\n"
    assert call(check, "g", "owls\n" * 13, 1).stderr.endswith("other 3, add --why\n")
    assert "does not take" in call(check, "g --from structures", "(> owls hunt)", 1).stderr


def test_check_names_a_missing_goal(call):
    assert "%goal" in call(check, "g", "owls hunt", 1, g=OWLS.replace("\\t", "\\S")).stderr


def test_the_encoding_reaches_the_grammar(call):
    sentence, grammar = "café hunt".encode("latin-1"), OWLS.encode("latin-1")
    assert call(check, "g --encoding latin-1", sentence, g=grammar).stdout == "yes\tcafé hunt\n"


def test_check_takes_a_context_free_grammar(call):
    result = call(check, "g --why", "a b\nc", 1, g="S -> 'a' S | 'b'")
    assert result.stdout.startswith("yes\ta b\nno\tc\t")


def test_goals_reasons_and_answers_are_in_the_notation_of_the_grammar_file(call):
    grammar = "%notation steedman\n%goal S\nowls: NP\nhunt: S\\NP\n"
    result = call(check, ["g", "--why", "--goal", r"S\NP"], "hunt\nowls", 1, g=grammar)
    assert result.stdout == "yes\thunt\nno\towls\tit has the type NP, not S\\NP\n"
    learned = call(learn, ["--from=sentences", "--known=g", r"--goal=S\NP"], "hoot").stdout
    assert learned.startswith("%notation steedman\n%goal S\\NP\nhoot: S\\NP\n")


def test_two_spellings_of_a_word_are_reported(call):
    result = call(learn, "--from structures", "(< caf\xe9 opens) (< cafe\u0301 shuts)")
    assert result.stdout.startswith("caf\xe9: x\nopens:")
    assert result.stderr.endswith("taken as one word: 1, such as 'caf\xe9'\n")


@pytest.mark.parametrize("text", ["# A comment\n(< a b)", "# text = a\n1\ta\t_\t_\t_\t_\t0\troot"])
def test_other_formats_are_not_taken_for_sentences(text):
    with pytest.raises(InputError, match="2:1: expected a sentence"):
        CliRunner().invoke(learn, "--from sentences", text, catch_exceptions=False)


def test_the_two_letter_learner_starts_without_the_others():
    script = (
        "import sys; from rigidcat.cli.commands.learn import learn\n"
        "try: learn([])\n"
        "finally: print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], input="aba", text=True).split()
    assert "rigidcat.twoletter.learner.fold" in loaded
    assert "rigidcat.unification.terms" not in loaded


@pytest.mark.parametrize("name", ["saved", "saved.json"])
def test_a_saved_grammar_is_utf_8_whatever_the_encoding_of_the_sentences(call, name):
    saved = {name: rigidcat.to_json(categorial.parse_grammar(OWLS))}
    call(check, f"{name} latin --encoding latin-1", latin="café hunt".encode("latin-1"), **saved)
    assert "{café}" in call(draw, f"{name} --format latex --encoding latin-1").stdout


def test_parsing_with_a_pcfg_starts_without_the_other_kinds_of_grammar(tmp_path):
    (tmp_path / "g").write_text("S -> 'a'")
    script = (
        "import sys; from rigidcat.cli.commands.parse import parse\n"
        "try: parse(['g'])\n"
        "finally: print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], input=b"a", cwd=tmp_path)
    assert output.startswith(b"(S a)")
    assert {b"rigidcat.categorial.grammar", b"rigidcat.pcfg.counts"}.isdisjoint(output.split())


def test_a_clash_that_no_k_mends_is_called_so(call):
    arguments = "--from sentences --refuse refused -k"
    assert "no other k" in call(learn, f"{arguments} 0", "a b", 1, refused="a b").stderr
    assert "no other k" not in call(learn, f"{arguments} 1", "a b", 1).stderr
