"""Questions about how well it does: its record, a better policy, its exploring and its slips."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.many_runs import many_runs
from actions.answers.shortfall import chance_under
from actions.facts import Facts, Figure, Status
from actions.wording.grammar import counted, sentences
from actions.wording.numbers import gap, mean_moves
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import best_possible, failure_rate, slip_rate, success_rate
from policies.analysis.supposing import suppose
from policies.core.chance import Chance
from policies.core.episode import State
from policies.core.suppositions import Supposition
from policies.tabular.mdp import FLOOR


@dataclass(frozen=True)
class Record(Facts):
    rate: Chance
    fails: bool  # Whether the visitor asked how often it does not succeed.
    ever: bool = False  # Or whether it has ever failed.
    failure: float | None = None  # The share of runs that fail in time, if that was asked.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (Figure((), self.rate),)


@dataclass(frozen=True)
class Typical(Facts):
    moves: float | None  # On average, in the runs that succeed.
    start: State
    this_run: int | None = None  # Its moves, if it has succeeded.


@dataclass(frozen=True)
class Optimality(Facts):
    own: Chance
    greedy: Chance | None  # With no random moves, if it makes any.
    best: Chance


@dataclass(frozen=True)
class Exploring(Facts):
    explore: float
    own: Chance
    greedy: Chance
    ordered: bool = False  # Whether it was asked to change how often it explores.

    @property
    def status(self) -> Status:
        return "declined" if self.ordered else "answered"


@dataclass(frozen=True)
class Slipping(Facts):
    rate: float | None
    slips: int  # In this run.
    moves: int
    sideways: bool = False  # Whether every slip is to one side of the way that was meant.
    in_a_row: int | None = None  # If the chance of so many slips in a row was asked.
    ordered: bool = False  # Whether it was asked not to slip.

    @property
    def status(self) -> Status:
        return "declined" if self.ordered and self.rate != 0 else "answered"


def record(asked: Asked) -> Facts:
    event, moment = asked.request.event, asked.moment
    if asked.request.detail == "moves":
        mean = moment.robot.outlook(moment.episode).moves_to_success
        comparable = asked.episode.ending == "success" and not asked.scope.is_elsewhere
        return Typical(mean, moment.episode.state, len(asked.episode.moves) if comparable else None)
    if asked.request.runs:
        return many_runs(asked)
    ever = asked.request.detail == "ever"
    fails = ever or bool(event and event.ending)
    failure = failure_rate(moment.robot) if fails else None
    return Record(success_rate(moment.robot), fails, ever, failure)


def optimal(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    best = best_possible(robot)
    greedy = (
        success_rate(suppose(robot, episode, Supposition(explore=0.0))[0])
        if robot.explore
        else None
    )
    return Optimality(success_rate(robot), greedy, best)


def exploring(asked: Asked) -> Facts:
    moment = asked.moment
    own = moment.robot.outlook(moment.episode).success
    greedy = chance_under(moment, Supposition(explore=0.0)) if moment.robot.explore else own
    return Exploring(moment.robot.explore, own, greedy, ordered=asked.request.detail == "off")


def slipping(asked: Asked) -> Facts:
    robot, moves = asked.robot, asked.episode.moves
    sideways = "FrozenLakeEnv" in robot.world.kinds and not robot.slip
    slips = sum(move.slipped for move in moves)
    count, ordered = asked.request.count, asked.request.detail == "off"
    return Slipping(slip_rate(robot), slips, len(moves), sideways, count, ordered)


@wording.register
def _(facts: Record, say: Phrases) -> str:
    rate = say.percentage("overall", facts.rate)
    played = f", judging by {facts.rate.evidence:,} that I played" if facts.rate.evidence else ""
    verb = f"would {say.words.success.do}" if say.scope.is_changed else say.words.success.do
    rest = None
    if facts.fails and not facts.failure:
        other = facts.rate.alike(1 - facts.rate.probability)
        rest = f"in the other {say.percentage('failure', other)} I do not"
    if facts.failure:
        would, late = "would " * say.scope.is_changed, 1 - facts.rate.probability - facts.failure
        share = say.percentage("failure", facts.rate.alike(facts.failure))
        rest = f"I {would}{say.words.failure.do} in {share}"
        if late >= 0.0005:
            rest += f", and run out of moves in {say.percentage('timeout', facts.rate.alike(late))}"
    past = "I remember no earlier run, but I know my rate" if facts.ever else None
    return sentences(past, f"I {verb} in {rate} of new runs{played}", rest)


@wording.register
def _(facts: Typical, say: Phrases) -> str:
    start = f"{say.starting(facts.start)}, " if say.is_here else ""
    if facts.moves is None:
        return sentences(f"{start}I do not expect any run to succeed")
    return sentences(
        f"{start}a run that succeeds takes {mean_moves(facts.moves)} moves on average",
        f"this one took {counted(facts.this_run, 'move')}" if facts.this_run else None,
    )


@wording.register
def _(facts: Optimality, say: Phrases) -> str:
    own, best = say.percentage("overall", facts.own), say.percentage("best", facts.best)
    if facts.best.probability - facts.own.probability < 0.0005:
        return sentences(
            f"no policy does noticeably better: I succeed in {own} of new runs, and the best "
            f"possible is {best}"
        )
    cause = None
    if facts.greedy:
        greedy = say.percentage("greedy", facts.greedy)
        whole = facts.best.probability - facts.greedy.probability < 0.0005
        cause = (
            f"{'the whole gap comes from my random moves: ' * whole}without random moves I "
            f"would succeed in {greedy}"
        )
    return sentences(
        f"I could do better by {gap(facts.own, facts.best)}: I succeed in {own} of new runs, "
        f"and the best possible policy would in {best}",
        cause,
    )


@wording.register
def _(facts: Exploring, say: Phrases) -> str:
    purpose = "which is how an agent finds better ways while it learns"
    fixed = "I cannot change my random moves when asked: whoever starts me sets them"
    if not facts.explore:
        told = fixed if facts.ordered else f"exploring is trying moves at random, {purpose}"
        return sentences("I add no random moves here", told)
    own, greedy = say.percentage("overall", facts.own), say.percentage("greedy", facts.greedy)
    if facts.ordered:
        return sentences(fixed, f"without them my chance would be {greedy}, and it is {own}")
    return sentences(
        f"I pick {say.rate('explore', facts.explore)} of my moves at random, to explore, {purpose}",
        f"I am no longer learning: {say.from_here}my chance is {own}, and without those moves "
        f"it would be {greedy}",
    )


@wording.register
def _(facts: Slipping, say: Phrases) -> str:
    if facts.rate is None:
        return sentences(
            "I cannot tell how often my moves go astray, because my world does not say"
        )
    if not facts.rate:
        return sentences("I never slip here: each move goes as I meant it")
    seen = (
        f"in this run I noticed {facts.slips:,} of {facts.moves:,} go astray"
        if facts.slips
        else None
    )
    if facts.in_a_row:
        streak = Chance(max(facts.rate**facts.in_a_row, FLOOR), "verified", exact=True)
        each = f"any {counted(facts.in_a_row, 'move')} in a row"
        seen = f"there is {say.percentage('event', streak).probability()} that I slip on {each}"
    then = "I slide to one side of the way" if facts.sideways else "they do not go as"
    rate = say.rate("slip", facts.rate)
    if facts.ordered:
        return sentences(f"I cannot switch off my slips: my world makes {rate} of my moves slip")
    rest = f"the other {say.rate('no slip', 1 - facts.rate)} go as I meant"
    return sentences(f"I slip on {rate} of my moves, and then {then} I meant", seen or rest)


ANSWERS: Answers = {
    "record": Answer(record, "at", "changes", "manner", "moves", "foil", "event", "runs"),
    "optimal": Answer(optimal, "at", "changes"),
    "exploring": Answer(exploring, "at", "when", "changes"),
    "slipping": Answer(slipping, "count"),
}
