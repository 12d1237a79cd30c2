"""What a guide did well and badly, read from a saved result whose nodes say if they are `live`.

A live state can still reach an answer, and a dead one cannot.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from surefoot.lab.records import Cause, Cost, Diagnosis
from surefoot.solver.graph import ROOT
from surefoot.solver.options import Options
from surefoot.solver.problem import Json

Saved: TypeAlias = Mapping[str, Json]
Rated: TypeAlias = Sequence[tuple[float, bool | None]]
"""States that were up against each other: the guide's value of each, and whether it is live."""
Counts: TypeAlias = defaultdict[str, float]

CALLED_IMPOSSIBLE = Options().threshold
"""A value below this is the guide's word that a state is dead, whatever the method then does."""


def diagnose(saved: Saved) -> Diagnosis:
    counts, illegal = _proposals(saved)
    depths = _judgements(saved)
    for at_depth in depths.values():
        for name, count in at_depth.items():
            counts[name] += count
    for rated in _choices(saved):
        if {True, False} <= {live for _, live in rated}:
            top = max(value for value, _ in rated)
            favourites = [live for value, live in rated if value == top]
            if None not in favourites:
                counts["choices"] += 1
                counts["bad_choices"] += favourites.count(False) / len(favourites)
    for node in saved["graph"]["nodes"]:
        counts["live_cut"] += node["fate"] == "cut" and node.get("live") is True
    for call in _events(saved, "call"):
        counts["asked"] += len(call["states"])
        rated_states = sum(item is not None for item in call["items"][: len(call["states"])])
        whole = len(call["states"]) * any(item is not None for item in call["items"])
        counts["answered"] += rated_states if call["kind"] == "value" else whole
    return Diagnosis(
        counts=_nonzero(counts),
        illegal=dict(illegal),
        depths={depth: _nonzero(depths[depth]) for depth in sorted(depths)},
    )


def cost_of(saved: Saved) -> Cost:
    calls = list(_events(saved, "call"))
    prices = [call.get("dollars", 0) for call in calls]
    known = None not in prices and saved["stats"]["dollars"] is not None
    return Cost(
        requests=len(calls),
        estimated=sum(call.get("estimated", False) for call in calls),
        tokens=sum(call.get("prompt_tokens", 0) + call.get("reply_tokens", 0) for call in calls),
        dollars=sum(prices) if known else None,
    )


def cause_of_failure(saved: Saved) -> Cause | None:
    """Why there is no verdict, by where the last live branch ended. None if there is one."""
    if any(_events(saved, "lost")):
        return "guide lost"
    if saved["status"] != "unknown":
        return None
    nodes, hopeful = saved["graph"]["nodes"], _hopeful(saved)
    waiting = not nodes or any(node["fate"] in ("open", "goal") for node in hopeful)
    if nodes and nodes[ROOT].get("live") is False and saved["stopped"] == "exhausted":
        return "no solution"
    if saved["stopped"] != "exhausted" and (waiting or not hopeful):
        return "out of budget"
    if any(check["accepted"] for check in _events(saved, "check")):
        return "wrongly pruned"  # a right answer was outvoted
    if any(node.get("goal") and node["fate"] != "cut" for node in nodes):
        return "badly written up"
    return _last_branch(saved)


def cause_of_wrong_answer(saved: Saved) -> Cause:
    """Why a search ended at an answer that keeps the rules, but is not the key's."""
    fates = {node["fate"] for node in saved["graph"]["nodes"] if node.get("live")}
    if "open" in fates and saved["stopped"] != "goal":
        return "out of budget"
    return _last_branch(saved) if fates and "open" not in fates else "not the key"


def _hopeful(saved: Saved) -> list[Json]:
    """The nodes that are live, or may be."""
    nodes = saved["graph"]["nodes"]
    return [node for node in nodes if node.get("live") is not False and node["fate"] != "dead"]


def _last_branch(saved: Saved) -> Cause:
    hopeful, depths = _hopeful(saved), _depths(saved)
    if not any(node["fate"] == "cut" for node in hopeful):
        return "never proposed"
    deepest = max(depths[node["id"]] for node in hopeful)
    last = [node for node in hopeful if depths[node["id"]] == deepest]
    ends = {(node["fate"] == "cut", node.get("live")) for node in last}
    if (False, True) in ends:
        return "never proposed"
    return "wrongly pruned" if ends - {(True, None)} == {(True, True)} else "undecided"


