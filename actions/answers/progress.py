"""How much of its task it has done, and whether it is getting anywhere."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts
from actions.language.worlds import words_file
from actions.wording.accounts import standing
from actions.wording.grammar import counted, listed, sentences
from actions.wording.narration import wasted
from actions.wording.numbers import mean_moves
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import shortest_way
from policies.core.chance import Outlook
from policies.core.episode import Episode


@dataclass(frozen=True)
class Pieces(Facts):
    episode: Episode
    world: str  # The kind of world, which has the words for them.
    pieces: int
    left: dict[str, int]  # By their sort, as are those that are done.
    done: dict[str, int]


@dataclass(frozen=True)
class Distance(Facts):
    """The fewest moves to success, at the start and at the last place where it had a choice."""

    episode: Episode
    at_first: int | None = None
    at_last: int | None = None


@dataclass(frozen=True)
class Headway(Facts):
    episode: Episode
    outlook: Outlook


def progress(asked: Asked) -> Facts:
    robot, episode = asked.robot, asked.episode
    if asked.request.detail == "stuck" and not episode.ending:
        return Headway(episode, robot.outlook(episode))
    last = episode.before(-1) if episode.ending == "failure" else episode
    if pieces := robot.world.pieces_left(episode.start):
        left = +robot.world.pieces_left(last.state)
        return Pieces(
            episode, robot.world.kinds[-1], pieces.total(), dict(left), dict(pieces - left)
        )
    if robot.solution is None or robot.world.outlasting or episode.ending == "success":
        return Distance(episode)
    ways = (shortest_way(robot, Episode(0, state)) for state in (episode.start, last.state))
    return Distance(episode, *(len(way.actions) if way else None for way in ways))


@wording.register
def _(facts: Pieces, say: Phrases) -> str:
    count = facts.pieces - sum(facts.left.values())
    done = words_file(facts.world).say("progress", done=count or "none", all=facts.pieces)
    left, which = (
        listed([f"{number} {sort}" for sort, number in part.items()])
        for part in (facts.left, facts.done)
    )
    done += f" ({which})" * bool(which and left)
    have = "had" if facts.episode.ending else "have"
    return sentences(standing(facts.episode, say), f"I {have} {done}, with {left or 'none'} to go")


@wording.register
def _(facts: Distance, say: Phrases) -> str:
    episode = facts.episode
    made = "" if episode.ending else f", after {counted(len(episode.moves), 'move')}"
    now = standing(episode, say, counting=True) + made
    if facts.at_last is None or facts.at_first is None:
        return sentences(now)
    when = {None: "I am", "failure": "before my last move I was"}.get(episode.ending, "I was")
    start = f", against {counted(facts.at_first, 'move')} at the start" if episode.moves else ""
    return sentences(now, f"{when} {counted(facts.at_last, 'move')} from {say.words.goal}{start}")


@wording.register
def _(facts: Headway, say: Phrases) -> str:
    moves, outlook = facts.episode.moves, facts.outlook
    chance = f"{say.percentage('overall', outlook.success).probability()} of {say.words.goal}"
    if outlook.moves_to_success is None:
        return sentences(f"I expect to get nowhere: from here I have {chance}")
    return sentences(
        f"I am not stuck: from here I have {chance}, which would take "
        f"{mean_moves(outlook.moves_to_success)} more moves on average",
        wasted(moves, f"of my {counted(len(moves), 'move')}") if moves[1:] else None,
    )


ANSWERS: Answers = {"progress": Answer(progress)}
