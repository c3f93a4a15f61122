"""Nao's eyes, which show a visitor when to speak."""

from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Literal

from robot_bridge.closeable import Closeable
from robot_bridge.errors import BridgeError
from robot_bridge.nao.link import Link

Look = Literal["listening", "thinking", "resting"]
COLOURS: dict[Look, int] = {"listening": 0x0000FF, "thinking": 0xFFA000, "resting": 0xFFFFFF}
_FADE_SECONDS = 0.1


class Eyes(Closeable):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._looks: SimpleQueue[Look | None] = SimpleQueue()
        self._thread = Thread(target=self._follow, name="eyes", daemon=True)
        self._thread.start()

    def show(self, look: Look) -> None:
        """Set the eyes' colour, without waiting for the robot."""
        self._looks.put(look)

    def close(self) -> None:
        self.show("resting")
        self._looks.put(None)
        self._thread.join()

    def _follow(self) -> None:
        shown = None
        while look := self._looks.get():
            # Reconnecting and reporting faults are left to the voice and the microphone.
            if (connection := self._link.current()) and shown != (connection, look):
                shown = connection, look
                with suppress(BridgeError):
                    connection.call("ALLeds", "fadeRGB", "FaceLeds", COLOURS[look], _FADE_SECONDS)
