"""What can go wrong between us and a robot, a speaker or a microphone."""

from collections.abc import Callable

Notify = Callable[[str], None]
"""Shows a fault that the program carries on after. It may be called from any thread."""


class BridgeError(Exception):
    """A fault whose message names the cause and the cure, fit to show without a traceback."""


class Outage:
    """Reports a lasting fault once when it begins, and once when it ends."""

    def __init__(self, notify: Notify, *, meanwhile: str = "", mended: str = "") -> None:
        self._notify, self._meanwhile, self._mended = notify, meanwhile, mended
        self._ongoing = False

    def begin(self, error: BridgeError) -> None:
        if not self._ongoing:
            self._ongoing = True
            self._notify(f"{error} {self._meanwhile}".strip())

    def end(self) -> None:
        if self._ongoing and self._mended:
            self._notify(self._mended)
        self._ongoing = False
