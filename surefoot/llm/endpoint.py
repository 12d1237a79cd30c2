"""One OpenAI-compatible server: sending to it, and the one policy for when it fails."""

import asyncio
import email.utils
import json
import os
import random
import re
import time
from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import openai
from instructor import Mode
from instructor.processing import handle_response_model

from surefoot.llm.cache import Completion
from surefoot.llm.dialect import MODES, Dialect, is_refusal, what_to_fix
from surefoot.llm.prompts import Prompt
from surefoot.solver.errors import EndpointError
from surefoot.solver.guide import GuideLost

RETRY_SECONDS = (0.5, 1.0, 2.0)
LONGEST_RETRY_AFTER = 60.0
CONNECT_SECONDS = 5.0
MAX_REPLY_BYTES = 4 * 2**20


class Refused(Exception):
    """The server turned down this one request. Others may still work."""


class Unanswered(GuideLost):
    """A request outlived its deadline, and may be billed all the same."""


class _Transient(Exception):
    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class Endpoint:
    """Lives on one event loop. The libraries' own retries would multiply, so they are off."""

    def __init__(self, base_url: str, api_key: str, deadline: float, own_headers: bool) -> None:
        self._key = api_key
        self._deadline = deadline
        self._host = urlsplit(base_url).netloc.rpartition("@")[2]
        self._dialects: dict[str, Dialect] = defaultdict(Dialect)
        self._quiet_until = 0.0
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=api_key or "unused",
            max_retries=0,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),
            default_headers={} if own_headers else _without_ambient_headers(api_key),
        )

    async def close(self) -> None:
        await self._client.close()

    async def complete(self, model: str, prompt: Prompt, settings: Mapping[str, Any]) -> Completion:
        """Raises `EndpointError`, `GuideLost` or `Refused`."""
        dialect, pauses = self._dialects[model], iter(RETRY_SECONDS)
        limit = settings["max_tokens"]
        while True:
            await asyncio.sleep(self._quiet_until - time.monotonic())
            limit = min(limit, dialect.longest_reply)
            mode, parameters = dialect.mode, dialect.parameters({**settings, "max_tokens": limit})
            try:
                completion = await self._post(model, prompt, MODES[mode], parameters)
            except openai.APIStatusError as error:
                said, status = self._redact(error.response.text), error.status_code
                wait = _retry_after(error.response.headers)
                if shorter := dialect.shorter(limit, status, said):
                    limit = shorter
                    continue
                if dialect.adapt(mode, parameters, status, said):
                    continue
                self._raise_if_hopeless(model, status, said, wait)
                if is_refusal(status):
                    raise Refused(f"HTTP {status}: {_gist(said)}") from None
                fault = _Transient(f"HTTP {status}: {_gist(said)}", wait)
            except _Transient as error:
                fault = error
            else:
                dialect.has_answered = True
                return completion
            pause = next(pauses, None)
            if pause is None or (fault.wait or 0) > LONGEST_RETRY_AFTER:
                raise GuideLost(str(fault))
            if fault.wait is None:
                await asyncio.sleep(pause * random.uniform(0.75, 1))
            else:  # the server spoke to all of our requests, not just to this one
                self._quiet_until = max(self._quiet_until, time.monotonic() + fault.wait)

    async def _post(
        self, model: str, prompt: Prompt, mode: Mode, parameters: Mapping[str, Any]
    ) -> Completion:
        messages = [{"role": "user", "content": _encodable(prompt.text)}]
        try:
            _, request = handle_response_model(prompt.schema, mode=mode, messages=messages)
        except ValueError:  # a strict schema cannot describe every action, a mapping for one
            _, request = handle_response_model(prompt.schema, mode=Mode.JSON, messages=messages)
        create = self._client.chat.completions.with_streaming_response.create
        body = bytearray()
        try:
            # The client's own timeout is per read, which a dripping reply would outlive.
            async with (
                asyncio.timeout(self._deadline),
                create(model=model, **request, **parameters) as response,
            ):
                async for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise _Transient("the reply is far too long")
        except TimeoutError:
            raise Unanswered(f"no whole reply within {self._deadline:g} s") from None
        except openai.APIStatusError:
            raise
        except Exception as error:  # a body that breaks off raises the transport's own errors
            cause = error.__cause__ or error
            never_connected = type(cause).__name__.startswith("Connect")
            if never_connected and not self._has_answered:
                raise EndpointError(
                    f"cannot connect to {self._host} ({self._redact(str(cause)) or 'timed out'}): "
                    "start the server, or correct --base-url"
                ) from None
            raise _Transient(self._redact(str(cause)) or type(cause).__name__) from None
        return self._read(model, bytes(body), prompt)

    def _read(self, model: str, body: bytes, prompt: Prompt) -> Completion:
        try:
            reply = json.loads(body)
            choice = reply["choices"][0]
            text = _text_of(choice["message"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            said = self._redact(body[:10_000].decode(errors="replace"))
            if said.lstrip().startswith("{"):  # some gateways report an error with a 200
                self._raise_if_hopeless(model, 200, said, None)
            gist = _gist(said)
            raise _Transient(
                f"the reply is not a chat completion, so check --base-url: {gist}"
            ) from None
        text, truncated = (
            _encodable(self._redact(text, 16)),
            choice.get("finish_reason") == "length",
        )
        match reply.get("usage"):
            case {"prompt_tokens": int(sent), "completion_tokens": int(written)} if (
                0 < sent < 2**31 and 0 <= written < 2**31
            ):
                return Completion(text, truncated, sent, written, estimated=False)
        return Completion(text, truncated, len(prompt.text) // 3, len(text) // 3, estimated=True)

    @property
    def _has_answered(self) -> bool:
        return any(dialect.has_answered for dialect in self._dialects.values())

    def _raise_if_hopeless(self, model: str, status: int, said: str, wait: float | None) -> None:
        mend = what_to_fix(model, status, said, wait, self._dialects[model].has_answered)
        if mend is None:
            return
        fault = GuideLost if self._dialects[model].has_answered else EndpointError
        raise fault(f"{self._host} {mend} (HTTP {status}: {_gist(said)})") from None

    def _redact(self, text: str, shortest: int = 8) -> str:
        """A short key is a placeholder such as "ollama": no secret, and likely to be a word."""
        return text.replace(self._key, "[key]") if len(self._key) >= shortest else text


def _text_of(message: Mapping[str, Any]) -> str:
    if calls := message.get("tool_calls"):
        content = calls[0]["function"]["arguments"]
    else:
        content = message.get("content") or ""
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content if isinstance(content, str) else json.dumps(content)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value):
        return float(value)
    date = email.utils.parsedate_tz(value)
    return max(0, email.utils.mktime_tz(date) - time.time()) if date else None


def _gist(body: str) -> str:
    """A server's complaint, in one short line."""
    message = re.search(r'"message"\s*:\s*"((?:[^"\\]|\\.)*)"', body[:10_000])
    return " ".join((message[1] if message else body[:1000]).split())[:160] or "(empty)"


def _encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which neither UTF-8 nor SQLite can."""
    return text.encode(errors="replace").decode()


def _without_ambient_headers(api_key: str) -> dict[str, Any]:
    """Headers that the environment set up for another server, which openai would send to any."""
    custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
    names = [
        "OpenAI-Organization",
        "OpenAI-Project",
        *(h.partition(":")[0].strip() for h in custom),
    ]
    omitted = {name: openai.omit for name in names if name and name.lower() != "authorization"}
    return {**omitted, "Authorization": f"Bearer {api_key or 'unused'}"}
