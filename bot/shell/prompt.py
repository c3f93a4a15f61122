"""The conversation at a keyboard. The visitor can type while Rasa loads, and while Nao walks."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.patch_stdout import patch_stdout

from actions.dialogue.suggestions import OPENERS
from bot.host.dialogue import Dialogue
from bot.host.loading import Loading
from bot.nlu.stop import is_stop
from bot.shell.piped import SENDER
from bot.shell.progress import SLOW_SECONDS
from bot.shell.screen import Screen
from policies.errors import UserError
from policies.folders import home
from policies.progress import Latest, reporting_to

if TYPE_CHECKING:
    from bot.host.assistant import Assistant

HELP = """\
Use your own words. For example:

  To move it     go on · go left · start again
  Its reasons    why did you do that? · why not left? · tell me more
  The future     what if you went left? · what are your chances? · what could go wrong?
                 what is your plan? · how long will it take?
  The numbers    how sure are you? · use Q-values · plain words, please · use the memory estimator
  The robot      where are you? · what did you do? · when do you go left? · what can you do?

Tab offers the suggestions, Up and Down go through what you typed, and Ctrl-R searches it.
To leave, type quit, or press Ctrl-D or Ctrl-C.
"""
_LEAVING = {"quit", "exit", "/quit", "/exit"}
_HELPING = {"help", "?", "/help"}


class _History(FileHistory):
    """A read-only or full data folder costs only the history of later visits."""

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


class Prompt(Completer):
    def __init__(self, screen: Screen, loading: "Loading[Assistant]") -> None:
        self._screen, self._loading = screen, loading
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._dialogue: Dialogue | None = None
        self._busy = self._interrupted = False
        self._suggestions: tuple[str, ...] = OPENERS
        self._since = time.monotonic()
        self._progress = Latest()
        self._session: PromptSession[str] = PromptSession(
            [("bold", "you> ")],
            history=_History(str(home() / "shell-history")),
            completer=self,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            rprompt=self._status,
            refresh_interval=0.5,
        )

    def run(self, embody: Callable[["Assistant"], AbstractContextManager[Dialogue]]) -> None:
        with suppress(KeyboardInterrupt), ExitStack() as body, patch_stdout(raw=True):
            asyncio.run(self._converse(lambda ready: body.enter_context(embody(ready))))
            if self._interrupted:
                raise KeyboardInterrupt  # Leaving the body this way cuts its speech short.
        if self._busy or not self._loading.done():
            # An ordinary exit can crash while another thread imports TensorFlow or computes.
            # Nothing is lost: whatever is stored is written whole or not at all.
            sys.stdout.flush()
            os._exit(0)

    async def _converse(self, embody: Callable[["Assistant"], Dialogue]) -> None:
        answering = asyncio.create_task(self._answer(embody))
        reading = asyncio.create_task(self._read())
        await asyncio.wait([answering, reading], return_when=asyncio.FIRST_COMPLETED)
        unanswered = self._dialogue or not self._lines.empty()
        if reading.done() and unanswered and not self._interrupted:
            self._lines.put_nowait(None)
            await answering
        if answering.done():
            if self._session.app.is_running:
                self._session.app.exit(exception=EOFError)
                await reading
            answering.result()

    async def _read(self) -> None:
        with self._session.app.input.raw_mode():  # Between prompts too, for the reason in `_above`.
            await self._read_lines()

    async def _read_lines(self) -> None:
        """Queues lines until the visitor leaves."""
        while True:
            try:
                line = await self._session.prompt_async()
            except EOFError:
                return
            except KeyboardInterrupt:
                self._interrupted = True
                return
            word = line.strip().lower()
            if word in _LEAVING:
                return
            if word in _HELPING:
                self._screen.explain(HELP)
            elif self._busy and self._dialogue and is_stop(line):
                while not self._lines.empty():  # Orders typed ahead must not set it off again.
                    self._lines.get_nowait()
                await self._say(self._dialogue, line)
            else:
                self._lines.put_nowait(line)

    async def _answer(self, embody: Callable[["Assistant"], Dialogue]) -> None:
        dialogue = embody(await asyncio.wrap_future(self._loading))
        opening = await dialogue.look(SENDER)
        with self._above():
            self._screen.begin(opening)
        self._dialogue = dialogue
        while (line := await self._lines.get()) is not None:
            self._busy, self._since, self._progress = True, time.monotonic(), Latest()
            with reporting_to(self._progress):
                await self._say(dialogue, line)
            self._busy = False

    async def _say(self, dialogue: Dialogue, line: str) -> None:
        try:
            reply = await dialogue.say(SENDER, line)
            await self._screen.fetch(reply)
        except UserError as error:
            self._screen.notify(str(error))
        else:
            # A touch or a fall ended a walk. Orders typed ahead must not set it off again.
            while reply.facts.get("fault") and not self._lines.empty():
                if self._lines.get_nowait() is None:
                    self._lines.put_nowait(None)
                    break
            self._suggestions = reply.suggestions
            with self._above():
                self._screen.show(reply)

    @contextmanager
    def _above(self) -> Iterator[None]:
        """Prints above the prompt. The library's way leaves raw mode, which swallows a Ctrl-D."""
        app = self._session.app
        if app.is_running:
            app.renderer.erase()
        yield
        app.invalidate()

    def _status(self) -> list[tuple[str, str]]:
        seconds = time.monotonic() - self._since
        is_slow = self._busy and seconds > SLOW_SECONDS
        if (self._dialogue and not is_slow) or self._session.app.is_done:
            return []
        latest = self._progress if self._dialogue else self._loading.progress
        task, done = latest.task, latest.done
        share = "" if done is None else f" {done:.0%}"
        return [("italic", f"{task}{share} ({seconds:.0f} s)")]

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for suggestion in self._suggestions:
            if suggestion.lower().startswith(typed.lower()):
                yield Completion(suggestion, -len(typed))
