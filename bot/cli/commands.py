"""All commands, as one Typer app. Each imports what is slow only when it runs."""

import typer

from bot.cli import agents, audit, conversation, evaluate, init, serve, study, voice

app = typer.Typer(
    help="Ask a reinforcement-learning robot why.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (conversation, serve, voice, agents, evaluate, audit, init, study):
    app.add_typer(commands.app)
