"""Rows of unequal length in flat arrays, which map from disk as they are."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


class Ragged(NamedTuple):
    """Row `r` is `values[starts[r] : starts[r + 1]]`."""

    starts: Array
    values: Array

    @classmethod
    def of(cls, rows: Array, values: Array, count: int) -> "Ragged":
        """From parallel arrays. Within a row, values keep their order."""
        order = np.argsort(rows, kind="stable")
        return cls(np.searchsorted(rows[order], np.arange(count + 1)), values[order])

    def row(self, index: int) -> Array:
        return self.values[self.starts[index] : self.starts[index + 1]]

    def rows(self, indices: Array) -> tuple[Array, Array]:
        """The rows joined, and for each value the position in `indices` that it came from."""
        first = self.starts[indices]
        sizes = self.starts[indices + 1] - first
        owners = np.repeat(np.arange(len(indices)), sizes)
        offsets = first - (np.cumsum(sizes) - sizes)
        return self.values[np.arange(len(owners)) + offsets[owners]], owners
