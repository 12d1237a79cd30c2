"""What the dictionaries say for each word as the answer to one clue, as named numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from surefoot.domains.crossword.clues.indexing import PARTS, TRAITS
from surefoot.domains.crossword.clues.lexicon import Lexicon
from surefoot.domains.crossword.clues.likeness import coinages, likeness
from surefoot.domains.crossword.clues.morphology import (
    INFLECTIONS,
    Form,
    form_wanted,
    part_wanted,
)
from surefoot.domains.crossword.clues.ragged import Array
from surefoot.domains.crossword.clues.spelling import Spelling, codes_of
from surefoot.domains.crossword.clues.terms import content_words, phrase_term, phrases

MAX_PARTS = 8
MAX_PART_TERMS = 12


@dataclass(frozen=True)
class Evidence:
    """The lexicon's words of one length, then words coined from the clue, and their features."""

    codes: Array
    spelling: Spelling
    features: dict[str, Array]
    """A column that is shorter than `codes` is zero for the coined words."""

    def table(self, names: Sequence[str]) -> Array:
        """A row for each of these features. One that the clue does not have is zero."""
        table = np.zeros((len(names), len(self.codes)), np.float32)
        for row, name in zip(table, names, strict=True):
            if name in self.features:
                row[: len(self.features[name])] = self.features[name]
        return table


@dataclass(frozen=True)
class _Shelf:
    """The words of one length, with their senses numbered afresh."""

    words: slice
    codes: Array
    traits: dict[str, Array]
    senses: Array
    renumbered: Array
    link_words: Array
    link_senses: Array
    link_forms: Array
    meaning_words: Array
    meanings: Array
    """The links that are no asides, with their senses numbered once more."""
    term_starts: Array
    term_rows: Array
    term_weights: Array
    """The vectors and weights whose sum is each meaning's unit vector."""
    spelling: Spelling


@lru_cache(maxsize=24)
def _shelf(lexicon: Lexicon, length: int) -> _Shelf:
    words = lexicon.words(length)
    starts = lexicon.link_starts[words.start : words.stop + 1]
    links = slice(starts[0], starts[-1])
    senses, link_senses = np.unique(lexicon.link_senses[links], return_inverse=True)
    renumbered = np.full(len(lexicon.parts), -1, np.int32)
    renumbered[senses] = np.arange(len(senses))
    codes = lexicon.spellings(length).view(np.uint8).reshape(-1, length) - ord("A")
    link_words = np.repeat(np.arange(len(codes), dtype=np.int32), np.diff(starts))
    meant = lexicon.link_forms[links] != Form.ASIDE
    meant_senses, meanings = np.unique(lexicon.link_senses[links][meant], return_inverse=True)
    terms, owners = lexicon.terms_of(meant_senses)
    return _Shelf(
        words,
        codes,
        dict(zip(TRAITS, lexicon.traits[words].T.astype(np.float32, order="C"), strict=True)),
        senses,
        renumbered,
        link_words,
        link_senses.astype(np.int32),
        lexicon.link_forms[links],
        link_words[meant],
        meanings.astype(np.int32),
        np.searchsorted(owners, np.arange(len(meant_senses))),
        lexicon.vector_rows[terms],
        lexicon.rarity[terms] / lexicon.sense_norms[meant_senses][owners],
        Spelling(lexicon.letter_counts, length),
    )


def evidence_for(lexicon: Lexicon, clue: str, length: int) -> Evidence:
    shelf = _shelf(lexicon, length)
    parts = [part[:MAX_PART_TERMS] for part in phrases(clue)[:MAX_PARTS]]
    coined = [word for word in coinages(clue, length) if lexicon.word(word) is None]
    new = codes_of(coined, length)
    codes = np.concatenate([shelf.codes, new])
    listed = len(shelf.codes)
    is_coined = np.arange(len(codes)) >= listed
    plausible = np.zeros(len(codes), np.float32)
    plausible[listed:] = shelf.spelling.log_probability(new) / length + 2.5
    features = {
        **shelf.traits,
        "listed": ~is_coined,
        "coined": is_coined,
        "coined and plausible": plausible,
        **_in_definitions(lexicon, shelf, clue, parts),
        **_in_reverse(lexicon, shelf, clue, parts),
        **_in_topic(lexicon, shelf, parts),
        **_grammar(shelf, clue),
        **likeness(clue, codes),
    }
    return Evidence(codes, shelf.spelling, features)


