import pytest

from surefoot.checkers.assignment import decoded, values_for
from surefoot.checkers.check import Rejected


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ('**Final Answer:** ```JSON\r\n{"a": 1}\r\n```', {"a": 1}),
        ("solution: ```[1, 2]```", [1, 2]),
        ("{“a”：１}", {"a": 1}),
        ("{1: 'x', 20: 'y'}", {"1": "x", "20": "y"}),
        ('["it\'s"]', ["it's"]),
        ('"a"', "a"),
        ("‘a’", "a"),
        ("'a' b", "'a' b"),
        ("12", "12"),
        ("```a=1``` a=2", "```a=1``` a=2"),
        ("[[1 2]\n [3 4]]", "[[1 2]\n [3 4]]"),
    ],
)
def test_an_answer_is_taken_out_of_its_dress(text, data):
    assert decoded(text) == data


def test_the_puzzles_own_words_are_no_dress():
    assert decoded("Answer: １，２", ["answer", "a，b"]) == "Answer: 1，2"
    assert decoded("X １", ["a", "b"]) == "X 1"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"a": 1, "a": 2}', "a key twice"),
        ('{"a": 1', "not valid JSON"),
        ("[1 2] or not!", "not valid JSON"),
        ("[1; 2]", "not valid JSON"),
        ("[" * 5000 + "!", "not valid JSON"),
        ("a" * 1_000_001, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_is_unclear_or_too_long_is_refused(text, reason):
    with pytest.raises(Rejected, match=reason):
        decoded(text)


@pytest.mark.parametrize(
    "answer",
    [
        "a=1, b=2",
        "b : 2;\n\nA 1",
        "a = 1 AND b = 2",
        "a=1 b=2",
        "* a: 1\n• b: 2",
        "a=1, And b=2",
        {"Ａ": "1", "b": "2"},
    ],
)
def test_pairs_are_read_however_they_are_parted(answer):
    assert values_for(["a", "b"], answer) == {"a": "1", "b": "2"}


def test_names_and_values_may_hold_spaces_and_signs():
    names = ["new york", "- x", "p:q:r", "7"]
    found = values_for(names, "new york 1, - x = sky blue, p:q:r 3, 7=4")
    assert found == dict(zip(names, ["1", "sky blue", "3", "4"], strict=True))
    assert values_for(["7"], {7: None}) == {"7": None}


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("a=1", "b is given no value"),
        ("a=1, b=2, c=3", "has no 'c'"),
        ("a=1, b=2, A=1", "a is given twice"),
        ("a=1, b", "a name and its value"),
        ("a=1=2, b=2", "a name and its value"),
        ({"a": 1, "b": 2, None: 3}, "expected names"),
        ([("a", 1), ("b", 2)], "expected names"),
    ],
)
def test_each_name_needs_exactly_one_value(answer, reason):
    with pytest.raises(Rejected, match=reason):
        values_for(["a", "b"], answer)
