"""The requests that are being worked on: a retry joins its first attempt, and work that nobody
waits for is dropped."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any

from bot.walking.dialogue import REQUEST
from bot.web.guards import Refusal
from policies.progress import Latest, reporting_to
from robot_bridge.nao.legs import Halt

# Time for a client that lost its connection, or gave up waiting, to ask again. Most turns end
# sooner, and are then saved although their visitor has gone.
GRACE_SECONDS = 4.0
_STOPPING_SECONDS = 0.3


@dataclass
class _Work:
    sender: str
    task: "asyncio.Task[Any]"
    progress: Latest
    halt: Halt  # Keeps a real robot from walking on for a request that has failed.
    waiting: int = 0
    drop: asyncio.TimerHandle | None = None


class Pending:
    def __init__(self, *, may_drop: bool) -> None:
        """Nothing may be dropped where a real robot walks: a move that it made must be saved."""
        self._may_drop = may_drop
        self._work: dict[Hashable, _Work] = {}

    async def result(
        self, sender: str, key: Hashable, begin: Callable[[], Coroutine[Any, Any, Any]]
    ) -> Any:
        """What the work with this `key` gives. It is begun unless it is under way."""
        work = self._work.get(key) or self._begin(sender, key, begin)
        work.waiting += 1
        if work.drop:
            work.drop.cancel()
        try:
            await asyncio.wait([work.task])  # Sanic cancels this wait if the client goes.
        finally:
            work.waiting -= 1
            if not work.waiting:
                work.halt("the request for this move has failed")
            if self._may_drop and not work.waiting and not work.task.done():
                work.drop = asyncio.get_running_loop().call_later(GRACE_SECONDS, work.task.cancel)
        if work.task.cancelled():
            raise Refusal(503, "The answer was interrupted. Try again.", retry_after=3)
        return work.task.result()

    def progress(self, sender: str) -> Latest | None:
        """How far the sender's oldest request is."""
        return next((work.progress for work in self._work.values() if work.sender == sender), None)

    def stop(self) -> None:
        """Drop whatever does not end at once, since the server is stopping."""
        for work in self._work.values() if self._may_drop else ():
            asyncio.get_running_loop().call_later(_STOPPING_SECONDS, work.task.cancel)

    def _begin(
        self, sender: str, key: Hashable, begin: Callable[[], Coroutine[Any, Any, Any]]
    ) -> _Work:
        def ended(task: "asyncio.Task[Any]") -> None:
            del self._work[key]
            _ = task.cancelled() or task.exception()  # Or asyncio logs it if nobody waits.

        request = REQUEST.set(halt := Halt())
        with reporting_to(progress := Latest()):
            work = self._work[key] = _Work(sender, asyncio.create_task(begin()), progress, halt)
        REQUEST.reset(request)
        work.task.add_done_callback(ended)
        return work
