"""The kinds of puzzle, and the reading of their files."""
