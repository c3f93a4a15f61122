"""How long work tells of itself, and learns that nobody waits for it, without knowing who asked.

Loading and training are given a `Progress`. The work behind an answer lies many calls deep, so it
finds its watcher in the context instead, which asyncio's tasks and `queues.Queue` pass on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Event
from typing import TypeVar

Progress = Callable[[str, float | None], None]
"""Called with the task ("Training the island agent") and the share done, or None if unknown."""

Value = TypeVar("Value")


def silently(task: str, done: float | None) -> None:
    """The progress of work that nobody watches."""


@dataclass
class Latest:
    """A `Progress` that keeps the last report, for a front end to read when it likes."""

    task: str = "Thinking"
    done: float | None = None

    def __call__(self, task: str, done: float | None) -> None:
        self.task, self.done = task, done


class Abandoned(BaseException):
    """Ends work that nobody waits for. Like Ctrl-C, it is not a fault for anything to handle."""


_watcher: ContextVar[Progress] = ContextVar("watcher", default=silently)
_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)
_is_guess: ContextVar[bool] = ContextVar("is_guess", default=False)


@contextmanager
def _setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    with _setting(_watcher, progress):
        yield


@contextmanager
def abandoned_when(event: Event) -> Iterator[None]:
    with _setting(_abandoned, event):
        yield


@contextmanager
def guessing(event: Event) -> Iterator[None]:
    """For work that nobody has asked for yet. Whatever it would hold up sets the event."""
    with _setting(_is_guess, True), abandoned_when(event):
        yield


def current_guess() -> Event | None:
    return _abandoned.get() if _is_guess.get() else None


def is_abandoned() -> bool:
    return (event := _abandoned.get()) is not None and event.is_set()


def report(task: str, done: float | None) -> None:
    """The `Progress` of the current context. Call it only where the work can safely end."""
    if is_abandoned():
        raise Abandoned
    _watcher.get()(task, done)
