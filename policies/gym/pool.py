"""Shares a list of calls among the worker and copies of it, one for each core."""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import Any

from policies.core.suppositions import Unanswerable
from policies.errors import UserError
from policies.gym.process import Worker
from policies.progress import Abandoned, abandoned_when, report, reporting_to

Arguments = Mapping[str, Any]

_WORTH_A_PROCESS = 0.3  # Seconds of work. A copy loads the user's libraries and model again.
_IDLE_SECONDS = 300
_POLL_SECONDS = 0.05
_TASK = "Playing it out"


@dataclass
class _Work:
    jobs: Sequence[Arguments]
    seconds: Callable[[], float]  # The time that a job may take if it begins now.
    waiting: deque[int]
    results: dict[int, Any] = field(default_factory=dict)
    changed: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)

    def take(self) -> int | None:
        with suppress(IndexError):
            return self.waiting.popleft()
        return None


class Pool:
    """Calls the worker's `rollouts`, whose result depends only on its arguments.

    So it does not matter which process takes a job. The copies start when work first proves slow,
    and nothing waits for them to load.
    """

    def __init__(self, worker: Worker, processes: int | None) -> None:
        self._worker, self._processes = worker, processes
        self._copies: list[Worker] = []
        self._trusted: dict[Worker, bool] = {}
        self._proof: tuple[Arguments, Any] | None = (
            None  # A job that the worker did, and its result.
        )
        self._idle: threading.Timer | None = None
        self._lock = threading.Lock()

    def play(self, jobs: Sequence[Arguments], seconds: Callable[[], float]) -> list[Any]:
        """The result of each job, or None for one that ran out of time."""
        work = _Work(jobs, seconds, deque(range(len(jobs))))
        began, allowed, outer = time.monotonic(), max(seconds(), 1e-9), copy_context()
        helping: set[Worker] = set()

        def tell(*_: object) -> None:
            done = max(len(work.results) / len(jobs), (time.monotonic() - began) / allowed)
            outer.run(report, _TASK, min(done, 1.0))

        try:
            while len(work.results) < len(jobs):
                tell()
                work.changed.clear()
                index = work.take()
                if index is None:
                    if len(work.results) < len(jobs):
                        work.changed.wait(_POLL_SECONDS)
                    continue
                slow = time.monotonic() - began > _WORTH_A_PROCESS
                for copy in set(self._helpers(len(work.waiting), start=slow)) - helping:
                    helping.add(copy)
                    threading.Thread(target=self._help, args=(copy, work), daemon=True).start()
                with reporting_to(tell):
                    result = work.results[index] = _do(self._worker, jobs[index], seconds())
                if result and not self._proof:
                    self._proof = jobs[index], result
        finally:
            work.over.set()
        return [work.results[index] for index in range(len(jobs))]

    def _helpers(self, wanted: int, *, start: bool) -> list[Worker]:
        with self._lock:
            if start and self._proof:
                from joblib import cpu_count  # It knows a container's share of the machine.

                most = min(wanted, (self._processes or cpu_count()) - 1)
                self._copies += [self._worker.copy() for _ in range(most - len(self._copies))]
            if self._copies:
                if self._idle:
                    self._idle.cancel()
                self._idle = threading.Timer(_IDLE_SECONDS, self._dismiss)
                self._idle.daemon = True
                self._idle.start()
            return [copy for copy in self._copies if self._trusted.get(copy, True)][:wanted]

    def _dismiss(self) -> None:
        """Each copy ends when the last job lets go of it."""
        with self._lock:
            self._copies, self._trusted = [], {}

    def _help(self, copy: Worker, work: _Work) -> None:
        """A copy that fails leaves its job to the worker, which reports any fault of the user's."""
        index = None
        try:
            with suppress(Abandoned, Unanswerable):
                if copy not in self._trusted:
                    self._vet(copy)
                with abandoned_when(work.over):
                    while (index := work.take()) is not None:
                        work.results[index] = _do(copy, work.jobs[index], work.seconds())
                        work.changed.set()
        except UserError:
            self._trusted[copy] = False
            copy.close()
        finally:
            if index is not None and index not in work.results:
                work.waiting.append(index)

    def _vet(self, copy: Worker) -> None:
        """The model's file may have been overwritten since the worker read it."""
        assert self._proof
        job, result = self._proof
        if _do(copy, job, float("inf")) != result:
            raise UserError("A second process plays differently.")
        self._trusted[copy] = True


def _do(worker: Worker, job: Arguments, seconds: float) -> Any:
    return worker.call("rollouts", **job, seconds=seconds) if seconds > 0 else None
