"""Graphs in the DIMACS format, and as lists of edges."""

import csv
import re
from collections.abc import Sequence

from surefoot.domains.files import plain
from surefoot.domains.rows import HEADER_WITHIN_LINES, content_lines
from surefoot.solver.errors import InputError
from surefoot.solver.problem import Json

MAX_VERTICES = 100_000

_PROBLEM = re.compile(r"p\s+[a-z]{3,}\s", re.IGNORECASE)
_SOURCE = re.compile(r"source|src|from|(node|vertex)[ _]?[1a]", re.IGNORECASE)
_TARGET = re.compile(r"target|dst|dest|destination|to|(node|vertex)[ _]?[2b]", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")


def read_graph(text: str) -> dict[str, Json]:
    """The vertices and edges of a file of either kind."""
    lines = list(content_lines(text.split("\n")))
    if any(_PROBLEM.match(line) or re.fullmatch(r"e\s+[0-9]+\s+[0-9]+", line) for _, line in lines):
        return _dimacs(lines)
    kept = {number for number, line in lines if line[0] != "%" and re.search(r"\w", line)}
    # Unstripped, since a tab at the start of a line stands for an empty cell.
    return _edge_list([pair for pair in enumerate(plain(text).split("\n"), 1) if pair[0] in kept])


def read_typed(text: str) -> dict[str, Json]:
    """A graph typed as `a-b b-c`."""
    edges = [edge.split("-") for edge in re.findall(r"[^\s,;]+", re.sub(r"\s*-+\s*", "-", text))]
    if not edges or not all(len(edge) == 2 and all(edge) for edge in edges):
        raise InputError(f"expected a file, or edges as in a-b b-c, not {text[:40]!r}")
    return {"edges": edges}


def _dimacs(lines: Sequence[tuple[int, str]]) -> dict[str, Json]:
    size = promised = None
    edges = []
    for number, line in lines:
        match line.lower().split(), size:
            case [word, *_], _ if word.startswith("c"):
                pass
            case ["p", "edge" | "edges" | "col", vertices, count], None:
                size, promised = _whole(vertices, number), _whole(count, number)
                if size > MAX_VERTICES:
                    raise InputError(f"{size:,} vertices: the limit is {MAX_VERTICES:,}")
            case _, None:
                raise InputError(f'line {number}: expected "p edge VERTICES EDGES" first')
            case ["e", a, b, *weight], int() if len(weight) < 2:
                ends = _whole(a, number), _whole(b, number)
                if not all(1 <= end <= size for end in ends):
                    raise InputError(f"line {number}: vertices are numbered from 1 to {size}")
                edges.append(ends)
            case ["n", _, _], _:  # a vertex's weight
                pass
            case _:
                raise InputError(f'line {number}: expected "e VERTEX VERTEX", not {line[:40]!r}')
    assert size is not None and promised is not None
    # Some published files count each edge twice and list it once.
    if len(edges) < promised != 2 * len(edges):
        raise InputError(
            f'the "p" line promises {promised:,} edges, but {len(edges):,} follow: '
            "is the file cut short? If not, correct that line"
        )
    return {"vertices": list(range(1, size + 1)), "edges": edges}


def _whole(word: str, line: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", word):
        raise InputError(f"line {line}: {word[:40]!r} is not a whole number")
    return int(word)


def _edge_list(lines: Sequence[tuple[int, str]]) -> dict[str, Json]:
    counts = {mark: sum(mark in _bare(line) for _, line in lines) for mark in "\t;,|"}
    delimiter = max(counts, key=counts.__getitem__) if any(counts.values()) else " "
    table = [(number, _fields(number, _bare(line), delimiter)) for number, line in lines]
    for place, (_, headings) in enumerate(table[:HEADER_WITHIN_LINES]):
        source = [at for at, name in enumerate(headings) if _SOURCE.fullmatch(name)]
        target = [at for at, name in enumerate(headings) if _TARGET.fullmatch(name)]
        if source and target:
            a, b, body = source[0], target[0], table[place + 1 :]
            _refuse_unsplit(body, delimiter)
            return _graph([(number, row[a : a + 1] + row[b : b + 1]) for number, row in body])
    _refuse_unsplit(table, delimiter)
    rows = [(number, [field for field in fields if field]) for number, fields in table]
    rest = [fields for _, fields in rows[1:]]
    if len(rest) > 1 and all(_NUMBER.fullmatch(field) for fields in rest for field in fields):
        number, first = rows[0]
        if not any(map(_NUMBER.fullmatch, first)):
            rows = rows[1:]  # words above numbers are headings
        elif first[1:] == [str(len(rest))] and not any(first[1] in fields for fields in rest):
            raise InputError(
                f"line {number} may be an edge, or count the vertices and edges: "
                'remove it, or put the heading "source target" above it'
            )
    if all(len(fields) == 3 and _NUMBER.fullmatch(fields[2]) for _, fields in rows):
        rows = [(number, fields[:2]) for number, fields in rows]  # weights
    return _graph(rows)


def _bare(line: str) -> str:
    """A line without a comment, or the attributes that networkx writes."""
    return re.split(r"\s(?:# |\{)", line)[0].strip(" ")


def _fields(number: int, line: str, delimiter: str) -> list[str]:
    if delimiter not in ",;|" and '"' not in line and "\t" not in line:
        words = line.split()
        if len(words) == 1:
            return re.split(r"(?<=\w)(?:--?|->)(?=\w)", words[0])
        if marks := [word for word in words[1:-1] if word in ("-", "--", "->", "<->")]:
            return line.split(f" {marks[0]} ")
        return words
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InputError(f"line {number}: not valid CSV ({error})") from None
    return [cell.strip() for cell in cells]


def _refuse_unsplit(rows: Sequence[tuple[int, list[str]]], delimiter: str) -> None:
    """An edge written with another separator must not pass for a vertex that has no edge."""
    for number, fields in rows:
        if len(fields) == 1 and re.search(r"[\s,;|]", fields[0]):
            raise InputError(
                f"line {number}: expected {delimiter!r} between two vertices, as on other lines, "
                "or after a vertex that has no edge"
            )


def _graph(rows: Sequence[tuple[int, list[str]]]) -> dict[str, Json]:
    for number, fields in rows:
        if len(fields) > 2:
            raise InputError(
                f"line {number}: expected an edge's two vertices, but found {len(fields)} fields: "
                "put a comma between names that hold spaces, and each edge on its own line"
            )
    # A spreadsheet writes the whole numbers of a column with gaps as 1.0.
    ends = [[re.sub(r"^([0-9]+)\.0$", r"\1", end) for end in row if end] for _, row in rows]
    vertices = list(dict.fromkeys(name for names in ends for name in names))
    spellings: dict[str, str] = {}
    for name in vertices:
        if (
            len(name) > 2
            and (first := spellings.setdefault(name.lower().rstrip("."), name)) != name
        ):
            raise InputError(
                f"are {first[:40]!r} and {name[:40]!r} one vertex? "
                "Spell them alike, or give the graph as JSON to keep them apart"
            )
    return {"vertices": vertices, "edges": [names for names in ends if len(names) == 2]}
