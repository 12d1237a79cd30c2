"""The budgets that run out on their own: time and memory."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

POLL_SECONDS = 0.02
MEGABYTE = 2**20


class Stop(BaseException):
    """Ends a search. Not an `Exception`, so that no handler in a domain or guide swallows it."""

    def __init__(self, cause: str, reason: str) -> None:
        super().__init__(reason)
        self.cause = cause
        self.reason = reason


def out_of(budget: str, limit: str) -> Stop:
    return Stop(budget, f"the {budget} budget ran out ({limit})")


class Clock:
    """Watches one run. `on_poll` is called some fifty times a second, and may raise `Stop`."""

    def __init__(self, seconds: float, megabytes: float, on_poll: Callable[[], None]) -> None:
        self._seconds = seconds
        self._megabytes = megabytes
        self._on_poll = on_poll
        self._started = time.monotonic()
        self.next_poll = self._started + min(POLL_SECONDS, seconds)
        self._first_resident: int | None = None

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def left(self) -> float:
        return self._seconds - self.elapsed

    def poll(self) -> None:
        if self.left <= 0:
            raise out_of("time", f"{self._seconds:g} s")
        self.next_poll = time.monotonic() + POLL_SECONDS
        if self._grown() > self._megabytes * MEGABYTE:
            raise out_of("memory", f"{self._megabytes:g} MB")
        self._on_poll()

    def _grown(self) -> int:
        """Growth since the first poll, so that a host program's own data is not charged."""
        import psutil  # most runs end before their first poll

        resident = psutil.Process().memory_info().rss
        if self._first_resident is None:
            self._first_resident = resident
        return resident - self._first_resident

    @contextmanager
    def running(self) -> Iterator[None]:
        """Make this the clock that `checkpoint` consults."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Clock | None] = ContextVar("clock", default=None)


def checkpoint() -> None:
    """Let the running search stop here if it is out of time or memory. Cheap enough for loops."""
    clock = _current.get()
    if clock is not None and time.monotonic() >= clock.next_poll:
        clock.poll()


def seconds_left() -> float:
    """The time that the running search has left, for code that can settle for a rougher result."""
    clock = _current.get()
    return math.inf if clock is None else clock.left
