import pytest

from surefoot.checkers.check import Rejected
from surefoot.checkers.plan_text import steps_in


def read(answer):
    steps = steps_in(answer, {"go": 2, "pick-up": 1, "rest": 0}, {"a", "b"})
    return "; ".join(map(" ".join, steps))


@pytest.mark.parametrize(
    ("answer", "steps"),
    [
        ([" (GO A, B) ", " go(b, a) ", "pick–up a"], "go a b; go b a; pick-up a"),
        ("[“（go a b）”, “rest”]", "go a b; rest"),
        ("", ""),
        ("; nothing to do\n", ""),
        ("(go a\n b)\n(rest)", "go a b; rest"),
        ("(rest) ; then (go a b)", "rest"),
        ("(rest); (go a b)", "rest; go a b"),
        ("  ; (go a b)\n(rest)", "rest"),
        ("  ; rest, rest\n(go a b)", "go a b"),
        ("```lisp (go a b)\n(rest)\n```", "rest"),
        ("First (go a b) (fly) and so (it ends)", "go a b; fly"),
        ("(rest)\n( (fly a) )", "rest; fly a"),
        ("(rest)\nx(fly a)", "rest"),
        ("(rest)\n(see below\n", "rest"),
        ("(rest)\n()", "rest"),
        ("(rest)\ngo a b.\ngo a c\ngo a\nfly a", "rest; go a b"),
        ("(rest)\ngo(a, b) is not needed", "rest"),
        ("rest\n(go a b)", "rest; go a b"),
        ("Steps:\n1. fly(a, b).\n2. go a (b) c\n\n3. rest,", "fly a b; go a (b) c; rest"),
        ("1. rest, go(a, b); pick-up a.", "rest; go a b; pick-up a"),
        ("(rest)\n; (go a b)\n(rest)", "rest; rest"),
        ("(go a b\n)", "go a b"),
        ("rest; rest; ", "rest; rest"),
        ("rest, fly a", "rest fly a"),
        ("1. Go from a to b\n(go a b)\n2. Go back\n(go b a)", "go a b; go b a"),
        ("1. (rest)\n2. Then it ends\n3. go home", "rest"),
        ("1. (rest)\ngo home", "rest"),
        ("1. (rest)\n2. (go a b)", "rest; go a b"),
        ("Step 1: rest\nStep 2: go a b", "rest; go a b"),
    ],
)
def test_steps_are_told_from_comments_and_prose(answer, steps):
    assert read(answer) == steps


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (None, "a plan is a list"),
        ("1. (rest)\n2. go a c", "2. go a c"),
        ("Step 1: (rest)\n\nStep 2: [go a b] now", "step 2"),
        ('{"rest": 1}', "a plan is a list"),
        (["(rest)", None], "a plan is a list"),
        (["(rest)", "(rest) (rest)"], "step 2"),
        (["go(a, b) rest"], "step 1"),
        ("(rest)\n( go a b", "expected"),
        ("[" * 5000, "no step found"),
        (" " * 1_000_001, "longer than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_plan_is_refused(answer, reason):
    with pytest.raises(Rejected, match=reason):
        read(answer)
