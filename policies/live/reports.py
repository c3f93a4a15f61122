"""What a live robot says of one move, and the ways in which that can be refused."""

from typing import Annotated

from msgspec import Meta, Struct, field

from policies.core.episode import Ending
from policies.errors import UserError

MOST_MOVES = 10_000  # In one run. A conversation holds the whole of the run that it is about.
MOST_FEATURES = 64

Text = Annotated[str, Meta(min_length=1, max_length=128, pattern=r"^[^\x00-\x1f\x7f]*\Z")]
Whole = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
# A state's name or number, or the readings of an observation.
Observed = Text | Whole | Annotated[list[Whole | float], Meta(min_length=1, max_length=32)]
Features = Annotated[dict[Text, Text | Whole | float | bool | None], Meta(max_length=MOST_FEATURES)]


class Report(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is refused: a lost `ending` would leave a run unfinished for ever."""

    episode: Text | Whole
    move: Annotated[int, Meta(ge=1, le=2**31)]
    before: Observed = field(name="from")
    action: Text | Whole
    to: Observed
    ending: Ending | None = None
    features: Features | None = None
    q: dict[str, float | None] | list[float | None] | None = None
    image: str | None = None  # In base64.


class Unfit(UserError):
    """The report names something that the scenario does not have."""


class Conflict(UserError):
    """The report does not continue its run as that is stored."""
