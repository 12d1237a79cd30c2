import pytest

from surefoot.llm.salvage import salvage


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ('```json\n{"answer": "One.\n\nTwo."}\n```', ["One.\n\nTwo."]),
        ('{"steps": ["a"], "answer": ["AB", "CD"]}', ["AB\nCD", "a"]),
        ("```\n(1 + 2) * [3 + 5]\n```", ["(1 + 2) * [3 + 5]"]),
        ('```json\n{"answer": "Cats are', None),
        ('Here: {"passage": "Cats."}', None),
        ('{"answer": null}', None),
    ],
)
def test_a_whole_answer_is_found_and_debris_is_not_one(text, items):
    assert salvage(text, ["steps", "answer"], truncated=False) == items


def test_an_answer_that_was_cut_off_is_none():
    assert salvage("Cats are", ["answer"], truncated=True) is None


def test_a_trailing_comma_costs_no_item():
    assert salvage('{"steps": [{"a": 1}, {"a": 2},]}', ["steps"], False) == [{"a": 1}, {"a": 2}]
