"""Whether chance decided between two moves, or its policy did."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.moment import Moment
from actions.facts import Facts, Figure
from actions.wording.grammar import listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.core.episode import Action, Cause

_OF_A_CHOICE_AHEAD = ("compare", "options", "chance", "plan", "choice")


@dataclass(frozen=True)
class Tie(Facts):
    cause: Cause  # For a move that is still to be made, that of its first choice.
    best: tuple[Action, ...]
    pair: tuple[Figure, ...]  # The move, and the strongest other one.
    equal: bool
    learned: bool  # Whether Q-values rank its moves.
    ago: int

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.pair


def tie(asked: Asked) -> Facts:
    moment = _moment(asked)
    robot, episode = moment.robot, moment.episode
    best = robot.best(episode)
    cause: Cause = "tie" if best[1:] else "best"
    if moment.made:
        cause = asked.episode.moves[-moment.ago].cause
    action = moment.made or best[0]
    moment = moment.comparing((action,))
    own = moment.figure([action], taken=bool(moment.made))
    rivals = [figure for figure in moment.ranked(action) if figure.actions != own.actions][:1]
    equal = any(moment.verdict(own, rival) == "equal" for rival in rivals)
    return Tie(cause, best, (own, *rivals), equal, robot.policy.has_q, moment.ago)


def _moment(asked: Asked) -> Moment:
    """That of the choice last talked of."""
    episode, earlier = asked.episode, asked.earlier
    ahead = earlier and earlier.request.kind in _OF_A_CHOICE_AHEAD and not asked.subject.ago
    if not episode.moves or (ahead and not episode.ending):
        at = earlier.moment if earlier and ahead and earlier.request.at else None
        return at or Moment(asked.robot, asked.settings, episode)
    ago = asked.subject.ago or 1
    before, made = episode.before(-ago), episode.moves[-ago].action
    return Moment(asked.robot, asked.settings, before, ago, made)


@wording.register
def _(facts: Tie, say: Phrases) -> str:
    own, *rivals = facts.pair
    move, was = say.doing(own), "was" if facts.ago else "is"
    alike = listed([say.words.actions[action].doing for action in facts.best])
    scored = ", because it scored highest when I learned" * facts.learned
    figures = say.versus(own, rivals[0]) if rivals else None
    return sentences(
        {
            "tie": f"that {was} down to chance: I rank {alike} exactly alike, and pick at random",
            "best": f"that {was} no coin toss: {move} {was} my one first choice{scored}",
            "drawn": f"that was partly chance: I draw my moves, and {move} was not the likeliest",
            "explored": f"that was down to chance: I picked {move} at random, to explore",
            "commanded": f"that was no coin toss: you told me to {say.chain(own.actions, 'do')}",
            "unknown": f"I cannot tell what decided: {move} is not what I would have picked",
        }[facts.cause],
        figures and figures + ", so the two are about equal" * facts.equal,
    )


ANSWERS: Answers = {"tie": Answer(tie)}
