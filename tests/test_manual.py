"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import surefoot

ROOT = Path(__file__).parent.parent
PAGES = {
    name: (ROOT / name).read_text(encoding="utf-8")
    for name in [
        "README.md",
        "docs/api.md",
        "docs/domains/arithmetic.md",
        "docs/domains/writing.md",
    ]
}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [block for text in PAGES.values() for block in pattern.findall(text)]


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code[:50])
def test_a_python_example_holds_its_assertions(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in code
    exec(code, {})  # noqa: S102


@pytest.mark.parametrize("line", re.findall(r"^\$ surefoot (.*)", "".join(blocks("console")), re.M))
def test_a_command_reaches_a_verdict(line, cli, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = cli(*shlex.split(line))
    assert done.returncode in ((0, 1) if line.startswith("solve") else (0,))
    assert not done.stderr


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=str)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_loads_and_is_in_the_manual():
    for name in surefoot.__all__:
        assert getattr(surefoot, name).__doc__
        assert re.search(rf"`{name}\b", PAGES["docs/api.md"])
