"""Why a move raised or lowered its chance: the place where it led, or the move that it used up."""

from dataclasses import dataclass

from actions.answers.asked import Asked
from actions.answers.spare_moves import with_moves_left
from actions.facts import Facts, Remark, Review, Several
from actions.wording.grammar import counted, sentences
from actions.wording.numbers import points
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import shortest_way
from policies.analysis.review import MoveReview, review, review_move
from policies.core.chance import Chance
from policies.core.episode import State

_NOTICEABLE = 0.0005


@dataclass(frozen=True)
class TooFewMoves(Facts):
    fewest: int
    left: int


@dataclass(frozen=True)
class Shift(Facts):
    """The two parts add up to the move's change in chance."""

    before: State
    after: State
    by_place: float
    by_time: float  # Never above 0.
    like: Chance


def rise_or_fall(asked: Asked) -> Facts:
    """Of the move that is named, or else the last, or else the one that changed it most so."""
    robot, episode, rose = asked.robot, asked.episode, asked.request.detail == "rise"

    def size(move: MoveReview) -> float:
        return (move.choice + move.luck) * (1 if rose else -1)

    move = review_move(robot, episode, asked.index)
    if size(move) < _NOTICEABLE and not (asked.request.when or asked.request.moves):
        move = max(review(robot, episode), key=size)
        if size(move) < _NOTICEABLE:
            return Remark("never_rose" if rose else "never_fell", episode)
    effect, after = Review("effect", episode, (move,), move.index), episode.before(move.index + 1)
    if size(move) < _NOTICEABLE or after.ending or not robot.solution or robot.world.outlasting:
        return effect
    left = robot.moves_left(after)
    way = shortest_way(robot, after) if left and not move.after.probability else None
    if way and left and len(way.actions) > left:
        return Several((effect, TooFewMoves(len(way.actions), left)))
    unhurried = (with_moves_left(robot, after, left + 1) if left else move.after).probability
    parts = unhurried - move.before.probability, move.after.probability - unhurried
    shift = Shift(episode.moves[move.index].before, after.state, *parts, move.after)
    return Several((effect, shift))


@wording.register
def _(facts: TooFewMoves, say: Phrases) -> str:
    fewest = counted(facts.fewest, "move")
    return sentences(f"after it the shortest way took {fewest}, and I had only {facts.left:,} left")


@wording.register
def _(facts: Shift, say: Phrases) -> str:
    place = f"being {say.words.where(facts.after)} rather than {say.words.where(facts.before)}"
    if facts.by_place + facts.by_time > 0:
        return sentences(f"the gain came from {place}: less can go wrong on the way from there")
    if facts.by_place > -_NOTICEABLE:
        return sentences("the place was no worse: it fell because I had one move fewer left")
    if facts.by_time > -_NOTICEABLE:
        return sentences(f"the loss came from {place}")
    return sentences(
        f"{place} cost {points(-facts.by_place, facts.like)}, and having one move fewer left cost "
        f"{points(-facts.by_time, facts.like)}"
    )
