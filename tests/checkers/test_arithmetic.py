import json
from fractions import Fraction
from random import Random

import pytest

from surefoot.checkers.arithmetic import Puzzle, check_answer, check_steps
from tests.checkers.probing import verdict

HAND = Puzzle([3, 3, 8, 8], 24)


@pytest.mark.parametrize(
    "answer",
    [
        "8/(3-8/3)",
        "8 ÷ (3 − 8 ÷ 3) = 24",
        "24 = 8 / [3 – (8 / 3)]",
        "8 / (3 - 8/3) = 8 / (1/3) = 24.",
        "Answer: 8 / {3 - 8 : 3}",
        "First I tried 3 * 8.\n**Final answer:** `8/(3-8/3)`",
        "The answer is **8/(3-8/3)**.",
        "```text\n8/(3-8/3)\n```",
        "８／（３－８／３）",
        r"$\boxed{\frac{8}{3-\dfrac{8}{3}}}$",
        r"So we get \[ \boxed{8 \div \left(3 - \frac{8}{3}\right) = 24} \] and are done.",
        r"\boxed{8/(3-8/3)} = 24",
        r"8/(3-8/3) = \boxed{24}",
        r"\text{Answer: } 8 \div (3 - 8 \div 3)",
        "<answer>8/(3-8/3)</answer>",
        "8/(3-8/3) = **24** ✓",
        "**8/(3-8/3)** = 24!",
        "Answer: **8/(3-8/3) = 24.**\nThis uses each number once.",
        "### Answer\n\\[\n8/(3-\\frac83)\n= \\mathbf{24}\n\\]",
        "\\boxed{3*8}\nNo, wait.\n\\boxed{8/(3-8/3)} \\quad \\text{as required}\n---",
        r"Answer: 24 = \boxed{8/(3-8/3)}",
    ],
)
def test_an_answer_is_read_as_people_and_models_write_it(answer):
    assert check_answer(HAND, answer)


@pytest.mark.parametrize(
    "answer",
    ["(Q − A×A) x 2 + 2", r"2 \times (12-1 \cdot 1) + 2", "2(12 - 1*1) + 2", "2X(12-1/1)+2.0"],
)
def test_every_way_of_writing_a_product_or_a_card_is_read(answer):
    assert check_answer(Puzzle([1, 1, 2, 2, 12], 24), answer)


