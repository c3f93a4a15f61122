"""Turning Nao's head. It takes only an angle, so no text can trigger a gesture."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from robot_bridge.errors import BridgeError
from robot_bridge.nao.link import Link

_FARTHEST = math.radians(80)  # The joint goes to 119 degrees, but the face should stay in view.
_SPEED = 0.2  # Of the joint's fastest.
_STIFFNESS = 0.6


class Head:
    def __init__(self, link: Link) -> None:
        self._link = link

    @contextmanager
    def looking(self, bearing: float) -> Iterator[None]:
        """Look so many radians to the left for the length of the block, and then ahead."""
        self._turn(max(-_FARTHEST, min(_FARTHEST, bearing)))
        try:
            yield
        finally:
            self._turn(0.0)

    def _turn(self, yaw: float) -> None:
        # Reconnecting and reporting faults are left to the voice.
        if connection := self._link.current():
            with suppress(BridgeError):
                connection.call("ALMotion", "setStiffnesses", "HeadYaw", _STIFFNESS)
                connection.call("ALMotion", "setAngles", "HeadYaw", yaw, _SPEED)
