"""An evaluation in words, for the terminal and the report, and as JSON for scripts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from actions.language import Vocabulary, vocabulary_of
from actions.wording.grammar import listed, sentence
from actions.wording.numbers import mean_moves
from bot.cli.reports.columns import columns
from bot.cli.reports.words import NOTHING, conditions, counted, share
from policies.analysis.evaluation.findings import Comparison, Difference, Evaluation, WayToFail
from policies.core.chance import Chance
from policies.core.terminal import printable

_NOTICEABLE = 0.0005
_METHODS = {
    "solved": "Each gain is exact: it is the part of the gap that arises from the choice there.",
    "paired": (
        "Both played the same seeds. A pair of runs is the same until the two first choose "
        "differently, and its gain is put down to that choice, though later ones may matter more."
    ),
    "tables": "What each choice costs is not known: that needs both agents in one small world.",
    "rates": "Their choices cannot be set side by side, since they meet different situations.",
}


@dataclass(frozen=True)
class Agent:
    name: str
    found: Evaluation
    warning: str | None

    @property
    def words(self) -> Vocabulary:
        return vocabulary_of(self.found.robot.scenario)

    @property
    def summary(self) -> list[str]:
        found, robot = self.found, self.found.robot
        runs = counted(found.success.evidence or 0, "run")
        basis = {
            "exact": f"That is exact, {conditions(robot)}.",
            "rollouts": f"That is measured in {runs}, {conditions(robot)}.",
            "records": f"That is counted from {runs} in its log: records, not experiments.",
        }
        failure, timeout = (share(found.endings[end].probability) for end in ("failure", "timeout"))
        late = "runs out of moves" if robot.move_limit or robot.log else "never ends"
        success = f"succeeds in {_with_interval(found.success)} of runs"
        ends = [success, f"fails in {failure}", f"{late} in {timeout}"]
        told = [
            f"It {listed(ends[: 2 if robot.world.outlasting else 3])}.",
            basis[found.basis],
        ]
        if (
            len({(*each.states, *each.actions) for each in found.episodes})
            == 1
            < len(found.episodes)
        ):
            told.append("Every run was the same, so nothing seems to be left to chance.")
        if found.best:
            told.append(f"The best possible success rate is {share(found.best.probability)}.")
        if found.moves_to_success is not None:
            told.append(f"A success takes {mean_moves(found.moves_to_success)} moves on average.")
        if found.episodes:
            told.append(f"The mean return is {_mean_return(found):,.4g}.")
        if robot.log and robot.log.unfinished:
            told.append(f"It leaves out {counted(robot.log.unfinished, 'run')} with no ending.")
        return told

    @property
    def ways(self) -> list[tuple[str, str]]:
        """The share of all runs, and the way in the robot's own words."""
        return [(share(way.chance.probability), self._way(way)) for way in self.found.ways]

    def _way(self, way: WayToFail) -> str:
        words, robot = self.words, self.found.robot
        late = "run out of moves" if robot.move_limit or robot.log else "go on for ever"
        told = f"I {words.failure.do if way.ending == 'failure' else late}"
        if way.action:
            verb = words.actions[way.action]
            how = {"explored": f"{verb.doing} at random", "slipped": f"slipping as I {verb.do}"}
            told += f" by {how.get(way.cause or '', verb.doing)}"
        if way.state:
            told += f" when I am {words.where(way.state)}"
        if way.moves and way.ending == "failure":
            told += f", typically on move {way.moves:,.0f}"
        marks = [
            f"{clause} ({mark.share:.0%} of them)"
            for mark in way.marks
            if (clause := words.features.get(mark.feature, {}).get(mark.value))
        ]
        return sentence(told + f". At the end of those runs, {listed(marks)}" * bool(marks))


