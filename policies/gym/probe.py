"""Asks an agent in the worker what it would do if it saw something else."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from policies.core.episode import Episode
from policies.core.parts import Probed
from policies.gym.simulator import GymSimulator
from policies.gym.worker.replay import Trail
from policies.gym.world import View


class RemoteProbe:
    def __init__(self, agent: str, simulator: GymSimulator) -> None:
        self._agent, self._simulator, self._world = agent, simulator, simulator.world
        self._altered = lru_cache(64)(self._alter)

    def altered(self, episode: Episode, foil: int | None) -> Sequence[Probed]:
        return self._altered(self._simulator.trail(episode), foil)

    def usual(self) -> Sequence[Probed]:
        return self._usual

    @cached_property
    def _usual(self) -> Sequence[Probed]:
        return self._ask("usual_moments")

    def _alter(self, trail: Trail, foil: int | None) -> Sequence[Probed]:
        return self._ask("altered_moments", trail=trail, foil=foil)

    def _ask(self, call: str, **arguments: Any) -> Sequence[Probed]:
        world = self._world
        seconds = world.sampling.seconds / 2
        moments = world.worker.call(call, agent=self._agent, seconds=seconds, **arguments)
        return [
            Probed(
                world.features_of(View(m["state"], m["readings"], None, m["described"])),
                tuple(n for n, share in enumerate(m["choice"]) if share == max(m["choice"])),
                m.get("fails"),
            )
            for m in moments
        ]
