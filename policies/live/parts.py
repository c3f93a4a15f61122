"""The parts of a robot that draw on its reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from policies.core.episode import Action, Episode
from policies.core.parts import Prediction
from policies.core.scenes import PlainScene, Scene
from policies.core.step import Observation
from policies.live.runs import Runs
from policies.robot import Robot
from policies.worlds.logged import Replay


def by_q(
    q: dict[Action, float | None], actions: Sequence[Action], legal: Sequence[bool] | None
) -> Prediction | None:
    """The choice of an agent that has these Q-values. None if they are all missing."""
    values = [q.get(action) if not legal or legal[n] else None for n, action in enumerate(actions)]
    top = max((value for value in values if value is not None), default=None)
    if top is None:
        return None
    return Prediction([(value == top) / values.count(top) for value in values], values, legal=legal)


class ReportedPolicy:
    """The scenario's agent, except where the robot reported the Q-values that it chose by."""

    has_q = True

    def __init__(self, robot: Robot, runs: Runs) -> None:
        self._own, self._actions, self._runs = robot.policy, robot.actions, runs

    def predict(self, episode: Episode) -> Prediction:
        run, own = self._runs.going_on_from(episode), self._own.predict(episode)
        reported = run.q.get(len(episode.moves), {}) if run else {}
        return by_q(reported, self._actions, own.legal) or own

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)


@dataclass(frozen=True)
class ReportedSteps(Replay):
    """With no world, all that is known of a moment is what was reported of it, or of its state."""

    runs: Runs

    def observe(self, episode: Episode) -> Observation:
        run = self.runs.going_on_from(episode)
        reported = run.features.get(len(episode.moves)) if run else None
        return Observation(episode.state, reported or self.world.features(episode.state))

    def scene(self, episode: Episode) -> Scene:
        shown = {"state": episode.state, **self.observe(episode).features}
        return PlainScene(episode.state, tuple(shown.items()))
