"""`parse`, `surprisal` and `reestimate`: no line's fault costs another line its answer."""

import csv
import io
import json

import click
import pytest
from click.testing import CliRunner

import rigidcat
from rigidcat import pcfg
from rigidcat.cli.commands.parse import parse
from rigidcat.cli.commands.reestimate import reestimate
from rigidcat.cli.commands.surprisal import surprisal
from rigidcat.pcfg.inference.charts.engine import Engine

GRAMMAR = """
S -> N V [0.5] | N V N [0.5]
N -> 'owls' [0.5] | 'mice' [0.25] | '"' [0.25]
V -> 'hunt'
"""
TREE = "(S (N owls) (V hunt))\n"


@pytest.fixture(autouse=True)
def _grammar(tmp_path):
    (tmp_path / "g.txt").write_text(GRAMMAR)


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout), dialect="excel-tab"))


def test_a_bad_tagged_line_loses_no_other(run, tmp_path):
    lines = "owls/N hunt/V\nowls hunt/V\nowls/N hunt/GW\nowls/N hunt/V\n"
    done = run("parse", "g.txt", "--tagged", "-o", "out", stdin=lines, status=2)
    failures = "(NOPARSE owls hunt/V)\n(NOPARSE owls hunt)\n"
    assert (tmp_path / "out").read_text() == TREE + failures + TREE
    assert "line 2: expected word/TAG, found 'owls'" in done.stderr
    assert "line 3: the grammar has no tag 'GW'" in done.stderr


def test_files_come_in_turn_and_remarks_name_them(run, tmp_path):
    (tmp_path / "a").write_text("owls hunt\n\n")
    (tmp_path / "b").write_text("owls/N hunt/V\n" * 12)
    done = run("parse", "g.txt", "a", "b", "--jsonl")
    records = list(map(json.loads, done.stdout.splitlines()))
    assert [each["failure"] for each in records] == [None, "empty", *["unknown word"] * 12]
    assert records[0]["parses"][0]["tree"] + "\n" == TREE
    assert (records[3]["file"], records[3]["line"]) == ("b", 2)
    assert done.stderr.count("looks like word/TAG") == 1
    assert "b:1: no rule gives a tag to 'owls/N', 'hunt/V'" in done.stderr
    assert "12 sentences in all have no tree" in done.stderr


def test_the_table_of_surprisals(run):
    done = run("surprisal", "g.txt", stdin='" hunt\n\nowls owls\n')
    table = [[row[name] for name in ("sentence", "word", "surprisal")] for row in rows(done)]
    assert table[:3] == [["1", '"', "2"], ["1", "hunt", "0"], ["1", "</s>", "1"]]
    assert table[3:] == [["3", "owls", "1"], ["3", "owls", "Inf"], ["3", "</s>", "NA"]]
    assert "line 3: no sentence of the grammar goes on with 'owls'" in done.stderr
    assert "perplexity 2.00 over 3 words and ends of the other sentences" in done.stderr


def test_the_next_words(run):
    found = rows(run("surprisal", "g.txt", "--next", "2", stdin="owls hunt\n"))
    assert [(row["word"], row["probability"]) for row in found] == [
        ("</s>", "0.5"),
        ("owls", "0.25"),
    ]


def test_em_gives_one_grammar_however_it_is_run(run, tmp_path):
    (tmp_path / "s").write_text("(a b) c\na (b b)\nc\n" * 40)
    start = "reestimate", "--random", "2", "--bracketed", "s"
    whole = run(*start, "-n", "4", "-j", "2")
    assert "stopped after step 4" in whole.stderr
    run(*start, "-n", "3", "-o", "half.txt")
    run("reestimate", "half.txt", "s", "--bracketed", "-n", "1", "--json", "g.json")
    assert rigidcat.load(tmp_path / "g.json") == pcfg.parse_grammar(whole.stdout)


def test_em_names_the_sentences_that_it_cannot_use(run):
    done = run("reestimate", "g.txt", stdin="owls hunt\nhunt\n")
    assert "no tree for 1 of 2 sentences, left out: line 2" in done.stderr
    done = run("reestimate", "g.txt", "--bracketed", stdin="owls hunt\n(owls hunt\n", status=2)
    assert ":2: a ( is never closed" in done.stderr


