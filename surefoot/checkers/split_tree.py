"""The split-tree certificate: every way to give the variables values breaks a constraint.

The tree is a flat list in pre-order, so that its depth needs no nesting. Each entry is one of

    ["split", variable, [values, ...]]  cases that between them cover the variable's values;
                                        the subtree of each follows, in order
    ["drop", variable, values, name]    with these values the named constraint breaks, so go on
                                        without them: a split whose first case is a leaf
    ["broken", name]                    a leaf: the named constraint cannot hold
    ["alike", variable, value, values]  nothing tells these values from that one, so go on without
                                        them: only where a puzzle's values are interchangeable
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from surefoot.checkers.check import Rejected, checker

Atom: TypeAlias = str | int
Options: TypeAlias = Mapping[Atom, frozenset[Atom]]
"""The values that each variable may still take."""

MAX_ENTRIES = 2_000_000


@checker
def check_split_tree(
    variables: Mapping[Any, Iterable[Atom]],
    breaks: Callable[[Any, Options], bool],
    tree: object,
    *,
    interchangeable: bool = False,
) -> str:
    """Accept a tree that refutes every assignment.

    `breaks(name, options)` must be true only if `name` is a constraint of the puzzle that no
    choice among `options` satisfies. The name is whatever plain data the certificate holds.
    `interchangeable` states that swapping two values throughout a solution gives a solution.
    """
    if not isinstance(tree, list) or len(tree) > MAX_ENTRIES:
        raise Rejected(f"a split tree is a list of at most {MAX_ENTRIES:,} entries")
    options = {variable: frozenset(values) for variable, values in variables.items()}
    removed: list[tuple[Atom, frozenset[Atom]]] = []
    # Each case to come: how many removals it inherits, its variable, and that variable's values.
    waiting: list[tuple[int, Atom, frozenset[Atom]]] = []

    def remove(variable: Atom, values: frozenset[Atom]) -> None:
        removed.append((variable, options[variable] & values))
        options[variable] -= values

    def next_case() -> bool:
        if not waiting:
            return False
        inherited, variable, values = waiting.pop()
        while len(removed) > inherited:
            owner, lost = removed.pop()
            options[owner] |= lost
        remove(variable, options[variable] - values)
        return True

    is_open = True
    for number, entry in enumerate(tree, 1):
        if not is_open:
            raise Rejected(f"entry {number} comes after the end of the tree")
        match entry:
            case ["broken", name]:
                if not breaks(name, options):
                    raise Rejected(f"entry {number}: the constraint that it names is not broken")
                is_open = next_case()
            case ["drop", str() | int() as variable, values, name] if variable in options:
                before, dropped = options[variable], _values(values, number)
                options[variable] = before & dropped
                if not breaks(name, options):
                    raise Rejected(f"entry {number}: the constraint that it names is not broken")
                options[variable] = before
                remove(variable, dropped)
            case ["split", str() | int() as variable, list(parts)] if variable in options:
                subsets = [_values(part, number) for part in parts]
                if options[variable].difference(*subsets):
                    raise Rejected(f"entry {number}: the cases do not cover {variable}")
                waiting += [(len(removed), variable, subset) for subset in reversed(subsets)]
                is_open = next_case()
            case ["alike", str() | int() as variable, str() | int() as kept, values] if (
                interchangeable and variable in options
            ):
                # A solution that gave the variable one of these would, swapped, give it `kept`.
                alike = _values(values, number) | {kept}
                if not all(alike <= own or alike.isdisjoint(own) for own in options.values()):
                    raise Rejected(f"entry {number}: some variable tells these values apart")
                remove(variable, alike - {kept})
            case _:
                raise Rejected(f"entry {number} is not a split, a drop or a leaf of this puzzle")
    if is_open:
        raise Rejected("the tree ends before every case is refuted")
    size = "one entry" if len(tree) == 1 else f"{len(tree):,} entries"
    return f"a split tree of {size} refutes every case"


def _values(values: object, number: int) -> frozenset[Atom]:
    if not isinstance(values, list) or not all(isinstance(value, str | int) for value in values):
        raise Rejected(f"entry {number}: values must be a list of strings or whole numbers")
    return frozenset(values)
