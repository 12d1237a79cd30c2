"""A probability for every string as the answer to one clue."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from surefoot.domains.crossword.clues.ragged import Array
from surefoot.domains.crossword.clues.spelling import Spelling, spelt

TINY = 1e-300
"""Stands in for a product of chances that is too small for a float."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """Named words with their `chances`, and `unlisted` spread over all strings by their spelling.

    That remainder is never zero, so no gap in a list rules a word out.
    """

    codes: Array
    """The words as rows, in alphabetical order."""
    chances: Array
    unlisted: float
    spelling: Spelling

    @classmethod
    def of(cls, codes: Array, chances: Array, unlisted: float, spelling: Spelling) -> "Candidates":
        """From words in any order. The chances of a repeated word add up."""
        order = np.argsort(spelt(codes), kind="stable")
        words = spelt(codes[order])
        firsts = np.flatnonzero(np.append(True, words[1:] != words[:-1])[: len(words)])
        summed = np.add.reduceat(chances[order], firsts) if len(words) else chances
        return cls(codes[order[firsts]], summed, unlisted, spelling)

    @cached_property
    def _words(self) -> Array:
        return spelt(self.codes)

    @cached_property
    def _columns(self) -> Array:
        return np.ascontiguousarray(self.codes.T)

    def chance_of(self, codes: Array) -> Array:
        chances: Array = self.unlisted * np.exp(self.spelling.log_probability(codes))
        if len(self.codes):
            words = spelt(codes)
            places = np.minimum(np.searchsorted(self._words, words), len(self.codes) - 1)
            chances += self.chances[places] * (self._words[places] == words)
        return chances

    def weights(self, letters: Array) -> Array:
        """Each named word's chance, times the weight that `letters` gives each of its letters."""
        weights = self.chances.astype(np.float64)
        for weight, column in zip(letters, self._columns, strict=True):
            weights *= weight.take(column)
        return weights

    def total(self, letters: Array) -> float:
        """The weight of all strings together."""
        unlisted = self.unlisted * np.exp(self.spelling.forward(letters)[0])
        return float(self.weights(letters).sum() + unlisted + TINY)

    def shares(self, letters: Array) -> Array:
        """The share of that total that has each letter in each place."""
        weights = self.weights(letters)
        log_total, shares = self.spelling.given(letters)
        shares *= self.unlisted * np.exp(log_total) + TINY
        for share, column in zip(shares, self._columns, strict=True):
            share += np.bincount(column, weights, 26)
        normal: Array = shares / shares[0].sum()
        return normal

    def best(self, letters: Array, count: int = 1) -> tuple[Array, Array]:
        """The strings with the most weight, and those weights. One of them may be unlisted."""
        weights = self.weights(letters)
        top = np.argpartition(-weights, count)[:count] if len(weights) > count else slice(None)
        codes = np.unique(np.vstack([self.codes[top], self.spelling.likeliest(letters)]), axis=0)
        fits = letters[np.arange(len(letters)), codes]
        found = self.chance_of(codes) * fits.prod(1)
        possible = (fits > 0).all(1)  # even if `found` underflows
        order = np.lexsort((-found, ~possible))[:count]
        return codes[order], found[order]

    def narrowed(self, letters: Array, count: int) -> "Candidates":
        """A cheaper stand-in that names only the words with the most weight."""
        if len(self.codes) <= count:
            return self
        keep = np.sort(np.argpartition(-self.weights(letters), count)[:count])
        return replace(self, codes=self.codes[keep], chances=self.chances[keep])
