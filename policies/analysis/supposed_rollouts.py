"""The parts of a supposed robot, where the future is found by rollouts."""

from dataclasses import replace
from functools import lru_cache
from typing import cast

from policies import assembly
from policies.core.episode import Episode, State
from policies.core.suppositions import Supposition, Unanswerable
from policies.errors import UserError
from policies.gym.forecaster import RolloutForecaster
from policies.gym.remote_policy import RemotePolicy
from policies.gym.simulator import GymSimulator, Past
from policies.gym.worker.replay import Trail
from policies.gym.world import GymWorld
from policies.robot import Robot


def derive(
    settings: Robot,
    robot: Robot,
    episode: Episode,
    moment: Episode,
    limit: int | None,
    given: Supposition,
) -> tuple[Robot, Episode]:
    """From `robot` in `episode`, the one with the supposed `settings` in the supposed `moment`."""
    original, supposed, world = settings.original, settings.supposed, cast(GymWorld, settings.world)
    assert original and limit
    if supposed.becomes:
        raise Unanswerable("needs_transitions")
    if supposed.slip is not None and (
        world.table_slip or not (supposed.slip or original.slip or world.own_slip == 0)
    ):
        raise Unanswerable("needs_transitions")  # Its own slips, if it has any, cannot be set.
    past = None
    if moment.state != episode.state or (given.start is not None and episode.ending):
        _check_place(world, moment.seed, moment.state)
    elif world is robot.world:
        past = Past(moment, cast(GymSimulator, robot.source).trail(episode))
    elif episode.ending and moment.ending:
        past = None  # Only new episodes can be asked about.
    else:
        _check_place(world, moment.seed, moment.state)
        # The moves were made in another world, so only the state carries over.
        past = Past(moment, Trail(moment.seed, moment.state, ()))
    behaviour = settings.explore, settings.slip, settings.avoided
    return _derived(original, supposed, world, *behaviour, limit, past), moment


def _check_place(world: GymWorld, seed: int, state: State) -> None:
    """Refuse a state that the environment can neither be put in nor be reset into."""
    if world.states and state in world.states:
        try:
            world.worker.call("check_start", state=state)
        except UserError as error:
            raise Unanswerable("terminal_place") from error
    try:
        placed = world.begin(seed, state).state == state
    except UserError as error:
        raise Unanswerable("cannot_place") from error
    if not placed:
        raise Unanswerable("cannot_place")


@lru_cache(maxsize=8)
def _derived(
    original: Robot,
    supposed: Supposition,
    world: GymWorld,
    explore: float,
    slip: float,
    avoided: frozenset[str],
    limit: int,
    past: Past | None,
) -> Robot:
    own = cast(RemotePolicy, original.policy)
    agent = (
        own.agent if world is original.world else assembly.remote_agent(original.scenario, world)
    )
    simulator = GymSimulator(world, slip, limit, past)
    allowed = tuple(n for n, action in enumerate(world.actions) if action not in avoided)
    policy = RemotePolicy(agent, simulator, explore, allowed if avoided else (), supposed.at_random)
    if supposed.only_moves_it:
        policy.share_records(own)
    return replace(
        original,
        world=world,
        move_limit=limit,
        explore=explore,
        slip=slip,
        avoided=avoided,
        source=simulator,
        policy=policy,
        forecaster=RolloutForecaster(simulator, policy, limit),
        records=policy if original.records and supposed.only_moves_it else None,
        supposed=supposed,
        original=original,
    )
