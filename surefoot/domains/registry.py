"""Finding a domain by its name: built in, installed as a plugin, or in a file."""

import difflib
import importlib
import importlib.util
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from surefoot.domains.domain import AnyDomain, Domain
from surefoot.solver.errors import InputError

ENTRY_POINTS = "surefoot.domains"

BUILT_IN = {
    "24": "arithmetic:Game24",
    "countdown": "arithmetic:Countdown",
    "crossword": "crossword:Crossword",
    "sudoku": "sudoku:Sudoku",
    "cryptarithm": "cryptarithm:Cryptarithm",
    "coloring": "coloring:Coloring",
    "logic-grid": "logic_grid:LogicGrid",
    "pddl": "pddl:Planning",
    "writing": "writing:Writing",
}


def names() -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *_plugins()]))


def load(name: str) -> type[AnyDomain]:
    """The domain that the user named. `FILE.py:Class` runs that file."""
    name = str(name)  # 24 is easily given as a number
    if name.lower() in BUILT_IN:
        module, _, member = BUILT_IN[name.lower()].partition(":")
        return _domain(
            name, lambda: getattr(importlib.import_module(f"surefoot.domains.{module}"), member)
        )
    file, _, member = name.rpartition(":")
    if file.endswith(".py"):
        return _domain(name, lambda: getattr(_run_file(Path(file)), member))
    if name.endswith(".py"):
        raise InputError(f"name the class too, as in {name}:MyDomain")
    plugins = _plugins()
    if name in plugins:
        return _domain(name, plugins[name])
    close = difflib.get_close_matches(name, names(), n=1)
    hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names())}"
    raise InputError(f"there is no domain {name!r}: {hint}")


def _plugins() -> dict[str, Callable[[], object]]:
    from importlib.metadata import entry_points

    return {point.name: point.load for point in entry_points(group=ENTRY_POINTS)}


def _run_file(path: Path) -> ModuleType:
    name = f"surefoot_user_domain_{path.stem}"
    known = sys.modules.get(name)
    if known and known.__file__ == str(path.resolve()):
        return known
    spec = importlib.util.spec_from_file_location(name, path.resolve())
    assert spec and spec.loader, "a .py file always has a loader"
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))  # as for a script, so that it finds its neighbours
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _domain(name: str, fetch: Callable[[], object]) -> type[AnyDomain]:
    try:
        found = fetch()
    except (Exception, SystemExit) as error:  # someone else's code takes nothing else down
        raise InputError(f"the domain {name} is broken: {type(error).__name__}: {error}") from error
    if not (isinstance(found, type) and issubclass(found, Domain)):
        raise InputError(f"the domain {name} is broken: it is not a subclass of surefoot.Domain")
    missing = sorted(found.__abstractmethods__) if inspect.isabstract(found) else []
    if missing:
        raise InputError(f"the domain {name} is broken: it lacks {', '.join(missing)}")
    return found
