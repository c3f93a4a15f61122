"""The format of a scenario file: every key, with its type, range and default.

Start at `ScenarioFile`, at the end. Of a union of sections, a file gives the one that begins with
the key it uses. `policies.files.sections` says how values may be typed.
"""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, field

from policies.files.sections import FLAGS, Section, convert, kinds_of
from policies.files.yaml import Node, joined
from policies.gym.worker.environment import NO_LIMIT
from policies.gym.world import Sampling
from policies.learning.config import (
    MOST_EPISODES,
    MOST_MOVES,
    Algorithm,
    Selection,
    TrainingConfig,
)

FORMAT = 1
TIMEOUT = 60.0


# Values that are read in a way of their own


def _room_names(node: Node) -> tuple[str, ...]:
    """In `[3,0, 1,1]` the rooms are `3,0` and `1,1`, though YAML cuts at every comma."""
    names: list[Node] = []
    for item in node.items():
        glued = item.glued and str(names[-1].value).isdigit()
        names.append(joined(names.pop(), item) if glued else item)
    return tuple(name.text() for name in names)


def _state_names(node: Node) -> tuple[list[str], list[str]]:
    """`[3,0]` is two states or one, as the environment has it. This gives both lists."""
    apart = [",".join(convert(item, tuple[str, ...])).replace(" ", "") for item in node.items()]
    if not apart:
        raise node.error("Name at least one state.")
    together: list[str] = []
    for item, state in zip(node.items(), apart, strict=True):
        together.append(f"{together.pop()},{state}" if item.glued else state)
    return apart, together


def _option(node: Node) -> Any:
    """A value, not a name: as text, `is_slippery: no` would be true."""
    return node.data() if node.quoted else FLAGS.get(str(node.value).casefold(), node.data())


def _move_limit(node: Node) -> int:
    return NO_LIMIT if str(node.value).casefold() == "none" else convert(node, Moves)


Probability = Annotated[float, Meta(ge=0, le=1)]
Moves = Annotated[int, Meta(ge=1, le=MOST_MOVES)]
StepReward = Annotated[float, Meta(ge=-1, le=1)]
Version = Annotated[int, Meta(ge=1)]
Returns = Annotated[Literal["action", "q_values", "probabilities"], Meta(title="kind of result")]
Names = tuple[str, ...]
RoomNames = Annotated[Names, _room_names]
StateNames = Annotated[tuple[list[str], list[str]], _state_names]


# world: one of Grid, Rooms, Arm, Gymnasium and Logs


class AnyWorld(Section, kw_only=True):
    slip: Probability = 0.0  # The chance that a move gets another action's outcome.


class Grid(AnyWorld):
    grid: tuple[str, ...]  # The drawing, as one block of text or a list of rows.
    edge: Literal["wall", "sea"] = "wall"
    step_reward: StepReward = 0.0


class Rooms(AnyWorld):
    # For each room and action, the room behind that door. Nothing, or "-", is a wall. The row of a
    # goal or a hazard is not used, and need not be a mapping.
    rooms: dict[str, Names | dict[str, str | None]]
    start: RoomNames = ()  # By default, the first room.
    goals: RoomNames | None = None
    hazards: RoomNames = ()
    layout: tuple[str | Names, ...] | None = None  # Rows of names, with `.` for a gap.
    step_reward: StepReward = 0.0


class Cubes(Section):
    red: Annotated[int, Meta(ge=0, le=10)] = 3
    blue: Annotated[int, Meta(ge=0, le=10)] = 3
    camera: bool = False  # Whether the agent sees only an image.


class Arm(AnyWorld):
    arm: Cubes


class Gymnasium(AnyWorld):
    gymnasium: str  # An id, module:id, or module:function.
    options: dict[str, Annotated[Any, _option]] = field(default_factory=dict)  # Its arguments.
    exact: bool = True  # False to use rollouts even where there is a table of transitions.
    action_masks: bool | None = None  # By default, a mask is obeyed if the environment has one.
    # A name for each number of an observation. In a mapping, each may have one or two cuts.
    readings: Names | dict[str, tuple[float, ...]] | None = None


class Logs(AnyWorld):
    logs: Path  # Recorded runs, in CSV or JSON lines, or a live server's store.
    robot: str | None = None  # In a store: the name of the scenario that was served.


# success (one of the first six), failure and rollouts: only for Gymnasium


class FinalRewardAbove(Section):
    final_reward_above: float


class EntersState(Section):
    states: StateNames


class InfoIsTrue(Section):
    info: str


class Survives(Section):
    survive: bool


class ReturnAbove(Section):
    return_above: float  # The sum of an episode's rewards, judged when it ends.


class FunctionIsTrue(Section):
    callable: str  # module:function, asked after each move.


class Failure(Section):
    states: StateNames | None = None
    reward_below: float | None = None


class Rollouts(Section):
    count: Annotated[int, Meta(ge=1, le=100_000)] = Sampling.count
    seconds: Annotated[float, Meta(ge=0.01, le=3600)] = Sampling.seconds
    processes: Annotated[int, Meta(ge=1, le=1024)] | None = None


