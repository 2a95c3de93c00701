"""`train --latent` and `substates`."""

import pytest
from click.testing import CliRunner

import rigidcat
from rigidcat import pcfg, treebank
from rigidcat.cli.group import rigidcat as command
from tests.pcfg.models.latent.oracle import owls_and_them


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    treebank.write(owls_and_them(60), "trees.mrg")

    def call(line, status=0):
        result = CliRunner().invoke(command, line.split())
        assert result.exit_code == status, result.output
        return result

    return call


def test_training_goes_on_from_a_checkpoint(call):
    call("train trees.mrg --latent --rounds 1 --grammars 1 --seed 3 --checkpoint saved.json")
    result = call("train trees.mrg --latent --rounds 2 --resume saved.json -o model.json")
    assert result.stderr.startswith("rigidcat: round 2 of 2: ")
    expected = pcfg.train(owls_and_them(60), pcfg.Latent(rounds=2, grammars=1, seed=3))
    assert rigidcat.load("model.json") == expected
    assert call("substates model.json N V --top 2").stdout == f"{expected.table('N', 'V', top=2)}\n"
    assert call("substates model.json --tsv").stdout == expected.table().tsv()


def test_a_model_serves_as_its_first_grammar(call):
    call("train trees.mrg --latent --rounds 1 --grammars 1 -o model.json")
    grammar = rigidcat.load("model.json").grammar()
    assert pcfg.parse_grammar(call("convert model.json").stdout) == grammar
    assert call("generate model.json -n 1 --trees").stdout.startswith("(S (NP_")


def test_a_development_set_stops_training(call):
    result = call("train trees.mrg --latent --dev trees.mrg --checkpoint saved.json -o model.json")
    assert "F1 100.00, which is no better" in result.stderr
    assert rigidcat.load("model.json").rounds == rigidcat.load("saved.json").rounds == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--rounds 2", "--rounds goes with --latent"),
        ("--latent -v 2", "--vertical does not go with --latent"),
        ("--latent --checkpoint trees.mrg", "would replace trees.mrg"),
        ("--latent --resume trees.mrg", "not JSON"),
    ],
)
def test_slips_are_refused(call, options, message):
    assert message in call(f"train trees.mrg {options}", status=2).stderr
