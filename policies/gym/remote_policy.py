"""An agent that the worker holds, as the policy and the records of a robot."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from policies.core.episode import Episode
from policies.core.parts import Prediction, Tally
from policies.core.policy_table import PolicyTable, columns_of
from policies.gym.simulator import GymSimulator
from policies.gym.worker.replay import Trail
from policies.gym.worker.rollouts import Behaviour
from policies.gym.worker.tabular_learning import MOST_BINNED, cell
from policies.gym.world import View


@dataclass(frozen=True)
class RemoteAgent:
    key: str  # Its name in the worker.
    has_q: bool
    # If it was trained here: its `tries`, `successes` and `p` by state, and the episodes played.
    tallies: Mapping[str, Any] | None = None
    episodes: int | None = None


class RemotePolicy:
    """An agent that was trained elsewhere is watched in play when its records are first needed."""

    by_network = beside_q = False

    def __init__(
        self,
        agent: RemoteAgent,
        simulator: GymSimulator,
        explore: float,
        allowed: tuple[int, ...] = (),
        at_random: bool = False,
    ) -> None:
        self.agent, self.has_q = agent, agent.has_q
        self.behaviour = Behaviour(explore, simulator.slip, False, allowed, at_random)
        self._simulator, self._world = simulator, simulator.world
        self._predicted = lru_cache(1024)(self._predict)
        self._watcher = self

    def share_records(self, other: "RemotePolicy") -> None:
        """Use what was seen of the same agent and behaviour, rather than watch it again."""
        self._watcher = other

    @property
    def countable(self) -> bool:
        """Whether tries can be counted, by state or else by cell of binned readings."""
        description = self._world.description
        return description.is_discrete or 0 < description.readings <= MOST_BINNED

    def predict(self, episode: Episode) -> Prediction:
        return self._predicted(self._simulator.trail(episode))

    def tally(self, episode: Episode, action: int) -> Tally:
        seen = self.agent.tallies or self._watcher._watched
        view = self._world.view(self._simulator.trail(episode))
        key = cell(view.readings, seen["cuts"]) if seen.get("cuts") else view.state
        if key not in seen["tries"]:
            return Tally()
        return Tally(*(seen[field][key][action] for field in Tally._fields))

    def table(self) -> PolicyTable | None:
        return self._watcher._table

    def _predict(self, trail: Trail) -> Prediction:
        given = {"agent": self.agent.key, "trail": trail, "behaviour": self.behaviour}
        found = self._world.worker.call("predict", **given)
        return Prediction(*found[: len(Prediction._fields)])

    @cached_property
    def _watched(self) -> dict[str, Any]:
        return self._world.worker.call("watch", agent=self.agent.key, behaviour=self.behaviour)

    @cached_property
    def _table(self) -> PolicyTable | None:
        moments = self._watched["moments"]
        views = (View(m["state"], m["readings"], None, m["described"]) for m in moments)
        features = list(map(self._world.features_of, views))
        if not any(features) and not self._world.description.is_discrete:
            return None
        return PolicyTable.of(
            tuple(moment["state"] for moment in moments),
            columns_of(features),
            np.array([moment["choice"] for moment in moments]),
            np.array([moment["effects"] for moment in moments], np.int8),
            complete=False,
        )
