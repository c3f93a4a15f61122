"""Agents that are loaded from a user's files, or that learn by playing in the worker."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from uuid import uuid4

import msgspec
import numpy as np

from policies.core.episode import State
from policies.core.parts import Tally
from policies.gym.remote_policy import RemoteAgent
from policies.gym.worker.drawing import packed
from policies.gym.world import GymWorld
from policies.learning import store
from policies.learning.agent import Agent, Experience, behaviour, exploring, greedy
from policies.learning.config import TrainingConfig
from policies.progress import Progress, silently
from policies.scenarios.agent_file import CodeSource, TableSource
from policies.scenarios.loader import Scenario
from policies.scenarios.q_table.binned import binned_table_of
from policies.scenarios.q_table.for_scenario import q_table_of
from policies.tabular.mdp import Floats

_LOADING = "Loading the agent"
_WATCHED_EPISODES = 20_000
_WATCHED_MOVES = 50_000_000


def watched_agent(scenario: Scenario, explore: float, slip: float, progress: Progress) -> Agent:
    """A loaded agent in a world with known transitions, with what watching it play has shown."""
    source, world = scenario.source, scenario.world
    progress(_LOADING, None)
    mdp = world.mdp
    if isinstance(source, TableSource):
        q: Floats | None = q_table_of(scenario, source)
        choice = greedy(np.nan_to_num(q))  # type: ignore[arg-type]
    else:
        assert source
        choice, q = _tabulated(scenario, source, progress)
    from policies.learning.tabular_learning import watch  # Importing numba takes a while.

    episodes = min(_WATCHED_EPISODES, _WATCHED_MOVES // (scenario.move_limit or 1000))
    policy = exploring(choice, explore)
    seen = watch(mdp.with_slip(slip), policy, scenario.move_limit, episodes, progress=progress)
    return Agent(choice, q, seen)


def install_agent(scenario: Scenario, world: GymWorld, progress: Progress) -> RemoteAgent:
    """Give the world's worker the agent that is to play in its rollouts."""
    source, tallies, episodes = scenario.source, None, None
    if isinstance(source, CodeSource):
        settings = {**source.settings, "names": world.actions}
    elif isinstance(source, TableSource):
        settings = table_settings(scenario, world, source, range(len(world.actions)))
    else:
        assert scenario.rollout_world  # It learns there, even if it is to play in a variant.
        states, agent = learned_by_play(scenario, scenario.rollout_world, None, progress)
        assert agent.q is not None
        settings = {"kind": "table", "rows": _by_state(states, agent.q)}
        seen, episodes = vars(agent.experience), agent.experience.episodes
        tallies = {key: dict(zip(states, seen[key].tolist(), strict=True)) for key in Tally._fields}
    progress(_LOADING, None)
    key = uuid4().hex  # An audit has several agents in one world.
    return RemoteAgent(key, world.worker.call("load_agent", key=key, **settings), tallies, episodes)


def table_settings(
    scenario: Scenario, world: GymWorld, source: TableSource, order: Sequence[int]
) -> dict[str, object]:
    """A Q-table as the worker takes it. Action n gets the values of action `order[n]`."""
    if world.description.is_discrete or not world.readings:
        q = q_table_of(scenario, source)[:, order]
        return {"kind": "table", "rows": _by_state(world.states or (), q)}
    table = binned_table_of(scenario, world, source)
    return {"kind": "binned", "cuts": table.cuts, "q": packed(table.q[..., order].tobytes())}


def learned_by_play(
    scenario: Scenario, world: GymWorld, retrain: TrainingConfig | None, progress: Progress
) -> tuple[list[State], Agent]:
    """The states met in training, and the stored agent with a row for each."""
    training = retrain or scenario.training
    assert training

    def train() -> store.Arrays:
        task = f"Training the {scenario.name} agent"
        progress(task, None)
        settings = {**asdict(training), "slip": scenario.slip}
        learned = world.worker.call("learn", lambda done: progress(task, done), settings=settings)
        states = list(learned["tries"])
        arrays = {key: np.array([table[s] for s in states]) for key, table in learned.items()}
        counts = {"episodes": np.array(training.episodes), "seed": np.array(training.seed)}
        return {**arrays, **counts, "states": np.array(states)}

    inputs = world.identity, msgspec.json.encode([scenario.training, scenario.slip])
    path = store.agent_path(scenario.name, *inputs)
    arrays = store.stored(path, train, afresh=retrain is not None, progress=progress)
    try:
        states, episodes, seed = (arrays[key].tolist() for key in ("states", "episodes", "seed"))
        q, tries, successes, p = (
            arrays[key].reshape(len(states), len(world.actions))
            for key in ("q", "tries", "successes", "p")
        )
    except (KeyError, TypeError, ValueError) as error:
        raise store.damaged(path) from error
    policy = behaviour(q, training)
    seen = Experience(tries, successes, p, episodes, policy, training.move_limit, seed)
    return states, Agent(greedy(q), np.where(tries > 0, q, np.nan), seen)


def _tabulated(
    scenario: Scenario, source: CodeSource, progress: Progress
) -> tuple[Floats, Floats | None]:
    """Only states with a choice are asked about: a policy may know nothing of the others."""
    mdp = scenario.world.mdp
    rows = np.flatnonzero(mdp.live)
    source.worker.call("load_agent", key="", names=mdp.actions, **source.settings)
    choice, q = np.full(mdp.shape, 1 / mdp.shape[1]), np.full(mdp.shape, np.nan)
    choice[rows], values = choices_in([mdp.states[row] for row in rows], source, progress)
    if values is None:
        return choice, None
    q[rows] = values
    return choice, q


def choices_in(
    states: list[State], source: CodeSource, progress: Progress = silently
) -> tuple[Floats, Floats | None]:
    """A loaded agent's choices in those states, and its Q-values if it has any."""
    found = source.worker.call(
        "tabulate", lambda done: progress(_LOADING, done), agent="", states=states
    )
    q = None if found["q"][0] is None else np.array(found["q"], float)
    return np.array(found["choice"], float), q


def _by_state(states: tuple[State, ...] | list[State], q: Floats) -> Mapping[State, object]:
    return {
        states[row]: [None if math.isnan(value) else value for value in q[row].tolist()]
        for row in np.flatnonzero(~np.isnan(q).all(axis=1))
    }
