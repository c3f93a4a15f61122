"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from actions.question import Audience, Reasons, Style
from actions.settings import Settings
from bot.voice.options import EmbodimentOptions
from policies.core.chance import EstimatorName
from policies.errors import unknown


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
    return EmbodimentOptions(speak, nao, walk, save_speech)


_GROUPS: dict[str, Callable[..., object]] = {"settings": _settings, "embodiment": _embodiment}


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer a whole group of options in place of a `settings` or `embodiment` parameter.

    The command is given the one object that the group's function makes of their values.
    """
    own = signature(command).parameters
    groups = {name: signature(_GROUPS[name]).parameters for name in own if name in _GROUPS}

    @wraps(command)
    def expanded(**values: Any) -> None:
        for name, members in groups.items():
            values[name] = _GROUPS[name](**{member: values.pop(member) for member in members})
        command(**values)

    flat = [each for name in own for each in groups.get(name, {name: own[name]}).values()]
    expanded.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    return expanded


def seeded(settings: Settings) -> Settings:
    """The settings with a seed, so that the world can be drawn before Rasa has loaded."""
    from actions.dialogue.orders import fresh_seed

    return replace(settings, seed=fresh_seed()) if settings.seed is None else settings