# agent: one of TrainedAgent, TableAgent, CallableAgent, ClassAgent and Sb3Agent


class Training(Section):
    """`TrainingConfig` says what these mean."""

    algorithm: Algorithm = "sarsa"
    selection: Selection = TrainingConfig.selection
    episodes: Annotated[int, Meta(ge=1, le=MOST_EPISODES)] = TrainingConfig.episodes
    seed: Annotated[int, Meta(ge=0, le=2**31 - 1)] = TrainingConfig.seed
    gamma: Probability = TrainingConfig.gamma
    epsilon: Probability = TrainingConfig.epsilon
    temperature: Annotated[float, Meta(ge=1e-6, le=1e6)] = TrainingConfig.temperature
    alpha: Annotated[float, Meta(ge=1e-9, le=1)] = TrainingConfig.alpha
    alpha_decay: Probability = TrainingConfig.alpha_decay
    move_limit: Moves | None = None  # By default, as in play.
    random_starts: bool | None = None  # By default, as the world prefers.


class AnyAgent(Section, kw_only=True):
    explore: Probability = 0.0  # How often it picks at random in play.
    total_reward: Annotated[float, Meta(ge=1e-9)] | None = None  # R^T of Eq. 3.


class TrainedAgent(AnyAgent):
    train: Training = field(default_factory=Training)


class EqualBins(Section):
    """By default the table gives the count, and the observation space gives the range."""

    low: float | None = None
    high: float | None = None
    count: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    # In place of a count: the bins are those of `numpy.digitize(x, numpy.linspace(low, high, n))`.
    linspace: Annotated[int, Meta(ge=2, le=100_000)] | None = None


Bins = EqualBins | tuple[float, ...]  # The second holds the cuts between bins.


class TableAgent(AnyAgent):
    q_table: Path
    columns: Names = ()  # The action of each column.
    keys: Names = ()  # The parts of a state, in the order of the table's labels and axes.
    bins: tuple[Bins, ...] | dict[str, Bins] | None = None  # For continuous readings.


class CallableAgent(AnyAgent):
    callable: str  # module:function, or file.py:function.
    returns: Returns = "action"
    sample: bool = False  # Draw each action by its probability, rather than take the likeliest.


class ClassAgent(AnyAgent):
    class_: str  # module:Name. It has reset() and act(observation).
    returns: Returns = "action"
    sample: bool = False


class Sb3Agent(AnyAgent):
    sb3: Path
    vec_normalize: Path | None = None
    sample: bool = False


# Words. The files in data/vocabulary/ give the defaults, with these same keys.


class VerbForms(Section):
    """The forms that are left out follow from `do`."""

    do: str | None = None
    did: str | None = None
    doing: str | None = None


class ActionWords(VerbForms):
    synonyms: Names = ()
    value: tuple[float, ...] | None = None  # Its point in a space of continuous actions.


class Endings(Section):
    success: str | VerbForms | None = None
    failure: str | VerbForms | None = None


class Words(Section, kw_only=True):
    title: str | None = None
    introduction: str | None = None  # A sentence or two for a visitor, in the third person.
    goal: str | None = None  # "a 70% probability of ..."
    task: str | None = None  # Said with the goal, in the robot's own voice.
    # The actions' names, or for each name a phrase, a list of synonyms, or both.
    actions: Names | dict[str, str | Names | ActionWords | None] | None = None
    endings: Endings = field(default_factory=Endings)
    place: str | None = None  # "I am ...", with {state} or a reading's name in braces.
    states: dict[str, str] = field(default_factory=dict)  # The same, for single states.
    # A clause for each feature and value. An empty one is never said.
    features: dict[str, dict[str, str | None]] = field(default_factory=dict)


# The whole file


class ScenarioFile(Words):
    # With none, a live robot begins with an empty log.
    world: Grid | Rooms | Arm | Gymnasium | Logs = field(default_factory=lambda: Logs(Path()))
    agent: TrainedAgent | TableAgent | CallableAgent | ClassAgent | Sb3Agent = field(
        default_factory=TrainedAgent
    )
    success: (
        FinalRewardAbove | EntersState | InfoIsTrue | Survives | ReturnAbove | FunctionIsTrue | None
    ) = None
    failure: Failure | None = None
    # For each name, keys of `world` that are laid over its own, and perhaps `synonyms`.
    variants: dict[str, Annotated[Node, lambda node: node]] = field(default_factory=dict)
    rollouts: Rollouts | None = None
    describe: str | None = None  # module:function, from an observation to its features.
    move_limit: Annotated[int, _move_limit] | None = None  # A number of moves, or `none`.
    python: str | None = None  # The interpreter for the environment and the agent.
    timeout: Annotated[float, Meta(ge=0.1, le=86_400)] = TIMEOUT  # Seconds for one call to them.
    floor_plan: Annotated[Any, Node.data] = None  # The bridge to the robot checks it.
    extends: str | None = None  # A shipped name or a file, over which this one is laid.
    format: Version = FORMAT


# For `world`, `agent` and `success`, the key that names each kind.
KINDS = {
    key: tuple(kinds_of(get_args(ScenarioFile.__annotations__[key])))
    for key in ("world", "agent", "success")
}
