"""A live robot: the scenario's own, with what its reports add to each of its parts."""

from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import Any

from cachetools import LRUCache

from policies.core.episode import Cause, Episode, Move
from policies.core.parts import Policy, Prediction
from policies.live.rules import Rules
from policies.live.runs import Moment, Run, Runs
from policies.robot import Robot

NOT_BEGUN = -1  # The seed of the episode that stands in until the first move is reported.
_RUNS_KEPT = 64


class Following:
    def __init__(self, robot: Robot) -> None:
        self.runs = Runs(Rules(robot))
        self._own = robot
        self._made = lru_cache(1)(self._make)
        self._explained: LRUCache[Run, list[Move]] = LRUCache(_RUNS_KEPT)
        self._lock = Lock()

    @property
    def robot(self) -> Robot:
        return self._made(self.runs.has_q)

    def _make(self, has_q: bool) -> Robot:
        robot = self._own
        if not has_q:
            return robot
        return replace(robot, policy=ReportedPolicy(robot, self.runs))

    def episode(self, moment: Moment | None) -> Episode:
        """The run as it stood at that moment, with the cause of each move."""
        if moment is None:
            return replace(self._own.begin(0), seed=NOT_BEGUN)
        run, robot = moment.run, self.robot
        with self._lock:
            moves = self._explained.setdefault(run, [])
            for index in range(len(moves), moment.move):
                move = run.moves[index]
                before = Episode(run.number, run.moves[0].before, tuple(moves))
                moves.append(replace(move, cause=_cause(robot.best(before), move)))
            return Episode(run.number, run.moves[0].before, tuple(moves[: moment.move]))

    def moment(self, episode: Episode) -> Moment | None:
        """The opposite of `episode`. None if that is no reported run."""
        run = self.runs.by_number.get(episode.seed)
        if run is None or run.name in self.runs.unfit or len(episode.moves) > len(run.moves):
            return None
        return Moment(run, len(episode.moves))


def _cause(best: tuple[str, ...], move: Move) -> Cause:
    """Any other move may be exploration, a safety rule or a person's doing. No report says."""
    return "unknown" if move.action not in best else "tie" if best[1:] else "best"


class ReportedPolicy:
    """The scenario's agent, except where the robot reported the Q-values that it chose by."""

    has_q = True

    def __init__(self, robot: Robot, runs: Runs) -> None:
        self._own: Policy = robot.policy
        self._actions, self._runs = robot.actions, runs

    def predict(self, episode: Episode) -> Prediction:
        run, index = self._runs.by_number.get(episode.seed), len(episode.moves)
        # A supposed episode has the same seed, but stands elsewhere.
        is_real = run and index < len(run.moves) and run.moves[index].before == episode.state
        reported = run.q.get(index, {}) if run and is_real else {}
        q = [reported.get(action) for action in self._actions]
        top = max((value for value in q if value is not None), default=None)
        if top is None:
            return self._own.predict(episode)
        return Prediction([(value == top) / q.count(top) for value in q], q)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)
