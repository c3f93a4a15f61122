"""What to expect of many runs: how many end in each way, and whether all succeed."""

import math
from dataclasses import dataclass, replace

from actions.answers.asked import Asked, Declined
from actions.facts import Facts, Figure, Refusal, Remark
from actions.wording.grammar import counted, listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import failure_rate, success_rate
from policies.core.chance import Chance
from policies.core.episode import Ending
from policies.tabular.mdp import FLOOR


@dataclass(frozen=True)
class ManyRuns(Facts):
    runs: int
    success: Chance
    failure: float | None  # None where failing and running out of moves are not told apart.
    from_here: bool = False

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (Figure((), self.success),)


@dataclass(frozen=True)
class Streak(Facts):
    runs: int
    success: Chance  # Of one run.
    chance: Chance
    succeeds: bool  # Whether it is asked about runs that succeed, or about those that do not.
    once: bool  # Whether one such run is enough. Otherwise all must be so.


def many_runs(asked: Asked) -> Facts:
    request, robot, episode = asked.request, asked.moment.robot, asked.moment.episode
    event, runs = asked.event, request.runs or 1
    if event and (event.enters or event.last or event.first > 1):
        raise Declined(Refusal("event"))
    if asked.named:
        raise Declined(Refusal("moves"))
    if request.detail == "here":
        if episode.ending:
            return Remark("over", episode)
        outlook = robot.outlook(episode)
        return ManyRuns(runs, outlook.success, outlook.failure, from_here=True)
    rate = success_rate(robot)
    if request.detail not in ("streak", "once"):
        return ManyRuns(runs, rate, failure_rate(robot))
    succeeds, once = not event or event.ending == "success", request.detail == "once"

    def chance(success: float) -> float:
        """At least one run of a sort is no streak of the other sort."""
        each = success if succeeds != once else 1 - success
        streak = each and max(each**runs, FLOOR)
        return (min(1 - streak, math.nextafter(1, 0)) if streak else 1.0) if once else streak

    bounds = sorted(map(chance, rate.interval or ()))
    interval = (bounds[0], bounds[1]) if bounds else None
    whole = replace(rate, probability=chance(rate.probability), interval=interval)
    return Streak(runs, rate, whole, succeeds, once)


@wording.register
def _(facts: ManyRuns, say: Phrases) -> str:
    rest = 1 - facts.success.probability
    shares: dict[Ending | None, float] = {None: rest}
    if facts.failure is not None:
        shares = {"failure": facts.failure, "timeout": max(rest - facts.failure, 0)}
    told = [f"to {say.words.success.do} in {_expected(1 - rest, facts.runs)}"]
    told += [
        f"{f'to {say.ending(ending).do}' if ending else 'not to'} in "
        + _expected(share, facts.runs)
        for ending, share in shares.items()
        if share > 1e-12 and (ending != "timeout" or facts.runs * share >= 0.05)
    ]
    which = "run from here" if facts.from_here and say.from_here else "run"
    return sentences(
        f"each {which} has {say.percentage('overall', facts.success).probability()} of "
        + say.words.goal,
        f"of {counted(facts.runs, 'run')}, I would expect {listed(told)}",
    )


def _expected(share: float, runs: int) -> str:
    """A count keeps a decimal only where rounding would hide much."""
    count = share * runs
    if count < 0.05:
        return "hardly any" if count else "none"
    return f"about {count:,.0f}" if runs >= 100 and count >= 1 else f"about {round(count, 1):g}"


@wording.register
def _(facts: Streak, say: Phrases) -> str:
    does = f"{'' if facts.succeeds else 'do not '}{say.words.success.do}"
    runs = counted(facts.runs, "new run")
    which = f"at least one of {runs}" if facts.once else f"{runs} in a row"
    return sentences(
        f"there is {say.percentage('event', facts.chance).probability()} that I {does} in {which}",
        f"each one succeeds with {say.percentage('overall', facts.success).probability()}",
    )
