"""The facts for what is to come: its risks, its route, and how long that takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from actions.answers.asked import MOST_MOVES, SCOPE, Answer, Answers, Asked, Declined
from actions.answers.moment import Moment
from actions.answers.ways import passing
from actions.facts import Facts, Forecast, Refusal, Remark, Subject
from actions.robots import feature_index
from actions.wording.grammar import counted, sentences
from actions.wording.phrases import Phrases, wording
from policies.core.chance import Chance, Outcome
from policies.core.episode import Action


@dataclass(frozen=True)
class Position(Facts):
    """Where it will most likely be after some moves."""

    moves: int
    outcome: Outcome
    chance: Chance

    @property
    def subject(self) -> Subject:
        return Subject(places=(self.outcome.state,))


def forecast(
    moment: Moment,
    about: Literal["chance", "risk", "duration", "enough", "plan", "detail"],
    actions: Sequence[Action] = (),
) -> Facts:
    robot, episode = moment.robot, moment.episode
    if episode.ending:
        return Remark("over", episode)
    if about == "chance" and moment.by_move:
        figure = moment.figure(robot.best(episode)[:1])
    else:
        figure = moment.verified().figure(actions)
    route = robot.route(episode, actions)
    outlook = robot.outlook(episode, actions)
    hazard, explored = outlook.hazard, False
    if about == "risk" and hazard and robot.explore and not robot.supposed.avoid:
        index = feature_index(robot.original or robot)
        named = actions and hazard.state == episode.state and hazard.action == actions[0]
        explored = bool(index and index.avoids(hazard.state, hazard.action) and not named)
    return Forecast(
        about=about,
        figure=replace(figure, route=route),
        outlook=outlook,
        route=route,
        moves_left=robot.moves_left(episode),
        explore=robot.explore,
        hazard_explored=explored,
        blind=moment.is_blind(figure),
        ago=moment.ago,
        lacks_q=about == "chance" and moment.lacks_q,
    )


def ahead(asked: Asked) -> Facts:
    about: Any = "enough" if asked.request.detail == "enough" else asked.request.kind
    if asked.request.foil and asked.request.manner != "never":
        raise Declined(Refusal("foil"))
    return forecast(asked.moment, about, asked.named)


def plan(asked: Asked) -> Facts:
    moment, event = asked.moment, asked.event
    if event is None or moment.episode.ending:
        return ahead(asked)
    if event.enters and (event.ending, event.last) == (None, None):
        return passing(asked, event)
    if event.last is None or event.enters or event.ending != "success":
        raise Declined(Refusal("event"))
    [likeliest, *_] = moment.robot.whereabouts(
        moment.episode, min(event.last, MOST_MOVES), asked.named
    )
    basis = moment.robot.outlook(moment.episode, asked.named).success
    return Position(event.last, likeliest, basis.alike(likeliest.probability))


@wording.register
def _(facts: Position, say: Phrases) -> str:
    outcome, probability = facts.outcome, say.percentage("event", facts.chance).probability()
    where = (
        f"have {say.ending(outcome.ending).done}"
        if outcome.ending
        else f"be {say.words.where(outcome.state)}"
    )
    return sentences(
        f"after {counted(facts.moves, 'move')} I {say.will} most likely {where}, which has "
        f"{probability}"
    )


ANSWERS: Answers = {
    "risk": Answer(ahead, "moves", "foil", *SCOPE),
    "duration": Answer(ahead, "moves", "foil", *SCOPE),
    "plan": Answer(plan, "moves", "foil", "event", "count", *SCOPE),
}
