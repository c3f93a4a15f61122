"""What its policy holds: the chance of each move, a value, the tries, and the whole map."""

from dataclasses import dataclass
from itertools import groupby

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.facts import Facts, Refusal, Remark, Subject
from actions.wording.forecasts import exploring
from actions.wording.grammar import listed, sentences
from actions.wording.numbers import q_value
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.chance import Chance
from policies.core.episode import Action, Episode, State

_MOST_TOLD = 6
_MOST_MAPPED = 25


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


@dataclass(frozen=True)
class Tries(Facts):
    counts: tuple[tuple[Action, int, int], ...]  # The tries of each move, and the successes.


@dataclass(frozen=True)
class PolicyMap(Facts):
    places: tuple[tuple[tuple[Action, ...], tuple[State, ...]], ...]  # By their first choices.


def tries(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    if episode.ending:
        return Remark("over", episode)
    if robot.records is None:
        raise Declined(Refusal("no_tries"))
    named = (*asked.request.moves, *asked.request.foil) or robot.possible(episode)[:_MOST_TOLD]
    tallies = (robot.records.tally(episode, column) for column in robot.columns(named))
    return Tries(tuple((a, t.tries, t.successes) for a, t in zip(named, tallies, strict=True)))


def policy_map(asked: Asked) -> Facts:
    robot, places = asked.robot, dict[tuple[Action, ...], list[State]]()
    if robot.solution is None or len(states := geography(robot).reachable) > _MOST_MAPPED:
        raise Declined(Refusal("too_many_places"))
    for state in states:
        places.setdefault(robot.best(Episode(0, state)), []).append(state)
    return PolicyMap(tuple((best, tuple(states)) for best, states in places.items()))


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


@wording.register
def _(facts: Tries, say: Phrases) -> str:
    told = [
        f"{tries:,} {'try' if tries == 1 else 'tries'} of {say.words.actions[action].doing}"
        + f" ({successes:,} led to success)" * bool(tries)
        for action, tries, successes in facts.counts
    ]
    return sentences(f"{say.from_here}my memory holds {listed(told)}")


@wording.register
def _(facts: PolicyMap, say: Phrases) -> str:
    told = [
        f"{listed([say.words.actions[action].doing for action in best], 'or')} from "
        + say.places(places, most=_MOST_MAPPED, short=True)
        for best, places in facts.places
    ]
    return sentences(f"my first choice is {'; '.join(told)}")


ANSWERS: Answers = {
    "tries": Answer(tries, "moves", "foil", "when", "at"),
    "policy_map": Answer(policy_map),
    "choice": Answer(choice, "moves", "foil", "when", "at", "changes"),
    "value": Answer(value, "when", "at"),
}
