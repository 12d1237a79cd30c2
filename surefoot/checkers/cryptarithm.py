"""Judges for sums in which letters stand for digits.

An equation is words, signs and one `=` with a space between each two: `TO + GO = OUT`.
"""

import math
import re
from collections.abc import Mapping
from itertools import permutations
from operator import mul
from typing import Any

from surefoot.checkers.assignment import decoded, values_for
from surefoot.checkers.broken import out_of_reach, too_few_values
from surefoot.checkers.check import Check, Rejected, checker
from surefoot.checkers.split_tree import Options, check_split_tree
from surefoot.checkers.text import plain, text_of

MAX_DEALS = 5_040
DIGITS = {str(digit): digit for digit in range(10)}


@checker
def check_digits(equation: str, answer: object) -> str:
    """Accept each letter's digit, or the equation in digits, if the arithmetic is right."""
    digits = read_digits(equation, answer)
    owners: dict[int, str] = {}
    for letter, digit in digits.items():
        if owners.setdefault(digit, letter) != letter:
            raise Rejected(f"{owners[digit]} and {letter} are both {digit}")
    sides = [0, 0]
    for side, sign, word in _terms(equation):
        if len(word) > 1 and digits.get(word[0]) == 0:
            raise Rejected(f"{word} starts with a zero")
        sides[side] += sign * int("".join(str(digits.get(symbol, symbol)) for symbol in word))
    if sides[0] != sides[1]:
        raise Rejected(f"the left side is {sides[0]} and the right side {sides[1]}")
    return f"both sides are {sides[0]}"


def check_refutation(equation: str, tree: object) -> Check:
    """Accept a split tree that names `sum`, `deals`, or letters short of digits."""
    domains = {symbol: range(10) for symbol in equation if symbol.isalpha()}
    worth = dict.fromkeys([*domains, *DIGITS], 0)
    for side, sign, word in _terms(equation):
        if len(word) > 1 and word[0] in domains:
            domains[word[0]] = range(1, 10)
        for power, symbol in enumerate(reversed(word)):
            worth[symbol] += (-sign if side else sign) * 10**power
    target = -sum(worth[symbol] * digit for symbol, digit in DIGITS.items())
    terms = {letter: {digit: worth[letter] * digit for digit in range(10)} for letter in domains}

    def breaks(name: Any, options: Options) -> bool:
        if name == "sum":
            return out_of_reach(terms, target, target, options)
        if name == "deals":
            return _no_deal_adds_up(worth, target, options)
        return too_few_values(name, lambda letters: True, options)

    return check_split_tree(domains, breaks, tree)


def _no_deal_adds_up(worth: Mapping[Any, int], target: int, options: Options) -> bool:
    """Whether the sum is wrong however the open letters share out the digits left to them."""
    letters = [letter for letter, own in options.items() if len(own) != 1]
    digits = frozenset().union(*(options[letter] for letter in letters))
    if math.perm(len(digits), len(letters)) > MAX_DEALS:
        raise Rejected(f"an entry leaves more than {MAX_DEALS:,} ways to deal the digits")
    known = sum(worth[letter] * int(*own) for letter, own in options.items() if len(own) == 1)
    weights = [worth[letter] for letter in letters]
    deals = permutations(digits, len(letters))
    return all(known + sum(map(mul, weights, deal)) != target for deal in deals)


def _terms(equation: str) -> list[tuple[int, int, str]]:
    """Each word, after its side of the equation and its sign."""
    return [
        (side, -1 if sign == "-" else 1, word)
        for side, text in enumerate(equation.split("="))
        for sign, word in re.findall(r"([+-]?) ?(\w+)", text)
    ]


def read_digits(equation: str, answer: Any) -> dict[str, int]:
    """Each letter's digit, from an object, `A=1 B=2`, the equation in digits, or the last two."""
    answer = decoded(answer)
    if not isinstance(answer, str):
        return _digits(equation, answer)
    lines = [line.strip().removesuffix(".") for line in answer.splitlines()]
    pairs = "\n".join(line for line in lines if any(map(str.isalpha, line)))
    sum_ = "".join("".join(line.split()) for line in lines if not any(map(str.isalpha, line)))
    digits = []
    if sum_ or not pairs:
        digits.append(_digits(equation, _matched(equation.replace(" ", ""), sum_)))
    if pairs:
        digits.append(_digits(equation, re.sub(r"([0-9]) ", r"\1,", pairs)))
    if digits[0] != digits[-1]:
        raise Rejected("the equation in digits and the letters' digits disagree")
    return digits[0]


def _digits(equation: str, answer: object) -> dict[str, int]:
    letters = dict.fromkeys(filter(str.isalpha, equation))
    digits = {}
    for letter, value in values_for(letters, answer).items():
        fault = f"{letter} must be one digit"
        if (digit := DIGITS.get(plain(text_of(value, fault)))) is None:
            raise Rejected(fault)
        digits[letter] = digit
    return digits


def _matched(pattern: str, written: str) -> dict[str, str]:
    written = written.replace("==", "=")
    if len(pattern) != len(written):
        raise Rejected("the answer does not have the equation's shape, one digit to a letter")
    found: dict[str, str] = {}
    for symbol, digit in zip(pattern, written, strict=True):
        expected = found.setdefault(symbol, digit) if symbol.isalpha() else symbol
        if digit != expected:
            raise Rejected(f"{symbol} is written as {digit!r} where it should be {expected!r}")
    return found
