"""Variables and their values, as numbers and bits."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

Atom: TypeAlias = str | int
"""The name of a variable or of a value."""

Options: TypeAlias = Sequence[int]
"""For each variable, the values that it may still take, as a set of bits."""


class Variables:
    """Numbers the variables, and gives each value one bit, the same for every variable.

    A domain that is a mapping gives, for each value, the object that a relation's test sees.
    """

    def __init__(self, domains: Mapping[Any, Collection[Atom]]) -> None:
        self.names: list[Any] = list(domains)
        self.index = {name: variable for variable, name in enumerate(self.names)}
        self.bit: dict[Atom, int] = {}
        self.options = tuple(sum(map(self._bit_for, values)) for values in domains.values())
        self._values = list(self.bit)
        self._domains = domains

    @cached_property
    def objects(self) -> list[dict[int, Any]]:
        """For each variable, what each of its bits stands for."""
        return [
            {self.bit[value]: own[value] if isinstance(own, Mapping) else value for value in own}
            for own in self._domains.values()
        ]

    def _bit_for(self, value: Atom) -> int:
        return self.bit.setdefault(value, 1 << len(self.bit))

    def value(self, bit: int) -> Atom:
        return self._values[bit.bit_length() - 1]

    def values(self, mask: int) -> list[Atom]:
        return [self.value(bit) for bit in bits(mask)]

    def scope(self, names: Iterable[Atom]) -> tuple[int, ...]:
        return tuple(self.index[name] for name in names)

    def settled(self, options: Options) -> dict[Any, Any]:
        """The variables that have one value left, each with that value."""
        return {
            name: self.value(mask)
            for name, mask in zip(self.names, options, strict=True)
            if mask.bit_count() == 1
        }


def bits(mask: int) -> Iterator[int]:
    """The members of a set of bits, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit
