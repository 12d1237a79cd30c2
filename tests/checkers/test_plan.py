import json
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from surefoot.checkers.plan import Schema, check_plan
from surefoot.domains.pddl import Planning
from tests.checkers.probing import verdict
from tests.checkers.random_tasks import ground, random_task, satisfies

EXAMPLE = Path(__file__).parents[2] / "examples" / "courier"
TASK = Planning(*((EXAMPLE / f"{name}.pddl").read_text() for name in ("domain", "rounds"))).task
PLAN = [
    "(collect tea depot)",
    "(ride depot harbour)",
    "(deliver tea harbour)",
    "(collect rope harbour)",
    "(ride harbour depot)",
    "(deliver rope depot)",
]
LAYOUTS = {
    "list": lambda plan: plan,
    "json": json.dumps,
    "python": repr,
    "lines": "\n".join,
    "one line": " ".join,
    "semicolons": "; ".join,
    "upper case": lambda plan: "\r\n".join(plan).upper(),
    "full width": lambda plan: "\n".join(plan).replace("(", "（").replace(")", "）"),
    "planner": lambda plan: "; (ride depot market)\n" + "\n".join(plan) + "\n; cost = 32 (general)",
    "timed": lambda plan: "\n".join(f"{n}.001: {step} [1]" for n, step in enumerate(plan)),
    "markdown": lambda plan: "\n".join(f"- **Step {n}:** `{s}`" for n, s in enumerate(plan)),
    "remarks": lambda plan: "\n".join(f"{step} as needed (see above)" for step in plan),
    "reply": lambda plan: (
        "My plan (in PDDL):\n```pddl\n(plan\n" + "\n".join(plan) + ")\n```\nDone."
    ),
    "answer": lambda plan: "Answer: " + ", ".join(plan),
    "bare": lambda plan: "Plan:\n" + "\n".join(f"{n}) {s[1:-1]}" for n, s in enumerate(plan)),
    "calls": lambda plan: "\n".join(s[1:].replace(" ", "(", 1).replace(" ", ", ") for s in plan),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_plan_is_read_in_any_layout_and_no_step_is_passed_over(layout):
    write = LAYOUTS[layout]
    assert check_plan(TASK, write(PLAN)).reason == "reaches the goal in 6 steps, at cost 32"
    stray = check_plan(TASK, write([*PLAN[:2], "(fly depot)", *PLAN[2:]]))
    assert stray.reason == "step 3, (fly depot): the domain has no such action"


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (PLAN[1:], "step 2, (deliver tea harbour): the precondition (carrying tea) does not hold"),
        (
            [*PLAN[:2], *PLAN[3:]],
            "step 3, (collect rope harbour): the precondition (not (loaded)) does not hold",
        ),
        (PLAN[:-1], "after 5 steps, the goal (at rope depot) does not hold"),
        ([*PLAN, "(collect rope depot)"], "after 7 steps, the goal (at rope depot) does not hold"),
        ([], "after 0 steps, the goal (at tea harbour) does not hold"),
        (["(ride depot)"], "step 1, (ride depot): expected (ride ?from ?to)"),
        (["(ride depot tea)"], "step 1, (ride depot tea): tea is not of type place"),
        (["(ride depot ?to)"], "step 1, (ride depot ?to): there is no object ?to"),
        (["()"], "step 1, '()': expected (action object ...)"),
        ("\n".join(PLAN) + "\n(ride depot", "'(ride depot': expected (action object ...)"),
        ("...", "no step found: write each as (action object ...)"),
    ],
)
def test_a_rejection_names_the_first_fault(plan, reason):
    check = check_plan(TASK, plan)
    assert (check.accepted, check.reason) == (False, reason)


def test_an_atom_both_deleted_and_added_stays_true():
    task = Planning(
        "(define (domain d) (:predicates (p)) (:action a :effect (and (p) (not (p)))))",
        "(define (problem p) (:domain d) (:goal (p)))",
    ).task
    assert check_plan(task, ["(a)"])


@pytest.mark.parametrize("step", ["ride market depot", "3. ride(market, depot)"])
def test_a_step_in_another_notation_is_not_passed_over_as_prose(step):
    judgement = check_plan(TASK, "\n".join([*PLAN[:2], step, *PLAN[2:]]))
    assert judgement.reason.startswith("step 3, (ride market depot): the precondition")


@pytest.mark.parametrize("joint", ["; ", ", "])
@pytest.mark.parametrize("layout", ["bare", "calls"])
def test_steps_without_brackets_may_share_a_line(layout, joint):
    steps = [line.split(") ")[-1] for line in LAYOUTS[layout](PLAN).splitlines()[-6:]]
    assert check_plan(TASK, joint.join(steps))
    assert not check_plan(TASK, joint.join([*steps, "ride market depot"]))


def test_a_plan_that_is_given_in_both_notations_is_read_once():
    assert check_plan(TASK, LAYOUTS["bare"](PLAN) + "\nIn PDDL:\n" + "\n".join(PLAN))


@pytest.mark.parametrize("seed", range(3))
def test_exactly_the_legal_plans_that_reach_the_goal_are_accepted_at_their_cost(seed):
    random = Random(seed)
    for _ in range(100):
        task = random_task(random)
        state, plan, total, legal = task.init, [], 0, True
        while legal and len(plan) < 3:
            steps = ground(task, state)
            stray = (random.choice(["go", "do"]), *random.choices("ab", k=random.randint(0, 2)))
            step = random.choice([*steps, stray])
            plan.append(f"({' '.join(step)})")
            if legal := step in steps:
                state, total = steps[step][0], total + steps[step][1]
            check = check_plan(task, plan)
            assert check.accepted == (legal and satisfies(state, task.goal))
            assert check.reason.endswith(f"at cost {total}") == check.accepted


def test_a_task_without_a_metric_has_no_cost():
    task = replace(TASK, goal=(), has_metric=False)
    assert verdict(check_plan(task, PLAN[:1])) == "reaches the goal in 1 step"


def test_every_term_of_a_cost_counts():
    task = replace(TASK, schemas={"a": Schema({}, (), (), (Decimal(1), Decimal("0.5")))}, goal=())
    assert verdict(check_plan(task, "(a)")) == "reaches the goal in 1 step, at cost 1.5"
