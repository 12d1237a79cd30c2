"""Judges for colouring a graph."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from surefoot.checkers.assignment import decoded, values_for
from surefoot.checkers.broken import too_few_values
from surefoot.checkers.check import Check, Rejected, checker
from surefoot.checkers.split_tree import Options, check_split_tree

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
        return joined.issuperset(combinations(group, 2))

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
        classes = [_CLASS.fullmatch(line.strip()) for line in answer.splitlines() if line.strip()]
        if all(line and line[1] not in names for line in classes):
            answer = "\n".join(
                f"{vertex}={line[2]}"
                for line in filter(None, classes)
                for vertex in line[3].split(",")
            )
        elif re.fullmatch(r"[\w ,]+", answer):
            words = [word.strip() for word in answer.split("," if "," in answer else None)]
            paired = any(" " in word or (word in names and not word.isdecimal()) for word in words)
            answer = words if len(words) == len(names) and not paired else answer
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
    if type(value) is int and 0 <= value < 10**9:
        return str(value)
    text = " ".join(value.split()).strip(".'\"`* ").casefold() if isinstance(value, str) else ""
    if number := re.fullmatch(r"([0-9]{1,9})(?:\.0)?", text):
        return str(int(number[1]))
    if not re.fullmatch(r"#?\w[\w -]*", text):
        raise Rejected(f"the colour of {vertex} must be a name or a whole number")
    return re.sub(r"[ _-]+", " ", text)
