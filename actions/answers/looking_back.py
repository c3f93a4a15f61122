"""Two facts of the run that need no chances: how near it came to failing, and its reward."""

import math
from dataclasses import dataclass

from actions.answers.asked import Asked, Declined
from actions.answers.dangers import fatal_moves
from actions.facts import Facts, Refusal, Subject
from actions.wording.accounts import standing
from actions.wording.grammar import counted, sentences
from actions.wording.phrases import Phrases, wording
from policies.core.episode import Episode, State


@dataclass(frozen=True)
class NearMisses(Facts):
    episode: Episode
    places: tuple[State, ...]  # Where it was one move from failing.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.places)


@dataclass(frozen=True)
class Reward(Facts):
    total: float
    moves: int


def near_misses(asked: Asked) -> Facts:
    robot, episode = asked.robot, asked.episode
    if robot.solution is None:
        raise Declined(Refusal("needs_transitions"))
    states = [move.before for move in episode.moves] + [episode.state] * (not episode.ending)
    near = (state for state in dict.fromkeys(states) if fatal_moves(robot, Episode(0, state)))
    return NearMisses(episode, tuple(near))


def reward(asked: Asked) -> Facts:
    if (solution := asked.robot.solution) is None:
        raise Declined(Refusal("no_reward"))
    mdp, rewards = solution.mdp, list[float]()
    entered = mdp.entered()
    for move in asked.episode.moves:
        outcomes = mdp.outcomes(mdp.row(move.before), mdp.actions.index(move.action))
        ended = move.ending in ("success", "failure")
        got = {
            float(mdp.reward[each])
            for each in outcomes
            if move.after in (mdp.states[entered[each]], mdp.states[mdp.to[each]])
            and (bool(mdp.ending[each]) == ended or mdp.outlasting)
        }
        if len(got) != 1:
            raise Declined(Refusal("no_reward"))
        rewards += got
    return Reward(math.fsum(rewards), len(rewards))


@wording.register
def _(facts: NearMisses, say: Phrases) -> str:
    failing = say.words.failure.doing
    if not facts.places:
        return sentences(f"in this run I was never just one move from {failing}")
    failed = standing(facts.episode, say) if facts.episode.ending == "failure" else None
    places = say.places(facts.places, short=True)
    return sentences(f"in this run I was one move from {failing} at {places}", failed)


@wording.register
def _(facts: Reward, say: Phrases) -> str:
    return sentences(
        f"over my {counted(facts.moves, 'move')} in this run, my rewards add up to {facts.total:g}"
    )
