import pytest

from surefoot import Game24, Guide, Reply, solve
from surefoot.lab import truth
from surefoot.lab.diagnosis import cause_of_failure, diagnose
from surefoot.llm.offline import SimulatedGuide
from surefoot.solver.result import stored
from tests.lab.stairs import Stairs

# From 1 3 4 6, only 3 / 4 leads on to 24.
LIVE, DEAD, ALSO_DEAD = ("3", "/", "4"), ("1", "+", "3"), ("4", "*", "1")
WORKING = ["3 / 4 = 0.75", "1 - 0.75 = 0.25", "6 / 0.25 = 24"]


class Scripted(Guide):
    """Offers these first steps, values states from a table, and gives these answers in turn."""

    def __init__(self, steps=(), values=None, answers=()):
        self.steps, self.values, self.answers = steps, values or {}, answers

    def ask(self, problem, request):
        if request.kind == "value":
            return Reply([self.values.get(problem.describe(state)) for state in request.states])
        if request.kind == "vote":
            return Reply([0])
        if request.kind in ("answer", "reason"):
            return Reply(self.answers[request.sample])
        steps = self.steps if request.states[0] == problem.start else ()
        return Reply([dict(zip(("a", "op", "b", "result"), s, strict=False)) for s in steps])


def judged(guide, problem=None, **settings):
    result = solve(problem or Game24(1, 3, 4, 6), guide, **settings)
    truth.mark_truth(result)
    return stored(result)


def test_every_count_is_as_a_person_would_make_it():
    steps = [LIVE, DEAD, ALSO_DEAD, ("3", "*", "1", "9"), DEAD, ("7", "+", "1"), ("1", "^", "3")]
    values = {"3/4 1 6": 0.001, "4 4 6": 0.5, "3 4 6": 0.001}
    saved = judged(Scripted(steps, values), method="tot", beam=1, samples=1)
    diagnosis = diagnose(saved)
    assert diagnosis.illegal == {"missing number": 1, "malformed": 1}
    at_depth = {
        "live_states": 1,
        "false_prunes": 1,
        "dead_states": 2,
        "dead_kept": 1,
        "pairs": 2,
        "ranked_right": 0.5,
    }
    assert diagnosis.depths == {1: at_depth}
    assert diagnosis.counts == {
        "repeats": 2,
        "offers": 1,
        "covered": 1,
        "choices": 1,
        "bad_choices": 1,
        "live_cut": 1,
        "asked": 5,
        "answered": 4,
        **at_depth,
    }


def test_a_vote_is_ranked_and_regretted_but_calls_nothing_impossible():
    counts = diagnose(judged(Scripted([DEAD, LIVE]), method="tot", evaluate="vote")).counts
    assert (counts["pairs"], counts["choices"], counts["bad_choices"]) == (1, 1, 1)
    assert not counts.keys() & {"ranked_right", "live_states", "false_prunes"}


@pytest.mark.parametrize(
    ("guide", "settings", "cause"),
    [
        (Scripted([DEAD]), {"method": "tot"}, "never proposed"),
        (Scripted([LIVE, DEAD]), {"method": "tot"}, "never proposed"),
        (Scripted([LIVE, DEAD], {"4 4 6": 1}), {"method": "tot", "beam": 1}, "wrongly pruned"),
        (Scripted([LIVE], {"3/4 1 6": 0}), {"method": "tot-dfs"}, "wrongly pruned"),
        (Scripted([LIVE]), {"method": "tot", "max_calls": 1}, "out of budget"),
        (Scripted([DEAD]), {"method": "tot", "max_calls": 1}, "never proposed"),
        (Scripted([DEAD]), {"method": "hybrid", "max_calls": 1}, "out of budget"),
        (Scripted([DEAD]), {"method": "hybrid"}, None),
        (Scripted(answers=[["6 * 4"]]), {"method": "io"}, "never proposed"),
        (Scripted(answers=[["6 * 4", *WORKING[:2]]]), {"method": "cot"}, "never proposed"),
        (Scripted(answers=[["6 * 4", *WORKING]]), {"method": "cot"}, "badly written up"),
        (
            Scripted(answers=[["6 * 4"], ["6 / (1 - 3 / 4)"], ["6 * 4"]]),
            {"method": "cot-sc", "proposals": 3},
            "wrongly pruned",
        ),
        (Scripted(answers=[]), {"method": "io"}, "guide lost"),
    ],
)
def test_a_failure_is_put_down_to_its_cause(guide, settings, cause):
    assert cause_of_failure(judged(guide, **settings)) == cause


def test_what_is_found_after_the_guide_is_lost_is_no_success():
    saved = judged(Scripted(steps=None))
    assert (saved["status"], cause_of_failure(saved)) == ("solved", "guide lost")


def test_a_guide_is_not_blamed_for_a_puzzle_without_a_solution():
    saved = judged(SimulatedGuide(1), Game24(1, 1, 1, 1), method="tot")
    assert cause_of_failure(saved) == "no solution"


def test_a_perfect_judge_and_a_perfectly_wrong_one_are_told_apart():
    right, wrong = (diagnose(judged(SimulatedGuide(a), proposals=36)).counts for a in (1, 0))
    assert right["ranked_right"] == right["pairs"] > 0
    assert not right.keys() & {"false_prunes", "dead_kept", "bad_choices"}
    assert wrong["false_prunes"] == wrong["live_states"] > 0
    assert wrong["dead_kept"] == wrong["dead_states"] > 0
    assert "ranked_right" not in wrong


def test_what_the_oracle_cannot_decide_is_counted_as_undecided(monkeypatch):
    monkeypatch.setattr(truth, "MOVES_A_STATE", 3)
    saved = judged(SimulatedGuide(0), Stairs(100), method="tot-dfs")
    counts = diagnose(saved).counts
    assert (counts["undecided"], cause_of_failure(saved)) == (2, "undecided")
    assert not counts.keys() & {"live_states", "dead_states", "false_prunes", "offers"}
