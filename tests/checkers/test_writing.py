import pytest

from surefoot.checkers.writing import Rules, check_passage

ENDINGS = Rules(2, ["It wasn’t late.", 'She said "go".'])


@pytest.mark.parametrize(
    "passage",
    [
        'Dusk fell. It wasn’t late.\n\nThen she said "go".',
        "\n  IT  WASN'T\nLATE.  \r\n \r\n\r\nShe said “go”.\n",
        'He said: "It wasn\'t late."\n\nShe said "go".',
    ],
)
def test_quotes_white_space_and_case_make_no_difference(passage):
    assert check_passage(ENDINGS, passage)


@pytest.mark.parametrize(
    ("rules", "passage", "reason"),
    [
        (ENDINGS, 'It wasn’t late. Or so.\n\nShe said "go".', "paragraph 1 does not end"),
        (ENDINGS, 'The bit wasn’t late.\n\nShe said "go".', "paragraph 1 does not end"),
        (ENDINGS, 'It wasn’t late!\n\nShe said "go".', "paragraph 1 does not end"),
        (ENDINGS, 'It wasn’t late.\nShe said "go".', "paragraph 2 is missing"),
        (Rules(1), "One.\n\nTwo.", "it has 2 paragraphs, not 1"),
        (Rules(), " \n", "paragraph 1 is missing"),
        (Rules(ban=["cat"]), "The CAT's bowl.", 'banned "cat"'),
        (Rules(ban=["cat"]), "The _cat_.", 'banned "cat"'),
        (Rules(ban=["café"]), "A cafe\u0301.", "banned"),
        (Rules(ban=["猫"]), "我的猫很好。", "banned"),
        (Rules(require=["cat"]), "Two cats.", 'lacks the required "cat"'),
        (Rules(min_words=3), "Two - words.", "it has 2 words, fewer than 3"),
        (Rules(max_words=1), "Two words.", "more than 1"),
        (Rules(2, acrostic="HI"), '"Hello."\n\nYes.', "paragraph 2 does not start with I"),
        (Rules(), ["text"], "a passage is text"),
    ],
)
def test_each_broken_rule_is_named(rules, passage, reason):
    check = check_passage(rules, passage)
    assert not check
    assert reason in check.reason


def test_a_passage_at_the_bounds_keeps_them():
    rules = Rules(2, require=["red sky"], ban=["cat"], min_words=4, max_words=4, acrostic="RC")
    assert check_passage(rules, "Red\nsky.\n\n“Cats purr.”")
