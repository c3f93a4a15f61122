"""What data/gymnasium.yml knows of the environments that come with Gymnasium."""

from functools import cache

from msgspec import field
from msgspec.structs import replace

from policies.core.episode import Action
from policies.files.sections import Section, convert
from policies.files.yaml import read_yaml
from policies.folders import DATA
from policies.gym.description import Description


class Stock(Section):
    name: str = ""  # Its class. Empty for an environment that is none of Gymnasium's.
    actions: tuple[Action, ...] = ()
    success: str | None = None  # Only ever suggested: the scenario file must say what success is.
    total_reward: float = 1.0
    readings: dict[str, tuple[float, ...]] = field(default_factory=dict)  # Each with its cuts.

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("gymnasium", self.name) if self.name else ("gymnasium",)


def stock_of(description: Description) -> Stock:
    """The facts that still hold of this environment, which wrappers may have changed."""
    stock = next((_known()[kind] for kind in description.kinds if kind in _known()), Stock())
    if len(stock.actions) != len(description.actions):
        stock = replace(stock, actions=())
    return replace(stock, readings={}) if description.reshaped else stock


def default_actions(description: Description) -> tuple[Action, ...]:
    """The actions' names where the scenario file gives none."""
    named = tuple(name.casefold() for name in description.meanings)
    if len(set(named)) == len(named) == len(description.actions):
        return named
    numbered = _ends(description.points) if description.points else map(str, description.actions)
    return stock_of(description).actions or tuple(numbered)


def _ends(points: list[list[float]]) -> list[Action]:
    """Names for the default points: one at rest, and others that differ from it on one axis."""
    rest = min(points, key=lambda point: sum(map(abs, point)))

    def name(point: list[float]) -> Action:
        axis = next(axis for axis, number in enumerate(point) if number != rest[axis])
        return f"set axis {axis + 1} {'low' if point[axis] < rest[axis] else 'high'}"

    return ["rest" if point == rest else name(point) for point in points]


@cache
def _known() -> dict[str, Stock]:
    listed = convert(read_yaml(DATA / "gymnasium.yml"), tuple[Stock, ...])
    return {stock.name: stock for stock in listed}
