import pytest

from surefoot.checkers.check import Rejected
from surefoot.checkers.expression import parse_equation


def bracketed(tree):
    return (
        str(tree)
        if isinstance(tree, int)
        else f"({bracketed(tree[0])}{tree[1]}{bracketed(tree[2])})"
    )


def read(text):
    return "=".join(map(bracketed, parse_equation(text)))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("1 - 2 - 3 * 4 / 5 + 6", "(((1-2)-((3*4)/5))+6)"),
        ("A + J + Q + K", "(((1+11)+12)+13)"),
        ("2(3)4[5]6", "((((2*3)*4)*5)*6)"),
        ("[5]2.0", "(5*2)"),
        ("1 / 2 * 3(4)", "(((1/2)*3)*4)"),
        (r"\tfrac{1}{2} - \{-3\} = 10.00", "((1/2)--3)=10"),
        *((f"1 {sign} 2", "(1*2)") for sign in [*"×✕✖·⋅∙∗x", r"\times", r"\cdot", r"\ast"]),
        *((f"1 {sign} 2", "(1/2)") for sign in [*"÷∕⁄:", r"\div"]),
    ],
)
def test_an_expression_means_what_it_means_at_school(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(1 + 2]", r"expected an operator or \), but found '\]'"),
        ("(1 + 2", r"expected an operator or \), but found the end"),
        ("1 + 2)", r"expected an operator, but found '\)'"),
        (r"\frac{1} 2", "expected a bracket, but found '2'"),
        ("1 + ٣", "expected a number, but found '٣'"),
        ("1 + " + "b" * 30, f"expected a number, but found '{'b' * 20}'$"),
        ("(1)b", "expected an operator"),
        ("1.05", "not a whole number"),
        ("1e1", "not a whole number"),
        ("1/(2)3", "ambiguous"),
        *((f"4 {op} 2", "is not allowed") for op in ["^", "%", "√", "sqrt", r"\sqrt", "³"]),
        ("4 * 2 = 8;8 + 1 = 9", "one expression"),
    ],
)
def test_anything_else_is_refused(text, reason):
    with pytest.raises(Rejected, match=reason):
        read(text)


@pytest.mark.parametrize(
    ("most", "more", "reason"),
    [
        ("(" * 100 + "1" + ")" * 100, "({})", "100 deep"),
        ("(1)+" + "(" * 100 + "1" + ")" * 100, "(1)+({})", "100 deep"),
        ("-1" + "=1" * 499, "{}=", "1,000 symbols"),
        ("1" * 4000, "{}1", "4,000 digits"),
    ],
    ids=range(4),
)
def test_an_expression_is_refused_just_past_each_limit(most, more, reason):
    assert read(most)
    with pytest.raises(Rejected, match=reason):
        read(more.format(most))
