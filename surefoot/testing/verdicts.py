"""Holds a real search's verdict, and the evidence for it, to what brute force found."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from surefoot.domains.domain import Domain
from surefoot.solver.graph import Transpositions
from surefoot.solver.problem import Json
from surefoot.solver.run import solve
from surefoot.testing.guesses import JUNK, corruptions
from surefoot.testing.space import Space, brief, steps

MAX_FORGERIES = 100
MAX_SOLUTIONS = 100


def check_verdict(space: Space) -> Json | None:
    """Returns the certificate, if the verdict has one."""
    problem = space.problem
    restored = problem
    if isinstance(problem, Domain):
        with space.calling("puzzle or from_puzzle"):
            restored = problem.from_puzzle(json.loads(json.dumps(problem.puzzle)))
        if restored.puzzle != problem.puzzle:
            raise space.fault("from_puzzle does not undo puzzle", got=brief(restored.puzzle))
    if not (problem.complete or any(edge.listed for edge in space.root.edges.values())):
        return None  # only a model can search it
    result = solve(problem)
    solvable = space.root in space.listed_ways
    if solvable:
        expected = "consistent" if problem.unchecked else "solved"
    else:
        expected = "unsolvable" if problem.complete else "unknown"
    if result.status != expected or result.notes:
        claim = f"solve says {result.status}, and brute force {expected}"
        raise space.fault(claim, reason=result.reason, notes=" ".join(result.notes) or "none")
    with space.calling("certificate or details, as JSON,"):
        certificate, _ = json.loads(json.dumps([result.certificate, dict(result.details)]))
    if result.certified and not solvable:
        judgement = restored.check_certificate(certificate)
        if judgement is None or not judgement.accepted:
            raise space.fault("a certificate is rejected once saved", judgement=judgement)
    answers = [result.answer] if solvable else []
    for answer in (*answers, *islice(problem.solutions() or (), MAX_SOLUTIONS)):
        judgement = restored.check(json.loads(json.dumps(answer)))
        if not judgement.accepted:
            claim = "an answer of solve or solutions is rejected once saved"
            raise space.fault(claim, answer=brief(answer), its_reason=judgement.reason)
    return certificate


def check_certificate_checker(space: Space, genuine: Sequence[Json]) -> None:
    """It takes anything without raising, and accepts nothing for a puzzle that has an answer."""
    way = space.listed_ways.get(space.root)
    certificates = [*JUNK]
    for certificate in (*genuine, *(_forgeries(space) if way else ())):
        certificates += [certificate, *islice(corruptions(certificate), MAX_FORGERIES)]
    for certificate in certificates:
        with space.calling("check_certificate", certificate=brief(certificate)):
            judgement = space.problem.check_certificate(certificate)
        if not (judgement is None or hasattr(judgement, "accepted")):
            raise space.fault(f"check_certificate gives {judgement!r}, not a Check")
        if way and judgement is not None and judgement.accepted:
            raise space.fault(
                "check_certificate accepts a certificate for a puzzle that has an answer",
                certificate=brief(certificate),
                goal_reached_by=steps(way.path),
            )


def _forgeries(space: Space) -> Iterator[Json]:
    """What the domain would write after a search that stopped short, or overlooked the goals."""
    for nodes in (space.nodes[:1], [n for n in space.nodes if not n.is_goal], space.nodes):
        table = Transpositions(merge=True)
        for node in nodes:
            table.nodes[table.add(node.state)]["fate"] = "expanded"
        for source, node in enumerate(nodes):
            for label, edge in node.edges.items():
                if edge.listed and (target := table.find(edge.target.state)) is not None:
                    table.link(source, target, label, edge.action, "exact")
        with suppress(Exception):  # `certificate` was promised only an exhausted search
            yield json.loads(json.dumps(space.problem.certificate(table.graph)))
