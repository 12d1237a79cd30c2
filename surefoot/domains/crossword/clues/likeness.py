"""Answers that are spelt like a word of their clue: SWERD for a sword, OILER for one who oils."""

from itertools import accumulate

import numpy as np

from surefoot.domains.crossword.clues.morphology import (
    PREFIXES,
    SUFFIXES,
    Form,
    form_wanted,
    possible_bases,
    with_suffix,
)
from surefoot.domains.crossword.clues.ragged import Array
from surefoot.domains.crossword.clues.spelling import codes_of, spelt
from surefoot.domains.crossword.clues.terms import content_words, tokens
from surefoot.domains.crossword.letters import ALPHABET

MAX_WORDS = 12
MAX_LETTERS = 30

_VOWELS = codes_of(list("AEIOUY"), 1)
_CUES = {
    "RE": "again anew back",
    "UN": "not release remove undo free cancel reverse",
    "EN": "into put make cause",
    "EM": "into put make",
    "Y": "containing like full covered infested resembling filled having",
    "AL": "pertaining relating according",
    "AR": "pertaining relating",
    "IC": "pertaining relating",
    "EE": "is whom",
    "ER": "who that more",
    "EST": "most",
}
"""Words in a clue that call for an affix."""


def coinages(clue: str, length: int) -> list[str]:
    """Words that no list need hold: the clue's own, cut, affixed or changed by a letter."""
    found = set(_affixed(clue))
    for word in _words(clue):
        found |= {word[:length], word[-length:]}
        for place in range(len(word) + 1):
            head, tail = word[:place], word[place:]
            if len(word) == length + 1:
                found.add(head + tail[1:])
            elif len(word) in (length - 1, length):
                rest = tail[1:] if len(word) == length else tail
                found.update(head + letter + rest for letter in ALPHABET)
    return sorted(word for word in found if len(word) == length)


def likeness(clue: str, codes: Array) -> dict[str, Array]:
    count, length = codes.shape
    columns = np.ascontiguousarray(codes.T)
    names = ("same", "one letter off", "alike", "same start", "cut from", "same consonants")
    found: dict[str, Array] = {name: np.zeros(count, np.float32) for name in names}
    words = _words(clue)
    for word in words:
        letters = codes_of([word], len(word))[0]
        common = _common_letters(letters, columns)
        # Every score is 0 for the many that share neither the first letter nor enough others.
        enough = min((length + len(word)) // 4 + 1, length)
        rows = np.flatnonzero((common >= enough) | (columns[0] == letters[0]))
        for name, score in _scores(letters, columns[:, rows], common[rows]).items():
            found[name][rows] = np.maximum(found[name][rows], score)
    found["alike in a short clue"] = found["alike"] / max(len(words), 1)
    texts = spelt(codes)
    affixed = {word.encode(): cued for word, cued in _affixed(clue).items() if len(word) == length}
    found["affixed"] = np.isin(texts, list(affixed) or [b""])
    found["affixed on cue"] = np.isin(texts, [word for word in affixed if affixed[word]] or [b""])
    return found


def _scores(letters: Array, columns: Array, common: Array) -> dict[str, Array]:
    """How one word of the clue is like each answer, with which it has `common` letters."""
    length, size = len(columns), len(letters)
    same = (common == length) & (size == length)
    start = sum(accumulate(columns[:4][:size] == letters[:4][:length, None], np.logical_and))
    consonants = letters[~np.isin(letters, _VOWELS)]
    scores = {
        "one letter off": common >= max(length, size, 4) - 1,
        "alike": np.maximum(4 * common / (length + size) - 1, 0),
        "same start": np.maximum(start - 1, 0) / 3,
        "cut from": common == length,
    }
    if abs(size - length) <= 1:
        in_order = _common_letters(consonants, columns) >= max(len(consonants), 2)
        scores["same consonants"] = (start > 0) & in_order
    return {"same": same} | {name: ~same * score for name, score in scores.items()}


def _words(clue: str) -> list[str]:
    words = (word.upper() for word in content_words(clue) if 2 < len(word) <= MAX_LETTERS)
    return list(dict.fromkeys(words))[:MAX_WORDS]


def _affixed(clue: str) -> dict[str, bool]:
    """The clue's words with another affix, and whether the clue calls for that affix."""
    said, wanted = set(tokens(clue)), form_wanted(clue)
    forms: dict[str, bool] = {}
    for word in _words(clue):
        bases = [base for base, form in possible_bases(word) if form is not Form.DERIVED]
        for base in (word, *bases):
            made = [(affix, with_suffix(base, affix)) for affix in SUFFIXES]
            for affix, form in made + [(affix, affix + base) for affix in PREFIXES]:
                cued = SUFFIXES.get(affix) is wanted or bool(
                    said & set(_CUES.get(affix, "").split())
                )
                if form != word:
                    forms[form] = forms.get(form, False) or cued
    return forms


def _common_letters(letters: Array, columns: Array) -> Array:
    """The longest common subsequence with every word at once, bit-parallel."""
    places = np.zeros(26, np.uint32)
    np.bitwise_or.at(places, letters, (1 << np.arange(len(letters))).astype(np.uint32))
    state = np.full(columns.shape[1], 2**32 - 1, np.uint32)
    for column in columns:
        matched = state & places.take(column)
        state = (state + matched) | (state - matched)
    common: Array = np.bitwise_count(~state).astype(np.int16)
    return common
