from pathlib import Path

import pytest

from surefoot import Model, find_domain, solve
from surefoot.domains.pddl import Planning

pytestmark = pytest.mark.live

EXAMPLES = Path(__file__).parents[2] / "examples"
ERRAND = """(define (problem errand) (:domain courier) (:objects depot market - place tea - parcel)
  (:init (here depot) (at tea depot) (street depot market) (= (minutes depot market) 4))
  (:goal (and (carrying tea) (here market))))"""


def solved_with_proposals(problem, url):
    result = solve(problem, Model("smol", base_url=url, call_timeout=300), proposals=2)
    assert (result.status, result.certified) == ("solved", True)
    assert result.stats.proposed > 0
    assert not result.notes, "the search must not have fallen back on the heuristic"
    return result


def test_a_real_model_guides_a_plan(live_url):
    task = Planning((EXAMPLES / "courier" / "domain.pddl").read_text(), ERRAND)
    result = solved_with_proposals(task, live_url)
    assert result.answer == ["(collect tea depot)", "(ride depot market)"]


def test_a_real_model_guides_the_tutorials_domain(live_url):
    ladder = find_domain(f"{EXAMPLES}/ladder/ladder.py:WordLadder")
    result = solved_with_proposals(ladder("cold", "card", "cord card"), live_url)
    assert result.answer == "cold cord card"
