"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from actions.conversation import Settings
from actions.question import Audience, Reasons, Style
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


ScenarioArgument = Annotated[
    str, Argument(metavar="[SCENARIO]", help="A shipped scenario's name, or a file's path.")
]
SeedOption = Annotated[
    int | None, Option(min=0, max=2**31 - 1, metavar="N", help="Makes the run repeatable.")
]
StartOption = Annotated[str | None, Option(metavar="STATE", help="Where each episode starts.")]
ExploreOption = Annotated[
    float | None, Option(min=0, max=1, metavar="P", help="The chance of picking a move at random.")
]
SlipOption = Annotated[
    float | None,
    Option(min=0, max=1, metavar="P", help="The chance of getting another move's outcome."),
]
EstimatorOption = Annotated[str, _choice("estimator", EstimatorName, "Where chances come from.")]
StyleOption = Annotated[str, _choice("style", Style, "Answer in chances, or in Q-values.")]
AudienceOption = Annotated[
    str, _choice("audience", Audience, "Experts get standalone answers with both numbers.")
]
ReasonsOption = Annotated[
    str | None, _choice("kind of reason", Reasons, "Always give this kind of reason.")
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
SpeakOption = Annotated[bool, Option("--speak", help="Read the answers aloud on this computer.")]
NaoOption = Annotated[
    str | None, Option(metavar="URL", help="Speak through this Nao, as in tcp://nao.local:9559.")
]
WalkOption = Annotated[bool, Option("--walk", help="Have Nao walk each move.")]
SaveSpeechOption = Annotated[
    Path | None, Option(metavar="DIR", help="Write each answer there as a WAV file.")
]


def settings_of(scenario: str, **options: Any) -> Settings:
    """Settings from the options above, which have checked their own values."""
    return Settings(scenario=scenario, **options)
