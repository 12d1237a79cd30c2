"""Making sense of a server's refusals: what to ask differently, and what only the user can fix."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from instructor import Mode

MODES = (Mode.JSON_SCHEMA, Mode.JSON, Mode.TOOLS, Mode.MD_JSON)
SHORTEST_REPLY = 256

_words = partial(re.compile, flags=re.IGNORECASE)
_FORMAT = _words(r"response.format|schema|json.(object|mode)|tool|function|grammar")
_LIMIT = _words(r"max_(completion_|new_)?tokens|in the completion")
_TOO_MUCH = _words(r"too (large|high|big)|at most|exceed|less than|maximum|<=|range")
_THIS_PROMPT = _words(r"context.(length|size|window)|too (long|many tokens)|content.(filter|polic)")
_NO_MODEL = _words(r"(invalid|unknown|no such|not a valid) model|model.{0,80}not.(found|exist)")
_NO_KEY = _words(r"(invalid|incorrect).api.key|api key not valid")
_NO_QUOTA = _words(r"insufficient.quota|credit balance")


def is_refusal(status: int) -> bool:
    """Whether sending the same request again is pointless."""
    return status == 501 or (400 <= status < 500 and status not in (408, 409, 425, 429))


@dataclass
class Dialect:
    """What has been learnt of how to talk to one model."""

    mode: int = 0
    refused: set[str] = field(default_factory=set)
    longest_reply: int = 2**31
    has_answered: bool = False

    def parameters(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        parameters = dict(settings)
        if "max_tokens" in self.refused:
            parameters["max_completion_tokens"] = parameters["max_tokens"]
        return {name: value for name, value in parameters.items() if name not in self.refused}

    def shorter(self, limit: int, status: int, said: str) -> int | None:
        """A lower reply limit to try, if this one was too high. Budgets rest on there being one."""
        if not (is_refusal(status) and _limit_is_too_high(said) and limit > SHORTEST_REPLY):
            return None
        if not _THIS_PROMPT.search(said):
            self.longest_reply = min(self.longest_reply, limit // 2)
        return limit // 2

    def adapt(self, mode: int, sent: Mapping[str, Any], status: int, said: str) -> bool:
        """Learn from a failure. True if the request is worth sending again in its new form."""
        if any(fault.search(said) for fault in (_THIS_PROMPT, _NO_KEY, _NO_QUOTA, _NO_MODEL)):
            return False
        invalid = status in (400, 415, 422, 501) and not _limit_is_too_high(said)
        if invalid and (named := [name for name in sent if re.search(rf"\b{name}\b", said)]):
            if named[0] == "max_completion_tokens" and named[0] not in self.refused:
                logging.getLogger("surefoot").warning(
                    "The server takes no reply limit, so calls in flight can overrun a budget."
                )
            self.refused.add(named[0])
            return True
        # Some servers fail on a schema with a 404 or a 500, and some do not say what is wrong.
        about_format = _FORMAT.search(said) and (invalid or status in (404, 500))
        if mode + 1 < len(MODES) and (about_format or (invalid and not self.has_answered)):
            self.mode = max(self.mode, mode + 1)
            return True
        return False


def what_to_fix(model: str, status: int, said: str, wait: float | None, worked: bool) -> str | None:
    """What the user must do, if no retry can help. `worked` says that the model has answered."""
    if status in (401, 403) or _NO_KEY.search(said):
        return "refused the API key: set OPENAI_API_KEY to one that may use this model"
    # A limit for each minute may be called a quota too, but then says when to retry.
    spent = "exceeded your current quota" in said and wait is None and "retry" not in said.lower()
    if status == 402 or spent or _NO_QUOTA.search(said):
        return "says that the account has no quota left: add credit, or use another key"
    if status in (404, 405, 410) or _NO_MODEL.search(said):
        return f"has no model {model!r}: check its name, and that --base-url ends in /v1"
    if is_refusal(status) and not worked and not _THIS_PROMPT.search(said):
        return f"refuses every form of request for {model!r}: check its name and --base-url"
    return None


def _limit_is_too_high(said: str) -> bool:
    return bool(_LIMIT.search(said) and _TOO_MUCH.search(said))
