"""The figures behind an answer, ready to be shown as bars. Numbers are rounded as in the text."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal

from actions.dialogue.reply import Reply
from actions.facts import Figure
from actions.language import vocabulary_of
from actions.robots import robot_for
from actions.wording.numbers import percent, q_value
from bot.web.courses import Course, courses
from policies.core.chance import Chance
from policies.core.episode import Action, Move
from policies.scenarios.loader import load_scenario

Role = Literal["taken", "asked", "other"]

_MOST_STEPS = 6
_RESULTS = {"success": "✓ success", "failure": "✗ failure", "timeout": "✗ out of moves"}
_SOURCES = {
    "verified": "Measured by playing it out.",
    "memory": "The robot's estimate, from episodes that it remembers.",
    "learning": "The robot's estimate, learned while it trained.",
    "introspection": "The robot's estimate, worked out from its Q-values.",
}


def card(reply: Reply) -> dict[str, Any] | None:
    if not reply.figures:
        return None
    chances = [figure.chance for figure in reply.figures if figure.chance]
    found = courses(robot_for(reply.settings), reply.figures, reply.episode, reply.question.which)
    rows = [_row(*parts) for parts in zip(reply.figures, _roles(reply), found, strict=True)]
    named = reply.question.foil or reply.question.action
    return {
        "heading": f"Chance of {vocabulary_of(load_scenario(reply.settings.scenario)).goal}",
        "rows": rows,
        "first": next((n for n, f in enumerate(reply.figures) if f.actions[:1] == (named,)), 0),
        "source": _source(chances) if chances else None,
    }


def _roles(reply: Reply) -> list[Role]:
    """Which figure is the robot's own way, and which is the one set against it."""
    figures, question = reply.figures, reply.question
    named = [
        f
        for f in figures
        if not f.taken and f.actions[:1] in ((question.foil,), (question.action,))
    ]
    routed = [f for f in figures if f.route and f not in named]
    own = next((f for f in figures if f.taken or not f.actions), routed[0] if routed else None)
    asked = named or [f for f in routed if f is not own]
    return ["taken" if f is own else "asked" if f in asked else "other" for f in figures]


def _row(figure: Figure, role: Role, course: Course | None) -> dict[str, Any]:
    chance = figure.chance
    interval = chance.interval if chance else None
    return {
        "label": " then ".join(map(_words, figure.actions)) or "carrying on",
        "note": "taken" if figure.taken else None,
        "role": role,
        "chance": chance.probability if chance else None,
        "text": percent(chance) if chance else "untried",
        "interval": interval,
        "range": interval and _range(*interval),
        "q": None if figure.q is None else q_value(figure.q),
        "route": _route(course) if course and (course.happened or course.forecast) else None,
    }


def _range(low: float, high: float) -> str:
    """Rounded outward, so that it is never narrower than the evidence allows."""
    scale = 1 if high - low >= 0.02 else 10
    ends = math.floor(100 * low * scale) / scale, math.ceil(100 * high * scale) / scale
    return "{:g} to {:g}%".format(*ends)


def _route(course: Course) -> dict[str, Any]:
    """`steps` are the forecast. The ending belongs to them, if there are any."""
    steps = _steps(course.forecast)
    if steps and course.ending is None and "…" not in steps:
        steps += " …"
    return {
        "happened": _steps(course.happened),
        "steps": steps,
        "lucky": course.lucky,
        "ending": course.ending,
        "result": _RESULTS.get(course.ending or ""),
    }


def _steps(moves: Sequence[Move]) -> str:
    words = (_words(move.action) + " (slipped)" * move.slipped for move in moves)
    runs = [(word, len(list(run))) for word, run in groupby(words)]
    steps = [
        word if count == 1 else f"{word} \N{MULTIPLICATION SIGN}{count}" for word, count in runs
    ]
    text = " → ".join(steps[:_MOST_STEPS])
    return f"{text} … ({len(moves):,} moves)" if len(steps) > _MOST_STEPS else text


def _source(chances: Sequence[Chance]) -> str:
    first = chances[0]
    source = "Worked out exactly." if first.exact else _SOURCES[first.estimator]
    if any(chance.interval for chance in chances):
        return f"{source} Whiskers show 95% intervals."
    return source


def _words(action: Action) -> str:
    return action.replace("_", " ")
