"""Surefoot: a model may suggest and order; only exact code may accept or discard.

The names in `__all__` and in `surefoot.testing` are the public API. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surefoot.checkers.check import Check
    from surefoot.checkers.closed_set import check_closed_set
    from surefoot.domains.arithmetic import Countdown, Game24
    from surefoot.domains.domain import Domain
    from surefoot.domains.registry import find_domain
    from surefoot.domains.verification import verify
    from surefoot.llm.model import Model
    from surefoot.solver.clock import checkpoint
    from surefoot.solver.errors import EndpointError, InputError
    from surefoot.solver.guide import Guide, Reply, Request
    from surefoot.solver.problem import Action, Illegal
    from surefoot.solver.result import Result
    from surefoot.solver.run import solve, solve_async

__all__ = [
    "Action",
    "Check",
    "Countdown",
    "Domain",
    "EndpointError",
    "Game24",
    "Guide",
    "Illegal",
    "InputError",
    "Model",
    "Reply",
    "Request",
    "Result",
    "check_closed_set",
    "checkpoint",
    "find_domain",
    "solve",
    "solve_async",
    "verify",
]

_HOMES = {
    "checkers.check": ["Check"],
    "checkers.closed_set": ["check_closed_set"],
    "domains.registry": ["find_domain"],
    "domains.arithmetic": ["Countdown", "Game24"],
    "domains.domain": ["Domain"],
    "domains.verification": ["verify"],
    "llm.model": ["Model"],
    "solver.clock": ["checkpoint"],
    "solver.errors": ["EndpointError", "InputError"],
    "solver.guide": ["Guide", "Reply", "Request"],
    "solver.problem": ["Action", "Illegal"],
    "solver.result": ["Result"],
    "solver.run": ["solve", "solve_async"],
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Import each name when it is first used, so that `--help` loads next to nothing."""
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"surefoot.{home}"), name)
        raise AttributeError(f"module 'surefoot' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
