"""Holds a problem's claims about its states to what brute force found."""

import math
from numbers import Real

from surefoot.testing.space import Node, Space, steps

TOLERANCE = 1e-9


def check_claims(space: Space) -> None:
    for check in (_check_moves, _check_prune, _check_bound, _check_lookahead, _check_guidance):
        for node in space.nodes:
            if not node.is_goal:
                check(space, node)


def _check_moves(space: Space, node: Node) -> None:
    if _claims_every_action(space) and node in space.stuck and node in space.ways:
        raise space.fault(
            "moves claims to be complete, but leads to no goal from a state that has one",
            node,
            goal_reached_by=steps(space.ways[node].path),
        )


def _check_prune(space: Space, node: Node) -> None:
    with space.calling("prune", node):
        reason = space.problem.prune(node.state)
    way = (space.ways if _claims_every_action(space) else space.listed_ways).get(node)
    if reason and way:
        raise space.fault(
            "prune kills a live state", node, its_reason=reason, goal_reached_by=steps(way.path)
        )


def _check_bound(space: Space, node: Node) -> None:
    with space.calling("bound", node):
        bound = space.problem.bound(node.state)
    if not isinstance(bound, Real):
        raise space.fault(f"bound is {bound!r}, not a number", node)
    way = space.ways.get(node)
    if way and not bound <= way.cost + TOLERANCE:
        raise space.fault(
            f"bound overestimates: it is {bound:g}, and a goal costs {way.cost:g}",
            node,
            goal_reached_by=steps(way.path),
        )


def _check_lookahead(space: Space, node: Node) -> None:
    with space.calling("steps_left or decide", node):
        left = space.problem.steps_left(node.state)
        if left is None or (left > space.problem.cheap_lookahead and not space.whole):
            return
        path = space.problem.decide(node.state)
    cost = math.inf if path is None else space.replay(node.state, path)
    way = space.listed_ways.get(node)
    if cost is None:
        raise space.fault("decide gives a path to no goal", node, its_path=steps(path or ()))
    if way and cost > way.cost + TOLERANCE:
        missed = "a goal" if path is None else "a cheaper path"
        raise space.fault(f"decide misses {missed}", node, goal_reached_by=steps(way.path))


def _check_guidance(space: Space, node: Node) -> None:
    with space.calling("heuristic or describe", node):
        guess = space.problem.heuristic(node.state)
        text: object = space.problem.describe(node.state)
    if not isinstance(guess, Real) or math.isnan(guess) or guess < 0:
        raise space.fault(f"heuristic is {guess}, not a number from 0", node)
    if not isinstance(text, str):
        raise space.fault("describe gives no string", node)


def _claims_every_action(space: Space) -> bool:
    """Under an assumption, such as a word list, a legal action may well lie outside the claim."""
    return space.problem.complete and not space.problem.assumptions
