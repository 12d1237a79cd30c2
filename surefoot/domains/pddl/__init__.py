"""Classical planning from PDDL files."""

from surefoot.domains.pddl.planning import Planning

__all__ = ["Planning"]
