"""The form that a person types: a grid, then numbered clues under Across and Down."""

import re
from collections.abc import Sequence

from pydantic import ValidationError

from surefoot.domains.crossword.formats.reading import Reading, key_from
from surefoot.domains.crossword.grid import EMPTY, Grid, check_size
from surefoot.domains.crossword.puzzle import Puzzle
from surefoot.domains.files import plain
from surefoot.solver.errors import InputError, first_fault

MAX_LINES = 20_000

_HEADING = re.compile(
    r"[#*_=<\[ -]*(across|down|solution|grid)(?: clues)?[:*_=>\] -]*", re.IGNORECASE
)
_ABOUT = re.compile(r"(title|author|copyright) ?: *(.*)", re.IGNORECASE)
_CLUE = re.compile(
    r"(?:[-*•] )?([0-9]{1,4})(?:([AD])\b|[ -]?(across|down)[.):])?[.):]?(?: |(?<=[.):])|$)(.*)",
    re.IGNORECASE,
)
_MINI_CLUE = re.compile(r"([hv])([0-9]{1,3})[.):] *(.*)", re.IGNORECASE)
_LENGTH = re.compile(r" ?\(([0-9]{1,3})\)$")
_MARKS = re.compile(r"[.#~_?·□⬜■█⬛…-]")

Line = tuple[int, str]


def read_typed(text: str) -> Reading:
    if text.count("\n") > MAX_LINES:
        raise InputError(f"a typed puzzle may have at most {MAX_LINES:,} lines")
    if text.lstrip().startswith("<ACROSS PUZZLE"):
        raise InputError("this is Across Lite's text form: save the puzzle as .puz or .ipuz")
    sections, about = _sections(text)
    above = sections["grid"]
    if above and all(_MINI_CLUE.fullmatch(line) for _, line in above):
        return _read_rows_and_columns(above)
    loose = next(
        (at for at, (_, line) in enumerate(above) if _CLUE.match(line) and _names_direction(line)),
        len(above),
    )
    grid = _grid(_rows(above[:loose]))
    clues: dict[str, str] = {}
    for direction, lines in (
        ("", above[loose:]),
        ("A", sections["across"]),
        ("D", sections["down"]),
    ):
        _read_clues(lines, direction, grid, clues)
    squares = "".join("".join(line.split()) for _, line in sections["solution"])
    if squares and key_from(grid, squares) is None:
        raise InputError(f"line {sections['solution'][0][0]}: the solution does not fit the grid")
    return Reading({"grid": grid.rows, "clues": clues, "about": about}, key_from(grid, squares))


def _sections(text: str) -> tuple[dict[str, list[Line]], dict[str, str]]:
    sections: dict[str, list[Line]] = {"grid": [], "across": [], "down": [], "solution": []}
    about, current = {}, "grid"
    for number, raw in enumerate(text.split("\n"), 1):
        line = " ".join(plain(raw).split())
        heading = _HEADING.fullmatch(line) if len(line) < 200 else None
        # DOWN and GRID can be rows too, among rows as long as they are.
        rows = sections[current] if current in ("grid", "solution") else []
        if (
            heading
            and line.isupper()
            and rows
            and rows[-1][0] == number - 1
            and len(rows[-1][1]) == len(line)
        ):
            heading = None
        if heading:
            current = heading[1].lower()
        elif current == "grid" and (fact := _ABOUT.fullmatch(line)):
            about[fact[1].lower()] = fact[2]
        elif line and not re.match(r"#+ ?[^\W\d_]{2,}\W* \w|#+ [^\W\d_]{2}", line):
            sections[current].append((number, line))
    return sections, about


def _names_direction(line: str) -> bool:
    found = _CLUE.match(line)
    return bool(found and (found[2] or found[3]))


def _rows(lines: list[Line]) -> list[str]:
    """The grid's rows, less a title that stands apart above them."""
    if not lines:
        raise InputError(
            "there is no grid: give its rows first, with . for a square and # for a block"
        )
    for at in range(1, len(lines)):
        if _is_prose(lines[at - 1][1]) or lines[at][0] > lines[at - 1][0] + 1:
            title, rows = lines[:at], lines[at:]
            width = len(rows[0][1].replace(" ", ""))
            apart = all(
                _is_prose(line) or (line.isalpha() and len(line) != width) for _, line in title
            )
            if apart and not _is_prose(rows[0][1]):
                lines = rows
                break
    for number, line in lines:
        if _is_prose(line):
            raise InputError(
                f"line {number} is not a row of the grid: clues are numbered, under Across and Down"
            )
    return [line for _, line in lines]


def _is_prose(line: str) -> bool:
    words = line.split()
    return len(words) > 1 and any(len(word) > 1 and not _MARKS.fullmatch(word[0]) for word in words)


def _grid(rows: list[str]) -> Grid:
    try:
        return Puzzle(grid=tuple(rows)).shape
    except ValidationError as error:
        raise InputError(first_fault(error).removeprefix("grid: ")) from None


def _read_clues(lines: list[Line], direction: str, grid: Grid, clues: dict[str, str]) -> None:
    """A line without a number goes on with the clue above it."""
    name = None
    for number, line in lines:
        if found := _CLUE.match(line):
            stated = (found[2] or found[3] or direction)[:1].upper()
            name = f"{int(found[1])}{stated}"
            if name not in grid.named:
                known = ", ".join(slot for slot in grid.named if slot.endswith(stated))
                raise InputError(
                    f"line {number}: the grid has no slot {name}; it has {known[:200]}"
                )
            if name in clues:
                raise InputError(f"line {number}: {name} already has a clue")
            clues[name] = found[4].strip()
        elif name is None:
            raise InputError(f"line {number}: a clue starts with its number, as in `1. A pet`")
        else:
            clues[name] += f" {line}"
        if length := _LENGTH.search(clues[name]):
            if int(length[1]) != (squares := len(grid.named[name].squares)):
                raise InputError(f"line {number}: {name} has {squares} squares, not {length[1]}")
            clues[name] = clues[name][: length.start()]


def _read_rows_and_columns(lines: list[Line]) -> Reading:
    """The paper's prompt form, `h1.` to `v5.`, which implies a grid without blocks."""
    found = [_MINI_CLUE.findall(line)[0] for _, line in lines]
    clues = {(way.lower(), int(number)): clue for way, number, clue in found}
    height, width = (sum(way == wanted for way, _ in clues) for wanted in "hv")
    order = [("h", n + 1) for n in range(height)] + [("v", n + 1) for n in range(width)]
    if sorted(clues) != order or len(clues) != len(lines) or min(height, width) < 2:
        raise InputError("give one clue for each row (h1, h2, ...) and each column (v1, v2, ...)")
    check_size(height, width)
    grid = Grid((EMPTY * width,) * height)
    return Reading(
        {"grid": grid.rows, "clues": dict(zip(grid.named, map(clues.get, order), strict=True))}
    )


def write_typed(puzzle: Puzzle, rows: Sequence[str]) -> bytes:
    """The rows alone, which `check --answer-file` reads."""
    return "".join(f"{row}\n" for row in rows).encode()
