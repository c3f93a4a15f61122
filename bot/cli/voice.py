"""The commands for speech and for Nao."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from actions.settings import Settings
from bot.cli import options
from bot.voice.options import EmbodimentOptions, ListeningOptions
from policies.errors import UserError
from robot_bridge.hearing.models import DEFAULT_MODEL
from robot_bridge.nao.margins import Margins
from robot_bridge.speech.settings import VoiceSettings

app = typer.Typer()


@app.command()
@options.grouped
def talk(
    settings: Settings,
    listening: ListeningOptions,
    voice_settings: VoiceSettings,
    margins: Margins,
    wav: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Answer this recording instead of listening. Repeatable."),
    ] = None,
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
    store: Annotated[
        str | None,
        Option(
            metavar="FILE|URL", help="Add the conversation to these transcripts, as serve does."
        ),
    ] = None,
    participant: Annotated[
        str | None, Option(metavar="ID", help="Whose conversation it is, in the transcripts.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Ask aloud, hands-free, and hear the answers."""
    from bot.voice.talk import converse
    from bot.web.archive import open_archive
    from bot.web.recording import Recording

    aloud = not wav if speak is None else speak
    embodiment = EmbodimentOptions(aloud, nao, walk, save_speech, voice_settings, margins)
    settings = options.seeded(settings)
    if participant and not store:
        raise UserError("--participant names someone in the transcripts. Add --store FILE.")
    with open_archive(store) if store else nullcontext() as archive:
        record = Recording(archive, participant) if archive else None
        converse(settings, embodiment, wav or [], listening, record, as_json=as_json)


@app.command()
@options.grouped
def doctor(
    voice_settings: VoiceSettings,
    nao: Annotated[
        str | None, Option(metavar="URL", help="Check this Nao too. It speaks, but does not move.")
    ] = None,
    speech_model: options.SpeechModelOption = DEFAULT_MODEL,
    microphone: options.MicrophoneOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Check the models, the voice, the microphone and Nao."""
    from bot.voice.doctor import examine

    if not examine(
        EmbodimentOptions(nao=nao, voice=voice_settings),
        ListeningOptions(speech_model, microphone),
        as_json=as_json,
    ):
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
    drift: Annotated[
        float, Option(min=0, max=10, metavar="X", help="Drift so many times as far as a real Nao.")
    ] = 0.0,
    without: Annotated[
        list[str] | None, Option(metavar="SERVICE", help="Leave out a service, such as ALLeds.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Run a stand-in for Nao on this computer, to rehearse on."""
    from bot.voice.rehearsal import rehearse

    rehearse(
        port,
        wav or [],
        version=naoqi,
        speed=speed,
        drift=drift,
        without=without or [],
        as_json=as_json,
    )
