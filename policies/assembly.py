"""Puts a scenario's world and agent together as a robot."""

from collections import OrderedDict
from threading import Lock
from weakref import WeakKeyDictionary

from policies import agents
from policies.core.episode import State
from policies.core.scenes import Scene
from policies.errors import UserError
from policies.gym.forecaster import RolloutForecaster
from policies.gym.remote_policy import RemoteAgent, RemotePolicy
from policies.gym.simulator import GymSimulator
from policies.gym.world import GymWorld
from policies.learning.agent import Agent, Solution, exploring
from policies.learning.config import TrainingConfig
from policies.learning.store import stored_agent
from policies.logs.log import Log
from policies.logs.parts import RecordedForecaster, RecordedPolicy
from policies.progress import Progress, silently
from policies.robot import Robot
from policies.scenarios.loader import Scenario, load_scenario
from policies.worlds.logged import LoggedWorld, Replay
from policies.worlds.simulator import TabularSimulator

_MOST_KEPT = 32
_robots: OrderedDict[tuple[Scenario, float, float], Robot] = OrderedDict()
_remote_agents: WeakKeyDictionary[Scenario, dict[GymWorld, RemoteAgent]] = WeakKeyDictionary()
_lock = Lock()


def load_robot(
    name: str,
    *,
    explore: float | None = None,
    slip: float | None = None,
    progress: Progress = silently,
) -> Robot:
    """The scenario's robot, trained on first use. `explore` and `slip` change only its play."""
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
    if log := scenario.world.log:
        if explore or slip:
            raise UserError("Recorded runs cannot be played anew. Leave out --explore and --slip.")
        return logged_robot(scenario, log)
    if world := scenario.rollout_world:
        agent_there = remote_agent(scenario, world, progress)
        return rollout_robot(scenario, GymSimulator(world, slip), agent_there, explore)
    if scenario.source:
        agent = agents.watched_agent(scenario, explore, slip, progress)
    else:
        agent = trained_agent(scenario, progress=progress)
    return tabular_robot(scenario, agent, explore, slip)


def remote_agent(scenario: Scenario, world: GymWorld, progress: Progress = silently) -> RemoteAgent:
    """The scenario's agent in the worker of its world, or of one of its variants."""
    installed = _remote_agents.setdefault(scenario, {})
    if world not in installed:
        installed[world] = agents.install_agent(scenario, world, progress)
    return installed[world]


def tabular_robot(scenario: Scenario, agent: Agent, explore: float, slip: float) -> Robot:
    # These import numba, which takes a while.
    from policies.learning.tabular_policy import TabularPolicy
    from policies.tabular.forecaster import ExactForecaster

    world, limit, total_reward = scenario.world, scenario.move_limit, scenario.total_reward
    mdp, behaviour = world.mdp.with_slip(slip), exploring(agent.choice, explore)
    policy = TabularPolicy(agent, mdp, world.mdp, world.feature_columns)
    forecaster = ExactForecaster(mdp, behaviour, limit)
    return Robot(
        source=TabularSimulator(world, mdp, limit),
        policy=policy,
        forecaster=forecaster,
        records=policy,
        total_reward=total_reward,
        scenario=scenario,
        world=world,
        move_limit=limit,
        explore=explore,
        slip=slip,
        training_episodes=agent.experience.episodes if scenario.training else None,
        solution=Solution(mdp, agent, behaviour, forecaster.solver, limit, total_reward),
    )


def logged_robot(scenario: Scenario, log: Log) -> Robot:
    """The log need not be the scenario's own, so the robot of a growing one is quick to remake."""
    world = scenario.world if log is scenario.world.log else LoggedWorld(log)
    return Robot(
        source=Replay(world, log),
        policy=RecordedPolicy(log),
        forecaster=RecordedForecaster(log),
        records=None,
        total_reward=scenario.total_reward,
        scenario=scenario,
        world=world,
        move_limit=None,
        explore=0.0,
        slip=0.0,
        training_episodes=None,
    )


def rollout_robot(
    scenario: Scenario, simulator: GymSimulator, agent: RemoteAgent, explore: float
) -> Robot:
    world, slip = simulator.world, simulator.slip
    policy = RemotePolicy(agent, simulator, explore)
    return Robot(
        source=simulator,
        policy=policy,
        forecaster=RolloutForecaster(simulator, policy, scenario.move_limit),
        records=policy if policy.countable else None,
        total_reward=scenario.total_reward,
        scenario=scenario,
        world=world,
        move_limit=scenario.move_limit,
        explore=explore,
        slip=slip,
        training_episodes=agent.episodes,
    )


def trained_agent(
    scenario: Scenario,
    *,
    retrain: TrainingConfig | None = None,
    exactly: bool = False,
    progress: Progress = silently,
) -> Agent:
    """The stored agent. With `retrain`, a new one that takes its place.

    If the scenario sets nothing, a new agent is tuned, unless it is to be trained `exactly` so.
    """
    training = training_of(scenario)
    if world := scenario.rollout_world:
        _, agent = agents.learned_by_play(scenario, world, retrain, progress)
    else:
        mdp = scenario.world.mdp.with_slip(scenario.slip)

        def tune(asked: TrainingConfig, doing: str) -> Agent:
            from policies.learning.tuning import Task, tuned  # Importing numba takes a while.

            task = Task(scenario.world.mdp, scenario.slip, mdp, scenario.move_limit)
            return tuned(task, asked, progress, doing)

        is_open = (retrain or training).episodes == training.episodes and not exactly
        tunes = scenario.tunes and is_open and not mdp.view
        agent = stored_agent(
            scenario.name,
            mdp,
            training,
            retrain=retrain,
            tune=tune if tunes else None,
            progress=progress,
        )
    if retrain:
        with _lock:
            _robots.clear()
            _remote_agents.clear()
    return agent


def training_of(scenario: Scenario) -> TrainingConfig:
    if scenario.world.log:
        raise UserError(f"The {scenario.name} scenario has only a log. Training needs a simulator.")
    if scenario.training is None:
        raise UserError(
            f"The {scenario.name} scenario loads an agent that is already trained. "
            "To train one here, put `agent: {train: {}}` in its file."
        )
    return scenario.training


def opening_scene(name: str, seed: int, start: State | None) -> Scene:
    """The robot's first scene, which needs no trained agent."""
    world = load_scenario(name).world
    return world.scene(world.begin(seed, start))


def _share(what: str, given: float | None, default: float) -> float:
    if given is not None and not 0 <= given <= 1:  # NaN passes the command line's own range check.
        raise UserError(f"--{what} is {given}. Give a chance from 0 to 1.")
    return default if given is None else given