def _in_definitions(
    lexicon: Lexicon, shelf: _Shelf, clue: str, parts: list[list[str]]
) -> dict[str, Array]:
    """How well each word's best sense holds the clue's terms, or terms close to them."""
    known = [[term for stem in part if (term := lexicon.term(stem)) is not None] for part in parts]
    terms = sorted({term for part in known for term in part})
    if not terms:
        return {}
    rarity = lexicon.rarity[terms]
    in_part = np.array([np.isin(terms, part) * rarity for part in known if part])
    in_part = in_part / in_part.sum(1, keepdims=True)

    # One spare column takes the senses that no word of this length has.
    held = np.zeros((len(terms), len(shelf.senses) + 1), np.float32)
    for row, term in zip(held, terms, strict=True):
        near, closeness = lexicon.near(term)
        senses, owners = lexicon.senses_with(np.append(near, term))
        np.maximum.at(
            row, shelf.renumbered[senses], np.append(closeness * 0.99, np.float32(1))[owners]
        )
    whole = np.zeros(len(shelf.senses) + 1, np.float32)
    for part in parts:
        if (phrase := lexicon.term(phrase_term(part))) is not None:
            whole[shelf.renumbered[lexicon.senses_with(np.array([phrase]))[0]]] = 1

    links = np.flatnonzero((held.max(0) > 0)[shelf.link_senses])
    words, forms = shelf.link_words[links].astype(np.intp), shelf.link_forms[links]
    local = shelf.link_senses[links]
    close = held[:, local]
    exact = (close == 1).astype(np.float32)
    mass = lexicon.sense_mass[shelf.senses[local]]
    wanted = form_wanted(clue)
    direct = (forms <= Form.VARIANT) | (forms == wanted)
    announced = [PARTS.index(part) for part in part_wanted(clue) if part]
    same_part = np.isin(lexicon.parts[shelf.senses[local]], announced)

    def best(scores: Array, chosen: Array = direct) -> Array:
        column = np.zeros(len(shelf.codes), np.float32)
        np.maximum.at(column, words, (scores * chosen).astype(np.float32))
        return column

    matched, nearly = rarity @ exact, rarity @ close
    cosine = nearly / np.sqrt((rarity.sum() + 3) * (mass + 10))
    covered = np.array([best(row) for row in in_part @ exact])
    touched = np.array([best(row) for row in in_part @ close])
    anywhere = np.array([best(row, np.ones_like(direct)) for row in close])
    amount = np.log1p(rarity @ anywhere)
    total = np.bincount(words, cosine**2 * direct, len(shelf.codes))
    return {
        "bm25": best(matched / (0.6 + mass / 80)) / 10,
        "cosine": best(cosine),
        "root cosine": np.sqrt(best(cosine)),
        "all senses": np.log1p(4 * total),
        "precision": best(np.minimum(matched / mass, 1)),
        "whole phrase": best(whole[local]),
        "best part": covered.max(0),
        "a part in full": covered.max(0) > 0.99,
        "mean part": covered.mean(0),
        "best part nearly": touched.max(0),
        "mean part nearly": touched.mean(0),
        "terms anywhere": rarity @ anywhere / rarity.sum(),
        "root terms anywhere": rarity @ np.sqrt(anywhere) / rarity.sum(),
        "evidence anywhere": amount,
        "share of the most evidence": amount / (amount.max(initial=0) + 1e-3),
        "same part of speech": best(cosine, direct & same_part),
        "wanted inflection": best(cosine, (forms == wanted) & (wanted != Form.OWN)),
        "other inflection": best(cosine, np.isin(forms, INFLECTIONS) & ~direct),
        "derived": best(cosine, forms == Form.DERIVED),
        "aside": best(cosine, forms == Form.ASIDE),
    }


