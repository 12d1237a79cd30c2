"""Zebra-style puzzles: match up the items of some categories from clues."""

from surefoot.domains.logic_grid.domain import LogicGrid

__all__ = ["LogicGrid"]
