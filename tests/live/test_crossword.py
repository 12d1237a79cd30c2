import pytest

from surefoot import Model, solve
from surefoot.domains.crossword import Crossword

pytestmark = pytest.mark.live


def test_a_real_models_proposals_are_checked_and_weighed(live_url, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("answer,clue\ncat,A pet\ncow,It moos\nwee,Tiny\ntoe,Part of a foot\n")
    clues = {"1A": "A pet", "3A": "Tiny", "1D": "It moos", "2D": "Part of a foot"}
    problem = Crossword(["...", ".#.", "..."], clues, dictionary=["none", str(table)])
    result = solve(problem, Model("smol", base_url=live_url, call_timeout=300))
    assert (result.status, result.answer) == ("consistent", ["CAT", "O#O", "WEE"])
    assert 1 <= result.stats.model_calls <= 10
    kinds = [
        event.get("kind") for event in result.journal if event["event"] in ("candidate", "reject")
    ]
    assert set(kinds) - {"malformed"}
