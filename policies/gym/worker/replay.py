"""Getting back to a moment of an episode, as often as rollouts need it."""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from . import generators, placing, spaces
from .controls import Played
from .environment import Environment, Run, core
from .fault import Fault

_SEEDS_SEARCHED = 5000
_TEST_MOVES = 50
_TEST_SEEDS = 6
_COPYING_HOOKS = ("__deepcopy__", "__getstate__", "__setstate__", "__reduce__", "__reduce_ex__")


class Trail(NamedTuple):
    """The way to a moment. With no `start`, the episode starts where the seed puts it."""

    seed: int
    start: str | None
    actions: tuple[Played, ...]
    move_limit: int | None = None  # In place of the world's own.
    put: bool = False  # Whether to put the environment into `start`, which a live robot observed.


class Replayer:
    def __init__(self, world: Environment) -> None:
        self._world = world
        self._spares = [world.first]
        self._held: dict[str | None, tuple[Trail, Run]] = {}  # By render mode.
        self._seeds: dict[tuple[int, str], int] = {}
        self.copies_truly = lru_cache(16)(self._copies_truly)

    @cached_property
    def holders(self) -> placing.Holders:
        return placing.holders_of(self._world)

    def at(self, trail: Trail, render_mode: str | None = None) -> Run:
        """The run at that moment, to be read and left as it is. The next move costs one step."""
        before, run = self._held.pop(render_mode, (None, None))
        if run is None:
            run = self.replay(trail, self._world.make(render_mode))
        elif before != trail._replace(actions=trail.actions[: run.moves]):
            run = self.replay(trail, run.env)
        self._follow(run, trail)
        self._held[render_mode] = trail, run
        return run

    def replay(self, trail: Trail, env: Any = None) -> Run:
        """A run of the caller's own. Its environment can be used again after `release`."""
        if env is None:
            env = self._spares.pop() if self._spares else self._world.make()
        run = Run(self._world, env, trail.seed)
        if trail.start is not None and trail.put:
            placing.put(run, self.holders, [float(number) for number in trail.start.split(",")])
        elif trail.start is not None and run.state != trail.start:
            if self._world.position:
                run.place(int(trail.start))
            else:
                run = Run(self._world, env, self._seed_for(trail.seed, trail.start, env))
        run.move_limit = trail.move_limit or run.move_limit
        self._follow(run, trail)
        return run

    def release(self, run: Run) -> None:
        self._spares.append(run.env)

    def history(self, trail: Trail) -> Iterator[Run]:
        """One run, as it stands after its reset and after each move."""
        run = self.replay(trail._replace(actions=()))
        try:
            yield run
            for action in trail.actions:
                self._step(run, trail.seed, action)
                yield run
        finally:
            self.release(run)

    def draws_at_reset(self) -> bool:
        """Whether episodes can begin in more than one way."""
        run = self.replay(Trail(0, None, ()))

        def fingerprint() -> bytes:
            return generators.rng_state(
                {**generators.owned(run.env, ()), **self._world.shared_rngs}
            )

        before = fingerprint()
        Run(self._world, run.env, 0, reseed=False)
        self.release(run)
        return fingerprint() != before

    def _copies_truly(self, trail: Trail) -> bool:
        """Whether a copy made at this moment goes on as the original does.

        Box2D, MuJoCo and Atari environments are copied by making a new one, with no error.
        """
        if self._copies_its_own_way():
            return False
        original = self.replay(trail)
        try:
            # The copy goes first: if the two share their state, the original then goes astray.
            return self._trace(original.copy(), 0) == self._trace(original, 0)
        except Exception:  # It holds a lock, a file or a socket.
            return False
        finally:
            self.release(original)

    def check(self) -> None:
        """Refuse an environment whose episodes cannot be rebuilt, or whose luck we cannot vary."""
        one, other = (self.replay(Trail(0, None, ())) for _ in range(2))
        futures: dict[str, set[tuple[Any, ...]]] = {}
        drew = False
        # Random play seldom gets far enough to tell two random maps apart. Their tables do.
        if self._table(one) != self._table(other):
            raise _unrepeatable("came out differently when it was made twice")
        for seed in range(_TEST_SEEDS):
            trail = Trail(seed, None, ())
            if self._trace(self.replay(trail, one.env), seed, reseed=False) != self._trace(
                self.replay(trail, other.env), seed, reseed=False
            ):
                raise _unrepeatable("played differently twice from the same seed")
            run = self.replay(trail, one.env)
            start = spaces.digest(run.observation)
            futures.setdefault(start, set()).add(self._trace(run, 0))
            drew = drew or self._drew
        self.release(one)
        self.release(other)
        varies_unseen = any(len(traces) > 1 for traces in futures.values()) and not drew
        if varies_unseen and not self.copies_truly(Trail(0, None, ())):
            raise Fault(
                "The environment cannot be copied, and its luck comes from a generator that "
                "cannot be reached, so every rollout would be the same. Draw its randomness "
                "from `self.np_random`."
            )

    def _table(self, run: Run) -> Any:
        """The transitions of an environment that plays by Gymnasium's toy-text `step`."""
        return core(run.env).P if "P" in self._world.constants else None

    def _trace(self, run: Run, seed: int, *, reseed: bool = True) -> tuple[Any, ...]:
        """What some random moves lead to. Notes in `_drew` whether luck played a part."""
        shared = self._world.shared_rngs
        generators.reseed(shared, f"trace {seed}")
        watched = {**(run.reseed(f"trace {seed}") if reseed else {}), **shared}
        before, picker = generators.rng_state(watched), random.Random(seed)
        seen: list[Any] = [spaces.digest(run.observation)]
        while not run.ending and len(seen) <= _TEST_MOVES:
            run.step(picker.randrange(len(self._world.actions)))
            seen.append((spaces.digest(run.observation), repr(run.reward), run.ending))
        self._drew = generators.rng_state(watched) != before
        return tuple(seen)

    def _copies_its_own_way(self) -> bool:
        return any(
            getattr(type(layer), hook, None) is not getattr(object, hook, None)
            for layer in generators.layers(self._world.first)
            for hook in _COPYING_HOOKS
        )

    def _follow(self, run: Run, trail: Trail) -> None:
        for action in trail.actions[run.moves :]:
            self._step(run, trail.seed, action)

    def _step(self, run: Run, seed: int, action: Played) -> None:
        # Rollouts draw from the global generators too, between one real move and the next.
        generators.reseed(self._world.shared_rngs, f"move {seed} {run.moves}")
        run.step(action)

    def _seed_for(self, seed: int, start: str, env: Any) -> int:
        if (seed, start) not in self._seeds:
            searched = range(seed, seed + (_SEEDS_SEARCHED if self._world.is_discrete else 1))
            starts = set()
            for candidate in searched:
                starts.add(Run(self._world, env, candidate).state)
                if start in starts:
                    self._seeds[seed, start] = candidate
                    break
            else:
                raise Fault(
                    f"No episode of this environment was seen to begin in {start!r}, and it "
                    f"cannot be put there. It can begin in {min(starts)!r}. Or vary --seed."
                )
        return self._seeds[seed, start]


def _unrepeatable(how: str) -> Fault:
    return Fault(
        f"The environment {how}, so a moment cannot be rebuilt to ask about it. Draw all its "
        "randomness from `self.np_random`, and fix by `options` whatever it picks when it is made."
    )
