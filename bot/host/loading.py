"""Loads Rasa or a robot in the background, while a front end shows the progress."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from policies.progress import Progress

Loaded = TypeVar("Loaded")


class Loading(Future[Loaded]):
    """Runs `load` in a daemon thread. An executor's thread would hold up Ctrl-C for minutes."""

    def __init__(self, load: Callable[[Progress], Loaded]) -> None:
        super().__init__()
        self.task = "Starting"
        self.share: float | None = None  # How much of the task is done, if that is known.
        self.set_running_or_notify_cancel()
        threading.Thread(target=self._run, args=[load], daemon=True).start()

    def _run(self, load: Callable[[Progress], Loaded]) -> None:
        try:
            self.set_result(load(self._report))
        except BaseException as error:
            self.set_exception(error)

    def _report(self, task: str, share: float | None) -> None:
        self.task, self.share = task, share
