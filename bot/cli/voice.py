"""The commands for speech and for Nao."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from actions.settings import Settings
from bot.cli import options
from bot.voice.options import EmbodimentOptions
from robot_bridge.hearing.models import DEFAULT_MODEL

app = typer.Typer()

SpeechModelOption = Annotated[
    str,
    Option(
        metavar="NAME|DIR",
        envvar="ROBOWHY_SPEECH_MODEL",
        help="A Whisper model: its name on the model hub, or a folder.",
    ),
]


@app.command()
@options.grouped
def talk(
    settings: Settings,
    wav: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Answer this recording instead of listening. Repeatable."),
    ] = None,
    speech_model: SpeechModelOption = DEFAULT_MODEL,
    speak: Annotated[
        bool | None,
        Option("--speak/--no-speak", help="Answer aloud on this computer. On, except with --wav."),
    ] = None,
    nao: Annotated[
        str | None,
        Option(
            metavar="URL", help="Listen and speak through this Nao, as in tcp://nao.local:9559."
        ),
    ] = None,
    walk: options.WalkOption = False,
    save_speech: options.SaveSpeechOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Ask aloud, hands-free, and hear the answers."""
    from bot.voice.talk import converse

    embodiment = EmbodimentOptions(not wav if speak is None else speak, nao, walk, save_speech)
    converse(options.seeded(settings), embodiment, wav or [], speech_model, as_json=as_json)


@app.command()
def doctor(
    nao: Annotated[
        str | None, Option(metavar="URL", help="Check this Nao too. It speaks, but does not move.")
    ] = None,
    speech_model: SpeechModelOption = DEFAULT_MODEL,
    as_json: options.JsonOption = False,
) -> None:
    """Check the models, the voice, the microphone and Nao."""
    from bot.voice.doctor import examine

    if not examine(nao, speech_model, as_json=as_json):
        raise typer.Exit(1)


@app.command("virtual-nao")
def virtual_nao(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 9559,
    wav: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Its microphone hears these, in turn.")
    ] = None,
    naoqi: Annotated[str, Option(metavar="2.1|2.8", help="Whose return values to give.")] = "2.8",
    speed: Annotated[
        float, Option(min=0.1, max=1000, metavar="X", help="Walk and speak so many times as fast.")
    ] = 1.0,
    without: Annotated[
        list[str] | None, Option(metavar="SERVICE", help="Leave out a service, such as ALLeds.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Run a stand-in for Nao on this computer, to rehearse on."""
    from bot.voice.rehearsal import rehearse

    rehearse(port, wav or [], version=naoqi, speed=speed, without=without or [], as_json=as_json)
