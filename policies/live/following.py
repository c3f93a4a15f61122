"""A live robot: the scenario's own, with what its reports add to its parts."""

from collections.abc import Iterator
from dataclasses import replace
from threading import Lock

from cachetools import LRUCache

from policies.assembly import logged_robot
from policies.core.episode import Cause, Episode, Move
from policies.live.parts import ReportedPolicy, ReportedSteps, by_q
from policies.live.placed import placed_robot
from policies.live.rules import Rules
from policies.live.runs import Moment, Run, Runs
from policies.logs.log import LoggedMove
from policies.robot import Robot
from policies.worlds.logged import LoggedWorld

NOT_BEGUN = -1  # The seed of the episode that stands in until the first move is reported.
_RUNS_KEPT = 64


class Following:
    def __init__(self, robot: Robot) -> None:
        if world := robot.scenario.rollout_world:
            robot = placed_robot(robot, world)
        self.runs, self.scenario = Runs(Rules(robot)), robot.scenario
        self._own = robot
        self._with_q = replace(robot, policy=ReportedPolicy(robot, self.runs))
        self._learning, self._learned = robot, -1  # And how many finished runs it has counted.
        self._explained: LRUCache[Run, list[Move]] = LRUCache(_RUNS_KEPT)
        self._counting, self._explaining = Lock(), Lock()

    @property
    def robot(self) -> Robot:
        """With no world, it is made anew from the records whenever more runs have ended."""
        if self._own.log is None:
            return self._with_q if self.runs.has_q else self._own
        with self._counting:
            if (finished := len(self.runs.finished)) > self._learned:
                new = self.runs.finished[max(self._learned, 0) : finished]
                self._learning, self._learned = self._having_counted(new), finished
            return self._learning

    def episode(self, moment: Moment | None) -> Episode:
        """The run as it stood at that moment, with the cause of each move."""
        if moment is None:
            return Episode(NOT_BEGUN, "unknown" if self._own.log else self._own.begin(0).state)
        run, start = moment.run, moment.run.moves[0].before
        with self._explaining:
            moves = self._explained.setdefault(run, [])
            for index in range(len(moves), moment.move):
                moves.append(replace(run.moves[index], cause=self._cause(run, index)))
            return Episode(run.number, start, tuple(moves[: moment.move]))

    def moment(self, episode: Episode) -> Moment | None:
        """The opposite of `episode`. None if that is no reported run."""
        run = self.runs.by_number.get(episode.seed)
        if run is None or run.name in self.runs.unfit or len(episode.moves) > len(run.moves):
            return None
        return Moment(run, len(episode.moves))

    def _cause(self, run: Run, index: int) -> Cause:
        """A move that is not the first choice may be exploration, a safety rule or a person's."""
        robot, move = self._own, run.moves[index]
        # With no agent, there is only its commonest move, and that is no reason.
        own = None if robot.log else robot.policy.predict(Episode(0, move.before))
        predicted = by_q(run.q.get(index, {}), robot.actions, own.legal if own else None) or own
        if predicted is None:
            return "unknown"
        choice = list(predicted.choice)
        if (share := choice[robot.actions.index(move.action)]) < max(choice):
            return "drawn" if share and not robot.explore else "unknown"
        return "tie" if choice.count(max(choice)) > 1 else "best"

    def _having_counted(self, runs: list[Run]) -> Robot:
        log, known = self._learning.log, self._own.log
        assert log and known
        if self.scenario.world.reads_store:  # It may be this very store.
            runs = [run for run in runs if run.name not in known.run_names.index]
        log = log.plus(move for run in runs for move in _logged(run))
        # A scenario of its own gives it words for the places and features that are new.
        robot = logged_robot(replace(self.scenario, world=LoggedWorld(log)), log)
        return replace(robot, source=ReportedSteps(robot.world, log, self.runs))


def _logged(run: Run) -> Iterator[LoggedMove]:
    for index, move in enumerate(run.moves):
        features = run.features.get(index, {})
        yield LoggedMove(run.name, move.before, move.action, move.after, move.ending, features)