def _in_reverse(
    lexicon: Lexicon, shelf: _Shelf, clue: str, parts: list[list[str]]
) -> dict[str, Array]:
    """How far each word is what the clue's own words are defined as."""
    # The spare last place stays zero, for words whose stem is no term.
    defining = np.zeros(len(lexicon.terms) + 1, np.float32)
    close = np.zeros_like(defining)
    for part in clue.split(";")[:MAX_PARTS]:
        words = content_words(part)[:MAX_PART_TERMS]
        pairs = map("".join, pairwise(words))
        for text, span in [*((word, 1) for word in words), *((pair, 2) for pair in pairs)]:
            if (word := lexicon.word(text.upper())) is None:
                continue
            links = slice(*lexicon.link_starts[word : word + 2])
            senses = lexicon.link_senses[links][lexicon.link_forms[links] < Form.DERIVED]
            terms, owners = lexicon.terms_of(senses)
            share = lexicon.rarity[terms] / lexicon.sense_mass[senses[owners]]
            unique, where = np.unique(terms, return_inverse=True)
            defining[unique] += np.sqrt(np.bincount(where, share)) * span / len(words)
    for stems in parts:
        for stem in stems:
            if (term := lexicon.term(stem)) is not None:
                near, closeness = lexicon.near(term)
                close[near] += closeness / len(stems)
    own = lexicon.word_terms[shelf.words]
    fits = shelf.traits["only inflected"] == (form_wanted(clue) != Form.OWN)
    fits |= shelf.traits["only inflected"] == 0
    return {
        "defines the clue": np.log1p(2 * defining[own]) * fits,
        "in the clue's definitions": defining[own] > 0,
        "neighbour": np.sqrt(close[own]) * fits,
    }


def _in_topic(lexicon: Lexicon, shelf: _Shelf, parts: list[list[str]]) -> dict[str, Array]:
    """The cosine between each part of the clue and a word's closest sense, or the word itself."""
    by_sense, by_word = [], []
    own_rows = lexicon.vector_rows[lexicon.word_terms[shelf.words]]
    for part in parts:
        terms = [term for stem in part if (term := lexicon.term(stem)) is not None]
        vector = lexicon.rarity[terms] @ lexicon.vectors[lexicon.vector_rows[terms]]
        if (norm := np.linalg.norm(vector)) > 0 and len(shelf.meanings):
            cosines = lexicon.vectors @ (vector / norm)
            sums = np.add.reduceat(
                cosines.take(shelf.term_rows) * shelf.term_weights, shelf.term_starts
            )
            closest = np.zeros(len(shelf.codes), np.float32)
            np.maximum.at(closest, shelf.meaning_words, sums.take(shelf.meanings))
            by_sense.append(closest)
            by_word.append(cosines.take(own_rows))
    if not by_sense:
        return {}
    return {
        "topic": np.mean(by_sense, 0),
        "best topic squared": np.max(by_sense, 0) ** 2,
        "own topic": np.maximum(np.max(by_word, 0), 0),
    }


def _grammar(shelf: _Shelf, clue: str) -> dict[str, Array]:
    """Agreement in inflection, part of speech and being a name."""
    traits, wanted, announced = shelf.traits, form_wanted(clue), part_wanted(clue)
    features = {}
    if wanted is Form.OWN:
        features["needless inflection"] = traits["only inflected"]
    else:
        features["inflected alike"] = traits[wanted.name.lower()]
    if "v" in announced:
        features["verb wanted"] = traits["verb"]
    if "n" in announced:
        features["noun wanted"] = traits["noun"]
    if announced == {""} and wanted is Form.OWN:
        features["adjective wanted"] = traits["adjective"]
    if any(word[0].isupper() for word in clue.split()[1:]):
        features["name in the clue"] = np.ones(len(shelf.codes), np.float32)
        features["name wanted"] = traits["only a name"]
        features["foreign"] = 1 - traits["defined"]
    return features
