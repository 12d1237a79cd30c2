"""Adding a model's proposals to the dictionaries' chances, as far as the grid bears them out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from surefoot.domains.crossword.clues.candidates import Candidates
from surefoot.domains.crossword.clues.ragged import Array
from surefoot.domains.crossword.clues.spelling import codes_of
from surefoot.domains.crossword.grid import EMPTY

FIRST_TRUST = 0.3
LEAST_TRUST, MOST_TRUST = 0.01, 0.9
LEAST_CONFIDENCE = 0.02
UNLISTED_SHARE = 0.2
"""Models invent words to fit a pattern, so one that the dictionaries lack counts for this much."""


class Proposal(NamedTuple):
    word: str
    confidence: float
    shown: str
    """The letters that the model was shown."""
    listed: bool

    @property
    def was_prompted(self) -> bool:
        """Whether it fits letters that it was shown, and so is no new evidence for them."""
        pairs = zip(self.shown, self.word, strict=True)
        return bool(self.shown.strip(EMPTY)) and all(mark in (EMPTY, own) for mark, own in pairs)


def mixed(clue: Candidates, proposals: Sequence[Proposal], trust: float) -> Candidates:
    """The model gets at most the share `trust`. It can lower no string's chance to nothing."""
    if not proposals:
        return clue
    weights = trust * _weights(proposals)
    for number, proposal in enumerate(proposals):
        if proposal.was_prompted:
            # It was drawn from among the words that fit, so it competes for their chance. The
            # better the model, the more its finding a word at all speaks for the pattern.
            weights[number] *= clue.total(_letter_weights(proposal.shown)) ** (1 - trust / 2)
    rest = 1 - weights.sum()
    codes = codes_of([proposal.word for proposal in proposals], clue.codes.shape[1])
    return Candidates.of(
        np.concatenate([clue.codes, codes]),
        np.concatenate([clue.chances * rest, weights]),
        clue.unlisted * rest,
        clue.spelling,
    )


def trust_earned(
    clues: Sequence[Candidates],
    proposals: Sequence[Sequence[Proposal]],
    crossings: Sequence[Array],
) -> float:
    """The model's share, going by how well its words fit the crossings, as a posterior mean.

    The prior is uniform in the logarithm, so a model that has shown nothing gets about a fifth.
    """
    shares = np.geomspace(LEAST_TRUST, MOST_TRUST, 100)
    likelihood = np.zeros_like(shares)
    for clue, made, letters in zip(clues, proposals, crossings, strict=True):
        if unprompted := [proposal for proposal in made if not proposal.was_prompted]:
            weights = _weights(unprompted)
            codes = codes_of([proposal.word for proposal in unprompted], len(letters))
            fits = letters[np.arange(len(letters)), codes].prod(1)
            ratio = weights @ fits / clue.total(letters)
            likelihood += np.log(1 - shares * weights.sum() + shares * ratio)
    return float(np.average(shares, weights=np.exp(likelihood - likelihood.max())))


def _weights(proposals: Sequence[Proposal]) -> Array:
    """Their confidences, scaled down if they claim more than certainty between them."""
    claimed = np.array([max(proposal.confidence, LEAST_CONFIDENCE) for proposal in proposals])
    claimed *= [1 if proposal.listed else UNLISTED_SHARE for proposal in proposals]
    weights: Array = claimed / max(claimed.sum(), 1)
    return weights


def _letter_weights(pattern: str) -> Array:
    weights = np.ones((len(pattern), 26))
    for row, mark in zip(weights, pattern, strict=True):
        if mark != EMPTY:
            row[:] = np.arange(26) == ord(mark) - ord("A")
    return weights
