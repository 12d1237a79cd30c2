"""Surefoot: a model may suggest and order; only exact code may accept or discard."""
