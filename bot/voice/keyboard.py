"""The dialogue at the terminal, whose keyboard is the operator's."""

from dataclasses import replace

from actions.dialogue.reply import Reply
from actions.question import Question
from bot.walking.dialogue import Walking

BACK = "/back"


class AtKeyboard:
    """A typed /back says that Nao has been put back. Neither a voice nor a server can reach it."""

    def __init__(self, walking: Walking) -> None:
        self._walking = walking

    async def look(self, sender: str) -> Reply:
        return await self._walking.look(sender)

    async def switch(self, sender: str, scenario: str) -> Reply:
        return await self._walking.switch(sender, scenario)

    async def press(self, sender: str, question: Question) -> Reply:
        return await self._walking.press(sender, question)

    async def say(self, sender: str, text: str, *, spoken: bool = False) -> Reply:
        if spoken or text.strip().casefold() != BACK:
            return await self._walking.say(sender, text, spoken=spoken)
        await self._walking.confirm_placed()
        text = f"Thank you. I take it that I am standing {self._walking.wanted_where}."
        return replace(await self.look(sender), question=Question("yes"), text=text)
