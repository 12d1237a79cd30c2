"""Numbers as reduced integer pairs, which are several times faster than `Fraction`."""

from collections.abc import Callable
from fractions import Fraction
from math import gcd
from typing import Literal, TypeAlias

Rational: TypeAlias = tuple[int, int]  # numerator, and a positive denominator
Hand: TypeAlias = tuple[Rational, ...]  # sorted, so equal hands are one state
Op: TypeAlias = Literal["+", "-", "*", "/"]
Step: TypeAlias = tuple[Rational, Op, Rational]
Results: TypeAlias = Callable[[Rational, Rational], list[Rational]]
"""A game's rule: all that one step can make of two numbers."""

ZERO: Rational = (0, 1)


def reduced(top: int, bottom: int) -> Rational:
    factor = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return top // factor, bottom // factor


def calculate(a: Rational, op: Op, b: Rational) -> Rational | None:
    """None for a division by zero."""
    (p, q), (r, s) = a, b
    match op:
        case "+":
            return reduced(p * s + r * q, q * s)
        case "-":
            return reduced(p * s - r * q, q * s)
        case "*":
            return reduced(p * r, q * s)
        case "/":
            return reduced(p * s, q * r) if r else None


def steps_with(a: Rational, b: Rational) -> list[Step]:
    """The different steps that take both numbers."""
    if a[0] * b[1] < b[0] * a[1]:
        a, b = b, a
    steps: list[Step] = [(b, "+", a), (b, "*", a), (a, "-", b), (a, "/", b)]
    return steps if a == b else [*steps, (b, "-", a), (b, "/", a)]


def any_results(a: Rational, b: Rational) -> list[Rational]:
    (p, q), (r, s) = a, b
    x, y, bottom = p * s, r * q, q * s
    top, under = reduced(x - y, bottom)
    results = [reduced(x + y, bottom), (top, under), (-top, under), reduced(p * r, bottom)]
    if y:
        results.append(reduced(x, y))
    if x:
        results.append(reduced(y, x))
    return results


def positive_whole_results(a: Rational, b: Rational) -> list[Rational]:
    """For numbers that are positive and whole themselves."""
    large, small = (a[0], b[0]) if a > b else (b[0], a[0])
    results = [(large + small, 1), (large * small, 1)]
    if large != small:
        results.append((large - small, 1))
    if large % small == 0:
        results.append((large // small, 1))
    return results


def is_positive_whole(number: Rational) -> bool:
    return number[1] == 1 and number[0] > 0


def as_fraction(number: Rational) -> Fraction:
    return Fraction(*number)


def spell(number: Rational) -> str:
    return str(number[0]) if number[1] == 1 else f"{number[0]}/{number[1]}"


def spell_operand(number: Rational) -> str:
    return spell(number) if number[1] == 1 and number[0] >= 0 else f"({spell(number)})"
