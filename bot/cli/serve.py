"""The commands that serve the widget and export its transcripts."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from actions.settings import Settings
from bot.cli import options
from bot.voice.options import EmbodimentOptions, ListeningOptions
from policies.errors import UserError

app = typer.Typer()

HostOption = Annotated[
    str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in.")
]
PortOption = Annotated[
    int, Option(min=0, max=65535, metavar="N", help="The port. 0 takes any free one.")
]
TokenOption = Annotated[
    str | None,
    Option(metavar="SECRET", envvar="ROBOWHY_TOKEN", help="Let in only those who have it."),
]
NoTokenOption = Annotated[bool, Option("--no-token", help="Let anyone in, on a public address.")]
AllowHostOption = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Another name for this server, such as a proxy's. Repeatable."),
]
AllowOriginOption = Annotated[
    list[str] | None,
    Option(metavar="URL", help="A site that may embed the widget. Repeatable."),
]
StoreOption = Annotated[
    str | None,
    Option(
        metavar="FILE|URL",
        envvar="ROBOWHY_STORE",
        help="Where conversations are kept: an SQLite file, or redis://HOST:PORT/DB.",
    ),
]
KeepDaysOption = Annotated[
    float | None,
    Option(metavar="N", help="Delete each conversation this many days after its last use."),
]
RateLimitOption = Annotated[
    int, Option(min=0, metavar="N", help="Messages a minute in a conversation. 0 for no limit.")
]
ConversationsOption = Annotated[
    int, Option(min=0, metavar="N", help="Conversations active within ten minutes. 0 for no limit.")
]


@app.command()
@options.grouped
def serve(
    settings: Settings,
    embodiment: EmbodimentOptions,
    listening: ListeningOptions,
    listen: Annotated[
        bool, Option("--listen", help="Hear the room, through Nao or this computer's microphone.")
    ] = False,
    talk_button: Annotated[
        bool, Option("--talk-button", help="Let visitors talk to the widget. On with --listen.")
    ] = False,
    operator_token: Annotated[
        str | None,
        Option(
            metavar="SECRET",
            envvar="ROBOWHY_OPERATOR_TOKEN",
            help="Opens the operator's page. By default, each run makes one up.",
        ),
    ] = None,
    live: Annotated[
        bool, Option("--live", help="Follow a robot that moves by itself and reports each move.")
    ] = False,
    report_token: Annotated[
        str | None,
        Option(
            metavar="SECRET",
            envvar="ROBOWHY_REPORT_TOKEN",
            help="With --live, take reports only from a robot that has it.",
        ),
    ] = None,
    port: PortOption = 5005,
    host: HostOption = "127.0.0.1",
    token: TokenOption = None,
    no_token: NoTokenOption = False,
    allow_host: AllowHostOption = None,
    allow_origin: AllowOriginOption = None,
    store: StoreOption = None,
    keep_days: KeepDaysOption = None,
    rate_limit: RateLimitOption = 120,
    max_conversations: ConversationsOption = 20_000,
) -> None:
    """Serve the page, the widget and Rasa's REST channel."""
    from bot.web import server
    from bot.web.guards import Access
    from bot.web.limits import Limits

    access = Access(host, token, no_token, tuple(allow_host or ()), tuple(allow_origin or ()))
    if keep_days is not None and not keep_days > 0:
        raise UserError(f"--keep-days is {keep_days:g}. Give more than 0, or omit it to keep all.")
    limits = Limits(rate_limit, max_conversations)
    in_person = server.InPerson(listen, talk_button, listening, operator_token)
    settings = replace(settings, live=live)
    server.serve(
        settings, access, port, store, keep_days, limits, embodiment, in_person, report_token
    )


@app.command()
def transcripts(
    store: StoreOption = None,
    as_json: Annotated[
        bool, Option("--json", help="One JSON object a turn, with its facts.")
    ] = False,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write to this new file.")] = None,
) -> None:
    """Export the server's conversations, as CSV or JSON lines."""
    from bot.web import export
    from bot.web.archive import open_archive
    from policies.folders import replacing

    write = export.write_json if as_json else export.write_csv
    if out and out.exists():
        raise UserError(f"{out} exists already. Remove it, or choose another name.")
    with open_archive(store, create=False) as archive:
        if out is None:
            write(archive.turns(), sys.stdout)
            return
        encoding = "utf-8" if as_json else "utf-8-sig"  # Excel needs the mark to read UTF-8.
        with replacing(out) as partial, partial.open("w", encoding=encoding, newline="") as file:
            write(archive.turns(), file)
