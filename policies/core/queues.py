"""A bounded queue and a thread for each scenario's work, so that a slow world delays no other."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeVar

from policies.errors import UserError
from policies.progress import Latest, abandoned_when, report

MOST_QUEUED = 16
# A burst of quick work clears within this time, and so is not refused although it overflows.
_OVERFLOW_SECONDS = 1.0
_POLL_SECONDS = 0.25

Result = TypeVar("Result")


class Busy(UserError):
    """The queue is full. Nothing was done, so the same may be asked again."""


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    finishes: bool
    context: Context = field(default_factory=copy_context)
    result: Future[Any] = field(default_factory=Future)
    abandoned: threading.Event = field(default_factory=threading.Event)
    queued_at: float = field(default_factory=time.monotonic)

    def run(self) -> Any:
        with abandoned_when(self.abandoned):
            report(Latest.task, None)
            return self.work()


class Queue:
    """Does one job at a time, in a daemon thread: an executor's thread would hold up Ctrl-C."""

    def __init__(self) -> None:
        self._waiting: deque[_Job] = deque()
        self._began: float | None = None  # When the job in hand did. None if there is no thread.
        self._lock = threading.Lock()

    async def run(self, work: Callable[[], Result]) -> Result:
        """The result of `work`. If this wait is cancelled, the work ends at its next `report`."""
        return await self._wait_for(_Job(work, finishes=False))

    async def finish(self, work: Callable[[], Result]) -> Result:
        """As `run`, for the last step of an answer. It goes first, and is never refused."""
        return await self._wait_for(_Job(work, finishes=True))

    async def _wait_for(self, job: _Job) -> Any:
        with self._lock:
            ahead = sum(other.finishes or not job.finishes for other in self._waiting)
            self._waiting.insert(ahead, job)
            if self._began is None:
                self._began = job.queued_at
                threading.Thread(target=self._work, name="queue", daemon=True).start()
        ended = asyncio.wrap_future(job.result)
        try:
            while not ended.done():
                self._check_place(job)
                await asyncio.wait([ended], timeout=_POLL_SECONDS)
            return ended.result()
        finally:
            job.abandoned.set()
            ended.cancel()
            with self._lock:
                if job in self._waiting:
                    self._waiting.remove(job)

    def _check_place(self, job: _Job) -> None:
        with self._lock:
            if job not in self._waiting or self._began is None:
                return
            ahead = self._waiting.index(job) + 1
            waited = time.monotonic() - min(job.queued_at, self._began)
            if not job.finishes and ahead >= MOST_QUEUED and waited > _OVERFLOW_SECONDS:
                self._waiting.remove(job)
                raise Busy("Many visitors are waiting for this robot. Try again in a moment.")
            report(f"Waiting for {ahead} earlier message{'s' * (ahead > 1)}", None)

    def _work(self) -> None:
        while job := self._next():
            try:
                job.result.set_result(job.context.run(job.run))
            except BaseException as error:
                job.result.set_exception(error)

    def _next(self) -> _Job | None:
        with self._lock:
            while self._waiting:
                job = self._waiting.popleft()
                if job.result.set_running_or_notify_cancel():
                    self._began = time.monotonic()
                    return job
            self._began = None
            return None


@cache
def queue_for(scenario: str, kind: Literal["questions", "moves"]) -> Queue:
    """Moves and pictures have their own queue, or a new visitor would wait for every answer."""
    return Queue()
