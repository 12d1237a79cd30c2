"""Judges for colouring a graph."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from typing import Any

from surefoot.checkers.assignment import decoded, values_for
from surefoot.checkers.broken import too_few_values
from surefoot.checkers.check import Check, Rejected, checker
from surefoot.checkers.split_tree import Options, check_split_tree
from surefoot.checkers.text import finder, folded, text_of

_CLASS = re.compile(r"(colou?r (\w{1,40})):(.+)", re.IGNORECASE)


@checker
def check_coloring(
    vertices: Sequence[str], edges: Sequence[tuple[str, str]], colors: int, answer: object
) -> str:
    """Accept at most `colors` colours, by any names, that differ across every edge."""
    color = read_colors(vertices, answer)
    for a, b in edges:
        if color[a] == color[b]:
            raise Rejected(f"{a} and {b} are joined, and both have colour {color[a][:40]}")
    used = len(set(color.values()))
    if used > colors:
        raise Rejected(f"{used} colours are used, and only {colors} allowed")
    return f"every edge has two colours, of the {used} used"


def check_refutation(
    vertices: Sequence[str], edges: Sequence[tuple[str, str]], colors: int, tree: object
) -> Check:
    """Accept a split tree that names cliques with too few colours, or a vertex with a loop."""
    joined = {*edges, *((b, a) for a, b in edges)}

    def is_clique(group: set[Any]) -> bool:
        return all(pair in joined for pair in combinations(group, 2))

    def breaks(name: Any, options: Options) -> bool:
        if isinstance(name, str):
            return (name, name) in joined
        return too_few_values(name, is_clique, options)

    palette = frozenset(range(1, colors + 1))
    return check_split_tree(dict.fromkeys(vertices, palette), breaks, tree, interchangeable=True)


def read_colors(vertices: Sequence[str], answer: object) -> dict[str, str]:
    """Each vertex's colour, from an object, `a=1, b=2`, `color 1: a, c`, or a list in order."""
    names = dict.fromkeys(vertices)
    answer = decoded(answer, names)
    if isinstance(answer, str):
        find = finder(names)
        lines = [line.strip() for line in answer.splitlines() if line.strip()]
        classes = [match for match in map(_CLASS.fullmatch, lines) if match and not find(match[1])]
        if len(classes) == len(lines):
            answer = "\n".join(f"{v}={match[2]}" for match in classes for v in match[3].split(","))
        elif re.fullmatch(r"[\w ,]+", answer):
            words = [word.strip() for word in answer.split("," if "," in answer else None)]
            paired = any(" " in word or (find(word) and not word.isdecimal()) for word in words)
            answer = answer if paired else words
    if isinstance(answer, list):
        if len(answer) != len(vertices):
            raise Rejected(f"{len(answer):,} colours are listed for {len(vertices):,} vertices")
        answer = dict(zip(vertices, answer, strict=True))
    color = {vertex: _color(vertex, value) for vertex, value in values_for(names, answer).items()}
    if len(set(map(str.isdecimal, color.values()))) > 1:
        raise Rejected("some colours are numbers and some are not")
    return color


def _color(vertex: str, value: object) -> str:
    """One spelling for each colour, since a second would pass for another colour."""
    fault = f"the colour of {vertex} must be a name or a whole number"
    text = folded(text_of(value, fault)).strip(".'\"`* ")
    if re.fullmatch(r"\d+(\.0+)?", text):
        return f"{Decimal(text):.0f}"
    if not re.fullmatch(r"#?\w[\w -]*", text):
        raise Rejected(fault)
    return re.sub(r"[ _-]+", " ", text).strip()
