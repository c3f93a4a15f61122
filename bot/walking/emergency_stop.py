"""Stopping a real robot. A conversation's messages wait in line, and "stop" cannot."""

from collections.abc import Callable

from bot.host.assistant import Assistant
from bot.voice.embodiment import is_stop
from bot.walking.dialogue import Walking


class EmergencyStop:
    def __init__(self, walking: Walking, assistant: Assistant) -> None:
        self._walking, self._assistant = walking, assistant
        self._presses = 0

    def press(self) -> None:
        self._presses += 1
        self._walking.halt()

    async def hear(self, text: str) -> Callable[[], bool]:
        """Halts the robot if `text` says to. The result tells whether it was halted since.

        A move that was waiting in line must not set the robot off again.
        """
        presses = self._presses
        if is_stop(text) or (
            self._walking.under_way and (await self._assistant.parse(text)).kind == "stop"
        ):
            self.press()
            return lambda: False
        return lambda: self._presses != presses
