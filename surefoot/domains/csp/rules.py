"""Propagators: each strikes out the values that one constraint cannot use.

Every rule is monotone (fewer options never give weaker conclusions), so the order in which they
run does not change the state that they reach.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, product, repeat, starmap
from operator import or_
from typing import Any, NamedTuple, Protocol, TypeAlias

from surefoot.domains.csp.variables import Atom, Options, Variables, bits
from surefoot.solver.clock import checkpoint

MAX_TUPLES = 2_000
"""A relation waits until its variables have at most this many combinations, or one is left open."""

MAX_PAIRS = 100_000
"""The same for a relation of two variables, whose results are remembered."""

MAX_REMEMBERED = 64
"""Past this many results for one of the two, only those for single values are kept."""


class Cause(NamedTuple):
    """A constraint that cannot hold while the variables of `scope` have no value outside `within`.

    With no `name`, they must all differ and `within` has too few values. A named constraint leaves
    `within` empty: every value struck from its variables may have played a part.
    """

    scope: tuple[int, ...]
    within: int = 0
    name: Atom | None = None


Narrowing: TypeAlias = tuple[int, int, Cause]
"""A variable, the values that it may keep, and why it loses the rest. Keeping none is a failure."""


class Rule(Protocol):
    @property
    def scope(self) -> Sequence[int]: ...

    def revise(self, options: Options) -> Sequence[Narrowing]:
        """Some conclusions, if there are any. The rule is run again until it has none."""


class Counting:
    """Variables that all differ need as many values; with none to spare, each must be used."""

    def __init__(self, scope: tuple[int, ...]) -> None:
        self.scope = scope

    def revise(self, options: Options) -> Sequence[Narrowing]:
        scope = self.scope
        once = twice = placed = 0
        for variable in scope:
            mask = options[variable]
            if mask & (mask - 1):
                twice |= once & mask
                once |= mask
            else:
                placed |= mask
        values = once | placed
        spare = values.bit_count() - len(scope)
        if spare < 0:
            return [(scope[0], 0, Cause(scope, values))]
        alone = once ^ twice
        if spare or not alone:
            return ()
        return [
            (variable, bit := own & -own, Cause(scope, values ^ bit))
            for variable in scope
            if (own := options[variable] & alone)
        ]


class Matching:
    """All that follows from variables differing: k of them with k values between them own those.

    Such Hall sets are read off a maximum matching of variables to values, as in Régin's algorithm.
    """

    def __init__(self, scope: tuple[int, ...]) -> None:
        self.scope = scope

    def revise(self, options: Options) -> Sequence[Narrowing]:
        masks = {v: mask for v in self.scope if (mask := options[v]) & (mask - 1)}
        # A Hall set that matters leaves a variable out, so its members have few values each.
        sizes = sorted(mask.bit_count() for mask in masks.values())
        if all(size > count for count, size in enumerate(sizes[:-1], 1)):
            return ()
        owner: dict[int, int] = {}
        taken = 0
        for variable, mask in masks.items():
            if free := mask & ~taken:
                owner[free & -free] = variable
                taken |= free & -free
                continue
            bit, seen = _augment(variable, masks, owner, taken)
            if not bit:
                crowd = (variable, *(owner[value] for value in bits(seen)))
                return [(variable, 0, Cause(crowd, seen))]
            taken |= bit
        for mask in masks.values():
            reach, todo = mask, mask
            while todo and not reach & ~taken:
                bit = todo & -todo
                more = masks[owner[bit]] & ~reach
                reach |= more
                todo ^= bit | more
            if not reach & ~taken and reach != taken:
                hall = [owner[value] for value in bits(reach)]
                found = [
                    (other, theirs & ~reach, Cause((*hall, other), reach))
                    for other, theirs in masks.items()
                    if theirs & reach and theirs & ~reach
                ]
                if found:
                    return found
        return ()


def _augment(
    start: int, masks: Mapping[int, int], owner: dict[int, int], taken: int
) -> tuple[int, int]:
    """Pass values along until `start` has one. Gives the value newly used or 0, and those seen."""
    wanted_by: dict[int, int] = {}
    queue, seen = [(start, 0)], 0
    held = {}
    for variable, own in queue:
        held[variable] = own
        if free := masks[variable] & ~taken:
            bit = fresh = free & -free
            while bit:
                owner[bit], bit = variable, held[variable]
                variable = wanted_by.get(bit, start)
            return fresh, seen
        for bit in bits(masks[variable] & ~seen):
            wanted_by[bit] = variable
            queue.append((owner[bit], bit))
        seen |= masks[variable]
    return 0, seen


class Sum:
    """Each variable adds a whole number, set by its value, and the total lies in a range."""

    def __init__(
        self,
        variables: Variables,
        name: Atom,
        terms: Mapping[Any, Mapping[Any, int]],
        low: float,
        high: float,
    ) -> None:
        self.scope = variables.scope(terms)
        self._cause = Cause(self.scope, name=name)
        self._low, self._high = low, high
        self._ladders = [
            sorted((amount, variables.bit[value]) for value, amount in term.items())
            for term in terms.values()
        ]

    def revise(self, options: Options) -> Sequence[Narrowing]:
        ends = []
        least = most = 0
        for variable, ladder in zip(self.scope, self._ladders, strict=True):
            mask, first, last = options[variable], 0, -1
            while not ladder[first][1] & mask:
                first += 1
            while not ladder[last][1] & mask:
                last -= 1
            bottom, top = ladder[first][0], ladder[last][0]
            least += bottom
            most += top
            ends.append((variable, ladder, bottom, top))
        found = []
        for variable, ladder, bottom, top in ends:
            below, above = least - bottom, most - top
            if below + top > self._high or above + bottom < self._low:
                keep = sum(
                    bit
                    for amount, bit in ladder
                    if below + amount <= self._high and above + amount >= self._low
                )
                found.append((variable, keep & options[variable], self._cause))
        return found


class Relation:
    """Any test of some variables' values: a value stays while some passing combination has it.

    `early` is shown the settled variables while there are too many combinations to try.
    """

    def __init__(
        self,
        variables: Variables,
        name: Atom,
        scope: Sequence[Atom],
        test: Callable[..., object],
        early: Callable[[Mapping[Any, Any]], object] | None = None,
    ) -> None:
        self.scope = variables.scope(scope)
        self._cause = Cause(self.scope, name=name)
        self._names, self._test, self._early = scope, test, early
        self._objects = [variables.objects[variable] for variable in self.scope]
        self._partners: tuple[dict[int, int], dict[int, int]] = ({}, {})
        """For each of two variables, its values that go with some set of the other's."""

    def revise(self, options: Options) -> Sequence[Narrowing]:
        if len(self.scope) == 2:
            a, b = options[self.scope[0]], options[self.scope[1]]
            keep_a = a & (self._partners[0].get(b) or self._find_partners(0, a, b))
            keep_b = b & (self._partners[1].get(a) or self._find_partners(1, b, a))
            if keep_a == a and keep_b == b:
                return ()
            masks, kept = [a, b], [keep_a, keep_b]
        else:
            masks = [options[variable] for variable in self.scope]
            kept = self._supported(masks)
        return [
            (variable, keep, self._cause)
            for variable, mask, keep in zip(self.scope, masks, kept, strict=True)
            if keep != mask
        ]

    def _supported(self, masks: list[int]) -> list[int]:
        sizes = [mask.bit_count() for mask in masks]
        if math.prod(sizes) > max(MAX_TUPLES, *sizes):
            return masks if self._may_hold(masks) else [0] * len(masks)
        checkpoint()
        columns = [list(bits(mask)) for mask in masks]
        objects = [
            [own[bit] for bit in column] for own, column in zip(self._objects, columns, strict=True)
        ]
        kept = [0] * len(masks)
        for row in compress(product(*columns), starmap(self._test, product(*objects))):
            kept = list(map(or_, kept, row))
            if kept == masks:
                break
        return kept

    def _may_hold(self, masks: Sequence[int]) -> bool:
        if self._early is None:
            return True
        places = zip(self._names, self._objects, masks, strict=True)
        return bool(self._early({name: own[mask] for name, own, mask in places if mask in own}))

    def _find_partners(self, side: int, own: int, other: int) -> int:
        """One side's values that go with some of the other's: all of those in `own`, at least."""
        objects, known = self._objects[side], self._partners[side]
        if other & (other - 1) and other.bit_count() * len(objects) > MAX_PAIRS:
            return own
        found, untried = 0, other
        while untried and own & ~found:
            bit = untried & -untried
            if bit not in known:
                checkpoint()
                pair = objects.values(), repeat(self._objects[1 - side][bit])
                known[bit] = sum(compress(objects, map(self._test, pair[side], pair[1 - side])))
            found |= known[bit]
            untried ^= bit
        if (not untried or found.bit_count() == len(objects)) and len(known) < MAX_REMEMBERED:
            known[other] = found
        return found
