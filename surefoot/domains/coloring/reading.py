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
_NUMBERED = re.compile(r"(.{3,}?)[ _]?(?:1\n\1[ _]?2|a\n\1[ _]?b)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")

_EXPECTED = 'write one edge a line, as "a b" or "a,b", or give the graph as DIMACS or JSON'
_HEADING = 'put the heading "source target" above it'


def read_graph(text: str) -> dict[str, Json]:
    """The vertices and edges of a file of either kind."""
    lines = list(content_lines(text.split("\n")))
    if any(_PROBLEM.match(line) or re.fullmatch(r"e\s+[0-9]+\s+[0-9]+", line) for _, line in lines):
        return _dimacs(lines)
    if text.lstrip().lower().startswith("%%matrixmarket"):
        raise InputError(f"this is a Matrix Market file: {_EXPECTED}")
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
    if len(rows) > 1 and _is_heading(rows[0][1], [fields for _, fields in rows[1:]]):
        rows = rows[1:]
    _refuse_counts(rows)
    if all(len(fields) == 3 and _NUMBER.fullmatch(fields[2]) for _, fields in rows):
        _refuse_adjacency([fields for _, fields in rows])
        rows = [(number, fields[:2]) for number, fields in rows]  # weights
    _refuse_joined(rows)
    return _graph(rows)


def _is_heading(first: list[str], rest: Sequence[list[str]]) -> bool:
    """Words above numbers, or a pair such as `exam1 exam2` that no vertex is named like."""
    names = {field.lower() for fields in rest for field in fields}
    if len(rest) > 1 and all(map(_NUMBER.fullmatch, names)):
        return not any(map(_NUMBER.fullmatch, first))
    pair = _NUMBERED.fullmatch("\n".join(field[:100] for field in first[:2]))
    return pair is not None and not any(name.startswith(pair[1].lower()) for name in names)


def _refuse_counts(rows: Sequence[tuple[int, list[str]]]) -> None:
    """Programming contests start a graph with its numbers of vertices and of edges."""
    names = [field for _, fields in rows for field in fields]
    if len(rows) < 3 or not all(re.fullmatch("[0-9]{1,9}", name) for name in names):
        return
    (number, first), others = rows[0], names[len(rows[0][1]) :]
    if first[1:] == [str(len(rows) - 1)] and (
        first[1] not in others or int(first[0]) >= max(map(int, others))
    ):
        raise InputError(
            f"line {number} may be an edge, or count the vertices and edges: "
            f"remove it, or {_HEADING}"
        )


def _refuse_adjacency(rows: Sequence[list[str]]) -> None:
    """Three columns of numbers may be no weighted edges, but a matrix or lists of neighbours."""
    around = {vertex: others for vertex, *others in rows}
    is_matrix = len(rows) == 3 and {field for row in rows for field in row} <= {"0", "1"}
    is_lists = len(around) == len(rows) > 2 and all(
        vertex in around.get(other, ()) for vertex in around for other in around[vertex]
    )
    if is_matrix or is_lists:
        raise InputError(
            f"this looks like an adjacency {'matrix' if is_matrix else 'list'}: {_EXPECTED}"
        )


def _refuse_joined(rows: Sequence[tuple[int, list[str]]]) -> None:
    """An edge in a notation that is not read, such as `a/b`, must not pass for a vertex."""
    linked = {name for _, fields in rows if len(fields) == 2 for name in fields}
    all_dashed = all(re.search(r"\w-+>?\w", name) for name in linked)
    for number, fields in rows:
        for name in fields:
            ends = re.findall(r"\w+", name)
            if len(fields) == 1:
                suspect = len(ends) > 1 and (not linked or linked.issuperset(ends))
            else:
                suspect = all_dashed and len(fields) == 2
            unpaired = sum(map(name.count, "([")) != sum(map(name.count, ")]"))
            if suspect or unpaired or name.endswith(":"):
                raise InputError(
                    f"line {number}: is {name[:40]!r} the name of one vertex? "
                    f"If so, {_HEADING}; if not, {_EXPECTED}"
                )


def _bare(line: str) -> str:
    """A line without a comment, the attributes that networkx writes, or a pair's punctuation."""
    line = re.split(r"\s(?:# |\{)", line)[0].strip(" ")
    if pair := re.fullmatch(r"[(\[]([^()\[\]]*)[)\]],?", line):
        return re.sub(r"(?<!\w)'|'(?!\w)", '"', pair[1])
    if re.fullmatch(r"\w+ *(?:--|->| - ) *\w+ *[;,]", line):
        return line[:-1].strip(" ")
    return line


def _fields(number: int, line: str, delimiter: str) -> list[str]:
    if delimiter not in ",;|" and '"' not in line and "\t" not in line:
        words = line.split()
        if len(words) == 1:
            return re.split(r"(?<=\w)(?:--?|<?->)(?=\w)", words[0])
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
