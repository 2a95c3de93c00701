"""What the examples in the documentation leave out."""

import subprocess
import sys

import pytest

import rigidcat

TREES = rigidcat.example("treebank.mrg")
FLIGHTS = rigidcat.example("flights.conllu").read_text(encoding="utf-8")


@pytest.fixture
def grammar(tmp_path):
    (tmp_path / "g.rules").write_text("ROOT -> A 1\nA -> A A 0.2\nA -> B 0.1")
    (tmp_path / "g.lexicon").write_text("A a 0.4\nB UNK 1\nA UNK-L-d 0.3")
    return "g.rules", "g.lexicon"


@pytest.mark.parametrize(
    "arguments",
    ["induce", "binarise", "debinarise", "unk -t 1", "smooth -t 1", "parse /dev/null /dev/null"],
)
def test_empty_input_is_no_error(run, arguments):
    assert run(*arguments.split()).stdout == ""


@pytest.mark.parametrize(
    ("options", "stdin", "stdout"),
    [
        ("", "a word\n\na", "(NOPARSE a word)\n\n(ROOT (A a))\n"),
        ("-u -i A -p deductive -a g.rules", "word", "(A (B word))\n"),
        ("-s -t 0.5 -r 2", "word", "(ROOT (A word))\n"),
        ("--max-words 1", "a a\na", "(NOPARSE a a)\n(ROOT (A a))\n"),
        ("--tagged", "a/B", "(ROOT (A (B a)))\n"),
    ],
)
def test_the_options_of_parse(run, grammar, options, stdin, stdout):
    assert run("parse", *options.split(), *grammar, stdin=stdin).stdout == stdout


def test_workers_change_nothing(run, grammar):
    bank, sentences = TREES.read_text() * 200, "a a\nb\n" * 300
    for arguments, stdin in [
        (["induce"], bank),
        (["binarise"], bank),
        (["parse", *grammar], sentences),
    ]:
        assert run(*arguments, "-j", 2, stdin=stdin).stdout == run(*arguments, stdin=stdin).stdout


def test_each_typed_line_is_answered_at_once(grammar, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = ["timeout", "60", sys.executable, "-m", "rigidcat", "parse", *grammar]
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        for _ in range(2):
            process.stdin.write(b"a\n")
            assert process.stdout.readline() == b"(ROOT (A a))\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "unwanted"),
    [("--help", "", "numpy"), ("learn", "aba\naabaaba", "numpy"), ("induce", "(A a)", "numba")],
)
def test_small_jobs_load_no_large_library(run, arguments, stdin, unwanted):
    imports = run(arguments, stdin=stdin, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imports
    assert unwanted not in imports


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "message"),
    [
        ("learn", "ab\nba\n", 1, "once it holds 'ba'"),
        ("learn", "ab\n\n abc", 2, "<stdin>:3:4: 'c' is a third letter"),
        ("learn --from structures", "(> a a)", 1, "'a' needs both t/x and x"),
        ("learn --from sentences", "a\na a", 1, "no 1-valued grammar fits"),
        ("learn --from sentences --budget 50", "a b c d", 2, "budget of 50 steps"),
        ("induce out", "(A a)\n(B (b c)", 2, "<stdin>:2:1: the tree that starts here"),
        ("train missing.mrg -o out", "", 2, "missing.mrg: No such file"),
        ("draw -o out.svg", "", 2, "nothing to draw"),
        ("draw --inside", "S -> 'a'", 2, "--inside needs --sentence"),
        ("draw --format dot", "(A a)", 2, "no picture in DOT"),
    ],
)
def test_a_failure_says_why_and_writes_nothing(run, tmp_path, arguments, stdin, status, message):
    done = run(*arguments.split(), stdin=stdin, status=status)
    assert message in done.stderr
    assert (done.stdout, list(tmp_path.iterdir())) == ("", [])


@pytest.mark.parametrize(
    ("stdin", "options", "wanted"),
    [
        ("(A a)\n(B b)", ["-n", 2], ">B<"),
        ("# remark\n(> a b)", [], ">&gt;<"),
        ("(: t/x\n): x", [], ">t/x<"),
        ("a: t/x\nb: x", ["-s", "ab", "--chart"], ">t/x<"),
        ("S -> 'a' [0.25] | 'a' S [0.75]", ["-s", "a a", "--inside"], ">0.188<"),
        ("S -> 'a' [0.25] | 'a' S [0.75]", ["-s", "a a", "--outside"], ">0.75<"),
        ("S -> 'a' [0.25] | 'a' S [0.75]", ["-s", "a a", "--posteriors"], ">1.00<"),
        ("S -> 'a' [0.25] | 'b' [0.75]", ["-s", "a", "--surprisal"], ">2.0<"),
        pytest.param(FLIGHTS, ["-n", 2], r">(np\t)/np<", id="CoNLL-U"),
    ],
)
def test_draw_knows_each_kind_of_file(run, stdin, options, wanted):
    assert wanted in run("draw", *options, stdin=stdin).stdout


def test_files_as_people_save_them_in_the_c_locale(run, tmp_path):
    (tmp_path / "mes arbrés.mrg").write_bytes("\ufeff(É  é) \r\n\r\n\t(É 語)".encode())
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    run("induce", "-f", "mes arbrés.mrg", "ma grammaire", env=plain)
    files = ["ma grammaire.rules", "ma grammaire.lexicon"]
    (tmp_path / "g.json").write_text(run("train", "mes arbrés.mrg", env=plain).stdout, "utf-8")
    assert (tmp_path / files[1]).read_bytes() == "É é 0.5\nÉ 語 0.5\n".encode()
    assert run("parse", "g.json", stdin="\ufeff語 \r\n", env=plain).stdout == "(É 語)\n"


@pytest.mark.parametrize("command", ["draw FILE --format text", "eval -p all.prm FILE plain.mrg"])
def test_a_copyright_notice_changes_nothing(command, run, tmp_path):
    (tmp_path / "all.prm").write_text("LABELED 1\n")
    (tmp_path / "plain.mrg").write_text("(S (N owls) (V hunt))\n")
    (tmp_path / "noted.mrg").write_text("*x*x*x*\n*x* 1995 *x*\n\n(S (N owls) (V hunt))\n")
    plain, noted = (run(*command.replace("FILE", f).split()) for f in ("plain.mrg", "noted.mrg"))
    assert (noted.stdout, noted.stderr) == (plain.stdout, plain.stderr)
