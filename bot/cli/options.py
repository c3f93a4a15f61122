"""Options that several commands share."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from actions.question import Audience, Reasons, Style
from actions.settings import Settings
from bot.voice.options import EmbodimentOptions, ListeningOptions
from policies.core.chance import EstimatorName
from policies.errors import UserError, unknown
from robot_bridge.hearing.models import DEFAULT_MODEL
from robot_bridge.nao.margins import Margins
from robot_bridge.speech.settings import VoiceSettings


def _choice(what: str, names: Any, summary: str) -> Any:
    """An option that takes one of a Literal's values, and suggests the nearest for any other."""
    known = get_args(names)

    def check(name: str | None) -> str | None:
        if name is not None and name not in known:
            raise unknown(what, name, known)
        return name

    return Option(callback=check, metavar="|".join(known), help=summary)


_ESTIMATOR = _choice("estimator", EstimatorName, "Where chances come from.")
_STYLE = _choice("style", Style, "Answer in chances, or in Q-values.")
_AUDIENCE = _choice("audience", Audience, "Experts get standalone answers with both numbers.")
_REASONS = _choice("kind of reason", Reasons, "Always give this kind of reason.")
ScenarioArgument = Annotated[
    str, Argument(metavar="[SCENARIO]", help="A shipped scenario's name, or a file's path.")
]
SeedOption = Annotated[
    int | None, Option(min=0, max=2**31 - 1, metavar="N", help="Makes the run repeatable.")
]
ExploreOption = Annotated[
    float | None, Option(min=0, max=1, metavar="P", help="The chance of picking a move at random.")
]
SlipOption = Annotated[
    float | None,
    Option(min=0, max=1, metavar="P", help="The chance of getting another move's outcome."),
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
WalkOption = Annotated[bool, Option("--walk", help="Have Nao walk each move.")]
SaveSpeechOption = Annotated[
    Path | None, Option(metavar="DIR", help="Write each answer there as a WAV file.")
]
SpeechModelOption = Annotated[
    str,
    Option(
        metavar="NAME|DIR",
        envvar="ROBOWHY_SPEECH_MODEL",
        help="A Whisper model: its name on the model hub, or a folder.",
    ),
]
MicrophoneOption = Annotated[
    str | None,
    Option(metavar="NAME|N", help="Listen through this input of the computer's, or `default`."),
]


def _settings(
    scenario: ScenarioArgument = "island",
    seed: SeedOption = None,
    start: Annotated[str | None, Option(metavar="STATE", help="Where each episode starts.")] = None,
    estimator: Annotated[str, _ESTIMATOR] = "verified",
    style: Annotated[str, _STYLE] = "human",
    audience: Annotated[str, _AUDIENCE] = "lay",
    reasons: Annotated[str | None, _REASONS] = None,
    explore: ExploreOption = None,
    slip: SlipOption = None,
) -> Settings:
    return Settings(**locals())


def _embodiment(
    voice_settings: VoiceSettings,
    margins: Margins,
    speak: Annotated[
        bool, Option("--speak", help="Read the answers aloud on this computer.")
    ] = False,
    nao: Annotated[
        str | None,
        Option(metavar="URL", help="Speak through this Nao, as in tcp://nao.local:9559."),
    ] = None,
    walk: WalkOption = False,
    save_speech: SaveSpeechOption = None,
) -> EmbodimentOptions:
    return EmbodimentOptions(speak, nao, walk, save_speech, voice_settings, margins)


def _voice(
    voice: Annotated[
        str | None,
        Option(metavar="NAME", help="An English voice of this computer's, or with --nao of Nao's."),
    ] = None,
    voice_rate: Annotated[
        int, Option(min=50, max=200, metavar="PERCENT", help="How fast to speak.")
    ] = 100,
    volume: Annotated[
        int, Option(min=1, max=100, metavar="PERCENT", help="How loudly to speak.")
    ] = 100,
) -> VoiceSettings:
    return VoiceSettings(voice, voice_rate, volume)


def _margins(
    walk_leg: Annotated[
        float, Option(min=0.05, max=5, metavar="METRES", help="Correct Nao's course this often.")
    ] = Margins.leg,
    walk_margin: Annotated[
        float, Option(min=0.01, max=0.5, metavar="METRES", help="Give up a walk so far off course.")
    ] = Margins.metres,
    turn_margin: Annotated[
        float, Option(min=1, max=45, metavar="DEGREES", help="Give up a walk turned so far off.")
    ] = Margins.degrees,
) -> Margins:
    if math.isnan(walk_leg + walk_margin + turn_margin):
        raise UserError("--walk-leg, --walk-margin and --turn-margin should be numbers.")
    return Margins(walk_leg, walk_margin, turn_margin)


def _listening(
    speech_model: SpeechModelOption = DEFAULT_MODEL,
    microphone: MicrophoneOption = None,
    push_to_talk: Annotated[
        bool, Option("--push-to-talk", help="Listen only after a key or a touch on Nao's head.")
    ] = False,
) -> ListeningOptions:
    return ListeningOptions(speech_model, microphone, push_to_talk)


_GROUPS: dict[str, Callable[..., object]] = {
    "settings": _settings,
    "embodiment": _embodiment,
    "voice_settings": _voice,
    "margins": _margins,
    "listening": _listening,
}


def grouped(command: Callable[..., Any]) -> Callable[..., Any]:
    """Shows Typer a whole group of options in place of a parameter that is named in _GROUPS.

    The command is given the one object that the group's function makes of their values.
    """
    own = signature(command).parameters
    makers = {name: grouped(_GROUPS[name]) for name in own if name in _GROUPS}
    groups = {name: signature(maker).parameters for name, maker in makers.items()}

    @wraps(command)
    def expanded(**values: Any) -> Any:
        for name, members in groups.items():
            values[name] = makers[name](**{member: values.pop(member) for member in members})
        return command(**values)

    flat = [each for name in own for each in groups.get(name, {name: own[name]}).values()]
    expanded.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    return expanded


def seeded(settings: Settings) -> Settings:
    """The settings with a seed, so that the world can be drawn before Rasa has loaded."""
    from actions.dialogue.orders import fresh_seed

    return replace(settings, seed=fresh_seed()) if settings.seed is None else settings
