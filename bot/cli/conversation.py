"""The commands that talk in a terminal."""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec
import typer

from actions.settings import Settings
from bot.cli import options
from bot.host.dialogue import Dialogue
from bot.host.loading import Loading
from bot.shell.progress import showing_progress
from bot.voice.options import EmbodimentOptions
from policies.progress import Progress

if TYPE_CHECKING:
    from bot.host.assistant import Assistant

app = typer.Typer()


@app.command()
@options.grouped
def chat(
    settings: Settings, embodiment: EmbodimentOptions, as_json: options.JsonOption = False
) -> None:
    """Talk to the robot. Reads piped lines too."""
    from bot.shell import piped
    from bot.shell.screen import Screen
    from bot.voice.embodiment import check, embodied

    settings = options.seeded(settings)
    check(embodiment, settings.scenario)
    screen = Screen(as_json=as_json)
    screen.open(settings)

    warnings: list[str] = []

    def load(progress: Progress) -> "Assistant":
        progress("Loading Rasa", None)
        from actions.robots import robot_for
        from bot.host.assistant import Assistant
        from bot.host.shortfall import warning

        assistant = Assistant.load(settings, progress=progress)
        warnings.extend(filter(None, [warning(robot_for(settings))]))
        return assistant

    @contextmanager
    def embody(assistant: "Assistant") -> Iterator[Dialogue]:
        for warning in warnings:
            screen.notify(warning)
        with embodied(assistant, embodiment, screen.notify) as parts:
            yield parts.at_keyboard()

    if sys.stdin.isatty() and sys.stdout.isatty() and not as_json:
        from bot.shell.prompt import Prompt

        Prompt(screen, Loading(load)).run(embody)
        return
    with showing_progress() as progress:
        assistant = load(progress)
    with embody(assistant) as dialogue:
        all_answered = piped.converse(dialogue, screen, walking=embodiment.walk)
    if not all_answered:
        raise typer.Exit(2)


@app.command()
def parse(scenario: options.ScenarioArgument = "island") -> None:
    """Print, as JSON, how each line of input is understood."""
    from bot.shell.stdin import input_lines
    from policies.scenarios.loader import load_scenario

    load_scenario(scenario)
    from bot.host.assistant import Assistant

    with showing_progress() as progress:
        assistant = Assistant.load_parser(Settings(scenario), progress=progress)
    loop = asyncio.new_event_loop()
    for line in input_lines():
        question = loop.run_until_complete(assistant.parse(line))
        print(json.dumps(msgspec.to_builtins(question)), flush=True)
    loop.close()


@app.command()
def paper(as_json: options.JsonOption = False) -> None:
    """Stage the paper's eight situations, with our figures beside the printed ones."""
    from bot.study.design.paper import compare, report

    with showing_progress() as progress:
        comparisons = compare(progress)
    print(json.dumps(msgspec.to_builtins(comparisons)) if as_json else report(comparisons))
