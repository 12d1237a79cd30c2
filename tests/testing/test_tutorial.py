"""The tutorial shows the example's files as they are, and covers the protocol."""

import re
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


def test_the_reference_covers_the_protocol():
    members = {*dir(Domain), "action"}
    assert [m for m in members if m[0] != "_" and not re.search(rf"`{m}[`(]", TUTORIAL)] == []
