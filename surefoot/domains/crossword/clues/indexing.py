"""Turning senses into the arrays of a lexicon."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from surefoot.domains.crossword.clues.morphology import (
    REGULAR_SUFFIXES,
    SUFFIXES,
    Form,
    possible_bases,
    reference_in,
    with_suffix,
)
from surefoot.domains.crossword.clues.ragged import Array, Ragged
from surefoot.domains.crossword.clues.sense import Sense
from surefoot.domains.crossword.clues.spelling import count_letters
from surefoot.domains.crossword.clues.terms import SHORT_PHRASE, phrase_term, phrases, stem, tokens
from surefoot.domains.crossword.clues.topics import (
    DIMENSIONS,
    LEAST_SENSES,
    sense_norms,
    term_vectors,
)
from surefoot.domains.crossword.letters import MAX_LENGTH, grid_form

PARTS = ("", "n", "v", "a", "r")
TRAITS = (
    "defined",
    "senses",
    "several lists",
    "frequency",
    "unseen in text",
    "only a name",
    "only inflected",
    "only generated",
    "noun",
    "verb",
    "adjective",
    "plural",
    "past",
    "gerund",
    "agent",
)
TERM_BYTES = 32
NEIGHBOURS = 32
BORROWED_SENSES = 24
"""How many of its base's senses a derived word takes. Dictionaries put the main ones first."""


def index_of(dictionaries: Iterable[Iterable[Sense]]) -> dict[str, Array]:
    """The arrays that `Lexicon` describes."""
    indexer = _Indexer()
    for senses in dictionaries:
        indexer.add(senses)
    arrays = indexer.arrays()
    del indexer  # what follows needs its memory
    return arrays | _neighbours(arrays) | _topics(arrays)


class _Indexer:
    """Numbers the words, senses and terms of dictionaries, which it takes one at a time."""

    def __init__(self) -> None:
        self._lists: Counter[str] = Counter()
        self._lower_case: set[str] = set()
        self._in_text: Counter[str] = Counter()
        self._senses: defaultdict[str, list[int]] = defaultdict(list)
        self._asides: defaultdict[str, list[int]] = defaultdict(list)
        self._bases: defaultdict[str, dict[str, Form]] = defaultdict(dict)
        self._terms: dict[str, int] = {}
        self._sense_terms = array("i")
        self._sense_starts = array("q", [0])
        self._parts = array("b")

    def add(self, senses: Iterable[Sense]) -> None:
        listed: set[str] = set()
        written: tuple[str, ...] = ()
        words: list[str] = []
        for sense in senses:
            if sense.words != written:  # a word's senses come together
                written = sense.words
                forms = {word: form for word in written if (form := grid_form(word))}
                words = [form for form in dict.fromkeys(forms.values()) if len(form) <= MAX_LENGTH]
                listed.update(words)
                self._lower_case.update([form for word, form in forms.items() if word.islower()])
            if words and sense.text:
                self._add_sense(words, sense)
        self._lists.update(listed)

    def _add_sense(self, words: list[str], sense: Sense) -> None:
        if (reference := reference_in(sense.text)) and (base := grid_form(reference[0])):
            for word in words:
                if word != base:
                    self._bases[word].setdefault(base, reference[1])
            if reference[1] not in (Form.VARIANT, Form.PLURAL):
                return
        self._in_text.update(tokens(sense.text))
        parts = phrases(sense.text)
        terms = [term for part in parts for term in part]
        if not terms:
            return
        if not sense.aside:
            terms += [phrase_term(part) for part in parts if len(part) <= SHORT_PHRASE]
        for word in words:
            (self._asides if sense.aside else self._senses)[word].append(len(self._parts))
        numbers = [self._terms.setdefault(term[:TERM_BYTES], len(self._terms)) for term in terms]
        self._sense_terms.extend(dict.fromkeys(numbers))
        self._sense_starts.append(len(self._sense_terms))
        self._parts.append(PARTS.index(sense.part))

    def arrays(self) -> dict[str, Array]:
        words = sorted(self._lists.keys() | self._regular_forms())
        words.sort(key=len)
        for word in words:
            for base, form in possible_bases(word):
                if base in self._senses:
                    self._bases[word].setdefault(base, form)
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        links = self._links(words)
        self._bases.clear()
        return {
            "letters": np.frombuffer("".join(words).encode(), np.uint8),
            "length_starts": np.searchsorted(lengths, np.arange(MAX_LENGTH + 2)),
            "traits": self._traits(words, links),
            "letter_counts": count_letters(
                [word for word in self._senses or self._lists if len(word) <= 7]
            ),
            "parts": np.array(self._parts, np.int8),
            **links,
            **self._term_arrays(words),
        }

    def _regular_forms(self) -> set[str]:
        """Dictionaries leave out regular inflections, and so do some word lists."""
        forms = set()
        for word, senses in self._senses.items():
            for part in {PARTS[self._parts[sense]] for sense in senses} if len(word) < 16 else ():
                for suffix in REGULAR_SUFFIXES.get(part, ()):
                    forms.add(form := with_suffix(word, suffix))
                    self._bases[form].setdefault(word, SUFFIXES[suffix])
        return forms

    def _links(self, words: list[str]) -> dict[str, Array]:
        senses, forms, starts = array("i"), array("b"), array("q", [0])
        for word in words:
            groups = [(self._senses.get(word), Form.OWN), (self._asides.get(word), Form.ASIDE)]
            for base, form in self._bases.get(word, {}).items():
                groups.append((self._senses.get(base, [])[:BORROWED_SENSES], form))
            for group, form in groups:
                if group:
                    senses.extend(group)
                    forms.extend([form] * len(group))
            starts.append(len(senses))
        return {
            "link_starts": np.array(starts),
            "link_senses": np.array(senses),
            "link_forms": np.array(forms),
        }

    def _traits(self, words: list[str], links: dict[str, Array]) -> Array:
        owners = np.repeat(np.arange(len(words)), np.diff(links["link_starts"]))
        forms = links["link_forms"]
        parts = np.array(self._parts, np.int8)[links["link_senses"]]

        def count(chosen: Array) -> Array:
            return np.bincount(owners[chosen], minlength=len(words))

        own = count(forms == Form.OWN)
        lists = np.array([self._lists[word] for word in words])
        in_text = np.array([self._in_text[word.lower()] for word in words])
        lower_case = np.array([word in self._lower_case for word in words], bool)
        inflected = (forms >= Form.PLURAL) & (forms <= Form.GERUND)
        traits = {
            "defined": own > 0,
            "senses": np.log1p(own),
            "several lists": lists > 1,
            "frequency": np.log1p(in_text) / 2,
            "unseen in text": in_text == 0,
            "only a name": ~lower_case & (lists > 0),
            "only inflected": (own == 0) & (count(inflected) > 0),
            "only generated": lists == 0,
            **{
                name: count((forms <= Form.VARIANT) & (parts == PARTS.index(name[0]))) > 0
                for name in ("noun", "verb", "adjective")
            },
            **{
                name: count(forms == Form[name.upper()]) > 0
                for name in ("plural", "past", "gerund", "agent")
            },
        }
        return np.stack([traits[name].astype(np.float16) for name in TRAITS], axis=1)

    def _term_arrays(self, words: list[str]) -> dict[str, Array]:
        names = np.array(list(self._terms), f"S{TERM_BYTES}")
        order = np.argsort(names)
        places = np.append(np.argsort(order), -1).astype(np.int32)
        terms = places[np.array(self._sense_terms, np.int32)]
        own = (self._terms.get(stem(word.lower()), -1) for word in words)
        starts = np.array(self._sense_starts)
        senses = np.repeat(np.arange(len(self._parts), dtype=np.int32), np.diff(starts))
        postings = Ragged.of(terms, senses, len(names))
        rarity = np.log((len(self._parts) + 1000) / (np.diff(postings.starts) + 1))
        is_word = ~np.char.startswith(names[order], b"=")
        mass = np.bincount(senses, (rarity * is_word)[terms], len(self._parts))
        return {
            "terms": names[order],
            "word_terms": places[np.fromiter(own, np.int32, len(words))],
            "rarity": rarity.astype(np.float32),
            "posting_starts": postings.starts,
            "postings": postings.values,
            "sense_starts": starts,
            "sense_terms": terms,
            "sense_mass": mass.astype(np.float32),
        }


