from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot import Countdown, Game24, solve
from tests.stand_ins import brute_force


@given(st.lists(st.integers(-2, 6), min_size=1, max_size=4), st.integers(-3, 25), st.booleans())
def test_true_tables_are_accepted_exactly_when_there_is_no_answer(numbers, target, countdown):
    if countdown:
        numbers, target = [abs(n) + 1 for n in numbers], abs(target) + 1
    game = (Countdown if countdown else Game24)(*numbers, target=target)
    solvable = brute_force(tuple(sorted(numbers)), target, countdown)
    assert game.check_certificate(game.certificate(None)).accepted != solvable


@pytest.mark.parametrize("game", [Game24(1, 1, 2, 2), Countdown(2, 3, 5, 7, target=997)])
def test_a_certificate_with_any_piece_removed_is_rejected(game):
    whole = solve(game).certificate
    assert game.check_certificate(whole)
    for key in whole:
        assert not game.check_certificate({k: v for k, v in whole.items() if k != key})
    for name, table in whole["tables"].items():
        for index in [*range(len(table)), slice(None)]:
            damaged = deepcopy(whole)
            del damaged["tables"][name][index]
            assert not game.check_certificate(damaged)


def test_a_certificate_for_another_puzzle_is_rejected_even_when_relabelled():
    certificate = solve(Game24(1, 1, 1, 1)).certificate
    assert "another puzzle" in Game24(3, 3, 8, 8).check_certificate(certificate).reason
    assert not Game24(3, 3, 8, 8).check_certificate({**certificate, "numbers": [3, 3, 8, 8]})
    assert not Game24(1, 1, 1, 1, target=4).check_certificate({**certificate, "target": 4})


def test_countdowns_tables_do_not_certify_the_game_with_fractions():
    certificate = solve(Countdown(1, 5, 5, 5, target=121)).certificate
    assert not Game24(1, 5, 5, 5, target=121).check_certificate(certificate)


@pytest.mark.parametrize("table", [None, "2", [2], [["2"]], ["1/0"], ["1e999999999"], ["9" * 5000]])
def test_a_table_of_anything_but_numbers_is_rejected(table):
    certificate = {"numbers": [1, 1, 1], "target": 24, "tables": {"1 1": table}}
    assert not Game24(1, 1, 1).check_certificate(certificate)
