"""Answering clues: dictionaries, the evidence that they give, and its weighing over the grid."""
