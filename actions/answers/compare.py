"""Two moves against each other, for a choice that is still to be made."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from actions.answers.asked import SCOPE, Answer, Answers, Asked
from actions.answers.moment import Moment, about_equal
from actions.answers.outcomes import ForItsSlips, outcomes_of
from actions.facts import Facts, Figure, Remark, Several, Subject, Verdict
from actions.wording.events import event_phrase
from actions.wording.grammar import sentences
from actions.wording.numbers import gap, mean_moves
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import chance_by_way_of, slip_rate
from policies.core.chance import Chance
from policies.core.episode import Action
from policies.core.suppositions import Event, Unanswerable


@dataclass(frozen=True)
class Comparison(Facts):
    first: Figure  # The better, unless they are about equal.
    second: Figure
    verdict: Verdict
    event: Event | None  # What the chances are of, if not success.
    chosen: Figure | None  # The one that it would choose, if either.
    by_q: bool = False  # Whether that one has the higher Q-value.
    blocked: Action | None = None  # A move that was asked about, and leads nowhere.
    as_own: Chance | None = None  # Of the first, if that is a whole way and it made random moves.

    @property
    def figures(self) -> tuple[Figure, ...]:
        return () if self.event else (self.first, self.second)

    @property
    def subject(self) -> Subject:
        return Subject(self.first.actions, rival=self.second.actions)


@dataclass(frozen=True)
class Race(Facts):
    """The mean number of moves to success after each of two choices. None if it cannot succeed."""

    lengths: tuple[tuple[tuple[Action, ...], float | None], ...]

    @property
    def subject(self) -> Subject:
        return Subject(self.lengths[0][0], rival=self.lengths[1][0])


def compare(asked: Asked) -> Facts:
    moment, event, request = asked.moment, asked.event, asked.request
    if moment.episode.ending:
        return Remark("over", moment.episode)
    best = moment.robot.best(moment.episode)
    foil = request.foil if request.manner != "never" else ()
    options = [moves for moves in (asked.named, foil) if moves]
    if len(options) < 2 and best[:1] not in options:
        options.append(best[:1])
    if len(options) < 2:
        ranked = (figure.actions[0] for figure in moment.comparing().ranked())
        options += [(action,) for action in (*best, *ranked) if (action,) not in options][:1]
    if len(options) < 2:
        return Remark("which_move", moment.episode)
    if request.detail == "speed" and not event:
        lengths = [(m, moment.robot.outlook(moment.episode, m).moves_to_success) for m in options]
        return Race(tuple(sorted(lengths, key=lambda pair: pair[1] or math.inf)))
    if event or any(len(moves) > 1 for moves in options):
        moment = moment.verified()
    moment = moment if event else moment.comparing(*options)
    first, second = (moment.routed(moment.figure(moves)) for moves in options)
    verdict = moment.verdict(first, second)
    if event:
        ours, theirs = (moment.robot.event_chance(moment.episode, event, m) for m in options)
        first, second = replace(first, chance=ours), replace(second, chance=theirs)
        higher = (ours.probability > theirs.probability) == (event.ending in ("success", None))
        verdict = "equal" if about_equal(ours, theirs) else "better" if higher else "worse"
    if verdict == "worse":
        first, second, verdict = second, first, "better"
    chosen = next((figure for figure in (first, second) if figure.actions == best), None)
    q = moment.robot.q(moment.episode) if verdict == "equal" and chosen else None
    values = [q.get(f.actions[0]) for f in (first, second) if q and len(f.actions) == 1]
    by_q = len(values) == 2 and None not in values and values[0] != values[1]
    blocked, as_own = _blocked(moment, options[0]), None if event else _as_its_own(moment, first)
    facts = Comparison(first, second, verdict, event, chosen, by_q, blocked, as_own)
    if request.detail == "pointless" and chosen and slip_rate(moment.robot):
        return Several((facts, ForItsSlips(outcomes_of(moment, chosen.actions))))
    return facts


def _as_its_own(moment: Moment, figure: Figure) -> Chance | None:
    """Named moves are taken as given, which flatters a whole way beside its own."""
    robot, route = moment.robot, figure.route
    whole = route and route.ending == "success" and route.actions == figure.actions
    if not (route and whole and figure.actions[1:] and robot.explore and robot.solution):
        return None
    with suppress(Unanswerable):
        return chance_by_way_of(robot, moment.episode, route)
    return None


def _blocked(moment: Moment, moves: tuple[Action, ...]) -> Action | None:
    robot = moment.robot
    walled = robot.features(moment.episode).get(moves[0]) == "wall" and not moves[1:]
    return moves[0] if walled and not slip_rate(robot) else None


@wording.register
def _(facts: Comparison, say: Phrases) -> str:
    first, second = facts.first, facts.second
    if facts.event and first.chance and second.chance:
        figures = (
            f"the probability that I {event_phrase(facts.event, say)} is {say.bare(first)} for "
            f"{say.doing(first)} and {say.bare(second)} for {say.doing(second)}"
        )
    else:
        figures = say.versus(first, second)
    outcome = None
    if facts.verdict == "equal":
        outcome = "the two are about equal"
    elif facts.verdict == "better":
        passing = facts.event and not facts.event.ending
        outcome = f"so {say.doing(first)} is {'likelier to lead there' if passing else 'better'}"
        if first.chance and second.chance and not say.in_q(first):
            outcome += f", by {gap(first.chance, second.chance)}"
    if outcome and facts.chosen and (facts.chosen is second or facts.verdict == "equal"):
        outcome += f"; my own first choice is {say.doing(facts.chosen)}"
        outcome += ", which scored higher when I learned" * facts.by_q
    if facts.as_own:
        outcome = "that takes each of those moves as given; as my own choice, with my random "
        outcome += f"moves, that way would have {say.percentage('as its own', facts.as_own)}"
    blocked = facts.blocked and say.words.actions[facts.blocked].doing
    idle = blocked and f"{blocked} leads nowhere, and would only use up a move"
    return sentences(say.from_here + figures, outcome, idle)


@wording.register
def _(facts: Race, say: Phrases) -> str:
    (first, ours), (second, theirs) = ((say.chain(m, "doing"), n) for m, n in facts.lengths)
    if ours is None:
        return sentences(f"{say.from_here}I expect to succeed after neither {first} nor {second}")
    takes = f"{say.from_here}{first} takes {mean_moves(ours)} moves in all on average"
    if theirs is None:
        return sentences(f"{takes}, while I do not expect to succeed after {second}")
    same = mean_moves(ours) == mean_moves(theirs)
    return sentences(
        f"{takes}, if I succeed, while {second} takes {mean_moves(theirs)}",
        "the two are about as quick" if same else f"so {first} is quicker",
    )


ANSWERS: Answers = {"compare": Answer(compare, "moves", "foil", "event", *SCOPE)}
