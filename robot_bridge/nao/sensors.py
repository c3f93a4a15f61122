"""What Nao feels: a touch on its head, a fall, and the floor under its feet."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Literal

from robot_bridge.nao.link import Connection

Sensation = Literal["touched", "fell", "lifted", "set down", "blocked"]

# For each of NAOqi's events, what it means with a true value and with a false one.
_EVENTS: dict[str, tuple[Sensation, Sensation | None]] = {
    "FrontTactilTouched": ("touched", None),
    "MiddleTactilTouched": ("touched", None),
    "RearTactilTouched": ("touched", None),
    "robotHasFallen": ("fell", "fell"),
    "footContactChanged": ("set down", "lifted"),
    "ALMotion/MoveFailed": ("blocked", "blocked"),
}


class Sensors:
    """Keeps listeners across connections. They are called from qi's threads."""

    def __init__(self) -> None:
        self._listeners: dict[Sensation | None, list[Callable[[], None]]] = defaultdict(list)
        self._watched: Connection | None = None
        self._lock = Lock()

    def on(self, sensation: Sensation, listener: Callable[[], None]) -> None:
        self._listeners[sensation].append(listener)

    def watch(self, connection: Connection) -> None:
        """Subscribe to the robot's events, unless that has been done on this connection."""
        with self._lock:
            if connection is not self._watched:
                for event, meanings in _EVENTS.items():
                    connection.on_event(event, partial(self._felt, *meanings))
                self._watched = connection

    def _felt(self, if_true: Sensation, if_false: Sensation | None, value: object) -> None:
        for listener in self._listeners[if_true if value else if_false]:
            listener()
