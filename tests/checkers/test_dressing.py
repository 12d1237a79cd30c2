import pytest

from surefoot.checkers.dressing import undress


@pytest.mark.parametrize(
    ("reply", "arithmetic"),
    [
        ("```text\r\n4*6\r\n```", "4*6"),
        ("Answer\r\n‘４×６’", "4×6"),
        ("<answer>1</answer> <answer>2</answer> <answer>4*6</answer>", "4*6"),
        ("Answer: 1\nAnswer: 2\nAnswer: 4*6", "4*6"),
        ("Answer: 4\n*6\nas asked\n+1\nand so on", "4\n*6"),
        ("Answer: ab\n4*6", "ab\n4*6"),
        ("4*6\nplus one", "4*6\nplusone"),
        ("---\n30\n-\n-6\n \n ----", "30\n-\n-6"),
        ("4*6 = **(24)", "4*6=(24)"),
        ("(4)\n(6)", "(4);(6)"),
        ("4*6 = 24!", "4*6=24"),
        ("4*6 = 24 .", "4*6=24"),
        (r"\frac12", r"\frac{1}{2}"),
        (r"\boxed{4*6}", "4*6"),
        (r"\boxed{}", ""),
        (r"\boxed{Answer: 4*6}", "4*6"),
        (r"so \boxed{\frac{8}{2}}, as asked", r"\frac{8}{2}"),
        ("1\n2 +\n\\boxed{4*6}\n+ 3\n4", "4*6"),
        (r"it is 5: \boxed{4*6} (done)", "4*6"),
        (r"\boxed{1} or \boxed{4*6}", "4*6"),
        (r"2 \times \boxed{4*6}", r"2\times{4*6}"),
        (r"2 x \boxed{4*6}", "2x{4*6}"),
        (r"\boxed{4*6} x 2", "{4*6}x2"),
        (r"\boxed{4*6}2", "{4*6}2"),
        (r"\boxed{4*61", "{4*61"),
        (r"Answer: 1. Answer: 2. Answer: 2 + \boxed{4}", "2+{4}"),
    ],
)
def test_the_dress_comes_off_and_no_arithmetic_beside_the_answer_does(reply, arithmetic):
    assert undress(reply).replace(" ", "") == arithmetic
