"""The JSON of the Tree of Thoughts paper: `[clues for the rows and then the columns, letters]`."""

from surefoot.domains.crossword.formats.reading import Reading, key_from
from surefoot.domains.crossword.grid import EMPTY, Grid, check_size
from surefoot.solver.errors import InputError


def read_mini(item: object) -> Reading:
    match item:
        case [list(clues), *rest] if len(clues) % 2 == 0 and all(isinstance(c, str) for c in clues):
            side = len(clues) // 2
            check_size(side, side)
            grid = Grid((EMPTY * side,) * side)
            letters = rest[0] if rest and isinstance(rest[0], list | str) else []
            puzzle = {"grid": grid.rows, "clues": dict(zip(grid.named, clues, strict=True))}
            return Reading(puzzle, key_from(grid, [str(letter) for letter in letters]))
    raise InputError("expected [[a clue for each row, then for each column], [the letters]]")
