"""The conversation when its lines come from a file, a pipe or another program."""

import asyncio
import threading
from contextlib import suppress

from actions.dialogue.reply import Reply
from bot.host.dialogue import Dialogue
from bot.nlu.stop import is_stop
from bot.shell.progress import with_progress
from bot.shell.screen import Screen
from bot.shell.stdin import input_lines
from policies.errors import UserError

SENDER = "shell"


def converse(dialogue: Dialogue, screen: Screen, *, walking: bool) -> bool:
    """Answers each line, in order, as soon as it comes. False if any got an error instead."""
    return asyncio.run(_converse(dialogue, screen, walking))


async def _converse(dialogue: Dialogue, screen: Screen, walking: bool) -> bool:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[tuple[str, asyncio.Task[Reply] | None] | None] = asyncio.Queue()
    answering, all_answered = False, True

    def arrived(line: str) -> None:
        """A stop that comes during a walk is said at once, and only shown in its turn."""
        urgent = walking and answering and is_stop(line)
        lines.put_nowait((line, loop.create_task(dialogue.say(SENDER, line)) if urgent else None))

    def read() -> None:
        with suppress(RuntimeError):  # The loop has closed, after Ctrl-C or an error.
            try:
                for line in input_lines():
                    loop.call_soon_threadsafe(arrived, line)
            finally:
                loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    screen.begin(await dialogue.look(SENDER))
    while entry := await lines.get():
        line, said = entry
        screen.heard(line)
        answering = True
        try:
            screen.show(await with_progress(said or dialogue.say(SENDER, line)))
        except UserError as error:
            screen.fail(str(error))
            all_answered = False
        answering = False
    return all_answered
