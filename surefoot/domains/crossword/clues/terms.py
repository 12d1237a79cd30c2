"""Text as the index sees it: the stems of its content words."""

import re
import threading

import Stemmer

from surefoot.domains.crossword.letters import unaccented

_WORD = re.compile(r"[a-z]+")
_STOP_WORDS = frozenset(
    _WORD.findall(
        """a an the to of or and in on at by for with as from is are was be been being it its that
        which who whom whose this these those one any some something someone esp especially etc e g
        i s also so such hence usually having his her their them he they into upon used"""
    )
)
SHORT_PHRASE = 3

_local = threading.local()  # a stemmer has state, so threads must not share one


def tokens(text: str) -> list[str]:
    return _WORD.findall(unaccented(text).lower())


def content_words(text: str) -> list[str]:
    return [token for token in tokens(text) if token not in _STOP_WORDS]


def stem(word: str) -> str:
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english", 0)
    return str(_local.stemmer.stemWord(word))


def phrases(text: str) -> list[list[str]]:
    """The stems of each part that semicolons or full stops set off."""
    parts = map(content_words, text.replace(". ", ";").split(";"))
    return [list(map(stem, words)) for words in parts if words]


def phrase_term(stems: list[str]) -> str:
    """One term for a whole phrase, so that `to entice` finds where it is a definition by itself."""
    return "=" + " ".join(sorted(stems))
