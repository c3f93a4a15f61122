"""Loads Rasa or a robot in the background, while a front end shows the progress."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from policies.progress import Latest, Progress

Loaded = TypeVar("Loaded")


class Loading(Future[Loaded]):
    """Runs `load` in a daemon thread. An executor's thread would hold up Ctrl-C for minutes."""

    def __init__(self, load: Callable[[Progress], Loaded]) -> None:
        super().__init__()
        self.progress = Latest("Starting")
        self.set_running_or_notify_cancel()
        threading.Thread(target=self._run, args=[load], daemon=True).start()

    def _run(self, load: Callable[[Progress], Loaded]) -> None:
        try:
            self.set_result(load(self.progress))
        except BaseException as error:
            self.set_exception(error)
