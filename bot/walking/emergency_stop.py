"""Stops a walking robot at once, although a server answers each visitor's messages in order."""

from collections.abc import Callable

from bot.walking.dialogue import Walking


class EmergencyStop:
    def __init__(self, walking: Walking) -> None:
        self._walking = walking

    def press(self) -> None:
        self._walking.halt()

    async def hear(self, text: str) -> Callable[[], bool]:
        """Halt the robot if `text` says to. Returns a test of whether anything has since.

        A move that was waiting in line must not set the robot off again.
        """
        stops = self._walking.stops
        if await self._walking.means_stop(text):
            self.press()
            return lambda: False
        return lambda: self._walking.stops != stops
