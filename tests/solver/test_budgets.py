import asyncio
import threading
from itertools import count

import pytest

from surefoot import Game24, checkpoint, solve, solve_async
from tests.stand_ins import Go, Maze, Scripted


class Endless(Maze):
    def __init__(self):
        super().__init__({}, -1)

    def moves(self, state):
        return (Go(to=place) for place in count(state + 1))

    def apply(self, state, action):
        return action.to

    def cost(self, state, action):
        return 1


@pytest.mark.parametrize("strategy", ["best-first", "bfs", "astar", "mcts"])
@pytest.mark.parametrize(
    ("budget", "name"), [({"max_nodes": 300}, "nodes"), ({"timeout": 0.05}, "time")]
)
def test_a_budget_ends_an_endless_search_by_name(strategy, budget, name):
    result = solve(Endless(), strategy=strategy, **budget)
    assert (result.status, result.stopped, result.answer) == ("unknown", name, None)
    assert f"the {name} budget" in result.reason
    assert len(result.graph) <= budget.get("max_nodes", 500_000)


def test_memory_is_a_budget_inside_a_domains_own_code():
    class Greedy(Endless):
        def heuristic(self, state):
            hoard = []
            while len(hoard) < 4000:
                hoard.append(b"x" * 2**18)
                checkpoint()
            return 0

    assert solve(Greedy(), max_memory=10, max_nodes=1).stopped == "memory"


def test_time_runs_out_inside_the_lookahead():
    result = solve(Game24(2, 3, 5, 7, 11, 13, 17, 19, target=10**11 + 3), lookahead=7, timeout=0.1)
    assert result.stopped == "time"


def test_no_request_goes_out_beyond_the_calls_budget():
    guide = Scripted()
    result = solve(Game24(1, 2, 3, 97), guide, max_calls=3, lookahead=0)
    assert (result.stopped, len(guide.requests)) == ("calls", 3)


def test_ctrl_c_gives_the_best_so_far():
    class Interrupted(Game24):
        def moves(self, state):
            if len(state) == 2:
                raise KeyboardInterrupt
            return super().moves(state)

    result = solve(Interrupted(3, 3, 8, 8), lookahead=0)
    assert (result.status, result.stopped, result.answer) == ("unknown", "interrupted", None)
    assert len(result.partial) == 2


def test_a_budget_that_ends_during_the_certificate_leaves_the_verdict_uncertified():
    class Slow(Game24):
        def certificate(self, graph):
            while True:
                checkpoint()

    result = solve(Slow(1, 1), timeout=1)
    assert (result.status, result.certified) == ("unsolvable", False)
    assert "time budget" in result.notes[0]


def test_cancelling_the_awaitable_stops_the_search():
    started, seen = threading.Event(), []

    def progress(stats):
        seen.append(stats)
        started.set()

    async def cancel():
        task = asyncio.create_task(solve_async(Endless(), progress=progress, max_nodes=10**6))
        await asyncio.to_thread(started.wait)
        task.cancel()

    asyncio.run(cancel())  # which waits for the worker thread
    assert 0 < seen[-1].nodes < 10**6


def test_replies_that_were_paid_for_are_used_when_the_budget_ends_a_batch():
    guide = Scripted(answer=lambda request: ["4 * 6" if request.sample == 2 else "4 + 6"])
    assert solve(Game24(4, 6), guide, method="best-of-n", max_calls=3).answer == "4 * 6"
    assert solve(Game24(4, 6), guide, method="best-of-n", max_calls=2).stopped == "calls"


def test_a_goal_that_was_waiting_is_returned_when_a_budget_ends():
    maze = Maze({(0, 9): 5, (0, 1): 1, (1, 2): 1, (2, 9): 1}, 9)
    result = solve(maze, strategy="astar", max_nodes=3)
    assert (result.status, result.answer, result.stopped) == ("solved", [0, 9], "nodes")
    assert "A better answer may exist" in result.notes[0]
