"""The `doctor` command: tries each part for real, and says how to mend those that fail."""

import asyncio
import json
import math
import shutil
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from threading import Event
from typing import Literal

import numpy as np

from actions.settings import Settings
from bot.shell.progress import showing_progress
from bot.voice.ears import load_recogniser
from bot.voice.embodiment import address_of
from bot.voice.options import EmbodimentOptions, ListeningOptions
from policies.core.terminal import printable
from policies.errors import UserError
from robot_bridge.audio import RATE, Samples, read_recording
from robot_bridge.errors import BridgeError
from robot_bridge.hearing.microphone import LocalMicrophone, Microphone
from robot_bridge.nao import health
from robot_bridge.nao.link import Link
from robot_bridge.nao.microphone import NaoMicrophone
from robot_bridge.nao.voice import NaoVoice
from robot_bridge.speech.local import LocalVoice, synthesised
from robot_bridge.speech.settings import VoiceSettings

_SENTENCE = "This is a test of my voice."
_INDENT = 28

Status = Literal["ok", "failed", "warning", "skipped"]


@dataclass(frozen=True)
class Finding:
    part: str
    status: Status
    detail: str


def examine(options: EmbodimentOptions, listening: ListeningOptions, *, as_json: bool) -> bool:
    """Print a finding for each part. True unless one that is needed has failed."""
    link = None if options.nao is None else Link(address_of(options.nao))
    findings = []
    for finding in _findings(link, options, listening):
        findings.append(finding)
        if not as_json:
            print(_line(finding), flush=True)
    well = all(finding.status != "failed" for finding in findings)
    if as_json:
        print(json.dumps({"ok": well, "checks": [asdict(finding) for finding in findings]}))
    return well


def _findings(
    link: Link | None, options: EmbodimentOptions, listening: ListeningOptions
) -> Iterator[Finding]:
    lacking: Status = "warning" if link else "failed"  # With Nao, these are only its stand-ins.
    voice = _try("voice", partial(_voice, options.local_voice), lacking)
    yield voice
    if voice.status == "ok":
        yield _try("loudspeaker", partial(_loudspeaker, options.local_voice), lacking)
    else:
        yield Finding("loudspeaker", "skipped", "There is no voice to play.")
    yield _try("microphone", lambda: _hear(LocalMicrophone(listening.microphone)), lacking)
    if link:
        with link:
            yield from _nao(link, options.voice)
    yield _try("speech model", partial(_speech_model, listening.speech_model, voice.status == "ok"))
    yield _try("dialogue model", _dialogue_model)


def _nao(link: Link, voice: VoiceSettings) -> Iterator[Finding]:
    connection = _try("Nao connection", partial(_connection, link))
    yield connection
    checks: list[tuple[str, Callable[[], str], Status]] = [
        ("Nao speech", partial(_nao_speech, link, voice), "failed"),
        ("Nao audio", lambda: _hear(NaoMicrophone(link)), "failed"),
        ("Nao eyes", partial(_eyes, link), "warning"),
        ("Nao walking", partial(_legs, link), "warning"),
        ("Nao life", partial(_life, link), "warning"),
        ("Nao battery", lambda: health.check_battery(link.connection()), "warning"),
        ("Nao motors", lambda: health.check_motors(link.connection()), "warning"),
    ]
    for part, check, lacking in checks:
        if connection.status == "ok":
            yield _try(part, check, lacking)
        else:
            yield Finding(part, "skipped", "There is no connection.")


def _try(part: str, check: Callable[[], str], lacking: Status = "failed") -> Finding:
    try:
        return Finding(part, "ok", check())
    except (BridgeError, UserError) as error:
        return Finding(part, lacking, str(error))


def _test_sound(voice: VoiceSettings | None = None) -> Samples:
    with synthesised(_SENTENCE, voice) as path:
        return read_recording(path)


def _voice(voice: VoiceSettings) -> str:
    return f"pyttsx3 made {len(_test_sound(voice)) / RATE:.1f} seconds of speech."


def _loudspeaker(voice: VoiceSettings) -> str:
    LocalVoice(voice).say(_SENTENCE, Event())
    return f'You should have heard "{_SENTENCE}"'


def _hear(microphone: Microphone) -> str:
    sound = np.zeros(0)
    with microphone:
        while len(sound) < RATE:
            sound = np.concatenate([sound, microphone.read().samples])
    if not sound.any():
        raise BridgeError("Only silence arrives. Unmute the microphone, and allow its use.")
    return f"Sound is arriving, with peaks of {20 * math.log10(np.abs(sound).max()):.0f} dBFS."


def _connection(link: Link) -> str:
    connection = link.connection()
    if not connection.offers("ALSystem"):
        return f"Connected to {link.address}."
    return f"Connected to {link.address}, NAOqi {connection.call('ALSystem', 'systemVersion')}."


def _life(link: Link) -> str:
    if health.life_is_on(link.connection()):
        raise BridgeError(
            "Autonomous Life is on, so Nao's own chatbot may talk. Every session switches it off, "
            "and Nao then crouches: stand it on the floor first."
        )
    return "Autonomous Life is off."


def _nao_speech(link: Link, voice: VoiceSettings) -> str:
    NaoVoice(link, voice).say(_SENTENCE, Event())
    return f'Nao should have said "{_SENTENCE}"'


def _eyes(link: Link) -> str:
    link.connection().call("ALLeds", "ping")
    return "ALLeds answers."


def _legs(link: Link) -> str:
    link.connection().call("ALMotion", "getRobotPosition", True)
    link.connection().on_event("FrontTactilTouched", lambda _: None)
    return "Its odometry and its events answer. Nothing was moved."


def _speech_model(name: str, has_voice: bool) -> str:
    with showing_progress() as progress:
        recogniser = load_recogniser(name, progress)
    if not has_voice:
        return f"{name} loads."
    heard = recogniser.transcribe(_test_sound())
    if not {"test", "voice"} & set(heard.casefold().strip(".!").split()):
        raise BridgeError(f'{name} heard "{heard}" for "{_SENTENCE}" Try another --speech-model.')
    return f'{name} heard "{heard}"'


def _dialogue_model() -> str:
    with showing_progress() as progress:
        progress("Loading Rasa", None)
        from bot.host.assistant import Assistant

        assistant = Assistant.load_parser(Settings(), progress=progress)
    question = asyncio.run(assistant.parse("why not east?"))
    if (question.kind, question.foil) != ("why_not", "east"):
        raise UserError(f'Rasa took "why not east?" for {question.kind}. Check data/nlu.')
    return 'Rasa understood "why not east?"'


def _line(finding: Finding) -> str:
    status = "FAILED" if finding.status == "failed" else finding.status
    return textwrap.fill(
        printable(finding.detail),
        width=max(60, min(100, shutil.get_terminal_size().columns)),
        initial_indent=f"{finding.part:<18}{status}".ljust(_INDENT),
        subsequent_indent=" " * _INDENT,
        break_long_words=False,
        break_on_hyphens=False,
    )
