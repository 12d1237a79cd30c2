from pathlib import Path

import pytest

from surefoot.domains.pddl import Planning


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parents[3] / "examples" / "courier"


@pytest.fixture(scope="session")
def courier(example):
    """Makes an example's task, with each `old` text in either file replaced by its `new`."""

    def make(problem="rounds", *changes):
        texts = [(example / f"{name}.pddl").read_text() for name in ("domain", problem)]
        for old, new in changes:
            assert any(old in text for text in texts)
            texts = [text.replace(old, new) for text in texts]
        return Planning.from_puzzle(dict(zip(("domain", "problem"), texts, strict=True)))

    return make
