"""The chance of success or of another event, after any moves that are supposed."""

from dataclasses import dataclass, replace

from actions.answers.asked import SCOPE, Answer, Answers, Asked
from actions.answers.forecast import forecast
from actions.answers.moment import Moment
from actions.facts import Facts, Figure, Forecast, Remark, Subject, WhatIf
from actions.wording.events import event_phrase
from actions.wording.grammar import sentences
from actions.wording.phrases import Phrases, wording
from policies.core.chance import Chance
from policies.core.episode import Action, value_of
from policies.core.suppositions import Event


@dataclass(frozen=True)
class EventChance(Facts):
    event: Event
    moves: tuple[Action, ...]
    chance: Chance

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
    if moves and event == Event("failure"):
        supposed = what_if(moment.verified(), moves)
        return replace(supposed, own=None, outlook=moment.robot.outlook(moment.episode, moves))
    if event:
        return EventChance(event, moves, moment.robot.event_chance(moment.episode, event, moves))
    if moves:
        instead = request.foil[0] if request.foil and request.moves and not request.manner else None
        return what_if(moment, moves, instead)
    facts = forecast(moment, "chance")
    if isinstance(facts, Forecast) and asked.scope.is_changed and not request.at:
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


def _best_other(moment: Moment, foil: tuple[Action, ...]) -> Action:
    """ "What if you don't go east?" is answered for the best of its other moves."""
    choices = [*moment.robot.best(moment.episode), *(f.actions[0] for f in moment.ranked())]
    return next((action for action in choices if action not in foil), choices[0])


@wording.register
def _(facts: EventChance, say: Phrases) -> str:
    event = facts.event
    whole = event == Event(event.ending) and event.ending != "success"
    percentage = say.percentage(str(event.ending) if whole else "event", facts.chance)
    start = f"if I {say.chain(facts.moves, 'did')} first, " if facts.moves else say.from_here
    verb = "would be" if facts.moves or say.scope.is_changed else "is"
    return sentences(
        f"{start}there {verb} {percentage.probability()} that I {event_phrase(event, say)}"
    )


ANSWERS: Answers = {"chance": Answer(chance, "moves", "foil", "event", *SCOPE)}
