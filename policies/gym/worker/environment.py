"""A Gymnasium environment, the rules that end its episodes, and one episode in play."""

from __future__ import annotations

import copy
import inspect
import random
from collections.abc import Callable
from typing import Any, NamedTuple

from . import generators, masks, spaces
from .controls import Played, Points
from .fault import Fault, Impossible
from .memory import Memory

NO_LIMIT = 0  # As a move limit, where None leaves the environment its own.
_DRAWS = 16  # Of a continuous action, to tell in a rollout which named point is the likeliest.


class EndConditions(NamedTuple):
    """How an episode ends. One of the first six says what success is."""

    final_reward_above: float | None = None
    success_states: frozenset[str] = frozenset()
    info: str | None = None
    survive: bool = False
    return_above: float | None = None
    succeeded: Callable[[Run], bool] | None = None
    failure_states: frozenset[str] = frozenset()
    failure_reward_below: float | None = None

    def ending(self, state: str, reward: float, terminated: bool, info: Any) -> str | None:
        """The ending that a move brings about by itself, whatever the time."""
        above, below = self.final_reward_above, self.failure_reward_below
        if state in self.success_states or (self.info and info.get(self.info)):
            return "success"
        if state in self.failure_states or (below is not None and reward < below):
            return "failure"
        if terminated:
            return "success" if above is not None and reward > above else "failure"
        return None


class Environment:
    """What is the same in every instance of an environment, and the way to make more."""

    def __init__(
        self,
        make: Callable[..., Any],
        rules: EndConditions,
        move_limit: int | None,
        points: dict[str, list[float]] | None = None,
        action_masks: bool | None = None,
    ) -> None:
        """`make` takes a render mode. `points` are the named actions of a continuous space."""
        self._make, self.rules, self.move_limit = make, rules, move_limit
        self.first = first = self.make()
        self.points = _points(first.action_space, points)
        self.actions = (
            range(len(self.points.values))
            if self.points
            else spaces.action_numbers(first.action_space)
        )
        self.space = first.observation_space
        self.digits = spaces.digits(self.space)
        width = spaces.width(self.space)
        self.readings = width if width <= spaces.MOST_READINGS else 0
        self.is_discrete = bool(self.digits)
        self.shared_rngs = generators.shared(first)
        self.position: tuple[str, ...] = ()  # The attributes that hold the state, if known.
        self.constants: tuple[str, ...] = ("spec",)  # Attributes that copies need not copy.
        self.remembers = True  # Whether runs keep their observations. An agent may not need it.
        self.samples = False  # Whether the agent uses `Run.draws`.
        self.takes_seed, self.action_masks = _takes_seed(first), action_masks
        self.read_mask = None if self.points else masks.reader(Run(self, first, 0), action_masks)
        if move_limit is None:
            self.move_limit = self._own_limit()

    def make(self, render_mode: str | None = None) -> Any:
        env = self._make(render_mode)
        for needed in ("reset", "step", "action_space", "observation_space"):
            if not hasattr(env, needed):
                raise Fault(f"A {type(env).__name__} is no environment: it has no `{needed}`.")
        if hasattr(env, "num_envs"):
            raise Fault("This is a vector of environments. Name a function that makes just one.")
        if self.move_limit is not None:
            for clock in _clocks(env):
                clock._max_episode_steps = float("inf")  # We count the moves.
        return env

    def _own_limit(self) -> int | None:
        clocks = _clocks(self.first)
        if not clocks:
            return None
        Run(self, self.first, 0).step(0)
        if any(clock._elapsed_steps != 1 for clock in clocks):
            return None  # It counts skipped frames. It stays, and truncates when it will.
        limit = min(int(clock._max_episode_steps) for clock in clocks)
        for clock in clocks:
            clock._max_episode_steps = float("inf")
        return limit


