"""What the move limit does to its chance: the moves that it can waste, and why its chance fell."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts, Remark, Review, Several
from actions.wording.grammar import counted, sentences
from actions.wording.numbers import points
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import shortest_way, slip_rate
from policies.analysis.review import MoveReview, review, review_move
from policies.analysis.supposing import suppose
from policies.core.chance import Chance
from policies.core.episode import Episode, State
from policies.core.suppositions import Supposition
from policies.robot import Robot

_NOTICEABLE = 0.0005


@dataclass(frozen=True)
class Slack(Facts):
    fewest: int | None  # Moves to success, if there is a way.
    left: int | None
    slips: bool
    now: Chance
    later: Chance | None  # Here, with one move fewer.


@dataclass(frozen=True)
class TooFewMoves(Facts):
    fewest: int
    left: int


@dataclass(frozen=True)
class Fall(Facts):
    """A move's loss in chance, split into the place where it led and the move that it used up."""

    before: State
    after: State
    by_place: float
    by_time: float
    like: Chance


def slack(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    way, left = shortest_way(robot, episode), robot.moves_left(episode)
    later = _with_moves(robot, episode, left - 1) if left and left > 1 else None
    fewest = len(way.actions) if way else None
    return Slack(fewest, left, bool(slip_rate(robot)), robot.outlook(episode).success, later)


def fall(asked: Asked) -> Facts:
    """Of the move that is named, or else the last, or else the one that lost most."""
    robot, episode = asked.robot, asked.episode
    move = review_move(robot, episode, asked.index)
    if _loss(move) < _NOTICEABLE and not (asked.request.when or asked.request.moves):
        move = max(review(robot, episode), key=_loss)
        if _loss(move) < _NOTICEABLE:
            return Remark("never_fell", episode)
    effect, after = Review("effect", episode, (move,), move.index), episode.before(move.index + 1)
    if _loss(move) < _NOTICEABLE or after.ending or not robot.solution or robot.world.outlasting:
        return effect
    left = robot.moves_left(after)
    way = shortest_way(robot, after) if left and not move.after.probability else None
    if way and left and len(way.actions) > left:
        return Several((effect, TooFewMoves(len(way.actions), left)))
    unhurried = (_with_moves(robot, after, left + 1) if left else move.after).probability
    shares = move.before.probability - unhurried, unhurried - move.after.probability
    return Several(
        (effect, Fall(episode.moves[move.index].before, after.state, *shares, move.after))
    )


def _loss(move: MoveReview) -> float:
    return move.before.probability - move.after.probability


def _with_moves(robot: Robot, episode: Episode, left: int) -> Chance:
    other, then = suppose(robot, episode, Supposition(moves_left=left))
    return other.outlook(then).success


@wording.register
def _(facts: Slack, say: Phrases) -> str:
    if facts.fewest is None:
        return sentences(f"{say.from_here}there is no way to {say.words.success.do}")
    if facts.left is None:
        return sentences("there is no limit on my moves, so only a fatal mistake can stop me")
    spare = facts.left - facts.fewest
    room = f"I have {counted(spare, 'move')} to spare" if spare >= 0 else "I have too few"
    now = say.percentage("overall", facts.now)
    later = say.percentage("later", facts.later) if facts.later else None
    chance = f"my probability of {say.words.goal}"
    wasting = f"take {chance} from {now} to {later}" if later != now else f"leave {chance} at {now}"
    return sentences(
        f"{say.from_here}the shortest way takes {counted(facts.fewest, 'move')}"
        f"{' if I do not slip,' * facts.slips} and I have {facts.left:,} left, so {room}",
        f"wasting one would {wasting}" if later else f"{chance} is {now}",
    )


@wording.register
def _(facts: TooFewMoves, say: Phrases) -> str:
    fewest = counted(facts.fewest, "move")
    return sentences(f"after it the shortest way took {fewest}, and I had only {facts.left:,} left")


@wording.register
def _(facts: Fall, say: Phrases) -> str:
    if facts.by_place < _NOTICEABLE:
        return sentences("the place was no worse: it fell because I had one move fewer left")
    place = f"being {say.words.where(facts.after)} rather than {say.words.where(facts.before)}"
    if facts.by_time < _NOTICEABLE:
        return sentences(f"the loss came from {place}")
    return sentences(
        f"{place} cost {points(facts.by_place, facts.like)}, and having one move fewer left cost "
        f"{points(facts.by_time, facts.like)}"
    )


ANSWERS: Answers = {"slack": Answer(slack, "when", "at", "changes")}
