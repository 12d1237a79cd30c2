import pytest

from surefoot.checkers.closed_set import check_closed_set
from tests.checkers.probing import nested, verdict

EVENS = [[0], [2], [4]]


def judge(certificate, goal=3, **more):
    """Steps of two round a clock of six."""
    return check_closed_set(
        certificate, (0,), lambda state: state == (goal,), lambda s: [((s[0] + 2) % 6,)], **more
    )


def test_a_closed_set_without_a_goal_is_accepted():
    assert judge(EVENS)


def test_each_of_the_three_conditions_is_enforced():
    assert judge(EVENS[1:]).reason == "the start is (0,), which is not in the set"
    assert judge(EVENS[:2]).reason == "a move leads to (4,), which is not in the set"
    assert judge(EVENS, goal=4).reason == "the goal (4,) can be reached"


def test_a_dead_state_need_not_be_listed_but_cannot_hide_a_goal():
    assert judge([[0]], dead=lambda state: state == (2,))
    assert not judge([[0]], goal=2, dead=lambda state: state == (2,))


@pytest.mark.parametrize("junk", [None, "024", {}, [], [{}], [0, 2, 4], nested(5000)])
def test_junk_is_rejected(junk):
    assert not judge(junk)


def test_every_branch_is_followed_past_a_dead_state():
    moves = {"start": ["live", "dead"], "live": ["goal"]}
    check = check_closed_set(
        ["start", "live"], "start", "goal".__eq__, moves.get, dead="dead".__eq__
    )
    assert verdict(check) == "no: the goal 'goal' can be reached"


def test_a_set_may_hold_more_than_it_needs_but_only_states():
    accepted = "the set holds the start and no goal, and no move leaves it"
    assert verdict(judge([*EVENS, None, 1.5, "x", (1, [2]), nested(31)])) == accepted
    assert not judge([*EVENS, nested(32)])
    assert not judge([*EVENS, {}])
    assert not judge(tuple(EVENS))