def _proposals(saved: Saved) -> tuple[Counts, Counter[str]]:
    nodes = saved["graph"]["nodes"]
    counts: Counts = defaultdict(int)
    illegal: Counter[str] = Counter()
    seen = {node["state"] for node in nodes[:1]}
    offers: dict[int, list[bool | None]] = {}
    for event in saved["journal"]:
        proposed = event.get("origin") == "model"
        if event["event"] == "expand" and event["source"] == "model":
            offers.setdefault(event["node"], [])
        elif event["event"] in ("step", "merge"):
            child = nodes[event["to"]]
            if proposed:
                counts["repeats"] += child["state"] in seen
                offers.setdefault(event["node"], []).append(child.get("live"))
            seen.add(child["state"])
        elif event["event"] == "reject" and proposed:
            if event["kind"] == "repeat":
                counts["repeats"] += 1
            else:
                illegal[event["kind"]] += 1
    for node, offered in offers.items():
        if nodes[node].get("live") and not nodes[node].get("goal"):
            counts["covered"] += True in offered
            counts["offers"] += True in offered or None not in offered
    return counts, illegal


def _judgements(saved: Saved) -> dict[int, Counts]:
    nodes, depths = saved["graph"]["nodes"], _depths(saved)
    by_depth: dict[int, Counts] = defaultdict(lambda: defaultdict(int))
    valued: dict[tuple[int, int], list[tuple[float, bool | None]]] = defaultdict(list)
    rounds = _rounds(saved)
    for event in _events(saved, "value"):
        if event["value"] is not None:
            depth, live = depths[event["node"]], nodes[event["node"]].get("live")
            valued[depth, rounds[event["node"]]].append((event["value"], live))
            counts, impossible = by_depth[depth], event["value"] < CALLED_IMPOSSIBLE
            counts[{True: "live_states", False: "dead_states", None: "undecided"}[live]] += 1
            counts["false_prunes"] += live is True and impossible
            counts["dead_kept"] += live is False and not impossible
    voted = [(depths[first], rated) for first, rated in _votes(saved)]
    for depth, rated in [*((depth, rated) for (depth, _), rated in valued.items()), *voted]:
        dead = sorted(value for value, live in rated if live is False)
        for value in (value for value, live in rated if live):
            by_depth[depth]["pairs"] += len(dead)
            beaten = (bisect_left(dead, value) + bisect_right(dead, value)) / 2
            by_depth[depth]["ranked_right"] += beaten
    return by_depth


def _choices(saved: Saved) -> Iterator[Rated]:
    """The children of each state that were valued together, and each set that was voted on."""
    nodes, rounds = saved["graph"]["nodes"], _rounds(saved)
    children = defaultdict(set)
    for edge in saved["graph"]["edges"]:
        if nodes[edge["target"]].get("value") is not None:
            children[edge["source"], rounds[edge["target"]]].add(edge["target"])
    for siblings in children.values():
        yield [(nodes[node]["value"], nodes[node].get("live")) for node in siblings]
    yield from (rated for _, rated in _votes(saved))


def _rounds(saved: Saved) -> dict[int, int]:
    """For each valued node, how many expansions came before. In another system's log, all are 0.

    Only states of one round are compared. A search asks about more states when its first ones
    were misjudged, so pairs across rounds would make any judge look worse than it is.
    """
    rounds: dict[int, int] = defaultdict(int)
    expansions = 0
    for event in () if is_log(saved) else saved["journal"]:
        expansions += event["event"] == "expand"
        if event["event"] == "value":
            rounds[event["node"]] = expansions
    return rounds


def is_log(saved: Saved) -> bool:
    """Whether it is another system's search, which had none of our options."""
    return not any(event.get("options") for event in saved["journal"][:1])


def _votes(saved: Saved) -> Iterator[tuple[int, Rated]]:
    nodes = saved["graph"]["nodes"]
    for vote in _events(saved, "vote"):
        if any(vote["votes"]):
            truths = [nodes[node].get("live") for node in vote["nodes"]]
            yield vote["nodes"][0], list(zip(vote["votes"], truths, strict=True))


def _depths(saved: Saved) -> dict[int, int]:
    """Each node's depth on the path by which it was found."""
    depths: dict[int, int] = defaultdict(int)
    for event in saved["journal"]:
        if event["event"] == "step":
            depths[event["to"]] = depths[event["node"]] + 1
        elif event["event"] == "draft":
            depths.setdefault(event["node"], max(depths[node] for node in event["sources"]) + 1)
    return depths


def _events(saved: Saved, kind: str) -> Iterator[Json]:
    return (event for event in saved["journal"] if event["event"] == kind)


def _nonzero(counts: Counts) -> dict[str, float]:
    return {name: count for name, count in counts.items() if count}
