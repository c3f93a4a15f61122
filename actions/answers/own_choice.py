"""What it would have picked by itself, at a move that it has made."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts, Remark, Subject
from actions.wording.grammar import ago, listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.core.episode import Action, Move

_INSTEAD = {
    "commanded": "you told me to {do}",
    "explored": "I {did} at random, to explore",
}


@dataclass(frozen=True)
class OwnChoice(Facts):
    move: Move
    ago: int
    best: tuple[Action, ...]

    @property
    def subject(self) -> Subject:
        return Subject(self.best[:1], self.ago, rival=(self.move.action,))


def own_choice(asked: Asked) -> Facts:
    episode = asked.episode
    if not episode.moves:
        return Remark("unmoved", episode)
    best = asked.robot.best(episode.before(asked.index))
    return OwnChoice(episode.moves[asked.index], len(episode.moves) - asked.index, best)


@wording.register
def _(facts: OwnChoice, say: Phrases) -> str:
    verbs, move = say.words.actions, facts.move
    choices = listed([verbs[action].doing for action in facts.best], "or")
    own = f"{ago(facts.ago)} my own first choice was {choices}"
    own += ", which I rank alike" * (len(facts.best) > 1)
    told = _INSTEAD.get(move.cause, "I {did}").format(**vars(verbs[move.action]))
    if move.action not in facts.best:
        return sentences(own, f"but {told}")
    if move.cause != "commanded":
        return sentences(own, told)
    return sentences(
        own, f"{told}, which I {'might' if facts.best[1:] else 'would'} have picked anyway"
    )


ANSWERS: Answers = {"own_choice": Answer(own_choice, "moves", "foil", "when")}
