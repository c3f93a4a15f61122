"""Where things are, what is at a place, and whether something holds now."""

import re
from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.answers.dangers import dangers_of
from actions.answers.describe import clauses_of, description, whereabouts
from actions.facts import Facts, Refusal, Subject
from actions.features import features_named
from actions.language import vocabulary_of
from actions.language.matching import content_words
from actions.places import names_the_danger, names_the_goal, names_walls, states_described
from actions.wording.grammar import listed, merged, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.episode import Episode, State
from policies.core.scenes import Ground

_YOU = re.compile(r"(?i)\b(?:of|to|beside|near|behind) (?:you|u)\b")
_ARE_YOU = re.compile(
    r"(?i)\b(?:(?:are|r|were|have|did) (?:you|u|we)|(?:you|u|we)(?:'re| are| r))\b"
)


@dataclass(frozen=True)
class Located(Facts):
    states: tuple[State, ...]
    ground: Ground | None = None  # What they all are, if that is what was asked.
    beside: tuple[State, ...] = ()  # For a room: those that it has a door to.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.states)


@dataclass(frozen=True)
class AtPlace(Facts):
    state: State
    ground: Ground
    seen: tuple[str, ...] = ()

    @property
    def subject(self) -> Subject:
        return Subject(places=(self.state,))


@dataclass(frozen=True)
class Checked(Facts):
    holds: bool | None  # None where the words are no statement that could be tested.
    state: State
    seen: tuple[str, ...]


def where(asked: Asked) -> Facts:
    request, robot = asked.request, asked.robot
    if request.at is None:
        return description(
            robot, asked.episode, "senses" if request.detail == "senses" else "where"
        )
    state, geo = request.at.states[0], geography(robot)
    for ground, states in (("goal", geo.goals), ("hazard", geo.hazards), ("wall", geo.walls)):
        if state in states:
            return AtPlace(state, ground)  # type: ignore[arg-type]
    if robot.solution is None:
        raise Declined(Refusal("needs_transitions"))
    return AtPlace(state, "floor", clauses_of(robot, robot.features(Episode(0, state))))


def locate(asked: Asked) -> Facts:
    robot, thing, geo = asked.robot, asked.request.thing or "", geography(asked.robot)
    if names_the_goal(robot, thing) and not asked.episode.ending and not _has_own_feature(asked):
        return whereabouts(asked)
    named = not geo.size and states_described(robot, thing, asked.episode.state)
    if robot.solution and names_the_danger(robot, thing) and not named:
        return dangers_of(robot)
    if geo.size and names_walls(thing):
        return Located(geo.walls, "wall")
    states = states_described(robot, thing, asked.episode.state)
    if _has_own_feature(asked) or not states:
        return check(asked, tested=False)
    rooms = len(states) == 1 and states[0] in robot.scenario.world.names
    return Located(states, beside=geo.neighbours(states[0]) if rooms else ())


def check(asked: Asked, tested: bool = True) -> Facts:
    robot, episode, thing = asked.robot, asked.actual.episode, asked.request.thing or ""
    elsewhere = names_the_goal(robot, thing) or names_the_danger(robot, thing) or _YOU.search(thing)
    if (
        tested
        and elsewhere
        and not (_ARE_YOU.search(asked.request.words) or _has_own_feature(asked))
    ):
        tested = False  # "Is the table ahead?" does not ask whether the robot is at the table.
    features, named = robot.features(episode), features_named(robot, thing)
    if robot.log and named and features.keys().isdisjoint(named):
        raise Declined(Refusal("unobserved"))
    states = states_described(robot, thing, episode.state) if tested else ()
    if not states and not named and elsewhere:
        named = list(features)
    if not states and not named:
        raise Declined(Refusal("unknown_thing", thing))
    if not tested and "destination" in features and _has_own_feature(asked):
        named = list(dict.fromkeys([*named, "destination"]))  # Where it is, and where it must go.
    seen = clauses_of(robot, {name: features.get(name, "") for name in named})
    if not states and not seen:
        seen = clauses_of(robot, features)
    wanted = content_words(thing)
    told = any(wanted and wanted <= content_words(clause) for clause in seen)
    if tested and told and not re.search(r"(?i)\b(?:no|not)\b|n't", " ".join([thing, *seen])):
        return Checked(True, episode.state, seen)
    return Checked(episode.state in states if states else None, episode.state, seen)


def _has_own_feature(asked: Asked) -> bool:
    """Whether the thing is one whose whereabouts are a feature, as a passenger's are."""
    words = (asked.request.thing or "").casefold().split()
    return any(
        name in words
        for name in vocabulary_of(asked.robot.scenario).features
        if name.isalpha() and len(name) > 5
    )


@wording.register
def _(facts: Located, say: Phrases) -> str:
    places = say.places(facts.states, most=12, short=True)
    if facts.ground and not facts.states:
        return sentences(f"there is no {facts.ground} here that I know of")
    if facts.ground:
        return sentences(
            f"the walls are at {places}" if facts.states[1:] else f"the wall is at {places}"
        )
    if facts.beside:
        return sentences(f"{places} is one move from {say.places(facts.beside)}")
    return sentences(f"that is {places}")


@wording.register
def _(facts: AtPlace, say: Phrases) -> str:
    where = say.words.where(facts.state)
    if facts.ground == "wall":
        return sentences(f"there is a wall {where}")
    if facts.ground != "floor":
        role = "is my goal" if facts.ground == "goal" else "is a danger: a run fails there"
        place = say.place(facts.state, short=True)
        if facts.ground == "hazard" and place not in say.words.failure.do:
            return sentences(f"if I get to {place}, I {say.words.failure.do}")
        return sentences(f"{place} {role}", "I know nothing else about it")
    seen = listed(merged(facts.seen[:4]))
    return sentences(f"I can be {where}", f"there, {seen}" if seen else None)


@wording.register
def _(facts: Checked, say: Phrases) -> str:
    seen = listed(merged(facts.seen[:3])) or f"I am {say.words.where(facts.state)}"
    return sentences({True: "yes, ", False: "no, ", None: ""}[facts.holds] + seen)


ANSWERS: Answers = {
    "where": Answer(where, "at"),
    "locate": Answer(locate, "thing"),
    "check": Answer(check, "thing"),
}
