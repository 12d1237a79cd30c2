"""Finding the arithmetic in a reply: after its label, in its box, under its Markdown and LaTeX."""

import re

from surefoot.checkers.text import plain

_BARE = re.compile(r"[0-9(][0-9+\-*/()= ]*[0-9)]")
_TAGGED = re.compile(r"<answer>([^<]*)</answer>")
_TEXT = re.compile(r"\\text(?:bf)?\{([^{}]*)\}")
_SHORT_FRACTION = re.compile(r"(\\[dt]?frac) ?([0-9])([0-9])")
_MARKUP = re.compile(
    r"```[a-z]*\n|[`$\"'✓✔✅\ufe0f]|\\[()\[\],;:! ]|\\(?=\*)"
    r"|\\(?:left|right|bigg?[lr]?|displaystyle|mathbf|q?quad|checkmark)\b"
    # Two stars are bold type, unless they stand between two operands as a power does.
    r"|(?<![0-9)\]}*])(?<![0-9)\]}] )\*\*|\*\*(?! *[-0-9(\[{*])"
)
_LABEL = re.compile(r"\b(?:answer|solution|expression)\b *(?:is\b:?|[:=]|\n)")
_WORD = re.compile(r"(?<![\\a-z])[a-z]{2}")
_RULE = re.compile(r"\s*+(-{3,}\s*)?")
_BOX = r"\boxed{"


def undress(text: str) -> str:
    """The one line of arithmetic that a reply gives as its answer. Nothing beside it is dropped."""
    if _BARE.fullmatch(text) and "**" not in text:  # for speed only
        return text
    text = _TEXT.sub(r"\1", plain(text).lower())
    text = _MARKUP.sub(" ", _SHORT_FRACTION.sub(r"\1{\2}{\3}", text))
    if tagged := _TAGGED.findall(text):
        text = tagged[-1]
    if _BOX in text:
        text = _LABEL.split(_around_last_box(text))[-1].replace(r"\boxed", "")
    *before, text = _LABEL.split(text)
    lines = [line.strip() for line in text.splitlines() if not _RULE.fullmatch(line)]
    if before:  # prose may follow a labelled answer
        prose = [number for number, line in enumerate(lines) if number and _WORD.search(line)]
        lines = lines[: min(prose, default=None)]
    # A line break is no multiplication sign.
    text = re.sub(r"(?<=[0-9)\]])\n(?=[0-9(\[])", ";", "\n".join(lines))
    return re.sub(r"(= *[0-9]+) *!$", r"\1", text.removesuffix(".").strip())


def _around_last_box(text: str) -> str:
    """What is in the box, or its whole line if the arithmetic goes on outside it."""
    start = text.rindex(_BOX)
    depth = 0
    for end in range(start + len(_BOX) - 1, len(text)):
        depth += (text[end] == "{") - (text[end] == "}")
        if not depth:
            break
    before, after = text[:start].rpartition("\n")[2], text[end + 1 :].partition("\n")[0]
    alone = re.search(r"(^|[.,:]|(?<![\\a-z])[a-z]{2,})$", before.rstrip()) and re.match(
        r"$|[.,]|\(?[a-z]{2}", after.lstrip()
    )
    inside = text[start + len(_BOX) : end]
    return inside if alone and not depth else before + text[start : end + 1] + after
