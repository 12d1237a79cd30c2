from itertools import combinations, product
from random import Random

import pytest

from surefoot.checkers.coloring import check_coloring, check_refutation, read_colors
from tests.checkers.probing import is_broken, narrowed, verdict

PATH = ["a", "b", "c"], [("a", "b"), ("b", "c")]
PAIRS = list(combinations("abcd", 2))


def test_exactly_the_proper_colourings_are_accepted():
    edges = [("a", "b"), ("c", "b"), ("c", "d")]
    for colors, row in product((2, 3), product(range(3), repeat=4)):
        color = dict(zip("abcd", row, strict=True))
        proper = all(color[a] != color[b] for a, b in edges) and len(set(row)) <= colors
        assert check_coloring(list("abcd"), edges, colors, color).accepted == proper


@pytest.mark.parametrize(
    "answer",
    [
        [1, 2, 1],
        "1,2, 1",
        "1 2 1",
        "１ ２ １",
        "Color 1: a, c\r\n\r\n  colour 2: B",
        "A=1; B=2; C=01.",
        "a 1, b 2, c 1",
        {"a": "1.0", "b": "'2'", "c": "**１**"},
    ],
)
def test_a_colouring_is_read_as_people_write_it(answer):
    assert read_colors(PATH[0], answer) == {"a": "1", "b": "2", "c": "1"}
    assert verdict(check_coloring(*PATH, 2, answer)) == "every edge has two colours, of the 2 used"


def test_colours_may_have_names_and_vertices_may_look_like_colours():
    named = {"a": "sky blue", "b": "#f00", "c": "x"}
    assert read_colors(PATH[0], "a=Sky_Blue, b=#F00, c=X") == named
    assert read_colors(["1", "2"], "2 1") == {"1": "2", "2": "1"}
    assert read_colors(["color 1", "color 2"], "color 1: x\ncolor 2: y")["color 2"] == "y"
    assert read_colors(["answer"], "answer: x") == {"answer": "x"}
    assert read_colors(["a", "b"], "red, blue") == {"a": "red", "b": "blue"}


@pytest.mark.parametrize(
    ("one", "same"),
    [
        (1, "１"),
        (1, "١"),
        (1, "0000000001"),
        ("10", "10.00"),
        ("é", "E\u0301"),
        ("red", "ＲＥＤ"),
        ("red", "r\u200bed"),
        ("red", "_red_"),
        ("red", '`"red"`.'),
        ("sky blue", "sky - blue"),
    ],
)
def test_a_second_spelling_is_not_a_second_colour(one, same):
    check = check_coloring(["a", "b"], [("a", "b")], 2, [one, same])
    assert "a and b are joined" in verdict(check)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ([1, 2], "2 colours are listed for 3"),
        ([1, 2, 1, 2], "4 colours are listed for 3"),
        ([1, "red", 1], "some colours are numbers"),
        *(([1, odd, 1], "colour of b must be") for odd in (True, -2, 2.5, "2.5", None, "", "?")),
        ("color 1: a, c\ncolor 2: b\nb=1", "has no 'color 1'"),
        ("x, a, y", "a name and its value"),
        ("x, y z, x", "a name and its value"),
    ],
)
def test_what_is_no_colouring_is_rejected(answer, reason):
    check = check_coloring(*PATH, 3, answer)
    assert not check and reason in check.reason


def test_only_a_clique_that_is_short_of_colours_closes_a_case():
    random, domains = Random(0), dict.fromkeys("abcd", (1, 2, 3))
    for _ in range(150):
        pairs = random.sample(PAIRS, 4)
        edges = [random.choice([pair, pair[::-1]]) for pair in pairs]
        options = narrowed(random, domains, 2)
        group = sorted(random.sample("abcd", random.randint(2, 3)))
        short = len({color for vertex in group for color in options[vertex]}) < len(group)
        expected = short and set(combinations(group, 2)) <= set(pairs)

        def judge(tree, edges=edges):
            return check_refutation("abcd", edges, 3, tree)

        assert is_broken(judge, domains, options, group) == expected


def test_the_colours_run_from_one_and_are_interchangeable():
    triangle = "abc", list(combinations("abc", 2))
    tree = [
        ["alike", "a", 1, [2]],
        ["drop", "b", [1], ["a", "b"]],
        ["drop", "c", [1], ["a", "c"]],
        ["broken", ["b", "c"]],
    ]
    assert check_refutation(*triangle, 2, tree)
    assert not check_refutation(*triangle, 3, tree)
    assert not check_refutation(*triangle, 3, [["broken", ["a", "b", "c"]]])


def test_only_a_vertex_with_a_loop_is_a_proof_by_itself():
    graph = "ab", [("a", "b"), ("b", "b")], 2
    assert check_refutation(*graph, [["broken", "b"]])
    assert not check_refutation(*graph, [["broken", "a"]])