def test_prose_is_split_only_when_asked(run, tmp_path):
    (tmp_path / "stop.txt").write_text("S -> 'Owls' 'hunt' '.'")
    done = run("parse", "stop.txt", stdin="Owls hunt.\n")
    assert done.stdout == "(NOPARSE Owls hunt.)\n"
    assert "'hunt.' was read as one word" in done.stderr
    done = run(
        "parse", "stop.txt", "--text", "--jsonl", stdin="Owls hunt. Owls\nhunt.\n\nOwls hunt."
    )
    records = list(map(json.loads, done.stdout.splitlines()))
    assert [each["parses"][0]["tree"] for each in records] == ["(S Owls hunt .)"] * 3
    assert [each["line"] for each in records] == [1, 1, 4]
    assert records[1]["offsets"] == [[11, 15], [16, 20], [20, 21]]


@pytest.mark.parametrize(
    "command",
    [
        "parse g.txt",
        "parse g.txt --bracketed -j 2",
        "surprisal g.txt",
        "reestimate --random 1 -n 1 --bracketed",
    ],
)
def test_trees_are_not_taken_for_sentences_in_silence(run, command):
    done = run(*command.split(), stdin="(owls (hunt mice))\n" + TREE * 2)
    assert done.stderr.count("looks like a tree") == 1
    assert "rigidcat: line 2: this looks like a tree" in done.stderr


@pytest.mark.parametrize(
    ("line", "said"), [("owls/N hunt/V", "word/TAG"), ("owls\xa0hunt", "only plain spaces")]
)
def test_em_names_a_line_in_another_form(run, line, said):
    assert said in run("reestimate", "g.txt", "-n", 1, stdin=f"owls hunt\n{line}\n").stderr


def test_a_missing_file_is_named_before_any_is_parsed(run, tmp_path):
    (tmp_path / "a").write_text("owls hunt\n")
    done = run("parse", "g.txt", "a", "mistyped", status=2)
    assert done.stdout == ""
    assert "mistyped: No such file" in done.stderr


@pytest.mark.parametrize("text", ["owls hunt\n", TREE])
def test_a_first_file_that_is_no_grammar(run, tmp_path, text):
    (tmp_path / "a").write_text(text)
    assert "a:1:1: expected a grammar" in run("parse", "a", "g.txt", status=2).stderr


def test_files_need_no_standard_input(tmp_path, monkeypatch, capsys):
    (tmp_path / "a").write_text("owls hunt\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", None)
    parse(["g.txt", "a"], standalone_mode=False)
    assert capsys.readouterr().out == TREE


def test_a_step_that_was_shown_is_saved(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "a").write_text("owls hunt\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rigidcat.cli.commands.reestimate.remark", interrupt)
    with pytest.raises(click.Abort):
        reestimate(["g.txt", "a", "-o", "out"], standalone_mode=False)
    assert pcfg.Parser(pcfg.read_grammar("out")).probability("owls hunt") == 1


def test_strings_of_letters_are_read_as_they_were_learned(run):
    sample = "aba\naba\naba\naabaaba\n"
    run("learn", "--json", "h.json", stdin=sample)
    learned = pcfg.parse_grammar(run("reestimate", "h.json", stdin=sample).stdout)
    assert pcfg.Parser(learned).probability("a b a") == pytest.approx(5 / 6, abs=1e-3)
    joined, spaced = run("parse", "h.json", stdin="aba\na b a\n").stdout.splitlines()
    assert joined == spaced
    assert joined.startswith("(t ")
    table = rows(run("surprisal", "h.json", stdin="aba\n"))
    assert [row["word"] for row in table] == ["a", "b", "a", "</s>"]


def test_a_lexicon_starts_at_its_own_goal(run, tmp_path):
    (tmp_path / "own").write_text("%goal S\nrain: S\n")
    (tmp_path / "none").write_text("rain: S\n")
    assert run("parse", "own", stdin="rain\n").stdout == "(S rain)\n"
    assert "no sentence has the type t" in run("generate", "none").stderr


def test_memory_that_runs_out_is_put_down_to_a_line(tmp_path, monkeypatch):
    chart = Engine.chart

    def short_only(engine, semiring, sentence, *rest):
        if len(sentence.words) > 2:
            raise MemoryError("Unable to allocate")
        return chart(engine, semiring, sentence, *rest)

    monkeypatch.setattr(Engine, "chart", short_only)
    lines = "owls hunt\nowls hunt mice\nmice hunt\n"
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(surprisal, "g.txt", lines)
    assert {row["sentence"] for row in rows(done)} == {"1", "3"}
    assert "line 2: the chart of 3 words does not fit in memory" in done.stderr
    assert ":2: out of memory" in str(CliRunner().invoke(reestimate, "g.txt", lines).exception)
