"""The closed-set certificate: states that hold the start and no goal, and that no move leaves."""

import reprlib
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from surefoot.checkers.check import Rejected, checker

State = TypeVar("State", bound=Hashable)

MAX_NESTING = 32


@checker
def check_closed_set(
    certificate: object,
    start: State,
    is_goal: Callable[[State], bool],
    successors: Callable[[State], Iterable[State]],
    dead: Callable[[State], bool] = lambda state: False,
) -> str:
    """Judge any value as a list of states that proves every goal out of reach.

    A state is a string, a number, None or a tuple of such, for which a list may stand. The
    functions restate the rules, and see only states that the start leads to, never a value from
    the certificate. A state that is `dead` by an argument of their own need not be listed.
    """
    if not isinstance(certificate, list):
        raise Rejected("a closed set is a list of states")
    listed = {_frozen(state, MAX_NESTING) for state in certificate}
    reached, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        if is_goal(state):
            raise Rejected(f"the goal {reprlib.repr(state)} can be reached")
        if dead(state):
            continue
        if state not in listed:
            role = "the start is" if state == start else "a move leads to"
            raise Rejected(f"{role} {reprlib.repr(state)}, which is not in the set")
        for successor in successors(state):
            if successor not in reached:
                reached.add(successor)
                waiting.append(successor)
    return "the set holds the start and no goal, and no move leaves it"


def _frozen(state: object, levels: int) -> Hashable:
    if state is None or isinstance(state, str | int | float):
        return state
    if not isinstance(state, list | tuple) or levels == 0:
        raise Rejected("a state is a string, a number, null or a list of such")
    return tuple(_frozen(part, levels - 1) for part in state)
