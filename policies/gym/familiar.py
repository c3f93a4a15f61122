"""Words for the environments that come with Gymnasium, whose numbers say nothing by themselves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from policies.core.episode import Action
from policies.gym import toy_text
from policies.gym.description import Description
from policies.gym.readings import Reading, banded


@dataclass(frozen=True)
class Words:
    actions: Mapping[Action, str | None] = field(default_factory=dict)  # With a phrase, if needed.
    synonyms: Mapping[Action, tuple[str, ...]] = field(default_factory=dict)
    success_rule: str | None = None  # Only ever suggested: the file must say what success is.
    goal: str = "completing the task"
    success: str = "succeed"
    failure: str = "fail"
    place: str = "in state {state}"
    total_reward: float = 1.0
    readings: tuple[Reading, ...] = ()
    describer: Callable[[Description], toy_text.Describer] | None = None


_ABOVE_ZERO = "final_reward_above: 0"
_BESIDE = ("left of", "over", "right of")
_WORDS = {
    "FrozenLakeEnv": Words(
        actions=dict.fromkeys(("left", "down", "right", "up")),
        success_rule=_ABOVE_ZERO,
        goal="reaching the present",
        success="reach the goal",
        failure="fall into a hole",
        place="on square {state}",
        describer=toy_text.lake,
    ),
    "CliffWalkingEnv": Words(
        actions=dict.fromkeys(("up", "right", "down", "left")),
        success_rule="states: [47]",
        goal="reaching the far end of the cliff",
        success="reach the goal",
        place="on square {state}",
        describer=toy_text.cliff,
    ),
    "TaxiEnv": Words(
        actions={
            **{way: f"drive {way}" for way in ("south", "north", "east", "west")},
            "pickup": "try to pick up the passenger",
            "dropoff": "try to drop off the passenger",
        },
        success_rule=_ABOVE_ZERO,
        goal="delivering the passenger",
        success="deliver the passenger",
        total_reward=20,
        describer=toy_text.taxi,
    ),
    "BlackjackEnv": Words(
        actions={"stick": "stick", "hit": "take a card"},
        synonyms={"stick": ("stand", "stay", "hold"), "hit": ("draw", "twist", "another card")},
        success_rule=_ABOVE_ZERO,
        goal="winning the hand",
        success="win the hand",
        failure="fail to win",
        readings=(
            banded("my total", (12, 17), "I hold under 12", "I hold 12 to 16", "I hold 17 or more"),
            Reading(
                "dealer's card",
                {str(n): f"the dealer shows {'an ace' if n == 1 else n}" for n in range(1, 11)},
            ),
            Reading("usable ace", {"0": "no ace of mine counts 11", "1": "my ace counts 11"}),
        ),
        describer=toy_text.blackjack,
    ),
    "CartPoleEnv": Words(
        actions={"left": "push left", "right": "push right"},
        success_rule="survive: true",
        goal="keeping the pole up",
        success="keep the pole up",
        failure="lose control",
        place="on the track",
        total_reward=500,
        readings=(
            banded(
                "cart position",
                (-0.8, 0.8),
                *(f"the cart is {at}" for at in ("on the left", "near the middle", "on the right")),
            ),
            banded("cart speed", (0,), "the cart is rolling left", "the cart is rolling right"),
            banded("pole angle", (0,), "the pole leans left", "the pole leans right"),
            banded("pole speed", (0,), "the pole is swinging left", "the pole is swinging right"),
        ),
    ),
    "MountainCarEnv": Words(
        actions={"left": "accelerate left", "coast": "coast", "right": "accelerate right"},
        synonyms={"coast": ("do nothing", "wait", "roll")},
        success_rule="final_reward_above: -2",
        goal="reaching the flag",
        success="reach the flag",
        place="in the valley",
        readings=(
            banded("position", (-0.52,), "I am on the left slope", "I am on the right slope"),
            banded("speed", (0,), "I am rolling left", "I am rolling right"),
        ),
    ),
    "AcrobotEnv": Words(
        actions={
            "clockwise": "twist clockwise",
            "rest": None,
            "anticlockwise": "twist anticlockwise",
        },
        synonyms={"rest": ("do nothing", "wait"), "anticlockwise": ("counterclockwise",)},
        success_rule="final_reward_above: -1",
        goal="swinging above the line",
        success="swing above the line",
        place="on the bar",
    ),
    "LunarLander": Words(
        actions={
            "nothing": None,
            **{engine: f"fire the {engine} engine" for engine in ("left", "main", "right")},
        },
        synonyms={"nothing": ("wait", "coast"), "main": ("main engine", "thrust")},
        success_rule=_ABOVE_ZERO,
        goal="landing safely",
        success="land safely",
        failure="fail to land",
        place="over the moon's surface",
        total_reward=200,
        readings=(
            banded("position", (-0.2, 0.2), *(f"I am {at} the pad" for at in _BESIDE)),
            banded("height", (0.3,), "I am near the ground", "I am high up"),
            banded("drift", (0,), "I am drifting left", "I am drifting right"),
            banded("climb", (-0.3,), "I am falling fast", "I am not falling fast"),
            banded("tilt", (0,), "I am tilted to the right", "I am tilted to the left"),
            banded("spin", (0,), "I am turning clockwise", "I am turning anticlockwise"),
            banded("first leg", (0.5,), "my first leg is in the air", "my first leg is down"),
            banded("second leg", (0.5,), "my second leg is in the air", "my second leg is down"),
        ),
    ),
}


def words_for(description: Description) -> Words:
    """Words that are true of this environment, which wrappers may have changed."""
    words = next((_WORDS[kind] for kind in description.kinds if kind in _WORDS), None)
    if words is None:
        return Words() if description.is_discrete else Words(place="in the middle of my task")
    if len(words.actions) != len(description.actions):
        words = replace(words, actions={}, synonyms={})
    if description.reshaped:
        place = Words.place if "{state}" in words.place else words.place
        words = replace(words, readings=(), describer=None, place=place)
    return words


def default_actions(description: Description) -> tuple[Action, ...]:
    named = tuple(name.casefold() for name in description.meanings)
    if len(set(named)) == len(named) == len(description.actions):
        return named
    return tuple(words_for(description).actions) or tuple(map(str, description.actions))
