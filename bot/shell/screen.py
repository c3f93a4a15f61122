"""What the terminal shows of a conversation: pictures and sentences, or lines of JSON."""

import json
import os
import shutil
import sys

from rich.console import Console
from rich.table import Table
from rich.text import Text

from actions.dialogue.reply import Reply
from actions.dialogue.suggestions import OPENERS
from actions.language import vocabulary_of
from actions.robots import robot_for
from actions.settings import Settings
from bot.shell.drawing import draw
from policies.assembly import opening_scene
from policies.core.episode import Episode
from policies.core.queues import queue_for
from policies.core.terminal import printable
from policies.robot import Robot
from policies.scenarios.loader import load_scenario

_NARROWEST_STATUS = 24  # With less room beside the picture, the status goes below it.
_WIDEST = 100
_CAUSES = {"best": "its first choice", "tie": "a tie", "explored": "exploring"}
_CAUSES |= {"drawn": "drawn by its policy", "commanded": "your order", "unknown": "cause unknown"}


class Screen:
    """With `as_json`, standard output gets one line for each reply and nothing else."""

    def __init__(self, *, as_json: bool = False) -> None:
        self._as_json = as_json
        # Kept, since the prompt swaps in a stream that prints later, from another thread.
        self._out = sys.stdout
        self._terminal = Console(file=self._out, highlight=False, markup=False, emoji=False)
        self._drawn = False

    @property
    def _console(self) -> Console:
        """As wide as the terminal is now: it may have been resized."""
        try:
            width = os.get_terminal_size(self._out.fileno()).columns
        except (OSError, ValueError):
            width = 0
        self._terminal.width = min(width or shutil.get_terminal_size().columns, _WIDEST)
        return self._terminal

    def open(self, settings: Settings) -> None:
        """The introduction and, where it needs no training or Rasa, the world."""
        scenario = load_scenario(settings.scenario)
        scene = None
        if settings.seed is not None:
            scene = opening_scene(settings.scenario, settings.seed, settings.start)
        self._print(Text(printable(scenario.title), "bold"))
        self._print(Text(printable(vocabulary_of(scenario).introduction) + "\n"))
        if scene:
            limit = [f"Moves left: {scenario.move_limit}"] if scenario.move_limit else []
            self._world(draw(scene, colour=self._console.is_terminal), limit)
        self._suggest((*OPENERS, "help"))

    def begin(self, reply: Reply) -> None:
        """Draws the world, unless `open` could."""
        if not self._drawn and not self._as_json:
            self._draw(reply)

    def heard(self, text: str) -> None:
        """Shows words that the visitor did not type here."""
        self._print(Text.assemble(("you> ", "bold"), printable(text[:300])))

    def show(self, reply: Reply, **more_json: str) -> None:
        if self._as_json:
            print(json.dumps(more_json | reply.to_json()), file=self._out, flush=True)
            return
        if reply.moved:
            self._print(Text())
            self._draw(reply)
        said = Table.grid()
        said.add_row(Text("robot> ", "bold cyan"), Text(printable(reply.text)))
        self._print(said)
        self._suggest(reply.suggestions)

    def fail(self, message: str) -> None:
        """In place of a reply. With `as_json` it gets a line, so that lines and replies pair up."""
        self.notify(f"robowhy: {message}")
        if self._as_json:
            print(json.dumps({"error": message}), file=self._out, flush=True)

    async def fetch(self, reply: Reply) -> None:
        """Have the pictures drawn that `show` needs. A simulator may be slow to draw them."""
        robot, episode = robot_for(reply.settings), reply.episode
        moments = [episode.before(-1), episode] if episode.moves else [episode]
        if reply.moved and not self._as_json:
            queue = queue_for(reply.settings.scenario, "moves")
            await queue.run(lambda: [robot.scene(moment) for moment in moments])

    def notify(self, message: str) -> None:
        print(printable(message), file=sys.stderr, flush=True)

    def explain(self, text: str) -> None:
        self._print(Text(text))

    def _draw(self, reply: Reply) -> None:
        robot, episode = robot_for(reply.settings), reply.episode
        before = robot.scene(episode.before(-1)) if episode.moves else None
        picture = draw(robot.scene(episode), before, colour=self._console.is_terminal)
        self._world(picture, _status(robot, episode))

    def _world(self, picture: Text, status: list[str]) -> None:
        beside = Table.grid(padding=(0, 4))
        beside.add_column(no_wrap=True)
        told = Text(printable("\n".join(["", *status]), keep="\n"), "dim")
        if self._console.width - self._console.measure(picture).maximum < _NARROWEST_STATUS:
            beside.add_row(picture)
            beside.add_row(told)
        else:
            beside.add_row(picture, told)
        self._print(beside)
        self._print(Text())
        self._drawn = True

    def _suggest(self, suggestions: tuple[str, ...]) -> None:
        if self._console.is_terminal:
            lines = [f"  try: {suggestions[0]}"]
            for suggestion in suggestions[1:]:  # Wrapped between suggestions, not within one.
                if len(lines[-1]) + len(suggestion) + 3 <= self._console.width:
                    lines[-1] += f" · {suggestion}"
                else:
                    lines.append(f"       {suggestion}")
            self._print(Text("\n".join(map(printable, lines)), "dim"))
        self._print(Text())

    def _print(self, content: Text | Table) -> None:
        if self._as_json:
            return
        with self._console.capture() as captured:
            self._console.print(content)
        lines = captured.get().removesuffix("\n").split("\n")
        print("\n".join(line.rstrip() for line in lines), file=self._out, flush=True)


def _status(robot: Robot, episode: Episode) -> list[str]:
    lines, moves_left = [], robot.moves_left(episode)
    if episode.moves:
        last = episode.moves[-1]
        slip = ", slipped" if last.slipped else ""
        lines += [f"Last move: {last.action} ({_CAUSES[last.cause]}{slip})"]
        lines += [f"I was {vocabulary_of(robot.scenario).where(last.before)}"]
    if episode.ending:
        return [*lines, f"Ended: {episode.ending}"]
    return lines if moves_left is None else [*lines, f"Moves left: {moves_left}"]
