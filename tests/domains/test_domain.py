import pytest

PANCAKES = '''
from dataclasses import dataclass
from surefoot import Action, Check, Domain

class Flip(Action):
    top: int

@dataclass(frozen=True)
class Pancakes(Domain):
    """Sort the stack by turning over its top."""
    stack: tuple[int, ...]
    action = Flip
    start = property(lambda self: self.stack)

    def moves(self, state):
        return [Flip(top=top) for top in range(2, len(state) + 1)]

    def apply(self, state, action):
        return state[: action.top][::-1] + state[action.top :]

    def is_goal(self, state):
        return list(state) == sorted(state)

    def answer(self, path):
        return [step.top for step in path]

    def check(self, answer):
        if not isinstance(answer, list):
            return Check(False, "not a list")
        stack = list(self.stack)
        for top in answer:
            stack[:top] = reversed(stack[:top])
        return Check(stack == sorted(stack), str(stack))
'''


@pytest.fixture(autouse=True)
def pancakes(tmp_path):
    (tmp_path / "pancakes.py").write_text(PANCAKES)


@pytest.mark.parametrize("typed", ["3 1 2", "3,1,2", "[3, 1, 2]"])
def test_a_list_can_be_typed(cli, typed):
    done = cli("solve", "pancakes.py:Pancakes", *typed.split(), "--json")
    assert done.rows[0]["answer"] == [3, 2]


@pytest.mark.parametrize(("answer", "code"), [("[3, 2]", 0), ("[2]", 1), ("three", 1)])
def test_an_answer_that_is_json_reaches_the_checker_as_data(cli, answer, code):
    assert cli("check", "pancakes.py:Pancakes", "3,1,2", "--answer", answer).returncode == code
