"""The tutorial shows the example's files as they are, and its commands print what it says."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from surefoot import Domain

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "ladder"
TUTORIAL = (ROOT / "docs" / "writing-a-domain.md").read_text(encoding="utf-8")


def test_the_domain_is_at_most_50_lines():
    assert len((EXAMPLE / "ladder.py").read_text().splitlines()) <= 50


@pytest.mark.parametrize("name", ["ladder.py", "proven_ladder.py"])
def test_the_code_shown_is_the_code_shipped(name):
    assert (EXAMPLE / name).read_text() in TUTORIAL


def test_the_commands_print_what_is_shown(cli, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    sessions = re.findall(r"^\$ surefoot (.*)\n([^$`]*)", TUTORIAL, re.MULTILINE)
    assert len(sessions) >= 4
    for command, shown in sessions:
        assert shown.strip()
        assert cli(*shlex.split(command)).stdout.startswith(shown)


def test_the_reference_covers_the_protocol():
    members = {*dir(Domain), "action"}
    assert [m for m in members if m[0] != "_" and not re.search(rf"`{m}[`(]", TUTORIAL)] == []