@pytest.mark.parametrize(
    ("numbers", "answer", "reason"),
    [
        ([5, 2, 1, 1], "5**2-1*1", "** is not allowed"),
        ([5, 2, 1, 1], "5²-1*1", "² is not allowed"),
        ([52, 28], "5²-28", "² is not allowed"),
        ([4, 1, 1, 1], "4!*1*1*1", "! is not allowed"),
        ([7, 7, 2, 1], "7*7//2*1", "// is not allowed"),
        ([3, 3, 8, 8], "6*4*1*1", "6 is not one of the numbers"),
        ([3, 3, 8, 8], "3*8", "leaves out 3, 8"),
        ([3, 8, 1, 2], "3*8*(2-1)*1", "1 is used 2 times"),
        ([3, 3, 8, 8], "23.9", "not a whole number"),
        ([239, 10], "239/10", "equals 239/10, not 24"),
        ([3, 3, 8, 8], "8/(3-8/3) = 25", "said to equal 25"),
        ([3, 3, 8, 8], "3+3+8+8 = 24", "equals 22"),
        ([1, 1, 2, 2, 24], "1/(1/(2-2))+24", "divides by zero"),
        ([3, 27], "-(3-27)", "minus sign"),
        ([3, 27], "-3+27", "-3 is not one of the numbers"),
        ([4, 6], r"\boxed{4*6} × 2", "2 is not one of the numbers"),
        ([4, 6], r"100 - \boxed{4*6}", "100 is not one of the numbers"),
        ([4, 6], r"\boxed{4*6}^2", "^ is not allowed"),
        ([4, 6], r"\boxed{4*6}!", "! is not allowed"),
        ([4, 6], r"25 = \boxed{4*6}", "said to equal 25"),
        ([4, 6], "Answer: 4*6\n+ 1", "1 is not one of the numbers"),
        ([2, 3, 3], "Answer: 2 ** 3 * 3", "** is not allowed"),
        ([1, 2, 3, 5], "(1+2)\n(3+5)", "expected one expression"),
        ([2, 4], "2 4", "expected an operator"),
        ([8, 2, 3, 3], "8/2(3+3)", "ambiguous"),
        ([9, 9, 9], "9**9**9", "not allowed"),
        ([1], "1e999999999", "not a whole number"),
        ([1], "9" * 5000, "more than 4,000 digits"),
        ([1], "__import__('os').system('true')", "expected a number"),
        ([24], "(" * 10_000 + "24" + ")" * 10_000, "more than 1,000 symbols"),
        ([24], "(" * 200 + "24" + ")" * 200, "nested more than 100"),
        ([24], r"\frac{" * 200 + "24", "nested more than 100"),
        ([24], "1" * 1_000_001, "longer than"),
        ([24], "", "found the end"),
        ([24], ["24"], "as text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_other_graders_have_accepted_is_rejected_with_a_reason(numbers, answer, reason):
    check = check_answer(Puzzle(numbers, 24), answer)
    assert not check
    assert reason in check.reason


def test_a_negative_number_of_the_puzzle_may_be_written():
    assert check_answer(Puzzle([-3, -8], 24), "(-3) * -8")


@pytest.mark.parametrize(
    ("answer", "accepted"),
    [("6 * 4", True), ("(3 - 6) + 27", False), ("3 / 6 * 48", False), ("48 * 3 / 6", True)],
)
def test_countdown_takes_any_numbers_but_only_positive_whole_steps(answer, accepted):
    assert check_answer(Puzzle([3, 4, 6, 27, 48], 24, countdown=True), answer).accepted == accepted


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (["8 / 3 = 8/3", "3 - (8/3) = 1/3", "8 / (1/3) = 24"], "every step is right"),
        (["8 / 3 = 3", "3 - 3 = 0", "8 + 0 = 24"], "step 1 gives 8/3"),
        (["3 * 8 = 24"], "do not end at the target"),
        (["3 * 8 = 24", "8 / 8 = 1", "24 * 1 = 24"], "step 2 uses a number that is not left"),
        (["24"], "not of the form"),
        ("3 * 8 = 24", "not a list"),
    ],
)
def test_steps_are_checked_one_by_one(steps, reason):
    check = check_steps(HAND, steps)
    assert reason in check.reason
    assert check.accepted == (check.reason == "every step is right") == ("right" in reason)


def test_it_agrees_with_every_exactly_graded_answer_of_reasoning_gym(data):
    rows = map(json.loads, (data / "reasoning-gym/answers.jsonl").read_text().splitlines())
    graded = [row for row in rows if row["correct"] is not None]
    ours = [check_answer(Puzzle(r["numbers"], r["target"]), r["answer"]).accepted for r in graded]
    assert len(graded) == 1391
    assert ours == [row["correct"] for row in graded]


def random_expression(random, size):
    """Its text with few brackets, its numbers, and the value of each operation, last the whole."""
    if size == 1:
        number = random.randint(1, 4)
        return str(number), [number], [Fraction(number)]
    split, op = random.randint(1, size - 1), random.choice("+-*/")
    (a, left, xs), (b, right, ys) = (random_expression(random, n) for n in (split, size - split))
    x, y = xs[-1], ys[-1]
    op = "*" if op == "/" and not y else op
    value = {"+": x + y, "-": x - y, "*": x * y, "/": x / (y or 1)}[op]
    a, b = (f"({a})" if op in "*/" and split > 1 else a), (f"({b})" if len(right) > 1 else b)
    return f"{a} {op} {b}", left + right, [*xs, *ys, value]


def test_an_expression_is_accepted_for_its_own_value_and_numbers_only():
    random = Random(0)
    for _ in range(100):
        text, numbers, values = random_expression(random, random.randint(1, 4))
        target, whole = int(values[-1]), all(v > 0 and v.denominator == 1 for v in values)
        assert check_answer(Puzzle(numbers, target), text).accepted == (target == values[-1])
        assert check_answer(Puzzle([*numbers, 9], target, True), text).accepted == whole
        assert not check_answer(Puzzle(numbers, target + 2), text)
        assert not check_answer(Puzzle([*numbers, 9], target), text)
        assert not check_answer(Puzzle(numbers[1:], target, True), text)


def test_a_lone_number_is_an_expression_and_other_sides_need_only_be_equal():
    assert verdict(check_answer(Puzzle([24], 24), 24)) == "the checker confirmed that it equals 24"
    assert check_answer(Puzzle([4, 6], 24, countdown=True), "4 * 6 = 12 / (1/2)")
    assert "25 is not one" in check_answer(Puzzle([24], 24), "25 = 24").reason
    assert not check_answer(Puzzle([1], 1), True)


@pytest.mark.parametrize(
    ("numbers", "steps", "for_24", "for_countdown"),
    [
        ([4, 6], ["4 * 6 = 24"], True, True),
        ([4, 6, 1], ["4 * 6 = 24"], False, True),
        ([24], [], True, True),
        ([4, 6, 24], ["4 * 6 = 24"], False, True),
        ([4, 6], ["4 + 6 = 10"], False, False),
        ([4, 6], ["4 + 6 = 24"], False, False),
        ([4, 6], ["4 * 6 = 25"], False, False),
        ([4, 6], ["4 * 6"], False, False),
        ([4, 6], ["4 * 6 = 24 = 25"], False, False),
        ([4, 6], ["24 = 24"], False, False),
        ([4, 6], ("4 * 6 = 24",), False, False),
        ([12, 5], ["12 + 12 = 24"], False, False),
        ([24, 1], ["24 + 1 = 25"], False, False),
        ([1, 2, 12], ["1 / 2 = 1/2", "12 / (1/2) = 24"], True, False),
    ],
)
def test_steps_follow_the_rules_of_their_game(numbers, steps, for_24, for_countdown):
    assert check_steps(Puzzle(numbers, 24), steps).accepted == for_24
    assert check_steps(Puzzle(numbers, 24, countdown=True), steps).accepted == for_countdown


@pytest.mark.parametrize("side", ["+".join("1" * 498), "*".join(["9" * 500] * 9)], ids=len)
def test_a_long_or_vast_side_is_rejected_without_a_crash(side):
    for spacing in ("", " "):  # the second is compared with the first in a cache
        assert not check_answer(Puzzle([4, 6], 24), f"4*6 ={spacing}{side}")
