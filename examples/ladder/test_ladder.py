import pytest
from ladder import WordLadder
from proven_ladder import ProvenLadder

from surefoot import solve
from surefoot.testing import assert_conforms


@pytest.mark.parametrize("ladder", [WordLadder, ProvenLadder])
def test_it_conforms(ladder):
    assert_conforms(ladder("cold", "warm"), ladder("cold", "jazz"), ladder("cold", "warmer"))


def test_astar_finds_a_shortest_ladder():
    assert len(solve(ProvenLadder("cold", "warm"), strategy="astar").answer.split()) == 5


def test_only_a_checked_certificate_certifies():
    plain, proven = solve(WordLadder("cold", "jazz")), solve(ProvenLadder("cold", "jazz"))
    assert (plain.status, plain.certified) == ("unsolvable", False)
    assert (proven.status, proven.certified) == ("unsolvable", True)
