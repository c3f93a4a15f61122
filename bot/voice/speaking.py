"""The dialogue, read aloud."""

from actions.dialogue.reply import Reply
from actions.question import Question
from bot.host.dialogue import Dialogue
from bot.walking.gaze import bearing_of_door
from robot_bridge.speech.speaker import Speaker, Speech


class Speaking:
    def __init__(self, dialogue: Dialogue, speaker: Speaker) -> None:
        self._dialogue, self._speaker = dialogue, speaker

    async def look(self, sender: str) -> Reply:
        return await self._dialogue.look(sender)

    async def switch(self, sender: str, scenario: str) -> Reply:
        return await self._dialogue.switch(sender, scenario)

    async def say(self, sender: str, text: str, *, spoken: bool = False) -> Reply:
        return self._aloud(sender, await self._dialogue.say(sender, text, spoken=spoken))

    async def press(self, sender: str, question: Question) -> Reply:
        return self._aloud(sender, await self._dialogue.press(sender, question))

    def _aloud(self, sender: str, reply: Reply) -> Reply:
        if reply.question.kind == "stop":
            self._speaker.interrupt()
        self._speaker.say(Speech(reply.text, sender, bearing=bearing_of_door(reply)))
        return reply
