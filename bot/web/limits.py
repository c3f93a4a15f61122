"""Rate limits, and the limit on active conversations."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.web.guards import Refusal

IDLE_SECONDS = 600
MOST_WAITING = 500
# A whole room of visitors may share an address, but one client cannot evade the limit by
# inventing senders.
CONVERSATIONS_PER_ADDRESS = 50
_MINUTE = 60


class Counts:
    """Counts for each key over a minute that starts at its first use. Idle keys are forgotten."""

    def __init__(self, forget_after: float) -> None:
        self._forget_after = forget_after
        self.entries: OrderedDict[str, tuple[float, int]] = OrderedDict()  # Oldest minute first.

    def forget(self, now: float) -> None:
        while self.entries and self.next_free(now) <= 0:
            self.entries.popitem(last=False)

    def next_free(self, now: float) -> float:
        return next(iter(self.entries.values()))[0] + self._forget_after - now

    def add(self, key: str, now: float, amount: int, limit: int) -> int:
        """0 if `amount` more fit within the limit; otherwise the seconds until they will."""
        start, count = self.entries.get(key, (-math.inf, 0))
        if now - start >= _MINUTE:
            start, count = now, 0
            self.entries.pop(key, None)
        if limit and count + amount > limit:
            return math.ceil(start + _MINUTE - now)
        self.entries[key] = (start, count + amount)
        return 0


class Limits:
    def __init__(
        self, per_minute: int, conversations: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """A limit of 0 is none."""
        self._per_minute, self._most_live, self._clock = per_minute, conversations, clock
        self._senders, self._addresses = Counts(IDLE_SECONDS), Counts(_MINUTE)
        self._waiting = 0

    @property
    def live(self) -> int:
        self._senders.forget(self._clock())
        return len(self._senders.entries)

    @contextmanager
    def admitting(self, sender: str, address: str, *, is_message: bool) -> Iterator[None]:
        """Hold a place for one request, or refuse it at once."""
        now, limit = self._clock(), self._per_minute
        self._addresses.forget(now)
        if self._waiting >= MOST_WAITING:
            raise Refusal(503, "The robot is very busy. Try again in a moment.", retry_after=2)
        if 0 < self._most_live <= self.live and sender not in self._senders.entries:
            message = f"The robot is in {self._most_live:,} conversations, its limit. Try later."
            raise Refusal(503, message, retry_after=math.ceil(self._senders.next_free(now)))
        if wait := self._addresses.add(address, now, 1, limit * CONVERSATIONS_PER_ADDRESS):
            message = f"Too many requests come from your address. Try again in {wait} s."
            raise Refusal(429, message, retry_after=wait)
        if wait := self._senders.add(sender, now, is_message, limit):
            message = f"The limit is {limit:,} messages a minute. Try again in {wait} s."
            raise Refusal(429, message, retry_after=wait)
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
