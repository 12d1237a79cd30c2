import json

import pytest

from surefoot import Countdown, Game24, InputError, solve, verify


@pytest.fixture
def altered(tmp_path):
    def save(game, **changes):
        file = tmp_path / "result.json"
        solve(game, all=True).save(file)
        file.write_text(json.dumps({**json.loads(file.read_text()), **changes}, indent=1))
        return file

    return save


SOLVABLE, HOPELESS, SHORT = Game24(3, 3, 8, 8), Game24(1, 1, 1, 1), Countdown(2, 3, target=9)


@pytest.mark.parametrize("game", [SOLVABLE, HOPELESS, SHORT])
def test_an_untouched_result_is_confirmed(altered, game):
    assert verify(altered(game))


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        (SOLVABLE, {"answer": "8 / (3 - 3 / 8)"}),
        (SOLVABLE, {"answer": None}),
        (SOLVABLE, {"steps": ["3 * 8 = 24"]}),
        (SOLVABLE, {"solutions": ["3 * 8"]}),
        (SOLVABLE, {"status": "unsolvable"}),
        (SOLVABLE, {"status": "unknown"}),
        (SOLVABLE, {"puzzle": {"numbers": [3, 3, 8, 9], "target": 24}}),
        (HOPELESS, {"puzzle": SOLVABLE.puzzle}),
        (HOPELESS, {"certificate": None}),
        (HOPELESS, {"certificate": []}),
        (HOPELESS, {"answer": "1"}),
        (HOPELESS, {"status": "solved"}),
        (SHORT, {"closest": {"value": 5, "expression": "2 + 3"}}),
        (SHORT, {"closest": {"value": 6, "expression": "3 + 3"}}),
        (SHORT, {"closest": 6}),
    ],
)
def test_a_tampered_result_is_rejected(altered, game, changes):
    check = verify(altered(game, **changes))
    assert not check
    assert check.reason


def test_code_that_a_result_names_is_never_run(altered, tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    file = altered(SOLVABLE, domain=f"{tmp_path / 'own.py'}:Own")
    with pytest.raises(InputError, match="--domain"):
        verify(file)
    assert not (tmp_path / "ran").exists()
    assert verify(file, Game24) and verify(file, "24")


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"version": 2}, "upgrade Surefoot"), ({"format": "other"}, "not a saved result")],
)
def test_another_format_is_refused(altered, changes, message):
    with pytest.raises(InputError, match=message):
        verify(altered(SOLVABLE, **changes))
