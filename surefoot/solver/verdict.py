"""From the way a search ended to what may be claimed.

`unsolvable` is read off the graph, not off a strategy's word, so no strategy can cause a wrong one.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from surefoot.solver.clock import Stop, checkpoint, out_of
from surefoot.solver.graph import ROOT
from surefoot.solver.problem import Action, AnyProblem, Draft, Json
from surefoot.solver.result import Result
from surefoot.solver.search import DECIDED, Found, Search


def conclude(problem: AnyProblem, search: Search, stop: Stop | None) -> Result:
    """The verdict as it stands before any evidence is added. `stop` is None after exhaustion."""
    stop = stop or _shortfall(search)
    result = Result(
        status="unknown" if stop else "unsolvable",
        reason=stop.reason if stop else "exact search found no way to a goal",
        stopped=stop.cause if stop else "exhausted",
        stats=search.journal.stats,
        notes=search.journal.notes,
        problem=problem,
        graph=search.table.graph,
        journal=search.journal.events,
    )
    if isinstance(stop, Found):
        unchecked = tuple(problem.unchecked)
        return replace(
            result,
            status="consistent" if unchecked else "solved",
            answer=stop.answer,
            certified=not unchecked,
            unchecked=unchecked,
        )
    return result if stop else replace(result, assumptions=tuple(problem.assumptions))


def _shortfall(search: Search) -> Stop | None:
    """Why an empty frontier does not prove that there is no answer, if it does not."""
    options = search.options
    if options.max_depth is not None and not options.drafting and search.table.count("open"):
        return out_of("depth", f"{options.max_depth} steps")
    if search.doubt:
        why = search.doubt
    elif options.drafting or not search.problem.complete:
        why = "the guide gave no answer that the checker accepts"
    elif options.lossy:
        why = "a lossy search found no answer, which does not show that there is none"
    elif not search.table.is_closed():
        why = "the strategy left states unexplored"
    else:
        return None
    return Stop("exhausted", why)


def add_partial(result: Result, search: Search) -> Result:
    """Add the best that an `unknown` has to show and, if that is a draft, what is wrong with it."""
    partial, best = search.problem.partial(search.best_path()), search.best_draft
    if isinstance(partial, str) and partial and not search.problem.complete:
        begun = Draft(partial, result.problem.check(partial).reason)
        best = begun if best is None or begun.faults <= best.faults else best
    if best is None:
        return replace(result, partial=partial)
    reason = f"{result.reason}. The best draft fails: {best.complaint}"
    broken = (best.complaint or "").split("; ")
    return replace(result, partial=best.text, reason=reason, details={"broken": broken})


def certify(result: Result, search: Search) -> Result:
    """Put the domain's certificate of an `unsolvable` to its checker."""
    certificate = search.problem.certificate(search.table.graph)
    why = search.table.nodes[ROOT].get("reason", DECIDED)  # the start itself may have been pruned
    check = None if certificate is None else result.problem.check_certificate(certificate)
    if check is None:
        reason = result.reason if why == DECIDED else why
        return replace(result, reason=f"{reason}; no certificate covers this puzzle")
    search.journal.log("certificate", accepted=check.accepted, reason=check.reason)
    if check.accepted is not True:
        reason = f"the search found no answer, but its certificate was rejected: {check.reason}"
        return replace(result, status="unknown", reason=reason, assumptions=())
    reason = check.reason if why == DECIDED else f"{why}; {check.reason}"
    return replace(result, certified=True, certificate=certificate, reason=reason)


def add_details(result: Result, search: Search, path: Sequence[Action] | None) -> Result:
    """Add the domain's own findings, unless its checker rejects them."""
    details = search.problem.details(path)
    claims = {**details, "answer": result.answer, "certificate": result.certificate}
    check = result.problem._check_details(claims)
    if check is not None and check.accepted is not True:
        search.journal.note(
            f"The checker rejected the details, so they are left out: {check.reason}"
        )
        return result
    return replace(result, details=details)


def list_solutions(result: Result, search: Search, solutions: list[Json]) -> bool:
    """Fill `solutions` with checked answers, and say whether they are all that there are."""
    most = search.options.max_solutions
    if result.status == "unsolvable":
        return True
    whole = True
    for number, answer in enumerate(islice(result.problem.solutions() or (), most + 1)):
        checkpoint()
        if number == most:
            raise out_of("solutions", f"{most:,} solutions")
        if complaint := search.judge_answer(answer):
            search.journal.note(f"The checker rejected a listed solution: {complaint}")
            whole = False
        else:
            solutions.append(answer)
    return whole
