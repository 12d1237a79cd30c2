"""What a python-constraint `Problem` says, without the library's own search.

The library has no public way to read a problem back, so this module alone uses its private fields.
Its built-in constraints are asked only about complete assignments: on partial ones, and in their
preprocessing, several of them lose solutions that have negative values.
"""

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Any

import constraint as library
from constraint.parser import compile_to_constraints

from surefoot.checkers.csp import Condition, Total
from surefoot.domains.csp.base import MAX_VARIABLES
from surefoot.solver.errors import InputError

MAX_VALUES = 20_000
MAX_LABEL = 100


class Statement:
    """A snapshot of a problem, with a text label for every variable and value.

    Equal values share a label, so that values differ exactly when their labels do.
    """

    def __init__(self, problem: Any) -> None:
        if not isinstance(problem, library.Problem):
            raise InputError(f"expected a python-constraint Problem, not {type(problem).__name__}")
        if not 0 < len(problem._variables) <= MAX_VARIABLES:
            raise InputError(f"a problem needs from 1 to {MAX_VARIABLES:,} variables")
        # A solver that stopped at its first solution leaves values hidden.
        self._domains = {key: [*own, *own._hidden] for key, own in problem._variables.items()}
        self._names = dict(zip(self._domains, _labels(self._domains), strict=True))
        self.variables = {name: key for key, name in self._names.items()}
        self.values = self._label_values()
        stated = [*problem._constraints, *map(self._compiled, problem._str_constraints)]
        self.conditions = [
            condition
            for number, (constraint, scope) in enumerate(stated, 1)
            for condition in self._conditions(number, constraint, list(scope or self._domains))
        ]

    def _compiled(self, source: str) -> tuple[Any, list[Any]]:
        """A string constraint, which is the caller's own source code, as the library compiles it.

        The `and` stops the library from rewriting it as a built-in constraint, which can change
        its meaning: `a < 100000` would let a be 100000.
        """
        ((constraint, scope, _),) = compile_to_constraints([f"True and ({source})"], self._domains)
        if not scope:
            raise InputError(f"the constraint {source[:40]!r} names no variable")
        return constraint, scope

    def _label_values(self) -> dict[str, dict[str, Any]]:
        distinct = {_identity(value): value for own in self._domains.values() for value in own}
        if len(distinct) > MAX_VALUES:
            raise InputError(f"{len(distinct):,} different values: the limit is {MAX_VALUES:,}")
        labels = dict(zip(distinct, _labels(distinct.values()), strict=True))
        values: dict[str, dict[str, Any]] = {name: {} for name in self.variables}
        for key, name in self._names.items():
            if not self._domains[key]:
                raise InputError(
                    f"{name} has no values: python-constraint's own solvers remove those that "
                    "they rule out, so build the problem afresh"
                )
            for value in self._domains[key]:
                first = values[name].setdefault(labels[_identity(value)], value)
                if type(first) is not type(value):
                    raise InputError(f"{name} has both {first!r} and {value!r}, which are equal")
        return values

    def _conditions(self, number: int, constraint: Any, keys: list[Any]) -> Iterator[Condition]:
        kind = type(constraint)
        if unknown := [key for key in keys if key not in self._names]:
            raise InputError(f"constraint {number} names {unknown[0]!r}, which is not a variable")
        label = f"constraint {number} ({kind.__name__})"
        if kind is library.AllEqualConstraint:
            for key in keys[1:]:
                yield self._condition(label, constraint, [keys[0], key])
        elif kind.preProcess is library.Constraint.preProcess or _is_arithmetic(kind):
            yield self._condition(label, constraint, keys)
        else:
            yield from self._preprocessed(label, constraint, keys)

    def _preprocessed(self, label: str, constraint: Any, keys: list[Any]) -> Iterator[Condition]:
        """Some constraints, such as `InSetConstraint`, do their work by narrowing the domains."""
        domains = {key: library.Domain(own) for key, own in self._domains.items()}
        remaining = [(copy.copy(constraint), keys)]
        watching = {key: remaining * keys.count(key) for key in domains}
        remaining[0][0].preProcess(keys, domains, remaining, watching)
        for key, own in domains.items():
            if len(own) < len(self._domains[key]):
                yield self._condition(label, library.FunctionConstraint(own.__contains__), [key])
        for kept, scope in remaining:
            yield self._condition(label, kept, scope)

    def _condition(self, label: str, constraint: Any, keys: list[Any]) -> Condition:
        kind = type(constraint)
        scope = tuple(dict.fromkeys(self._names[key] for key in keys))
        if kind is library.FunctionConstraint and constraint._assigned and len(scope) == len(keys):
            return Condition(label, scope, constraint._func)
        own = copy.copy(constraint)
        if hasattr(own, "_variable_contains_lt1"):  # preprocessing's hint about missing factors
            own._variable_contains_lt1 = [True] * len(keys)
        domains = {key: library.Domain(self._domains[key]) for key in keys}

        def allows(values: Mapping[str, Any]) -> object:
            return own(keys, domains, {self.variables[name]: values[name] for name in values})

        return Condition(
            label,
            scope,
            lambda *values: allows(dict(zip(scope, values, strict=True))),
            early=None if _is_arithmetic(kind) else allows,
            distinct=kind is library.AllDifferentConstraint and len(scope) == len(keys),
            total=self._total(constraint, keys),
        )

    def _total(self, constraint: Any, keys: list[Any]) -> Total | None:
        """The constraint as bounds on a sum of whole numbers, if it is one."""
        kind = type(constraint)
        amounts: list[Callable[[Any], Any]]
        if kind in (library.SomeInSetConstraint, library.SomeNotInSetConstraint):
            inside = kind is library.SomeInSetConstraint
            amounts = [lambda value: int((value in constraint._set) == inside)] * len(keys)
            low, high = constraint._n, constraint._n if constraint._exact else inf
        elif kind in _SUMS:
            field, has_low, has_high = _SUMS[kind]
            summed = keys if field else list(constraint.sum_vars)
            weights = list(constraint._multipliers or [1] * len(summed))[: len(summed)]
            target = getattr(constraint, field) if field else 0
            if not field:
                keys, weights = [*summed, constraint.target_var], [*weights, -1]
            whole = all(isinstance(v, int) for key in keys for v in self._domains[key])
            if not whole or len(weights) != len(keys) or not all(type(w) is int for w in weights):
                return None
            amounts = [weight.__mul__ for weight in weights]
            low, high = target if has_low else -inf, target if has_high else inf
        else:
            return None
        terms: dict[str, dict[str, int]] = {}
        for key, amount in zip(keys, amounts, strict=True):
            term = terms.setdefault(self._names[key], {})
            for label, value in self.values[self._names[key]].items():
                term[label] = term.get(label, 0) + amount(value)
        return Total(terms, low, high)


_SUMS = {
    # The field that holds the target, if it is no variable; whether it is a floor; a ceiling.
    library.ExactSumConstraint: ("_exactsum", True, True),
    library.MinSumConstraint: ("_minsum", True, False),
    library.MaxSumConstraint: ("_maxsum", False, True),
    library.VariableExactSumConstraint: ("", True, True),
    library.VariableMinSumConstraint: ("", True, False),
    library.VariableMaxSumConstraint: ("", False, True),
}


def _is_arithmetic(kind: type) -> bool:
    built_in = getattr(library, kind.__name__, None) is kind
    return built_in and kind.__name__.endswith(("SumConstraint", "ProdConstraint"))


def _identity(value: Any) -> Hashable:
    try:
        return True, hash(value), value
    except TypeError:  # such values cannot be in an AllDifferentConstraint
        return False, id(value)


def _labels(things: Iterable[Any]) -> Sequence[str]:
    """Each thing as text, with a number after any that would read like an earlier one."""
    labels: dict[str, None] = {}
    for place, thing in enumerate(things, 1):
        label = str(thing)[:MAX_LABEL]
        while label in labels:
            label += f" #{place}"
        labels[label] = None
    return list(labels)
