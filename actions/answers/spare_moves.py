"""The moves that it can waste, and what wasting one would cost."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts
from actions.wording.grammar import counted, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import shortest_way, slip_rate
from policies.analysis.supposing import suppose
from policies.core.chance import Chance
from policies.core.episode import Episode
from policies.core.suppositions import Supposition
from policies.robot import Robot


@dataclass(frozen=True)
class Slack(Facts):
    fewest: int | None  # Moves to success, if there is a way.
    left: int | None
    slips: bool
    now: Chance
    later: Chance | None  # Here, with one move fewer.


def slack(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    way, left = shortest_way(robot, episode), robot.moves_left(episode)
    later = with_moves_left(robot, episode, left - 1) if left and left > 1 else None
    fewest = len(way.actions) if way else None
    return Slack(fewest, left, bool(slip_rate(robot)), robot.outlook(episode).success, later)


def with_moves_left(robot: Robot, episode: Episode, left: int) -> Chance:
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


ANSWERS: Answers = {"slack": Answer(slack, "when", "at", "changes")}
