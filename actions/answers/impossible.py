"""A move that the world's action mask rules out."""

from dataclasses import dataclass

from actions.answers.asked import Asked
from actions.facts import Facts, Refusal, Status
from actions.wording.grammar import sentences
from actions.wording.phrases import Phrases, wording
from policies.core.episode import Action


@dataclass(frozen=True)
class Impossible(Facts):
    action: Action
    past: bool = False
    is_reason: bool = False  # Whether it says why it did not, or stopped, and so refuses nothing.

    @property
    def status(self) -> Status:
        return "answered" if self.is_reason else "declined"


def impossible(asked: Asked) -> Facts:
    """For a request that met such a move: at once, or after others that it named."""
    request, episode = asked.request, asked.episode
    why = request.kind in ("why", "why_not")
    if why and episode.moves:
        robot, episode, past = asked.robot, episode.before(asked.index), True
    else:
        robot, episode, past = asked.moment.robot, asked.moment.episode, asked.moment.ago > 0
    for action in (*request.foil[:1], *request.moves[:1]):
        if not robot.is_legal(episode, action):
            return Impossible(action, past, why)
    return Refusal("not_possible")


@wording.register
def _(facts: Impossible, say: Phrases) -> str:
    do = say.words.actions[facts.action].do
    if not facts.past:
        return sentences(f"I cannot {do}: that move is not possible here")
    if facts.is_reason:
        return sentences(f"I did not {do} because that move was not possible there")
    return sentences(f"I could not {do}: that move was not possible there")
