"""What its policy holds for one state: how likely it is to pick each move, and the value."""

from dataclasses import dataclass
from itertools import groupby

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts, Remark, Subject
from actions.wording.forecasts import exploring
from actions.wording.grammar import listed, sentences
from actions.wording.numbers import q_value
from actions.wording.phrases import Phrases, wording
from policies.core.chance import Chance
from policies.core.episode import Action

_MOST_TOLD = 6


@dataclass(frozen=True)
class Choice(Facts):
    picks: tuple[tuple[Action, float], ...]  # The likeliest first.
    explore: float

    @property
    def subject(self) -> Subject:
        return Subject((self.picks[0][0],))


@dataclass(frozen=True)
class Value(Facts):
    action: Action
    q: float

    @property
    def subject(self) -> Subject:
        return Subject((self.action,))


def choice(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    if episode.ending:
        return Remark("over", episode)
    named = (*asked.request.moves, *asked.request.foil)
    picks = [each for each in robot.probabilities(episode).items() if each[0] in named or not named]
    return Choice(tuple(sorted(picks, key=lambda each: -each[1])[:_MOST_TOLD]), robot.explore)


def value(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    if episode.ending:
        return Remark("over", episode)
    tried = {action: q for action, q in (robot.q(episode) or {}).items() if q is not None}
    if not tried:
        return Remark("no_q", episode)
    best = max(tried, key=tried.__getitem__)
    return Value(best, tried[best])


@wording.register
def _(facts: Choice, say: Phrases) -> str:
    told = []
    for share, alike in groupby(facts.picks, lambda pick: pick[1]):
        actions = [action for action, _ in alike]
        chance = say.percentage(f"picks {actions[0]}", Chance(share, "verified", exact=True))
        moves = listed([say.words.actions[action].doing for action in actions])
        told.append(f"{chance} for {'each of ' * bool(actions[1:])}{moves}")
    return sentences(
        f"{say.from_here}the probability that I pick a move is {', and '.join(told)}",
        exploring(facts.explore, say),
    )


@wording.register
def _(facts: Value, say: Phrases) -> str:
    return sentences(
        f"{say.from_here}my highest Q-value is {q_value(facts.q)}, for "
        + say.words.actions[facts.action].doing,
        "that is the discounted return that I learned to expect, and I keep no other value of a "
        "state",
    )


ANSWERS: Answers = {
    "choice": Answer(choice, "moves", "foil", "when", "at", "changes"),
    "value": Answer(value, "when", "at"),
}
