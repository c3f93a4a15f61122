"""The facts for questions about what would or will happen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from actions.answers.moment import Moment, index_of
from actions.dialogue.conversation import Conversation
from actions.facts import Facts, Forecast, Remark, Supposition
from actions.question import Question
from actions.robots import feature_index
from policies.core.episode import Action
from policies.robot import Robot


def what_if(robot: Robot, conversation: Conversation, question: Question) -> Facts:
    """About now, unless the visitor names an earlier move or the episode has no now."""
    episode, settings = conversation.episode, conversation.settings
    if not episode.moves or (question.which is None and not episode.ending):
        return _asked(Moment(robot, settings, episode), question)
    index = index_of(episode, question.which)
    if index is None:
        return Remark("too_far_back", episode)
    moment = Moment(robot, settings, episode.before(index))
    supposed = _asked(moment, question, made=episode.moves[index].action)
    return replace(supposed, ago=len(episode.moves) - index)


def _asked(moment: Moment, question: Question, made: Action | None = None) -> Supposition:
    actions = _supposed(moment, question)
    if question.concern != "failure":
        return suppose(moment, actions, made)
    supposed = suppose(moment.verified(), actions, made)
    return replace(supposed, own=None, outlook=moment.robot.outlook(moment.episode, actions))


def _supposed(moment: Moment, question: Question) -> tuple[Action, ...]:
    """The moves named; for "what if you don't", the best other; for "if you go on", its own."""
    if question.action and question.topic != "negated":
        return (question.action, *question.then)
    choices = [*moment.robot.best(moment.episode), *(f.actions[0] for f in moment.ranked())]
    avoided = question.action or choices[0] if question.topic == "negated" else None
    return (next((action for action in choices if action != avoided), choices[0]),)


def chance_then(robot: Robot, conversation: Conversation, question: Question) -> Facts:
    """The chance as it stood before an earlier move."""
    episode = conversation.episode
    index = index_of(episode, question.which)
    if index is None:
        return Remark("too_far_back", episode)
    facts = forecast(Moment(robot, conversation.settings, episode.before(index)), "chance")
    return replace(facts, ago=len(episode.moves) - index) if isinstance(facts, Forecast) else facts


def suppose(moment: Moment, actions: Sequence[Action], made: Action | None = None) -> Supposition:
    lacks_q = moment.lacks_q
    if len(actions) > 1:
        moment = moment.verified()
    own = (made,) if made else moment.robot.best(moment.episode)
    standalone = moment.settings.audience == "expert" or (len(actions) == 1 and actions[0] in own)
    proposed = moment.routed(moment.figure(actions, taken=tuple(actions) == (made,)))
    return Supposition(
        proposed=proposed,
        blind=moment.is_blind(proposed),
        own=None if standalone else moment.routed(moment.figure(own[:1], taken=made is not None)),
        consequence=moment.consequence(actions),
        lacks_q=lacks_q,
    )


def forecast(
    moment: Moment,
    about: Literal["chance", "risk", "duration", "plan", "detail"],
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
    hazard, index = outlook.hazard, feature_index(robot) if about == "risk" else None
    return Forecast(
        about=about,
        figure=replace(figure, route=route),
        outlook=outlook,
        route=route,
        moves_left=robot.moves_left(episode),
        explore=robot.explore,
        hazard_explored=bool(
            robot.explore and hazard and index and index.avoids(hazard.state, hazard.action)
        ),
        blind=moment.is_blind(figure),
        lacks_q=about == "chance" and moment.lacks_q,
    )
