"""The interface between a front end and the robot, which may write, speak or walk."""

from contextvars import ContextVar
from typing import Protocol

from actions.dialogue.reply import Reply
from actions.question import Question

# For a live robot: the number of its run, and the moves made when the line in hand was said.
SAID_AT: ContextVar[tuple[int, int] | None] = ContextVar("said_at", default=None)


class Dialogue(Protocol):
    async def look(self, sender: str) -> Reply:
        """The conversation as it stands, with an introduction. Begins it if it is new."""

    async def say(self, sender: str, text: str, *, spoken: bool = False) -> Reply:
        """Answer a visitor's words. Any text is safe; `spoken` says that it was heard."""

    async def press(self, sender: str, question: Question) -> Reply:
        """Answer a button, whose meaning needs no parsing."""

    async def switch(self, sender: str, scenario: str) -> Reply:
        """Begin an episode in another scenario. Never pass a visitor's own: files run code."""
