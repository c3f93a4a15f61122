"""The figures behind an answer, ready to be shown as bars. Numbers are rounded as in the text."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Literal

import msgspec

from actions.dialogue.illustration import Illustration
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
_MOST_REVIEWED = 100  # Moves in a chart.
_RESULTS = {"success": "✓ success", "failure": "✗ failure", "timeout": "✗ out of moves"}
_SOURCES = {
    "verified": "Measured by playing it out.",
    "memory": "The robot's estimate, from episodes that it remembers.",
    "learning": "The robot's estimate, learned while it trained.",
    "introspection": "The robot's estimate, worked out from its Q-values.",
}


def card(reply: Reply) -> dict[str, Any] | None:
    """It is stored with the turn, so it also holds what the picture needs, under `sketch`."""
    drawn = reply.illustration
    if drawn == Illustration():
        return None
    figures, sketch = drawn.figures, drawn.sketch
    found = courses(robot_for(reply.settings), figures, reply.episode, sketch)
    rows = [_row(*parts, drawn.label) for parts in zip(figures, _roles(reply), found, strict=True)]
    if sketch.supposed:
        rows = [row | {"note": "supposed"} for row in rows]
    scope = [drawn.when, sketch.supposed]
    if drawn.unchanged:  # The heading must hold for both rows.
        rows[0]["label"] = ", ".join([*map(_words, figures[0].actions), scope.pop()])
        rows.append(_row(drawn.unchanged, "other", None, "with nothing changed"))
    chances = [figure.chance for figure in figures if figure.chance]
    chances += [move.before for move in drawn.reviews[:1]]
    goal = vocabulary_of(load_scenario(reply.settings.scenario)).goal
    named = reply.question.foil or reply.question.action
    extras = {
        "scope": ", ".join(filter(None, scope)),
        "review": _review(drawn, reply.episode.moves),
        "sketch": msgspec.to_builtins(sketch, enc_hook=str),
        # The turn's JSON has the routes of the reply's own figures.
        "figures": figures != reply.figures
        and any(found)
        and msgspec.to_builtins(figures, enc_hook=str),
    }
    return {
        "heading": f"Chance that I {drawn.event}" if drawn.event else f"Chance of {goal}",
        "rows": rows,
        "first": next((n for n, f in enumerate(figures) if f.actions[:1] == (named,)), 0),
        "source": _source(chances, whiskers=bool(rows)) if chances else None,
        **{name: value for name, value in extras.items() if value},
    }


def _review(drawn: Illustration, moves: Sequence[Move]) -> list[dict[str, Any]]:
    """The chance before the first move reviewed, then after each. Of a long run, only a part."""
    reviews = drawn.reviews
    if not reviews:
        return []
    middle = len(reviews) if drawn.singled_out is None else drawn.singled_out - reviews[0].index
    reviews = reviews[: max(_MOST_REVIEWED, middle + _MOST_REVIEWED // 2)][-_MOST_REVIEWED:]

    def point(label: str, chance: Chance, move: str | None, marked: bool) -> dict[str, Any]:
        figure = {"chance": chance.probability, "text": percent(chance)}
        return {"label": label, "move": move, "marked": marked, **figure}

    first = reviews[0]
    start = f"Before move {first.index + 1}" if first.index else "Start"
    return [
        point(start, first.before, None, False),
        *(
            point(f"Move {n + 1}", each.after, _steps([moves[n]]), n == drawn.singled_out)
            for each in reviews
            for n in [each.index]
        ),
    ]


def _roles(reply: Reply) -> list[Role]:
    """Which figure is the robot's own way, and which is the one set against it."""
    figures, question = reply.illustration.figures, reply.question
    if compared := reply.illustration.own:
        return ["taken" if f.actions == compared.actions else "asked" for f in figures]
    named = [
        f
        for f in figures
        if not f.taken and f.actions[:1] in ((question.foil,), (question.action,))
    ]
    routed = [f for f in figures if f.route and f not in named]
    own = next((f for f in figures if f.taken or not f.actions), routed[0] if routed else None)
    asked = named or [f for f in routed if f is not own]
    return ["taken" if f is own else "asked" if f in asked else "other" for f in figures]


def _row(figure: Figure, role: Role, course: Course | None, label: str) -> dict[str, Any]:
    chance = figure.chance
    interval = chance.interval if chance else None
    return {
        "label": " then ".join(_repeats(map(_words, figure.actions))) or label,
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


def _repeats(words: Iterable[str]) -> list[str]:
    runs = [(word, len(list(run))) for word, run in groupby(words)]
    return [word if n == 1 else f"{word} \N{MULTIPLICATION SIGN}{n}" for word, n in runs]


def _steps(moves: Sequence[Move]) -> str:
    words = (_words(move.action) + " (slipped)" * move.slipped for move in moves)
    steps = _repeats(words)
    text = " → ".join(steps[:_MOST_STEPS])
    return f"{text} … ({len(moves):,} moves)" if len(steps) > _MOST_STEPS else text


def _source(chances: Sequence[Chance], *, whiskers: bool) -> str:
    first = chances[0]
    source = "Worked out exactly." if first.exact else _SOURCES[first.estimator]
    if all(chance.fixed for chance in chances):
        source = "Nothing random is left, so each outcome is fixed."
    elif any(chance.fixed for chance in chances):
        source = _SOURCES[first.estimator]
    if first.runs:
        source = "Counted from records, not experiments."
    if whiskers and any(chance.interval for chance in chances):
        return f"{source} Whiskers show 95% intervals."
    return source


def _words(action: Action) -> str:
    return action.replace("_", " ")
