"""The answers of a robot that is known only from its records. They give counts, and no motives."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from actions.answers.asked import SCOPE, Answer, Answers, Asked, Declined
from actions.answers.moment import Moment
from actions.answers.review import reviewed
from actions.answers.simpler import simpler
from actions.facts import Facts, Figure, Refusal, Remark, Several
from actions.facts.records import (
    Counted,
    Duration,
    Frequency,
    NoReason,
    NotExperiments,
    Risks,
    Sources,
    Standout,
    Usual,
    UsualWhen,
)
from actions.language.requests import Kind
from actions.robots import feature_index
from policies.analysis.summary import rule_for
from policies.core.episode import Action, Episode
from policies.core.suppositions import Event, Unanswerable
from policies.logs.counts import tallies

_MOST_RANKED = 50  # Of the places with the most telling counts, so many are looked at closely.
# These tell what happened or what things are called, so every robot answers them alike.
SHARED: tuple[Kind, ...] = (
    "history", "ending", "goal", "abilities", "where", "check", "training", "define",
    "aside", "stop", "yes", "no", "repeat",
)  # fmt: skip


def why(asked: Asked) -> Facts:
    episode, request = asked.episode, asked.request
    if not episode.moves:
        return Remark("unmoved", episode)
    if request.moves[1:] or request.foil[1:]:
        return Refusal("one_move" if request.moves[1:] else "needs_simulator")
    move, before = episode.moves[asked.index], episode.before(asked.index)
    moment = Moment(asked.robot, asked.settings, before, len(episode.moves) - asked.index)
    others = [action for action in (*request.foil, *request.moves) if action != move.action]
    rivals = [_figure(moment, action) for action in others] or [
        figure for figure in _ranked(moment) if figure.chance and figure.actions != (move.action,)
    ]
    figures = (replace(_figure(moment, move.action), taken=True), *rivals[:1])
    mistaken = next((action for action in request.moves if action != move.action), None)
    preface = NoReason(move, moment.ago, mistaken, denied=request.foil == (move.action,))
    return _with_caveat(preface, Counted(figures, moment.ago))


def chance(asked: Asked) -> Facts:
    moment, request = _unfinished(asked), asked.request
    if asked.named[1:]:
        return Refusal("needs_simulator")
    if request.foil and not asked.named:
        others = [f for f in _ranked(moment, asked.event) if f.actions[0] not in request.foil]
        return _with_caveat(Counted(tuple(others[:1]), moment.ago, asked.event))
    actions = (*asked.named, *request.foil[:1]) or (None,)
    figures = tuple(_figure(moment, action, asked.event) for action in actions)
    return _with_caveat(Counted(figures, moment.ago, asked.event))


def compare(asked: Asked) -> Facts:
    moment, request = _unfinished(asked), asked.request
    comparing = request.kind == "compare"
    if comparing and (asked.named[1:] or request.foil[1:]):
        return Refusal("needs_simulator")
    named, ranked = (*asked.named, *request.foil), _ranked(moment, asked.event)
    if comparing:
        chosen = sorted(ranked, key=lambda figure: figure.actions[0] not in named)[:2]
        ranked = [figure for figure in ranked if figure in chosen]
    elif len(named) > 1:
        ranked = [figure for figure in ranked if figure.actions[0] in named]
    if request.detail == "worst":
        ranked.sort(key=lambda figure: figure.chance.probability if figure.chance else 2)
    leads = None if asked.event else "worst" if request.detail == "worst" else "best"
    return _with_caveat(Counted(tuple(ranked), moment.ago, asked.event, leads))


def risk(asked: Asked) -> Facts:
    moment, named = _unfinished(asked), asked.named
    robot, episode = moment.robot, moment.episode
    failure, timeout = (
        robot.event_chance(episode, Event(ending), named) for ending in ("failure", "timeout")
    )
    hazard = robot.outlook(episode, named).hazard
    return _with_caveat(Risks(named, failure, timeout, hazard))


def duration(asked: Asked) -> Facts:
    moment = _unfinished(asked)
    outlook = moment.robot.outlook(moment.episode, asked.named)
    return Duration(Figure(asked.named, outlook.success), outlook.moves_to_success)


def plan(asked: Asked) -> Facts:
    moment = _unfinished(asked)
    visits = moment.robot.outlook(moment.episode).success.evidence or 0
    usual = moment.robot.best(moment.episode)
    return Usual(
        usual, round(moment.robot.probabilities(moment.episode)[usual[0]] * visits), visits
    )


def record(asked: Asked) -> Facts:
    robot, log = asked.moment.robot, asked.moment.robot.log
    assert log
    rate = robot.forecaster.from_starts()
    if asked.request.detail == "moves":
        lengths = np.diff(log.first)[log.succeeded]
        return Duration(Figure((), rate), float(lengths.mean()) if len(lengths) else None, True)
    return Frequency(rate, fails=asked.request.event is not None)


def places(asked: Asked) -> Facts:
    """A place is ranked by the cautious end of its interval, or one lucky visit would win."""
    robot, among, best = asked.moment.robot, asked.request.among, asked.request.detail != "worst"
    assert robot.log
    states = among.states if among else None
    if states is None:
        tries, successes = (table.sum(axis=1) for table in tallies(robot.log))
        promise = (successes if best else tries - successes) / (tries + 4)
        order = np.argsort(-np.where(tries, promise, -1), kind="stable")
        states = tuple(robot.log.states[row] for row in order[:_MOST_RANKED])
    found = []
    for state in states:
        counted = _figure(replace(asked.moment, episode=Episode(0, state)), None).chance
        if counted and counted.interval:
            found.append((counted.interval[0] if best else -counted.interval[1], state, counted))
    if not found:
        raise Unanswerable("unrecorded")
    _, state, counted = max(found, key=lambda each: each[0])
    return _with_caveat(Standout(best, state, counted))


def habit(asked: Asked) -> Facts:
    named, index = (*asked.request.moves, *asked.request.foil), feature_index(asked.robot)
    if not named:
        return Remark("which_move", asked.episode)
    if index is None or not index.size:
        raise Unanswerable("unrecorded")
    where = index.states_where(index.chooses(named[0]))
    return UsualWhen(named[0], rule_for(index, named[0]), where[:4])


def review(asked: Asked) -> Facts:
    if asked.request.detail == "tally":
        return Refusal("not_logged")
    facts = reviewed(asked)
    counts_only = asked.request.detail in ("path", "count") or not asked.episode.moves
    return facts if counts_only else _with_caveat(facts)


def source(asked: Asked) -> Facts:
    """The counts behind the last answer, or else behind the chance from here."""
    log, named = asked.robot.log, asked.request.moves
    assert log
    earlier = asked.earlier_facts() if asked.earlier_facts else Facts()
    figures = tuple(figure for figure in earlier.figures if figure.chance)
    if named:
        figures = tuple(figure for figure in earlier.figures if figure.actions == named)
        figures = figures or (_figure(_unfinished(asked), named[0]),)
    elif not asked.earlier_facts and not asked.episode.ending:
        figures = (_figure(asked.moment, None),)
    return Sources(figures[:2], log.runs, log.unfinished)


def more(asked: Asked) -> Facts:
    return Remark("exhausted", asked.episode) if asked.depth else source(asked)


def plainly(asked: Asked) -> Facts:
    facts = simpler(asked)
    return _with_caveat(facts) if any(figure.chance for figure in facts.figures[:2]) else facts


def _unfinished(asked: Asked) -> Moment:
    if asked.moment.episode.ending:
        raise Declined(Remark("over", asked.moment.episode))
    return asked.moment


def _figure(moment: Moment, action: Action | None, event: Event | None = None) -> Figure:
    """With no action, for whatever it did there."""
    actions = (action,) if action else ()
    with suppress(Unanswerable):
        counted = moment.robot.event_chance(moment.episode, event or Event("success"), actions)
        return Figure(actions, counted, taken=bool(action) and action == moment.made)
    return Figure(actions, None)


def _ranked(moment: Moment, event: Event | None = None) -> list[Figure]:
    figures = [_figure(moment, action, event) for action in moment.robot.actions]
    return sorted(figures, key=lambda f: -f.chance.probability if f.chance else 1)


def _with_caveat(*parts: Facts) -> Facts:
    return Several((*parts, NotExperiments()))


def _declining(cause: str) -> Callable[[Asked], Facts]:
    return lambda asked: Refusal(cause)


_ANY = ("moves", "foil", "event", "among", "until", "count", "thing", "aim", "runs", *SCOPE)
ANSWERS: Answers = {
    **dict.fromkeys(("why", "why_not"), Answer(why, "moves", "foil", "when")),
    **dict.fromkeys(("compare", "options"), Answer(compare, "moves", "foil", "event", *SCOPE)),
    **dict.fromkeys(("risk", "shortfall"), Answer(risk, "moves", *SCOPE)),
    **dict.fromkeys(
        ("exploring", "slipping", "outcome", "whereabouts", "locate"),
        Answer(_declining("not_logged"), *_ANY),
    ),
    "chance": Answer(chance, "moves", "foil", "event", *SCOPE),
    "duration": Answer(duration, "moves", *SCOPE),
    "plan": Answer(plan, *SCOPE),
    "record": Answer(record, "event"),
    "places": Answer(places, "among"),
    "habit": Answer(habit, "moves", "foil"),
    "review": Answer(review, "moves", "when"),
    "source": Answer(source, "moves"),
    "more": Answer(more),
    "simpler": Answer(plainly),
}
NEEDS_SIMULATOR = Answer(_declining("needs_simulator"), *_ANY)
