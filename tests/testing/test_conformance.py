"""Each kind of fault, planted in the tutorial's domain, is caught with a counter-example."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import pytest
from pydantic import Field

from surefoot import Action, Check, Countdown, Game24, Illegal, check_closed_set, find_domain
from surefoot.testing import assert_conforms

WordLadder = find_domain(f"{Path(__file__).parents[2]}/examples/ladder/ladder.py:WordLadder")
Change = WordLadder.action


def fault_in(domain, **options):
    with pytest.raises(AssertionError) as caught:
        assert_conforms(domain("cold", "warm"), domain("cold", "jazz"), **options)
    return str(caught.value)


def apart(a, b):
    return sum(map(str.__ne__, a, b))


def test_the_tutorials_domain_conforms():
    assert_conforms(*(WordLadder("cold", last) for last in ("warm", "jazz", "head", "cold")))


def test_24_conforms():
    assert_conforms(Game24(3, 3, 8, 8), Game24(1, 1, 1, 1), Game24(0, 5, 24), Game24(24))


def test_countdown_conforms():
    assert_conforms(
        Countdown(1, 1, 2, 5, target=6), Countdown(1, 2, 3, target=50), Countdown(5, 3, target=5)
    )


def test_writing_conforms_with_the_steps_that_a_model_might_send():
    writing = find_domain("writing")
    endings = ["It rained.", "We left."]
    steps = [writing.action(text="The sky was grey.", last_sentence=end) for end in endings]
    assert_conforms(writing.from_puzzle({"endings": endings}), actions=steps, max_states=300)


def test_a_prune_that_kills_a_live_state():
    class Impatient(WordLadder):
        def prune(self, state):
            return "no letter is right" if state == "bolt" else None

    fault = fault_in(Impatient)
    assert fault.startswith("prune kills a live state")
    assert "state: 'bolt'" in fault
    assert "no letter is right" in fault
    assert fault.endswith("word='warm'")


class Stem(str):
    """Equal to any word with the same first three letters."""

    def __eq__(self, other):
        return self[:3] == other[:3]

    def __hash__(self):
        return hash(self[:3])


def test_a_key_that_merges_unequal_states():
    class Merging(WordLadder):
        start = Stem("cold")

        def apply(self, state, action):
            after = super().apply(state, action)
            return after if isinstance(after, Illegal) else Stem(after)

    fault = fault_in(Merging)
    assert fault.startswith("states with different futures are equal")
    assert "state: 'cold'" in fault
    assert "other state: 'colt'" in fault


@dataclass(frozen=True)
class Rung:
    word: str
    taken: int = field(compare=False)


class Counting(WordLadder):
    """Its states carry a count of steps that their key leaves out."""

    start = Rung("cold", 0)
    limit = math.inf

    def moves(self, state):
        return super().moves(state.word) if state.taken < self.limit else []

    def apply(self, state, action):
        after = super().apply(state.word, action)
        return after if isinstance(after, Illegal) else Rung(after, state.taken + 1)

    def is_goal(self, state):
        return state.word == self.last


def test_a_key_may_leave_out_only_what_does_not_affect_the_future():
    class Limited(Counting):
        limit = 4

    assert_conforms(Counting("cold", "warm"))
    assert fault_in(Limited).startswith("states with different futures are equal")


def test_a_state_that_forgets_what_matters():
    class Forgetful(WordLadder):
        def apply(self, state, action):
            after = super().apply(state, action)
            return "cord" if after == "word" else after

    assert "a state forgets something" in fault_in(Forgetful)


@pytest.mark.parametrize(
    "skipped",
    [
        pytest.param(lambda state, word: word[0] != state[0], id="the first letter"),
        pytest.param(lambda state, word: word == "warm", id="a word that it never gives"),
        pytest.param(lambda state, word: state == "bolt", id="one state off the best path"),
        pytest.param(lambda state, word: True, id="everything"),
    ],
)
def test_moves_that_claim_to_be_complete_and_are_not(skipped):
    class Gappy(WordLadder):
        def moves(self, state):
            return [move for move in super().moves(state) if not skipped(state, move.word)]

    class Honest(Gappy):
        complete = False

    fault = fault_in(Gappy)
    assert fault.startswith("moves claims to be complete")
    assert fault.endswith("word='warm'")
    assert_conforms(Honest("cold", "warm"))


def test_given_actions_show_a_fault_that_the_suite_could_not_guess():
    class Secretive(WordLadder):
        def apply(self, state, action):
            return self.last if action.word == "xyzzy" else super().apply(state, action)

    assert_conforms(Secretive("cold", "jazz"))
    with pytest.raises(AssertionError, match=r"(?s)apply or is_goal too lax.*cold xyzzy"):
        assert_conforms(Secretive("cold", "jazz"), actions=[Change(word="xyzzy")])


def test_a_bound_that_overestimates():
    class Tight(WordLadder):
        def bound(self, state):
            return apart(state, self.last)

    class Greedy(Tight):
        def bound(self, state):
            return super().bound(state) + (state == "ward")

    assert_conforms(Tight("cold", "warm"))
    fault = fault_in(Greedy)
    assert fault.startswith("bound overestimates: it is 2, and a goal costs 1")
    assert "state: 'ward'" in fault


@dataclass(unsafe_hash=True)
class Box:
    word: str


class Boxed(WordLadder):
    start = property(lambda self: Box(self.first))

    def moves(self, state):
        return super().moves(state.word)

    def apply(self, state, action):
        after = super().apply(state.word, action)
        return after if isinstance(after, Illegal) else Box(after)

    def is_goal(self, state):
        return state.word == self.last


def test_a_state_mutated_by_apply():
    class InPlace(Boxed):
        def apply(self, state, action):
            after = super().apply(state, action)
            if not isinstance(after, Illegal):
                state.word = after.word
            return after

    assert_conforms(Boxed("cold", "warm"))
    fault = fault_in(InPlace)
    assert fault.startswith("apply mutates a state")
    assert "before: (('word', 'cold'),)" in fault
    assert "after: (('word', 'bold'),)" in fault


@pytest.mark.parametrize("method", ["prune", "bound", "heuristic"])
def test_a_state_mutated_by_a_hook(method):
    def meddle(self, state):
        state.word = state.word.upper()
        return 0

    fault = fault_in(type("Meddling", (Boxed,), {method: meddle}))
    assert fault.startswith(method)
    assert "mutates a state" in fault


RULES = {
    "start": lambda ladder, words: words[:1] == [ladder.first],
    "end": lambda ladder, words: words[-1:] == [ladder.last],
    "listed": lambda ladder, words: set(words) <= set(ladder.words.split()),
    "one letter": lambda ladder, words: all(apart(a, b) == 1 for a, b in pairwise(words)),
}


def checking(rules):
    class Lax(WordLadder):
        def check(self, answer):
            return Check(all(RULES[rule](self, str(answer).split()) for rule in rules))

    return Lax


@pytest.mark.parametrize("forgotten", RULES)
def test_a_checker_that_accepts_a_corrupted_answer(forgotten):
    assert fault_in(checking(RULES.keys() - {forgotten})).startswith("check accepts a corrupted")


def test_a_checker_with_every_rule_passes():
    assert_conforms(checking(RULES)("cold", "warm"))


def test_an_oracle_decides_which_corrupted_answers_are_right():
    lax = checking(RULES.keys() - {"one letter"})
    assert_conforms(lax("cold", "warm"), is_right=lambda ladder, answer: ladder.check(answer))
    strict = fault_in(lax, is_right=lambda ladder, answer: WordLadder.check(ladder, answer))
    assert strict.startswith("check accepts a corrupted answer")


class Digits(Action):
    word: str = Field(pattern=r"^[a-z\d]+$")


def neighbours(ladder, word):
    return [other for other in ladder.words.split() if apart(word, other) == 1]


class Certified(WordLadder):
    def certificate(self, graph):
        return [state for _, state in graph.nodes(data="state")]

    def check_certificate(self, certificate):
        return check_closed_set(
            certificate, self.first, self.last.__eq__, lambda word: neighbours(self, word)
        )


def test_a_sound_certificate_passes():
    assert_conforms(Certified("cold", "warm"), Certified("cold", "jazz"))


@pytest.mark.parametrize(
    ("members", "claim"),
    [
        ({"check": lambda self, answer: Check(answer.endswith("warm"))}, "check raises"),
        ({"check": lambda self, answer: Check(False, "no")}, "check rejects the answer of a path"),
        ({"check": lambda self, answer: True}, "check must return Check"),
        ({"apply": lambda self, state, action: action.word}, "check rejects the answer of a path"),
        ({"apply": lambda self, state, action: [action.word]}, "a state cannot be hashed"),
        ({"apply": lambda self, state, action: object()}, "one action gives two unequal states"),
        ({"answer": lambda self, path: set(path)}, "answer raises TypeError"),
        ({"moves": lambda self, state: ["cord"]}, "moves gives a value that is not an action"),
        ({"cost": lambda self, state, action: -1}, "cost is -1"),
        ({"heuristic": lambda self, state: math.nan}, "heuristic is nan"),
        ({"describe": lambda self, state: None}, "describe gives no string"),
        ({"steps_left": lambda self, state: 9, "decide": lambda self, s: None}, "decide misses"),
        ({"steps_left": lambda self, state: 9, "decide": lambda self, s: []}, "decide gives a"),
        ({"solutions": lambda self: ["cold warm"]}, "an answer of solve or solutions is rejected"),
        ({"puzzle": {"first": "cold"}}, "puzzle or from_puzzle raises"),
        ({"action": Digits, "moves": lambda self, state: []}, r"the action's schema has \d"),
        ({"certificate": lambda self, graph: ["cold"]}, "solve says unknown"),
        (
            {"check_certificate": lambda self, c: Check(isinstance(c, list) and "cold" in c)},
            "check_certificate accepts a certificate for a puzzle that has an answer",
        ),
        ({"check_certificate": lambda self, c: Check(len(c) > 30)}, "check_certificate raises"),
    ],
)
def test_other_broken_promises(members, claim):
    assert fault_in(type("Broken", (Certified,), members)).startswith(claim)


def test_moves_that_remember_earlier_calls():
    seen = set()

    class Remembering(WordLadder):
        def moves(self, state):
            fresh = [move for move in super().moves(state) if move not in seen]
            seen.update(fresh)
            return fresh

    assert fault_in(Remembering).startswith("moves is not repeatable")


def test_a_puzzle_too_large_to_exhaust_never_passes_silently():
    class Wrong(WordLadder):
        def prune(self, state):
            return "dead" if state == "cord" else None

    assert fault_in(WordLadder, max_states=5).startswith("the puzzle has more than 5 states")
    assert_conforms(WordLadder("cold", "warm"), max_states=5, sample=True)
    with pytest.raises(AssertionError, match="prune kills"):
        assert_conforms(Wrong("cold", "card"), max_states=12, sample=True)
    with pytest.raises(TypeError):
        assert_conforms()
