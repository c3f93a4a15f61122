"""Everything that changes an episode. No other module does."""

import secrets
from dataclasses import replace

from actions.answers.describe import obstacle
from actions.dialogue.conversation import Conversation
from actions.facts import Facts, Moved, Remark, Restarted, Walking
from actions.question import Question
from actions.settings import Settings
from policies.core.episode import Action, Move
from policies.robot import Robot

_SEEDS = 2**31
_MOST_AT_ONCE = 100  # Of its own moves: some episodes never end.


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def begin(robot: Robot, settings: Settings) -> Conversation:
    seed = fresh_seed() if settings.seed is None else settings.seed
    return Conversation(settings, robot.begin(seed, settings.start))


def restart(robot: Robot, conversation: Conversation, walk: bool) -> tuple[Facts, Conversation]:
    settings = conversation.settings
    episode = robot.begin((conversation.episode.seed + 1) % _SEEDS, settings.start)
    return Restarted(episode.state, walked=walk), Conversation(settings, episode)


def move(
    robot: Robot, conversation: Conversation, question: Question, walk: bool
) -> tuple[Facts, Conversation]:
    """Makes its own move or the named ones. With `walk`, it only proposes the first."""
    episode = conversation.episode
    if episode.ending:
        return Remark("over", episode), conversation
    if question.kind == "command" and question.action is None:
        return Remark("which_move", episode), conversation
    count = question.count or (_MOST_AT_ONCE if question.topic == "to_end" else 1)
    wanted: tuple[Action | None, ...] = (None,) * min(count, _MOST_AT_ONCE)
    if question.kind == "command":
        wanted = (question.action, *question.then)
    if walk:
        proposal = robot.move(episode, wanted[0])
        return Walking(proposal), replace(conversation, walking=proposal)
    for action in wanted:
        if not episode.ending:
            episode = episode.then(robot.move(episode, action))
    made: tuple[Move, ...] = episode.moves[len(conversation.episode.moves) :]
    facts = Moved(made, obstacle=obstacle(robot, episode))
    return facts, Conversation(conversation.settings, episode, asked=Question("step"))


def finish_walk(conversation: Conversation, fault: str | None) -> tuple[Facts, Conversation]:
    """Counts the proposed move as made, unless the real robot met a `fault` on the way."""
    proposal = conversation.walking
    if proposal is None:
        return Remark("stopped", conversation.episode), conversation
    if fault is not None:
        return Walking(proposal, fault), replace(conversation, walking=None)
    episode = conversation.episode.then(proposal)
    arrived = Conversation(conversation.settings, episode, asked=Question("step"))
    return Moved((proposal,), walked=True), arrived
