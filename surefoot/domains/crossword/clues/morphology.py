"""English word forms: how a word derives from another, and which form a clue calls for."""

import re
from collections.abc import Iterator
from enum import IntEnum

from surefoot.domains.crossword.clues.terms import content_words, stem, tokens


class Form(IntEnum):
    """How a word comes by a sense."""

    OWN = 0
    VARIANT = 1
    PLURAL = 2
    PAST = 3
    GERUND = 4
    AGENT = 5
    DERIVED = 6
    ASIDE = 7


INFLECTIONS = (Form.PLURAL, Form.PAST, Form.GERUND, Form.AGENT)
SUFFIXES = {
    "S": Form.PLURAL,
    "ED": Form.PAST,
    "ING": Form.GERUND,
    "ER": Form.AGENT,
    **dict.fromkeys(("Y", "LY", "AL", "AR", "EN", "EE", "IC", "ISH", "EST", "NESS"), Form.DERIVED),
}
PREFIXES = ("RE", "UN", "EN", "EM", "BE", "DE", "A")
REGULAR_SUFFIXES = {"": ("S",), "n": ("S",), "v": ("S", "ED", "ING", "ER")}

_REFERENCE = re.compile(
    r"\W*(?:\([^()]*\)\W*)?(?:obs\. )?(?:"
    r"(?P<PLURAL>pl\.) of|(?P<GERUND>p\. pr\.) of|(?P<AGENT>compar\.) of|(?P<DERIVED>superl\.) of"
    r"|(?P<PAST>(?:imp|p\. p)\.[a-z.& ]{0,15}) of"
    r"|see|same as|(?:an? )?(?:\w+ )?(?:form|variant|spelling) of"
    r") (?:the |\d\w+ )?(?P<base>[a-z-]+)(?:\W*$|[.,;])",
    re.IGNORECASE,
)
_DOUBLES = re.compile(r"(?<![AEIOU])[AEIOU][BDGLMNPRT]$")
_AFTER_A_VERB = frozenset(tokens("a an the up down out off away over again back about or and"))
_IRREGULAR_PAST = frozenset(
    tokens(
        """ate became began bent bit blew bore bought broke brought built came caught chose did
        drank drew drove dug fed fell felt flew fought found gave got grew had held hid hung
        kept knew laid led lent lit lost made meant met paid ran rang rode said sang sank sat
        sent shook slept sold sought spent spoke stole stood struck swam taught thought threw
        told took tore was went wept were won wore wrote"""
    )
)


def reference_in(text: str) -> tuple[str, Form] | None:
    """The word that a definition such as `See Emir` or `pl. of Goose` only points to."""
    found = _REFERENCE.match(text)
    if not found:
        return None
    kinds = (Form[name] for name, label in found.groupdict().items() if label and name != "base")
    return found["base"], next(kinds, Form.VARIANT)


def with_suffix(word: str, suffix: str) -> str:
    """The regular spelling. A final consonant doubles only in a word of one syllable."""
    consonant_y = word[-1] == "Y" and word[-2:-1] not in "AEIOU"
    if suffix == "S":
        if consonant_y:
            return word[:-1] + "IES"
        return word + ("ES" if word.endswith(("S", "X", "Z", "CH", "SH")) else "S")
    if consonant_y and suffix[0] not in "IY":
        return word[:-1] + "I" + suffix
    if suffix[0] in "AEIY":
        if word[-1] == "E":
            return word[:-1] + suffix
        if _DOUBLES.search(word) and sum(map(word.count, "AEIOU")) == 1:
            return word + word[-1] + suffix
    return word + suffix


def possible_bases(word: str) -> Iterator[tuple[str, Form]]:
    """Strings that would give the word by one affix. Most are not words."""
    for size in range(1, min(5, len(word) - 1)):
        root, suffix = word[:-size], word[-size:]
        if (form := SUFFIXES.get(suffix)) is None:
            continue
        for base in (root, root + "E", root[:-1], root[:-1] + "Y", root[:-2] + "Y"):
            doubled = base + base[-1] == root and suffix[0] in "AEIY"
            if len(base) > 2 and (base == root or doubled or with_suffix(base, suffix) == word):
                yield base, form
    for size in (1, 2):
        if word[:size] in PREFIXES and len(word) > size + 2:
            yield word[size:], Form.DERIVED


def form_wanted(clue: str) -> Form:
    """The inflection that the clue's own grammar suggests, by its first part."""
    first = clue.partition(";")[0]
    words = tokens(first)
    if re.search(
        r"^(one|someone|something|a person|that) (who|that|which)\b|^more ", first.lower()
    ):
        return Form.AGENT
    content = content_words(re.split(r",|\b(?:of|in|for|with|on|that|from|to)\b", first.lower())[0])
    if not content or words[0] in ("a", "an", "to"):
        return Form.OWN
    if content[0] in _IRREGULAR_PAST or _inflected(content[0], "ed"):
        # "Chased up a tree" is a past tense, and "Boiled rice" is rice.
        verb = content[0] in _IRREGULAR_PAST or len(content) == 1 or words[1] in _AFTER_A_VERB
        return Form.PAST if verb else _by_number(content[-1])
    if _inflected(content[0], "ing") and len(content) == 1:
        return Form.GERUND
    if words[0] == "plural" or _by_number(content[0]) is Form.PLURAL:
        return Form.PLURAL
    return _by_number(content[-1])


def part_wanted(clue: str) -> set[str]:
    """The parts of speech that the openings of the clue's parts announce."""
    openings = (words[0] for part in clue.split(";") if (words := tokens(part)))
    return {{"to": "v", "a": "n", "an": "n", "the": "n"}.get(word, "") for word in openings}


def _inflected(word: str, suffix: str) -> bool:
    return word.endswith(suffix) and stem(word) != word


def _by_number(word: str) -> Form:
    plural = _inflected(word, "s") and not word.endswith(("ss", "us", "is"))
    return Form.PLURAL if plural else Form.OWN
