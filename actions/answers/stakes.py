"""What is at stake in a choice: its worst outcome, and where on its way a choice matters most."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.facts import Facts, Refusal, Remark, Subject
from actions.wording.grammar import sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.occupancy import expected_visits
from policies.analysis.supposing import suppose
from policies.core.chance import Chance
from policies.core.episode import Action, Ending, Episode, Move, State
from policies.core.suppositions import Supposition
from policies.robot import Robot

_MOST_CHOICES = 1000  # Along its route.
_MOST_HAUNTS = 8  # Where chance decides its way.


@dataclass(frozen=True)
class WorstCase(Facts):
    moves: tuple[Action, ...]  # With none, the move is its own, and may be a random one.
    state: State
    ending: Ending | None
    stays: bool
    likelihood: Chance
    then: Chance  # Of success afterwards.

    @property
    def subject(self) -> Subject:
        return Subject(self.moves)


@dataclass(frozen=True)
class Critical(Facts):
    state: State
    action: Action
    own: Chance
    others: Chance  # The mean over its other moves.

    @property
    def subject(self) -> Subject:
        return Subject((self.action,), places=(self.state,))


def worst_case(asked: Asked) -> Facts:
    robot, episode = _solved(asked)
    if episode.ending:
        return Remark("over", episode)
    if asked.named[1:]:
        raise Declined(Refusal("one_move"))
    picks = dict.fromkeys(asked.named, 1.0) or robot.probabilities(episode)
    ways, moves = Counter[tuple[State | None, Ending | None]](), {}
    for action, share in picks.items():
        for way in robot.outcomes(episode, [action]) if share else ():
            key = None if way.ending else way.state, way.ending
            ways[key] += share * way.probability  # type: ignore[assignment]
            moves[key] = Move(episode.state, action, way.state, "commanded", ending=way.ending)
    basis = robot.outlook(episode).success

    def afterwards(move: Move) -> float:
        if move.ending:
            return float(move.ending == "success")
        return robot.outlook(episode.then(move)).success.probability

    key = min(ways, key=lambda key: (afterwards(moves[key]), key[1] != "failure"))
    move, likelihood = moves[key], basis.alike(min(ways[key], 1))
    stays, then = move.after == move.before, basis.alike(afterwards(move))
    return WorstCase(asked.named, move.after, move.ending, stays, likelihood, then)


def critical(asked: Asked) -> Facts:
    """Of the choices on its usual way, the one at which the other moves lose most on average."""
    robot, episode = _solved(asked)
    if len(robot.allowed) < 2:
        raise Declined(Refusal("no_moves"))
    moments = list(_choices_ahead(robot, episode))
    columns = robot.columns(robot.allowed)
    chances = iter(robot.forecaster.chances([(at, (c,)) for at in moments for c in columns]))
    found = []
    for moment in moments:
        by_move = {action: next(chances) for action in robot.allowed}
        own = by_move.pop(action := robot.best(moment)[0])
        others = own.alike(fmean(chance.probability for chance in by_move.values()))
        found.append(Critical(moment.state, action, own, others))
    return max(found, key=lambda each: round(each.own.probability - each.others.probability, 9))


def _solved(asked: Asked) -> tuple[Robot, Episode]:
    if asked.robot.solution is None:
        raise Declined(Refusal("needs_transitions"))
    return asked.moment.robot, asked.moment.episode


def _choices_ahead(robot: Robot, episode: Episode) -> Iterator[Episode]:
    route, moment = robot.route(episode), episode
    if len(route.actions) > _MOST_CHOICES:
        raise Declined(Refusal("too_large"))
    for before, action, after in zip(route.states, route.actions, route.states[1:], strict=False):
        yield moment
        moment = moment.then(Move(before, action, after, "best"))
    if route.ending is None:
        for state in list(expected_visits(robot, episode))[:_MOST_HAUNTS]:
            yield suppose(robot, episode, Supposition(start=state))[1]


@wording.register
def _(facts: WorstCase, say: Phrases) -> str:
    when = f"if I {say.chain(facts.moves, 'do')}" if facts.moves else "on my next move"
    what = "stay where I am" if facts.stays else f"end up {say.words.where(facts.state)}"
    what = say.ending(facts.ending).do if facts.ending else what
    worst = f"{when}, there is only one way that it can go: I {what}"
    if facts.likelihood.probability < 1:
        likely = say.percentage("outcome", facts.likelihood).probability()
        worst = f"the worst that can happen {when} is that I {what}, which has {likely}"
    if facts.ending:
        return sentences(worst)
    then = say.percentage("then", facts.then).probability()
    return sentences(worst, f"I would then have {then} of {say.words.goal}")


@wording.register
def _(facts: Critical, say: Phrases) -> str:
    own = say.percentage(facts.action, facts.own).probability()
    where = say.words.where(facts.state)
    return sentences(
        f"on my usual way, the choice that matters most comes when I am {where}",
        f"there {say.words.actions[facts.action].doing} has {own} of {say.words.goal}, and my "
        f"other moves average {say.percentage('others', facts.others)}",
    )


ANSWERS: Answers = {
    "worst_case": Answer(worst_case, "moves", "when", "at", "changes"),
    "critical": Answer(critical, "at"),
}
