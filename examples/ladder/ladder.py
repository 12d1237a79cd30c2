from itertools import pairwise

from pydantic import Field, dataclasses

from surefoot import Action, Check, Domain, Illegal

WORDS = """bold bolt card care cart coat cold colt cord core corm gold hail head heal hold jazz mail
sail tail tall teal tell told toll wall ward ware warm warp well wood word wore work worm"""


def distance(a, b):
    return sum(x != y for x, y in zip(a, b, strict=True)) if len(a) == len(b) else float("inf")


class Change(Action):
    word: str = Field(max_length=20)


@dataclasses.dataclass(frozen=True, config={"str_to_lower": True, "str_strip_whitespace": True})
class WordLadder(Domain[str, Change]):
    """Reach the target word. Each step changes one letter, and must make a listed word."""

    first: str
    last: str
    words: str = WORDS
    action = Change
    start = property(lambda self: self.first)

    def moves(self, state):
        return [Change(word=word) for word in self.words.split() if distance(state, word) == 1]

    def apply(self, state, action):
        legal = action.word in self.words.split() and distance(state, action.word) == 1
        return action.word if legal else Illegal("not a listed word one letter away")

    def is_goal(self, state):
        return state == self.last

    def describe(self, state):
        return f"{state} (target: {self.last})"

    def answer(self, path):
        return " ".join([self.first, *(step.word for step in path)])

    def check(self, answer):
        got = str(answer).lower().split() or [""]
        for a, b in pairwise(got):
            if b not in self.words.split() or len(a) != len(b) or sum(map(str.__ne__, a, b)) != 1:
                return Check(False, f"{b} is not a listed word one letter from {a}")
        return Check((got[0], got[-1]) == (self.first, self.last), f"from {got[0]} to {got[-1]}")