class Run:
    """One episode. Actions are given by their positions, from 0."""

    def __init__(self, world: Environment, env: Any, seed: int, *, reseed: bool = True) -> None:
        """Without `reseed` it is quicker: `seed` is unused, and the generators run on."""
        self.world, self.env, self.move_limit = world, env, world.move_limit
        self.moves, self.reward, self.terminated, self.out_of_time = 0, 0.0, False, False
        self.ending: str | None = None
        self.total_reward, self.truncated = 0.0, False
        self.seed, self.draw_count = str(seed), _DRAWS
        _renew_physics(core(env))
        self.rng: random.Random | None = None
        if reseed:
            self.reseed(f"reset {seed}")
            generators.reseed(world.shared_rngs, f"reset {seed}")
        try:
            began = env.reset(seed=seed if reseed else None) if world.takes_seed else env.reset()
        except TypeError as error:
            if not any(f"argument {name!r}" in str(error) for name in ("seed", "options")):
                raise
            raise Fault(
                "A wrapper passes `seed` and `options` to a `reset` that does not take them. "
                "Write it as `def reset(self, seed=None, options=None)`."
            ) from error
        if not (isinstance(began, tuple) and len(began) == 2 and hasattr(began[1], "get")):
            raise _old_interface("reset must return (observation, info)")
        self.observation, self.info = began
        self.history = [copy.deepcopy(self.observation)] if world.remembers else []
        self.memory = Memory()
        if reseed:  # It may have made new generators.
            self.reseed(f"reset {seed}", keep_gymnasium=True)

    def step(self, action: Played) -> None:
        """A random move or a slip may be impossible. The next possible one is made instead."""
        world, rules = self.world, self.world.rules
        while world.read_mask and not self.allows(action):
            action = (int(action) + 1) % len(world.actions)
        stepped = self.env.step(
            world.points.array(action) if world.points else world.actions[action]
        )
        if not isinstance(stepped, tuple) or len(stepped) != 5:
            raise _old_interface(
                "step must return (observation, reward, terminated, truncated, info)"
            )
        self.observation, reward, terminated, truncated, self.info = stepped
        self.moves += 1
        self.reward, self.terminated = float(reward), bool(terminated)
        self.total_reward += self.reward
        self.truncated = bool(truncated) or self.moves == self.move_limit
        if world.remembers:  # A copy, since an environment may write over its last observation.
            self.history.append(copy.deepcopy(self.observation))
        state = self.state if rules.success_states or rules.failure_states else ""
        self.ending = rules.ending(state, self.reward, self.terminated, self.info)
        if rules.succeeded and rules.succeeded(self):
            self.ending = "success"
        if not self.ending and self.truncated:
            self.out_of_time = True
            self.ending = "success" if rules.survive else "timeout"
        if rules.return_above is not None and (self.terminated or self.out_of_time):
            ruled_out = rules.ending(state, self.reward, False, self.info)
            enough = self.total_reward > rules.return_above and not ruled_out
            self.ending = "success" if enough else "failure"

    @property
    def legal(self) -> list[bool] | None:
        """Whether each action is possible now. None if the environment has no masks."""
        read = self.world.read_mask
        return masks.legal(read(self), len(self.world.actions), self.state) if read else None

    def allows(self, action: Played) -> bool:
        legal = self.legal
        return legal is None or legal[action]

    def require(self, action: Played) -> None:
        """For a move that was named, which no other may stand in for."""
        if not self.allows(action):
            raise Impossible

    def draws(self) -> random.Random:
        """The generator for an agent that samples. Asked twice at one moment, it gives the same."""
        self.rng = self.rng or random.Random(0)
        self.rng.seed(f"draws {self.seed} {self.moves}")
        return self.rng

    def seeing(self, observation: Any) -> Run:
        """This moment with another observation, to ask the agent about. It must not be played."""
        other = copy.copy(self)
        other.observation, other.memory = observation, Memory()
        other.history = [*self.history[:-1], observation]
        return other

    @property
    def readings(self) -> list[Any]:
        return spaces.flat(self.observation, self.world.space) if self.world.readings else []

    @property
    def state(self) -> str:
        if self.world.digits:
            if type(self.observation) is int:
                return str(self.observation)
            return ",".join(str(int(reading)) for reading in self.readings)
        if 0 < self.world.readings <= 8:
            return ", ".join(f"{reading:.3g}" for reading in self.readings)
        return spaces.digest(self.observation)[:6]

    def place(self, state: int) -> None:
        for name in self.world.position:
            setattr(core(self.env), name, state)
        self.observation, self.history = state, [state]

    def reseed(self, seed: str, *, keep_gymnasium: bool = False) -> dict[str, Any]:
        """Give its generators new seeds, and return them."""
        owned = generators.owned(self.env, self._constants())
        if keep_gymnasium:  # So that a seed plays out here as it does in the user's own script.
            kept = getattr(core(self.env), "_np_random", None)
            owned = {path: die for path, die in owned.items() if die is not kept}
        self.seed, self.draw_count = seed, _DRAWS
        if self.world.samples:
            owned["agent"] = self.rng = random.Random(0)
        generators.reseed(owned, f"{seed} {keep_gymnasium}")
        return owned

    def copy(self) -> Run:
        twin = copy.copy(self)
        memo = {id(constant): constant for constant in self._constants()}
        twin.env, twin.observation = copy.deepcopy((self.env, self.observation), memo)
        twin.history, twin.memory = list(self.history), copy.deepcopy(self.memory)
        return twin

    def _constants(self) -> list[Any]:
        return [getattr(core(self.env), name, None) for name in self.world.constants]


def core(env: Any) -> Any:
    return getattr(env, "unwrapped", env)


def _points(space: Any, given: dict[str, list[float]] | None) -> Points | None:
    if spaces.is_continuous(space):
        return Points(space, given)
    if given:
        raise Fault(f"The environment's actions are {space}, so they take no `value`. Remove it.")
    return None


def _takes_seed(env: Any) -> bool:
    """One that does not is still repeatable, since a run seeds every generator that it holds."""
    parameters = inspect.signature(env.reset).parameters
    return "seed" in parameters or any(p.kind is p.VAR_KEYWORD for p in parameters.values())


def _renew_physics(env: Any) -> None:
    """BipedalWalker keeps its Box2D world, whose past changes how the next episode plays."""
    if type(env).reset.__module__ == "gymnasium.envs.box2d.bipedal_walker":
        env._destroy()
        env.world = type(env.world)()


def _clocks(env: Any) -> list[Any]:
    return [layer for layer in generators.layers(env) if type(layer).__name__ == "TimeLimit"]


def _old_interface(rule: str) -> Fault:
    return Fault(
        f"The environment does not follow Gymnasium's interface: {rule}. "
        "The shimmy package converts one that was written for the old Gym."
    )
