"""Word vectors from the dictionaries themselves: terms that share senses get close vectors.

They tell a fish from a fabric when a clue and a definition have no word in common. The method is
the principal components of positive pointwise mutual information.
"""

from collections.abc import Iterator

import numpy as np

from surefoot.domains.crossword.clues.ragged import Array, Ragged

DIMENSIONS = 160
CONTEXTS = 2048
LEAST_SENSES = 4
CHUNK = 1024


def term_vectors(senses: Ragged, chosen: Array) -> Array:
    """A unit vector for each term that is `chosen`, given the terms of each sense."""
    count, sense_count = int(chosen.sum()), len(senses.starts) - 1
    owners = np.repeat(np.arange(sense_count), np.diff(senses.starts))[chosen[senses.values]]
    terms = (np.cumsum(chosen) - 1)[senses.values[chosen[senses.values]]]
    if count < 2 * DIMENSIONS:
        return np.zeros((count, DIMENSIONS), np.float32)
    weight = 1 / np.sqrt(np.bincount(owners, minlength=sense_count) + 1)
    width = min(CONTEXTS, count)
    rank = np.argsort(np.argsort(-np.bincount(terms, minlength=count), kind="stable"))
    is_context = rank[terms] < width
    contexts = Ragged.of(owners[is_context], rank[terms][is_context], sense_count)
    postings = Ragged.of(terms, owners, count)

    pairs = (weight * np.bincount(owners, minlength=sense_count))[owners[is_context]]
    expected = np.bincount(rank[terms][is_context], pairs, width) ** 0.75 + 1e-6

    def blocks() -> Iterator[Array]:
        """The matrix, some rows at a time. Making it twice saves a third of the peak memory."""
        for start in range(0, count, CHUNK):
            rows = np.arange(start, min(start + CHUNK, count))
            holding, row = postings.rows(rows)
            column, pair = contexts.rows(holding)
            cells = row[pair] * width + column
            shared = np.bincount(cells, weight[holding[pair]], len(rows) * width)
            block = shared.astype(np.float32).reshape(len(rows), width)
            block /= block.sum(1, keepdims=True) + 1e-6
            block *= (expected.sum() / expected).astype(np.float32)
            yield np.log(np.maximum(block, 1, out=block), out=block)

    spread, axes = np.linalg.eigh(sum(block.T @ block for block in blocks()))
    axes = axes[:, -DIMENSIONS:] * np.maximum(spread[-DIMENSIONS:], 1e-6) ** -0.25
    vectors = np.concatenate([_unit(block @ axes) for block in blocks()])
    return _unit(vectors - vectors.mean(0))


def sense_norms(senses: Ragged, vectors: Array, rows: Array, rarity: Array) -> Array:
    """The length of each sense's sum of vectors, weighted by rarity. No sense is without terms."""
    norms = np.empty(len(senses.starts) - 1, np.float32)
    for first in range(0, len(norms), CHUNK):
        starts = senses.starts[first : first + CHUNK + 1]
        terms = senses.values[starts[0] : starts[-1]]
        sums = np.add.reduceat(vectors[rows[terms]] * rarity[terms, None], starts[:-1] - starts[0])
        norms[first : first + CHUNK] = np.linalg.norm(sums, axis=1) + 1e-3
    return norms


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return unit