def _neighbours(arrays: dict[str, Array]) -> dict[str, Array]:
    """For each term, those that define it or that it defines, the closest first."""
    names, count = arrays["terms"], len(arrays["terms"])
    heads = np.repeat(arrays["word_terms"].astype(np.int64), np.diff(arrays["link_starts"]))
    chosen = (heads >= 0) & (arrays["link_forms"] <= Form.VARIANT)
    heads, senses = heads[chosen], arrays["link_senses"][chosen]
    used, owners = Ragged(arrays["sense_starts"], arrays["sense_terms"]).rows(senses)
    share = arrays["rarity"][used] / arrays["sense_mass"][senses[owners]]
    keep = ~np.char.startswith(names, b"=")[used] & (used != heads[owners])
    one, other, share = heads[owners][keep], used[keep].astype(np.int64), share[keep]
    pairs, where = np.unique(
        np.concatenate([one * count + other, other * count + one]), return_inverse=True
    )
    strength = np.bincount(where, np.concatenate([share, share]), len(pairs))
    rows, columns = np.divmod(pairs, max(count, 1))
    degree = np.bincount(rows, strength, count) + 1
    closeness = strength / (degree[rows] * degree[columns]) ** 0.25
    order = np.lexsort((-closeness, rows))
    rank = np.arange(len(rows)) - np.searchsorted(rows, rows)
    best = order[rank < NEIGHBOURS]
    return {
        "neighbour_starts": np.searchsorted(rows[best], np.arange(count + 1)),
        "neighbours": columns[best].astype(np.int32),
        "closeness": np.tanh(2 * closeness[best]).astype(np.float32),
    }


def _topics(arrays: dict[str, Array]) -> dict[str, Array]:
    """A sense's headwords count among its terms. Rare terms share a last vector of zeros."""
    senses = Ragged(arrays["sense_starts"], arrays["sense_terms"])
    count = len(arrays["sense_mass"])
    heads = np.repeat(arrays["word_terms"], np.diff(arrays["link_starts"]))
    own = (heads >= 0) & (arrays["link_forms"] == Form.OWN)
    owners = np.repeat(np.arange(count), np.diff(senses.starts))
    with_heads = Ragged.of(
        np.concatenate([owners, arrays["link_senses"][own]]),
        np.concatenate([senses.values, heads[own]]),
        count,
    )
    chosen = np.diff(arrays["posting_starts"]) >= LEAST_SENSES
    chosen &= ~np.char.startswith(arrays["terms"], b"=")
    vectors = np.vstack([term_vectors(with_heads, chosen), np.zeros(DIMENSIONS, np.float32)])
    rows = np.append(np.where(chosen, np.cumsum(chosen) - 1, -1), -1).astype(np.int32)
    return {
        "vectors": vectors,
        "vector_rows": rows,
        "sense_norms": sense_norms(senses, vectors, rows, arrays["rarity"]),
    }
