"""What every dictionary is read into."""

from typing import NamedTuple


class Sense(NamedTuple):
    """One meaning, with the words that have it. A bare word list gives words and no text."""

    words: tuple[str, ...]
    text: str = ""
    part: str = ""
    """The part of speech: `n`, `v`, `a`, `r` for an adverb, or nothing if it is not known."""
    aside: bool = False
    """The text only mentions the words, as an example or a note does."""
