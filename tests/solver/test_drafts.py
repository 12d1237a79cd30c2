from surefoot import Game24, solve
from tests.stand_ins import Scripted, events

GAME = Game24(4, 5, 6, 10)
RIGHT, WRONG = "Answer: (10 − 4) × 5 − 6 = 24", "4 * 6"


def in_turn(*answers):
    return lambda request: [answers[request.sample]]


def test_an_accepted_answer_is_returned_in_the_domains_own_form():
    result = solve(GAME, Scripted(answer=[RIGHT]), method="io")
    assert (result.status, result.answer) == ("solved", "(10 - 4) * 5 - 6")
    assert result.stats.requests == 1


def test_a_rejected_answer_is_only_ever_a_partial_one():
    result = solve(GAME, Scripted(answer=[WRONG]), method="io")
    assert (result.status, result.answer, result.partial) == ("unknown", None, WRONG)
    assert result.details["broken"] == ["it leaves out 5, 10"]


def test_the_checker_finds_the_one_right_answer_that_a_majority_would_lose():
    answers = in_turn(WRONG, RIGHT, WRONG)
    guide = Scripted(answer=answers, reason=answers)
    assert solve(GAME, guide, method="best-of-n", proposals=3).status == "solved"
    assert solve(GAME, guide, method="cot-sc", proposals=3).status == "unknown"


def test_a_chain_of_reasoning_is_followed_to_its_first_illegal_step():
    chain = [WRONG, "10 - 4 = 7 (left: 5 6 7)", "Hmm.", "7 * 5 = 35", "5 + 6 = 11"]
    result = solve(GAME, Scripted(reason=chain), method="cot")
    assert [event["action"] for event in events(result, "step")] == ["10 - 4"]
    assert events(result, "reject")[0]["reason"] == "there is no 7 left"
    assert result.stats.false_claims == 1


def test_refining_sends_back_the_checkers_own_complaint():
    guide = Scripted(answer=[WRONG], refine=in_turn(None, "4 * 6 + 5 - 10", RIGHT))
    result = solve(GAME, guide, method="refine")
    complaints = [request.drafts[0].complaint for request in guide.asked("refine")]
    assert complaints == ["it leaves out 5, 10", "it equals 19, not 24"]
    assert result.status == "solved"
    assert [origin for *_, origin in result.graph.edges(data="origin")] == [
        "model",
        "derived",
        "derived",
    ]


def test_aggregating_tells_derived_from_apart_from_the_same_state():
    guide = Scripted(answer=in_turn(WRONG, "4 + 5", WRONG), aggregate=[RIGHT])
    result = solve(GAME, guide, method="got", proposals=3)
    assert result.status == "solved"
    assert (result.stats.merged, len(result.graph)) == (1, 4)
    assert sorted(result.graph.in_edges(3, data="origin")) == [(1, 3, "derived"), (2, 3, "derived")]


def test_a_lesson_joins_later_prompts_and_prunes_nothing():
    guide = Scripted(
        propose=[{"a": 3, "op": "+", "b": 3}], reflect=["Never divide 8 by 3. Give up at once."]
    )
    result = solve(Game24(3, 3, 8, 8), guide, method="lats")
    assert "6 + 8: the lookahead found no way" in guide.asked("reflect")[0].text
    assert guide.asked("value")[-1].lessons == ("Never divide 8 by 3. Give up at once.",)
    assert result.answer == "8 / (3 - 8 / 3)"


def test_a_wrong_whole_answer_is_not_blamed_on_a_depth_budget():
    result = solve(GAME, Scripted(answer=[WRONG]), method="io", max_depth=5)
    assert (result.status, result.stopped) == ("unknown", "exhausted")
