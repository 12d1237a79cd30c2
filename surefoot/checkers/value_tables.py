"""The certificate that no expression of some numbers equals a target.

For each part of the numbers, short of all of them, a table lists values. The checker confirms that
a table holds all that two smaller tables can give. By induction on the expression, a table then
holds the value of every expression of its part. What remains is the last operation.
"""

import re
from collections.abc import Iterator, Set
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations, product
from typing import TypeAlias

from surefoot.checkers.arithmetic import Puzzle
from surefoot.checkers.check import Rejected, checker

MAX_NUMBERS = 6
MAX_VALUES = 1_000_000

Value: TypeAlias = Fraction | int
Part: TypeAlias = tuple[int, ...]
Tables: TypeAlias = dict[Part, frozenset[Value]]

_VALUE = re.compile(r"-?[0-9]{1,99}(/[1-9][0-9]{0,98})?")


@checker
def check_value_tables(puzzle: Puzzle, certificate: object) -> str:
    numbers, target = tuple(sorted(puzzle.numbers)), puzzle.target
    if not isinstance(certificate, dict) or len(numbers) > MAX_NUMBERS:
        raise Rejected(f"a certificate is an object, and covers at most {MAX_NUMBERS} numbers")
    if certificate.get("numbers") != list(numbers) or certificate.get("target") != target:
        raise Rejected("the certificate was made for another puzzle")
    tables = _closed_tables(numbers, certificate.get("tables"), puzzle.countdown)

    if puzzle.countdown:
        reachable = chain(*tables.values(), _last_steps(numbers, tables))
        distance = min(max(value - target, target - value) for value in reachable)
        if distance == 0:
            raise Rejected(f"the tables can give {target}")
        if distance != certificate.get("distance"):
            raise Rejected(f"the closest value is {distance} away, not as the certificate says")
    elif numbers == (target,) or any(
        _can_give(target, tables[left], tables[right]) for left, right in _splits(numbers)
    ):
        raise Rejected(f"the tables can give {target}")
    return f"no expression equals {target}, and the checker confirmed the certificate"


def _closed_tables(numbers: Part, listed: object, whole: bool) -> Tables:
    if not isinstance(listed, dict):
        raise Rejected("the certificate has no tables")
    tables: Tables = {(number,): frozenset([number]) for number in numbers}
    for size in range(2, len(numbers)):
        for part in sorted(set(combinations(numbers, size))):
            name = " ".join(map(str, part))
            tables[part] = _read_table(name, listed.get(name))
            for left, right in _splits(part):
                for values in _results(tables[left], tables[right], whole):
                    if missing := values - tables[part]:
                        raise Rejected(f"the table for {name} lacks {min(missing)}")
    return tables


def _read_table(name: str, table: object) -> frozenset[Value]:
    if not isinstance(table, list) or len(table) > MAX_VALUES:
        raise Rejected(f"there is no table for {name}")
    if set(map(type, table)) - {str}:
        raise Rejected(f"the table for {name} holds something that is not text")
    return frozenset(map(_read_value, table))


@lru_cache(maxsize=10_000)
def _read_value(text: str) -> Value:
    if not _VALUE.fullmatch(text):
        raise Rejected("a table holds something that is not a number")
    return Fraction(text) if "/" in text else int(text)


@lru_cache(maxsize=10_000)
def _splits(part: Part) -> Set[tuple[Part, Part]]:
    """Each way to put the numbers on two sides of an operator, the smaller side first."""
    return {
        (tuple(part[i] for i in chosen), tuple(n for i, n in enumerate(part) if i not in chosen))
        for size in range(1, len(part) // 2 + 1)
        for chosen in combinations(range(len(part)), size)
    }


def _last_steps(numbers: Part, tables: Tables) -> Iterator[Value]:
    for left, right in _splits(numbers):
        yield from chain.from_iterable(_results(tables[left], tables[right], whole=True))


def _can_give(target: int, left: Set[Value], right: Set[Value]) -> bool:
    for a in left:
        # If a and b give the target, then the target and a give b, except that 0 * b is 0.
        partners = right if a == target == 0 else right & _combine(a, target, False)
        if any(target in _combine(a, b, False) for b in partners):
            return True
    return False


def _results(left: Set[Value], right: Set[Value], whole: bool) -> Iterator[Set[Value]]:
    if len(left) * len(right) > MAX_VALUES:
        raise Rejected("the tables are far larger than they need to be")
    return (_combine(a, b, whole) for a, b in product(left, right))


@lru_cache(maxsize=10_000)
def _combine(a: Value, b: Value, whole: bool) -> frozenset[Value]:
    """All that one operation can make of two numbers; only positive whole results, if `whole`."""
    values = [a + b, a - b, b - a, a * b]
    if whole:
        values += [x // y for x, y in ((a, b), (b, a)) if y and x % y == 0]
        return frozenset(value for value in values if value > 0)
    return frozenset(values + [Fraction(x, y) for x, y in ((a, b), (b, a)) if y])
