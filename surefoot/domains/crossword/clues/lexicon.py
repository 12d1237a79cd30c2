"""The index of some dictionaries, built once and then mapped from the cache."""

import hashlib
import logging
import shutil
import zlib
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from surefoot.domains.crossword.clues.dictionaries import Dictionary
from surefoot.domains.crossword.clues.indexing import TERM_BYTES, index_of
from surefoot.domains.crossword.clues.ragged import Array, Ragged
from surefoot.domains.crossword.letters import MAX_LENGTH
from surefoot.solver.storage import cache_dir

VERSION = 3
"""Raise it with any change to what the arrays hold, or to how installed dictionaries are read."""
LARGE = 50_000
"""A lexicon of this many words holds most answers."""
QUICK_BYTES = 500_000


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words, senses and terms, each known by its number. A `*_starts` array makes rows `Ragged`."""

    letters: Array
    """All the words joined, by length and then in alphabetical order."""
    length_starts: Array
    traits: Array
    word_terms: Array
    """Each word's own stem as a term, or -1."""
    letter_counts: Array
    link_starts: Array
    link_senses: Array
    """The senses of each word; `link_forms` says how it comes by them."""
    link_forms: Array
    parts: Array
    sense_starts: Array
    sense_terms: Array
    sense_mass: Array
    """The summed rarity of each sense's words."""
    terms: Array
    rarity: Array
    posting_starts: Array
    postings: Array
    """The senses that hold each term."""
    neighbour_starts: Array
    neighbours: Array
    closeness: Array
    vectors: Array
    vector_rows: Array
    """Each term's row of `vectors`, and after them one for the term -1."""
    sense_norms: Array

    def __len__(self) -> int:
        return len(self.traits)

    def words(self, length: int) -> slice:
        """The numbers of the words of one length."""
        return slice(int(self.length_starts[length]), int(self.length_starts[length + 1]))

    def spellings(self, length: int) -> Array:
        """Those words, as sorted byte strings."""
        start, end = self._letter_starts[length : length + 2]
        return self.letters[start:end].view(f"S{length}")

    def word(self, text: str) -> int | None:
        if not 0 < len(text) <= MAX_LENGTH:
            return None
        place = _find(self.spellings(len(text)), text)
        return None if place is None else self.words(len(text)).start + place

    def term(self, text: str) -> int | None:
        return _find(self.terms, text[:TERM_BYTES])

    def senses_with(self, terms: Array) -> tuple[Array, Array]:
        return Ragged(self.posting_starts, self.postings).rows(terms)

    def terms_of(self, senses: Array) -> tuple[Array, Array]:
        return Ragged(self.sense_starts, self.sense_terms).rows(senses)

    def near(self, term: int) -> tuple[Array, Array]:
        row = slice(*self.neighbour_starts[term : term + 2])
        return self.neighbours[row], self.closeness[row]

    @cached_property
    def _letter_starts(self) -> Array:
        sizes = np.diff(self.length_starts) * np.arange(MAX_LENGTH + 1)
        return np.concatenate([[0], np.cumsum(sizes)])


def _find(texts: Array, text: str) -> int | None:
    key = np.array(text, texts.dtype)  # of another width, numpy would convert all of `texts`
    place = int(np.searchsorted(texts, key))
    return place if place < len(texts) and texts[place] == key else None


def open_lexicon(dictionaries: Sequence[Dictionary]) -> Lexicon:
    """From the cache, where it is put if it is missing, out of date or damaged."""
    versions = [str(VERSION), *(dictionary.fingerprint for dictionary in dictionaries)]
    return _open(tuple(dictionaries), _digest(versions), cache_dir() / "crossword")


@lru_cache(maxsize=2)
def _open(dictionaries: tuple[Dictionary, ...], version: str, cache: Path) -> Lexicon:
    if not dictionaries:
        return Lexicon(**index_of([]))
    folder = cache / _digest([str(dictionary.path.resolve()) for dictionary in dictionaries])
    with ExitStack() as stack:
        with suppress(OSError):  # a cache that cannot be written may still be read
            cache.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder.with_suffix(".lock")))
        with suppress(OSError):
            if (folder / "stamp").read_bytes() == _stamp(folder, version):
                return _load(folder)
        arrays = _index(dictionaries)
        try:
            _store(arrays, folder, version)
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            logging.getLogger("surefoot").warning(
                "The dictionaries' index cannot be kept in %s (%s), so each run builds it again."
                " Set SUREFOOT_CACHE_DIR to a folder that can be written.",
                *(cache, error.strerror or "the disk may be full"),
            )
            return Lexicon(**arrays)
        return _load(folder)


def _index(dictionaries: Sequence[Dictionary]) -> dict[str, Array]:
    from rich.console import Console

    with ExitStack() as stack:
        if sum(dictionary.size for dictionary in dictionaries) > QUICK_BYTES:
            console = Console(stderr=True)
            console.print("Indexing the dictionaries: once, in about a minute.", style="dim")
            stack.enter_context(console.status("This may take a minute."))
        return index_of(dictionary.senses() for dictionary in dictionaries)


def _paths(folder: Path) -> list[Path]:
    return [folder / f"{field.name}.npy" for field in fields(Lexicon)]


def _load(folder: Path) -> Lexicon:
    return Lexicon(*(np.asarray(np.load(path, mmap_mode="r")) for path in _paths(folder)))


def _store(arrays: Mapping[str, Array], folder: Path, version: str) -> None:
    """Into new files, since another run may have the old ones mapped. The stamp comes last."""
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)
    folder.mkdir()
    for path in _paths(folder):
        np.save(path, arrays[path.stem])
    (folder / "stamp").write_bytes(_stamp(folder, version))


def _stamp(folder: Path, version: str) -> bytes:
    checksum = 0
    for path in _paths(folder):
        with path.open("rb") as file:
            while block := file.read(2**20):
                checksum = zlib.crc32(block, checksum)
    return f"{version} {checksum}".encode()


def _digest(texts: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:16]
