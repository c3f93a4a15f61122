"""Puts a scenario's world and agent together as a robot."""

from collections import OrderedDict
from threading import Lock
from weakref import WeakKeyDictionary

from policies import agents
from policies.core.episode import State
from policies.core.scenes import Scene
from policies.errors import UserError
from policies.gym.robot import Mind, RolloutRobot
from policies.gym.world import GymWorld
from policies.learning.agent import Agent
from policies.learning.config import TrainingConfig
from policies.learning.store import stored_agent
from policies.progress import Progress, silently
from policies.robot import Robot
from policies.scenarios.loader import Scenario, load_scenario

_MOST_KEPT = 32
_robots: OrderedDict[tuple[Scenario, float, float], Robot] = OrderedDict()
_minds: WeakKeyDictionary[Scenario, Mind] = WeakKeyDictionary()
_lock = Lock()


def robot(name: str, explore: float | None, slip: float | None, progress: Progress) -> Robot:
    scenario = load_scenario(name)
    explore = _share("explore", explore, scenario.explore)
    slip = _share("slip", slip, scenario.slip)
    key = scenario, explore, slip
    if (known := _robots.get(key)) is not None:
        return known
    made = assemble(scenario, explore, slip, progress)
    with _lock:
        if len(_robots) >= _MOST_KEPT:
            _robots.popitem(last=False)
        return _robots.setdefault(key, made)


def assemble(scenario: Scenario, explore: float, slip: float, progress: Progress) -> Robot:
    world = scenario.world
    if isinstance(world, GymWorld) and not world.known:
        if scenario not in _minds:
            _minds[scenario] = agents.install_agent(scenario, world, progress)
        return RolloutRobot(scenario, world, _minds[scenario], explore=explore, slip=slip)
    if scenario.source:
        agent = agents.watched_agent(scenario, explore, slip, progress)
    else:
        agent = trained_agent(scenario, progress=progress)
    from policies.exact import ExactRobot  # Importing numba takes a while.

    return ExactRobot(scenario, world, agent, explore=explore, slip=slip)


def trained_agent(
    scenario: Scenario, *, retrain: TrainingConfig | None = None, progress: Progress = silently
) -> Agent:
    """The stored agent. With `retrain`, a new one that takes its place."""
    world, training = scenario.world, training_of(scenario)
    if isinstance(world, GymWorld) and not world.known:
        _, agent = agents.learned_by_play(scenario, world, retrain, progress)
    else:
        mdp = world.mdp.with_slip(scenario.slip)
        agent = stored_agent(scenario.name, mdp, training, retrain=retrain, progress=progress)
    if retrain:
        with _lock:
            _robots.clear()
            _minds.clear()
    return agent


def training_of(scenario: Scenario) -> TrainingConfig:
    if scenario.training is None:
        raise UserError(
            f"The {scenario.name} scenario loads an agent that is already trained. "
            "To train one here, put `agent: {train: {}}` in its file."
        )
    return scenario.training


def opening_scene(name: str, seed: int, start: State | None) -> Scene | None:
    world = load_scenario(name).world
    return world.scene(world.begin(seed, start))


def _share(what: str, given: float | None, default: float) -> float:
    if given is not None and not 0 <= given <= 1:  # NaN passes the command line's own range check.
        raise UserError(f"--{what} is {given}. Give a chance from 0 to 1.")
    return default if given is None else given
