import shlex

import pytest
from typer.testing import CliRunner

from surefoot.cli.app import app
from surefoot.cli.domains import INPUTS
from surefoot.domains import registry
from tests.test_surface import commands


def helped(*words):
    done = CliRunner().invoke(app, words, env={"COLUMNS": "80"}, prog_name="surefoot")
    assert done.exit_code == 0
    return done.output


@pytest.mark.parametrize(
    "command", ["", "solve", "check", "verify", "bench", "compare", "audit", "view", "domains"]
)
def test_help_fits_one_screen_and_explains_every_row(command):
    lines = helped(*command.split(), "--help").splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert not [line for line in lines if line.endswith(("None", "and..."))]


@pytest.mark.parametrize("command", ["solve", "bench"])
def test_the_long_help_has_every_flag(command):
    flags = [line.split()[1] for line in commands() if line.startswith(f"{command} --")]
    assert set(flags) <= set(helped(command, "--help-all").split())


def test_a_domain_before_help_adds_its_own_options():
    assert "--colors" in helped("solve", "coloring", "--help")
    assert "--colors" not in helped("solve", "--help")


def test_every_built_in_domain_says_what_to_type():
    assert list(INPUTS) == list(registry.BUILT_IN)


@pytest.mark.parametrize("name", ["24", "countdown", "sudoku", "cryptarithm", "coloring"])
def test_the_typed_examples_are_solved(name):
    assert helped("solve", name, *shlex.split(INPUTS[name])).startswith("solved")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--timout 5", "no option --timout for 24: did you mean --timeout?"),
        ("--max-nodes 0", "--max-nodes must be a whole number, at least 1, not 0"),
    ],
)
def test_a_bad_option_is_named_as_it_is_typed(cli, words, message):
    done = cli("solve", "24", 3, 8, *words.split())
    assert done.returncode == 2
    assert message in done.stderr
