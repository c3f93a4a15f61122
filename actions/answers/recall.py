"""What it did, why the run ended, and why a move turned out as it did."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import EpisodeEnd, Facts, Recollection, Remark, Subject
from actions.wording.grammar import ago, ordinal, repeated, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.analysis.performance import slip_rate
from policies.core.chance import Chance
from policies.core.episode import Episode, Move, State
from policies.robot import Robot


@dataclass(frozen=True)
class Turnout(Facts):
    """How likely a move was to turn out as it did."""

    move: Move
    ago: int
    chance: Chance | None  # None where states never recur.
    slip: float | None = None  # How often moves slip, if this one did.

    @property
    def subject(self) -> Subject:
        return Subject((self.move.action,), self.ago)


@dataclass(frozen=True)
class Visit(Facts):
    states: tuple[State, ...]
    after: int | None  # The moves made when it was last in one of them.
    state: State | None = None
    times: int = 1


def history(asked: Asked) -> Facts:
    episode, request = asked.episode, asked.request
    if place := request.at or (request.event and request.event.place):
        states = [episode.start, *(move.after for move in episode.moves)]
        visits = [number for number, state in enumerate(states) if state in place.states]
        return (
            Visit(
                place.states,
                visits[-1],
                states[visits[-1]],
                sum(n - 1 not in visits for n in visits),
            )
            if visits
            else Visit(place.states, None)
        )
    if not episode.moves:
        return Remark("unmoved", episode)
    if (request.concern == "failure" or request.event) and not request.moves:
        return ending(asked)
    action = next(iter(request.moves), None)
    index = asked.index
    if request.when is None:
        index = max(
            (i for i, move in enumerate(episode.moves) if move.action == action), default=index
        )
    # A "yes" would vouch for all the moves that were named, and only one is looked at.
    concern = request.concern or ("outcome" if request.moves[1:] else None)
    return Recollection(
        episode, len(episode.moves) - index, action, request.when is not None, concern
    )


def ending(asked: Asked) -> Facts:
    episode, request = asked.episode, asked.request
    if not episode.moves:
        return Remark("unmoved", episode)
    failed = request.concern == "failure" or bool(request.event and request.event.ending)
    geo, mistaken = geography(asked.robot), failed and episode.ending == "success"
    one_of_several = geo.size and geo.hazards[1:] and episode.state in geo.hazards
    hazard = episode.state if one_of_several else None
    return EpisodeEnd(episode, mistaken, asked.robot.world.by_return, hazard)


def chance_of_its_outcome(robot: Robot, before: Episode, move: Move) -> float:
    ways = robot.outcomes(before, [move.action])
    return sum(way.probability for way in ways if way.state == move.after)


def outcome(asked: Asked) -> Facts:
    robot, episode = asked.robot, asked.episode
    move, before = episode.moves[asked.index], episode.before(asked.index)
    chance = None
    if robot.solution:
        chance = Chance(chance_of_its_outcome(robot, before, move), "verified", exact=True)
    slip = slip_rate(robot) if move.slipped else None
    return Turnout(move, len(episode.moves) - asked.index, chance, slip)


@wording.register
def _(facts: Turnout, say: Phrases) -> str:
    move, doing = facts.move, say.words.actions[facts.move.action]
    chose = f"{ago(facts.ago)} the choice was only to {doing.do}"
    if move.impossible:
        return sentences(chose, "I cannot explain what came of it")
    if facts.chance is None:
        return sentences(chose, "what came of it was up to my world, whose rules I cannot read")
    where = say.words.where(move.after)
    if facts.chance.probability == 1:
        return sentences(
            f"that was no matter of luck: {doing.doing} there always leaves me {where}"
        )
    probability = say.percentage("outcome", facts.chance).probability()
    luck = "I slipped" if move.slipped else "the rest was down to chance"
    luck += f", as I do on {say.rate('slip', facts.slip)} of my moves" if facts.slip else ""
    return sentences(
        f"{chose}, and {luck}", f"there was {probability} that it would leave me {where}"
    )


@wording.register
def _(facts: Visit, say: Phrases) -> str:
    if facts.state is None:
        return sentences(f"I have not been to {say.places(facts.states, 'or')} in this run")
    when = f"after my {ordinal(facts.after)} move" if facts.after else "at the start"
    if facts.times > 1:
        return sentences(
            f"I was {repeated(say.words.where(facts.state), facts.times)}, last {when}"
        )
    return sentences(f"I was {say.words.where(facts.state)} {when}", "that was the only time")


ANSWERS: Answers = {
    "history": Answer(history, "moves", "when", "at", "event"),
    "ending": Answer(ending, "moves", "when", "at", "event"),
    "outcome": Answer(outcome, "moves", "foil", "when"),
}
