"""The chance of success or of another event, after any moves that are supposed."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from actions.answers.asked import SCOPE, Answer, Answers, Asked
from actions.answers.forecast import forecast
from actions.answers.moment import Moment
from actions.facts import Facts, Figure, Forecast, Remark, Subject, WhatIf
from actions.wording.events import event_phrase
from actions.wording.grammar import sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import slip_rate
from policies.analysis.supposing import suppose
from policies.core.chance import Chance
from policies.core.episode import Action, value_of
from policies.core.suppositions import Event, Supposition, Unanswerable


@dataclass(frozen=True)
class EventChance(Facts):
    event: Event
    moves: tuple[Action, ...]
    chance: Chance
    happens: bool = True
    success: Chance | None = None  # Of succeeding without entering the places that it avoids.

    @property
    def subject(self) -> Subject:
        return Subject(self.moves, places=tuple(sorted(self.event.enters)))


def chance(asked: Asked) -> Facts:
    moment, event, request = asked.moment, asked.event, asked.request
    if moment.episode.ending:
        return Remark("over", moment.episode)
    moves = asked.named
    if request.foil and not moves and request.manner != "never":
        moves = (_best_other(moment, request.foil),)
    if event and request.event and not request.event.happens:
        return _without(moment, event, moves)
    if moves and event == Event("failure"):
        return _risk_after(moment, moves)
    if event:
        return EventChance(event, moves, moment.robot.event_chance(moment.episode, event, moves))
    if moves:
        instead = request.foil[0] if request.foil and request.moves and not request.manner else None
        return what_if(moment, moves, instead)
    facts = forecast(moment, "chance")
    comparable = asked.scope.is_changed and not (request.at or asked.actual.episode.ending)
    if isinstance(facts, Forecast) and comparable:
        return replace(facts, unchanged=asked.actual.verified().figure(()))
    return facts


def what_if(moment: Moment, actions: tuple[Action, ...], instead: Action | None = None) -> WhatIf:
    lacks_q, made = moment.lacks_q, moment.made
    if len(actions) > 1:
        moment = moment.verified()
    own = (instead or made,) if instead or made else moment.robot.best(moment.episode)
    standalone = moment.settings.audience == "expert" or (len(actions) == 1 and actions[0] in own)
    roughly = any(actions == (a,) and value_of(a) != value_of(actions[0]) for a in own if a)
    proposed = moment.routed(moment.figure(actions, taken=actions == (made,) and not roughly))
    rival: Figure | None = None
    if not standalone:
        rival = moment.routed(moment.figure(own[:1], taken=own[0] == made))  # type: ignore[arg-type]
    return WhatIf(
        proposed=proposed,
        own=rival,
        consequence=moment.consequence(actions),
        ago=moment.ago,
        blind=moment.is_blind(proposed),
        lacks_q=lacks_q,
        roughly=roughly,
    )


def _risk_after(moment: Moment, moves: tuple[Action, ...]) -> WhatIf:
    robot, episode = moment.robot, moment.episode
    outlook = robot.outlook(episode, moves)
    facts = replace(what_if(moment.verified(), moves), own=None, outlook=outlook)
    ways = robot.outcomes(episode, moves)
    at_once = sum(way.probability for way in ways if way.ending == "failure")
    differs = slip_rate(robot) and at_once != outlook.failure
    return replace(facts, fails_at_once=at_once) if differs else facts


def _without(moment: Moment, event: Event, moves: tuple[Action, ...]) -> EventChance:
    """The chance that the event does not happen."""
    robot, episode = moment.robot, moment.episode
    happening = robot.event_chance(episode, event, moves)
    # A tiny chance must not round to a certainty that it does not happen.
    rest = min(1 - happening.probability, math.nextafter(1, 0)) if happening.probability else 1.0
    success = None
    if event == Event(enters=event.enters):
        # To succeed without entering a place is to succeed where that place is a hazard.
        barred = Supposition(becomes=tuple((state, "hazard") for state in sorted(event.enters)))
        with suppress(Unanswerable):
            robot, episode = suppose(robot, episode, barred)
            success = robot.outlook(episode, moves).success
    return EventChance(event, moves, happening.alike(rest), False, success)


def _best_other(moment: Moment, foil: tuple[Action, ...]) -> Action:
    """ "What if you don't go east?" is answered for the best of its other moves."""
    choices = [*moment.robot.best(moment.episode), *(f.actions[0] for f in moment.ranked())]
    return next((action for action in choices if action not in foil), choices[0])


@wording.register
def _(facts: EventChance, say: Phrases) -> str:
    event = facts.event
    whole = event == Event(event.ending) and event.ending != "success" and facts.happens
    percentage = say.percentage(str(event.ending) if whole else "event", facts.chance)
    start = f"if I {say.chain(facts.moves, 'did')} first, " if facts.moves else say.from_here
    verb = "would be" if facts.moves or say.scope.is_changed else "is"
    what = event_phrase(event, say, happens=facts.happens)
    both = say.percentage("success", facts.success).probability() if facts.success else None
    return sentences(
        f"{start}there {verb} {percentage.probability()} that I {what}",
        both and f"there {verb} {both} that I keep out of there and {say.words.success.do}",
    )


ANSWERS: Answers = {"chance": Answer(chance, "moves", "foil", "event", *SCOPE)}
