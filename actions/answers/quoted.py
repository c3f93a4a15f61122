"""Questions about figures that it has given: what each stood for, and what one counts in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts
from actions.wording.grammar import listed, ordinal, sentences
from actions.wording.numbers import percentage
from actions.wording.phrases import Phrases, wording
from policies.analysis.best_policy import safest_way
from policies.analysis.performance import best_possible, slip_rate, success_rate
from policies.analysis.review import review
from policies.analysis.supposing import suppose
from policies.core.chance import Chance
from policies.core.episode import Action
from policies.core.suppositions import Supposition, Unanswerable

_QUOTED = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]\d)?(?![\d]|,\d| (?:more )?(?:moves?|steps?)\b)")
_MOST_QUOTED = 3
_MOST_STATES = 10_000  # In a larger world, no figure that needs a solve of its own is tried.
_MEANINGS = {
    "overall": "my chance from here",
    "first": "my chance from here if the next move is {move}",
    "start": "my chance at the start of this run",
    "chosen": "my chance once I had chosen my {nth} move",
    "after": "my chance after my {nth} move",
    "failure": "the chance from here that I {fail}",
    "timeout": "the chance from here that I run out of moves",
    "record": "how often I succeed in a new run",
    "greedy": "my chance with no random moves",
    "safest": "the chance of the best possible policy with as many random moves as mine",
    "best": "the chance of the best possible policy, which makes no random moves",
}


class Known(NamedTuple):
    meaning: str
    chance: Chance
    move: Action | None = None
    number: int = 1  # Of the move in this run.


@dataclass(frozen=True)
class Quoted(Facts):
    found: tuple[Known, ...]
    others: bool  # Whether a figure was quoted that is none of its present ones.


@dataclass(frozen=True)
class CountedIn(Facts):
    explore: float
    slip: float | None
    limited: bool
    named: int  # The moves that the figure takes as given.
    estimated: bool


def quoted(asked: Asked) -> Facts:
    """It keeps no earlier answer, so it looks for each quoted figure among those that it has."""
    said = [f"{float(n.replace(',', '.')):g}" for n in _QUOTED.findall(asked.request.words)]
    wanted, found = list(dict.fromkeys(said))[:_MOST_QUOTED], dict[str, Known]()
    roughly = dict[str, Known]()  # A visitor may round a figure.
    with suppress(Unanswerable):  # The dearer figures cannot be had in every world.
        for known in _known(asked) if wanted and asked.robot.solution else ():
            value = percentage(known.chance).value
            found.setdefault(f"{value:g}", known)
            roughly.setdefault(f"{value:.0f}", known)
            if found.keys() >= set(wanted):
                break
    found = roughly | found
    in_order = tuple(dict.fromkeys(found[figure] for figure in wanted if figure in found))
    return Quoted(in_order, not found.keys() >= set(wanted))


def _known(asked: Asked) -> Iterator[Known]:
    """The cheapest come first."""
    robot, episode = asked.robot, asked.episode
    now = episode.before(0) if episode.ending else episode
    if not episode.ending:
        yield Known("overall", (outlook := robot.outlook(now)).success)
        for action in robot.possible(now):
            yield Known("first", robot.outlook(now, [action]).success, action)
        yield Known("failure", outlook.success.alike(outlook.failure))
        yield Known("timeout", outlook.success.alike(outlook.timeout))
    moves = review(robot, episode) if episode.moves else ()
    yield from (Known("start", move.before) for move in moves[:1])
    for move in moves[::-1]:
        if move.after.probability not in (0, 1):
            yield Known("after", move.after, number=move.index + 1)
        yield Known("chosen", move.chosen, number=move.index + 1)
    yield Known("record", success_rate(robot))
    if len(robot.world.states or ()) > _MOST_STATES:
        return
    if robot.explore:
        greedy, then = suppose(robot, now, Supposition(explore=0.0))
        yield Known("greedy", greedy.outlook(then).success)
        yield Known("safest", safest_way(robot, now)[0])
    yield Known("best", best_possible(robot))


def counted_in(asked: Asked) -> Facts:
    earlier = asked.earlier or asked
    moment, request = earlier.moment, earlier.request
    named = len(request.moves) if request.kind == "chance" and not request.manner else 0
    if request.kind in ("why", "why_not", "compare", "options"):
        named = 1
    robot, estimated = moment.robot, moment.settings.estimator != "verified"
    return CountedIn(robot.explore, slip_rate(robot), bool(robot.move_limit), named, estimated)


@wording.register
def _(facts: Quoted, say: Phrases) -> str:
    def told(known: Known) -> str:
        move = say.words.actions[known.move].doing if known.move else ""
        parts = {"move": move, "nth": ordinal(known.number), "fail": say.words.failure.do}
        meaning = _MEANINGS[known.meaning].format(**parts)
        return f"{say.percentage(known.move or known.meaning, known.chance)} is {meaning}"

    return sentences(
        "each figure is for one moment and one set of conditions",
        "; ".join(map(told, facts.found)),
        "I keep no record of my earlier answers, so I cannot tell what "
        + ("another" if facts.found else "an earlier one")
        + " stood for"
        if facts.others or not facts.found
        else None,
    )


@wording.register
def _(facts: CountedIn, say: Phrases) -> str:
    if facts.estimated:
        return sentences(
            "that figure is an estimate from my training, so it reflects how I moved then",
            "it ignores how many moves I have left",
        )
    parts = [
        f"the {say.rate('explore', facts.explore)} of my moves that I pick at random"
        if facts.explore
        else "",
        f"slips on {say.rate('slip', facts.slip)} of my moves" if facts.slip else "",
        "the limit on my moves" * facts.limited,
    ]
    counts = listed(list(filter(None, parts))) or "just how I really play"
    given = "the first move is" if facts.named == 1 else f"the first {facts.named:,} moves are"
    return sentences(
        f"unless I said otherwise, that figure counts in {counts}",
        f"only {given} taken as given, and not random" if facts.named and facts.explore else None,
    )


ANSWERS: Answers = {"quoted": Answer(quoted), "counted_in": Answer(counted_in)}
