"""The command line: thin commands that import the rest only when they run."""
