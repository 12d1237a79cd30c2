"""Three reasons why a constraint cannot hold among the values that are left."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

from surefoot.checkers.check import Rejected
from surefoot.checkers.split_tree import Options

MAX_COMBINATIONS = 200_000


def too_few_values(
    names: object, must_differ: Callable[[set[Any]], bool], options: Options
) -> bool:
    """Whether `names` lists variables that must all differ, and outnumber their values."""
    if not isinstance(names, list):
        return False
    if not all(isinstance(name, str | int) and name in options for name in names):
        return False
    group = set(names)
    values = frozenset().union(*(options[name] for name in group))
    return len(values) < len(group) and must_differ(group)


def out_of_reach(
    terms: Mapping[Any, Mapping[Any, int]], low: float, high: float, options: Options
) -> bool:
    """Whether some variable has no value from which the others can bring a sum into range."""
    amounts = [[term[value] for value in options[name]] for name, term in terms.items()]
    if not all(amounts):
        return True
    least, most = sum(map(min, amounts)), sum(map(max, amounts))
    for own in amounts:
        others_least, others_most = least - min(own), most - max(own)
        if all(amount + others_least > high or amount + others_most < low for amount in own):
            return True
    return False


def never_holds(
    holds: Callable[[dict[Any, Any]], bool], scope: Sequence[Any], options: Options
) -> bool:
    """Whether every combination of values for `scope` fails the test."""
    columns = [options[name] for name in scope]
    if math.prod(map(len, columns)) > MAX_COMBINATIONS:
        raise Rejected(f"an entry leaves more than {MAX_COMBINATIONS:,} combinations to try")
    return not any(holds(dict(zip(scope, row, strict=True))) for row in product(*columns))
