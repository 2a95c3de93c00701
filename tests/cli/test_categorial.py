"""`extract`, and `train`, `parse` and `eval` with categorial models."""

import pytest

import rigidcat
from rigidcat import categorial, extraction

FLIGHTS = rigidcat.example("flights.conllu")


@pytest.fixture
def model(run):
    run("train", "--categorial", FLIGHTS, "-o", "model.json")
    return "model.json"


def test_every_format_of_parses_gets_the_same_scores(run, model):
    corpus = extraction.read(FLIGHTS)
    parser = rigidcat.pcfg.Parser(extraction.train(corpus))
    scores = extraction.evaluate(corpus, [parser.parse(each.words) for each in corpus])
    sentences = run("sentences", FLIGHTS).stdout
    for options in ([], ["--conllu"], ["--auto"]):
        parsed = run("parse", model, *options, stdin=sentences).stdout
        assert run("eval", FLIGHTS, stdin=parsed).stdout == f"{scores}\n"


def test_a_sentence_without_a_parse_keeps_its_place_in_conllu(run, model):
    parsed = run("parse", model, "--conllu", "--max-words", 2, stdin="a b c\n\nlist fares").stdout
    assert "# sent_id = 1\n# text = a b c\n# no_parse = too long\n1\ta\t" in parsed
    assert "\t0\troot\t_\t_\n2\tb\t" in parsed
    assert "# sent_id = 3\n" in parsed


@pytest.mark.parametrize("form", ["trees", "conllu", "auto"])
def test_derivations_that_were_written_give_the_same_lexicon(run, form):
    written = run("extract", FLIGHTS, "--to", form).stdout
    lexicon = run("extract", "--to", "lexicon", "--notation", "steedman", stdin=written).stdout
    expected = extraction.learn(extraction.read(FLIGHTS)).grammar()
    assert categorial.parse_grammar(lexicon) == expected


def test_a_saved_scheme_changes_the_types(run, tmp_path):
    rigidcat.save(extraction.Scheme(noun="noun"), tmp_path / "scheme.json")
    assert "the: np/noun" in run("extract", FLIGHTS, "--to=lexicon", "--scheme=scheme.json").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", FLIGHTS], "go with --categorial"),
        (["train", "--categorial", "-h", 2, FLIGHTS], "--horizontal does not go"),
        (["extract", "--to", "auto", "--min-count", 2, FLIGHTS], "--min-count does not go"),
        (["extract"], "no sentences"),
        (["eval", FLIGHTS], "the parses have ended"),
    ],
)
def test_slips_are_named(run, arguments, message):
    assert message in run(*arguments, status=2).stderr


def test_parses_in_any_format_are_drawn_and_extracted_alike(run, model):
    outputs = set()
    for options in ([], ["--conllu"], ["--auto"]):
        parsed = run("parse", model, *options, stdin="list the fares to oslo").stdout
        drawn = run("draw", "--format", "text", stdin=parsed).stdout
        outputs.add((drawn, run("extract", "--to", "trees", stdin=parsed).stdout))
    assert len(outputs) == 1


def test_check_takes_a_model_and_a_counted_lexicon(run, model):
    run("extract", FLIGHTS, "--to", "json", "-o", "lexicon.json")
    for saved in (model, "lexicon.json"):
        assert run("check", saved, stdin="show me the flights").stdout.startswith("yes\t")


def test_a_learned_goal_reaches_the_other_commands(run, tmp_path):
    learned = run("learn", "--from", "sentences", "--goal", "S", stdin="owls hunt").stdout
    (tmp_path / "owls.txt").write_text(learned)
    assert run("check", "owls.txt", stdin="owls hunt").stdout == "yes\towls hunt\n"
    assert run("generate", "owls.txt").stdout == "owls hunt\n"
    assert run("draw", "owls.txt", "-s", "owls hunt", "--format", "text").stdout.endswith("S\n")


def test_a_sentence_without_a_parse_is_scored_in_auto_as_in_trees(run, model):
    sentences = run("sentences", FLIGHTS).stdout
    scores = []
    for options in ([], ["--auto"]):
        parsed = run("parse", model, "--max-words", 7, *options, stdin=sentences).stdout
        scores.append(run("eval", FLIGHTS, stdin=parsed))
    assert scores[0].stdout == scores[1].stdout
    assert "no parse" in scores[1].stderr


@pytest.mark.parametrize("options", [[], ["-s", "owls hunt"], ["-s", "owls hunt", "--chart"]])
def test_pictures_follow_the_notation_of_the_file_or_the_one_named(run, tmp_path, options):
    (tmp_path / "owls.txt").write_text("%notation steedman\nowls: np\nhunt: t\\np")
    assert r">t\np<" in run("draw", "owls.txt", *options).stdout
    assert r">np\t<" in run("draw", "owls.txt", *options, "--notation", "paper").stdout
