from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot import solve
from surefoot.checkers import no_plan
from surefoot.checkers.no_plan import check_no_plan
from surefoot.domains.pddl import Planning

SHOP = """(define (domain shop) (:types coin toy) (:predicates (spent ?c - coin) (own ?t - toy))
  (:action buy :parameters (?c - coin ?t - toy) :precondition (not (spent ?c))
    :effect (and (spent ?c) (own ?t))))"""


def shop(coins):
    """Three toys to buy, at a coin each."""
    return Planning(
        SHOP,
        f"""(define (problem p) (:domain shop) (:objects {coins} - coin x y z - toy)
          (:goal (and (own x) (own y) (own z))))""",
    )


POOR, RICH = shop("a b").task, shop("a b c").task
PROOF = solve(shop("a b")).certificate


def pieces(value, place=()):
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield (*place, index)
            yield from pieces(item, (*place, index))


def test_a_proof_with_single_states_and_traps_is_accepted():
    assert PROOF["states"] and PROOF["traps"]
    assert check_no_plan(POOR, PROOF)


@pytest.mark.parametrize("key", PROOF)
def test_it_is_rejected_with_any_piece_removed(key):
    for *way, last in pieces(PROOF[key]):
        broken = deepcopy(PROOF)
        part = broken[key]
        for index in way:
            part = part[index]
        del part[last]
        assert not check_no_plan(POOR, broken), (way, last)


def test_leaving_out_atoms_cannot_hide_a_plan():
    assert check_no_plan(RICH, PROOF).reason.endswith("adds (spent c), which is not listed")
    assert not check_no_plan(RICH, {"atoms": [], "states": [], "traps": [[]]})


def test_a_trap_must_rule_out_the_goal_and_be_closed():
    assert check_no_plan(POOR, {**PROOF, "traps": [[]]}).reason.endswith("not rule out the goal")
    assert "can leave a trap" in check_no_plan(POOR, {**PROOF, "traps": [[[1]]]}).reason


ATOMS = [*PROOF["atoms"], "(spent c)"]
literals = st.integers(-len(ATOMS) - 1, len(ATOMS) + 1)


@given(st.lists(st.lists(literals)), st.lists(st.lists(st.lists(literals, max_size=3))))
def test_nothing_proves_a_solvable_task_unsolvable(states, traps):
    assert not check_no_plan(RICH, {"atoms": ATOMS, "states": states, "traps": traps})


@pytest.mark.parametrize("key", PROOF)
@pytest.mark.parametrize("junk", [None, 1, "", ["()"], ["(own)"], [[[True]]], [[[[1]]]], [{}]])
def test_junk_is_rejected(key, junk):
    assert not check_no_plan(POOR, {**PROOF, key: junk})


def test_a_join_that_explodes_is_refused(monkeypatch):
    monkeypatch.setattr(no_plan, "MAX_BINDINGS", 5)
    assert "more than 5 bindings" in check_no_plan(POOR, PROOF).reason
