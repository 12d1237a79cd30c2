"""Cryptarithms, beside CP-SAT with one linear equation."""

import random

from benchmarks import cp_sat
from benchmarks.harness import timed_each, verdict
from surefoot import solve
from surefoot.domains.cryptarithm import Cryptarithm

LETTERS = "ABCDEFGHIJ"


def by_surefoot(words):
    return verdict(solve(Cryptarithm(f"{' + '.join(words[:-1])} = {words[-1]}")))


def by_cp_sat(words):
    model = cp_sat.new_model()
    leading = {word[0] for word in words if len(word) > 1}
    digits = {x: model.new_int_var(int(x in leading), 9, "") for x in sorted(set("".join(words)))}
    model.add_all_different(digits.values())
    *terms, total = (sum(10**at * digits[x] for at, x in enumerate(word[::-1])) for word in words)
    model.add(sum(terms) == total)
    return cp_sat.solve(model)[0]


def true_sum(dice, terms):
    numbers = [dice.randrange(1_000, 1_000_000) for _ in range(terms)]
    spelling = str.maketrans("0123456789", "".join(dice.sample(LETTERS, 10)))
    return [str(number).translate(spelling) for number in [*numbers, sum(numbers)]]


def random_words(dice, terms):
    return ["".join(dice.choices(LETTERS, k=length)) for length in [5] * terms + [6]]


def rows(bench):
    dice, count = random.Random(0), bench.size(40, 2)
    kinds = {
        f"each of {count} true sums of 3 words": [true_sum(dice, 3) for _ in range(count)],
        "the same of 30 words": [true_sum(dice, 30) for _ in range(count)],
        "the same of 3 random words, mostly impossible": [
            random_words(dice, 3) for _ in range(count)
        ],
    }
    for name, puzzles in kinds.items():
        yield from bench.race(
            f"Cryptarithm: {name}",
            timed_each(by_surefoot, puzzles),
            {"CP-SAT": timed_each(by_cp_sat, puzzles)},
            unit="ms",
            per=count,
        )
