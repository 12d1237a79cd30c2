"""Sudoku, from 4x4 to 16x16."""

from surefoot.domains.sudoku.domain import Sudoku

__all__ = ["Sudoku"]
