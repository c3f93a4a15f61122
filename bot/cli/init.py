"""The command that starts a scenario file."""

import os
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from policies.errors import UserError

app = typer.Typer()

_NAME = "my-robot.yml"


@app.command()
def init(
    file: Annotated[Path, Argument(metavar="[FILE]", help="The file to write.")] = Path(_NAME),
    gymnasium: Annotated[
        str, Option(metavar="ID", help="The environment's id, or module:name.")
    ] = "FrozenLake-v1",
    agent: Annotated[
        str | None,
        Option(
            "--agent",
            metavar="AGENT",
            help="A Q-table's file, a Stable-Baselines3 .zip or its folder, or module:name. "
            "Without it, one is trained on first use.",
        ),
    ] = None,
    python: Annotated[
        str | None, Option(metavar="PATH", help="The interpreter in which they run.")
    ] = None,
) -> None:
    """Write a commented scenario file for your own environment and agent."""
    from bot.cli import scenario_template as template
    from policies.scenarios.agent_file import find_python

    if file.is_dir():
        file /= _NAME
    elif not file.suffix:
        file = file.with_suffix(".yml")
    if os.path.lexists(file):
        raise UserError(f"{file} already exists, and was left as it is. Give another name.")
    if not file.parent.is_dir():
        raise UserError(f"There is no folder {file.parent}. Make it first.")
    interpreter = find_python(python, Path()) if python else sys.executable
    if interpreter is None:
        raise UserError(f"There is no interpreter at {python}. Try, say, .venv/bin/python.")
    if agent and template.agent_kind(agent) not in ("callable", "class"):
        if not Path(agent).exists():
            raise UserError(f"There is no file {agent}. Check its name and folder.")
        agent = _seen_from(file, agent)
    description = template.describe(gymnasium, interpreter, file.absolute())
    text = template.template(
        gymnasium, description, agent, _seen_from(file, interpreter) if python else None
    )
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(text)
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}.") from error
    guessed = " and ".join(f"`{key}`" for key in template.to_fill_in(description, agent))
    then = f"Fill in {guessed}, then talk" if guessed else "Talk"
    print(f"Wrote {file}. {then} to the robot with:\n\n  robowhy chat {shlex.quote(str(file))}")


def _seen_from(file: Path, path: str) -> str:
    """Relative where it lies near the file, so that the two can be moved together."""
    whole = os.path.abspath(path)  # noqa: PTH100  # Not `resolve`: a venv's python is a link.
    relative = Path(os.path.relpath(whole, file.parent.resolve()))
    return whole if relative.parts[:2] == ("..", "..") else relative.as_posix()