@dataclass(frozen=True)
class Told:
    agents: Sequence[Agent]
    comparison: Comparison | None

    @classmethod
    def of(
        cls,
        found: Sequence[Evaluation],
        warnings: Sequence[str | None],
        comparison: Comparison | None,
    ) -> "Told":
        names = [printable(each.robot.scenario.name) for each in found]
        if len(set(names)) < len(names):
            names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
        return cls(list(map(Agent, names, found, warnings)), comparison)

    @property
    def verdict(self) -> list[str]:
        comparison, (first, second) = self.comparison, (agent.name for agent in self.agents)
        assert comparison
        gap, interval = comparison.gap, comparison.interval
        told = f"The success rate of {second} is {abs(100 * gap):.1f} points "
        told += f"{'above' if gap > 0 else 'below'} that of {first}"
        if abs(gap) < _NOTICEABLE:
            told = f"The two {'succeeded' if interval else 'succeed'} equally often"
        if interval:
            told += " (95% interval for the gain: {} to {})".format(*map(_points, interval))
            told += ", which could be luck" * (interval[0] <= 0 <= interval[1] and gap != 0)
        if comparison.method == "rates":
            return [f"{told}.", _METHODS["rates"]]
        among = "pairs of runs" if comparison.method == "paired" else "states that both can be in"
        differ = (
            f"They choose differently in {comparison.differing:,} of {comparison.among:,} {among}."
        )
        notes = [_METHODS[comparison.method]] if comparison.differences else []
        rest = gap - sum(difference.gain or 0 for difference in comparison.differences)
        if comparison.method != "tables" and abs(rest) >= _NOTICEABLE:
            notes.append(
                f"A gain of {_points(rest)} points arises from choices that are not listed, or "
                "from random moves."
            )
        return [f"{told}.", differ, *notes]

    @property
    def differences(self) -> list[list[str]]:
        """A table, with its headings. Empty if there is no difference to list."""
        first, second = self.agents
        if not (self.comparison and self.comparison.differences):
            return []

        def row(each: Difference) -> list[str]:
            where = first.words.where(each.state) if each.state else f"around move {each.move:,.0f}"
            runs = f", in {counted(each.runs, 'pair')}" if each.runs else ""
            gain = NOTHING if each.gain is None else _points(each.gain)
            return [where + runs, " or ".join(each.first), " or ".join(each.second), gain]

        headings = ["where", first.name, second.name, f"gain of {second.name}, in points"]
        return [headings, *map(row, self.comparison.differences)]


def lines(told: Told) -> Iterator[str]:
    for agent in told.agents:
        yield agent.name
        yield from (f"  {line}" for line in agent.summary)
        if agent.ways:
            yield "  The main ways to fail, as shares of all runs:"
            yield from (f"  {chance:>7}  {printable(way)}" for chance, way in agent.ways)
        yield ""
    if told.comparison:
        yield from told.verdict
        yield ""
        if told.differences:
            yield from (f"  {line}" for line in columns(told.differences, names=3))
            yield ""


def record(told: Told) -> dict[str, Any]:
    first, *others = map(_agent_record, told.agents)
    comparison = told.comparison and {
        **vars(told.comparison),
        "differences": list(map(vars, told.comparison.differences)),
    }
    return {**first, "other": next(iter(others), None), "comparison": comparison}


def _agent_record(agent: Agent) -> dict[str, Any]:
    found = agent.found
    return {
        "scenario": found.robot.scenario.name,
        "basis": found.basis,
        "runs": found.success.evidence,
        "success_rate": found.success.probability,
        "interval": found.success.interval,
        "failure_rate": found.endings["failure"].probability,
        "timeout_rate": found.endings["timeout"].probability,
        "best_possible": found.best and found.best.probability,
        "moves_to_success": found.moves_to_success,
        "mean_return": _mean_return(found) if found.episodes else None,
        "ways_to_fail": [
            {
                "ending": way.ending,
                "share": way.chance.probability,
                "state": way.state,
                "action": way.action,
                "cause": way.cause,
                "features": list(map(vars, way.marks)),
            }
            for way in found.ways
        ],
        "example_seeds": found.seeds,
        "warning": agent.warning,
    }


def _with_interval(chance: Chance) -> str:
    if not chance.interval:
        return share(chance.probability)
    low, high = (f"{100 * end:.1f}%" for end in chance.interval)
    return f"{share(chance.probability)} (95% interval: {low} to {high})"


def _mean_return(found: Evaluation) -> float:
    return fmean(episode.total_reward for episode in found.episodes)


def _points(gap: float) -> str:
    return f"{round(100 * gap, 1) or 0:+.1f}"
