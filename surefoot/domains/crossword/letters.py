"""Words as a grid holds them: the letters A to Z and nothing else."""

import re
import unicodedata
from string import ascii_uppercase

ALPHABET = ascii_uppercase
MAX_LENGTH = 100

_LIGATURES = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "æ": "ae", "œ": "oe", "ø": "o"})
_UNWRITTEN = re.compile(r"[\s\-‐‑–—'‘’.,!?\"“”_]")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    parts = unicodedata.normalize("NFKD", text.translate(_LIGATURES))
    return "".join(part for part in parts if not unicodedata.combining(part))


def grid_form(word: str) -> str | None:
    """`Café au lait` as CAFEAULAIT. None if it holds a digit, a symbol or another script."""
    if not (word.isascii() and word.isalpha()):
        word = _UNWRITTEN.sub("", unaccented(word)).upper()
        if not (word.isascii() and word.isalpha()):
            return None
    return word.upper()
