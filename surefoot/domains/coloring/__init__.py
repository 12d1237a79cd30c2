"""Colouring a graph's vertices with a given number of colours."""

from surefoot.domains.coloring.domain import Coloring

__all__ = ["Coloring"]
