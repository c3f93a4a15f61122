"""Staged explanations, for the paper's situations and for study stimuli.

They force a move and give the paper's plain sentence whatever the figures say, so they are exempt
from the rules of a conversation. Whoever shows them labels them as staged.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from actions.answers.explain import state_reason
from actions.answers.moment import Moment
from actions.language import vocabulary_of
from actions.settings import Settings
from actions.wording.grammar import sentence, sentences
from actions.wording.phrases import Phrases
from policies.core.chance import EstimatorName
from policies.core.episode import Action, Episode, State
from policies.errors import UserError
from policies.robot import Robot

Condition = Literal["technical", "human", "state", "mixed"]

_MOST_SEEDS = 1000


def stage(
    robot: Robot,
    start: State | None,
    actions: Sequence[Action],
    *,
    seed: int = 0,
    end: State | None = None,
) -> Episode:
    """An episode of forced moves. With `end`, the first from `seed` on that arrives there."""
    for attempt in range(seed, seed + _MOST_SEEDS):
        episode = robot.begin(attempt, start)
        for action in actions:
            if episode.ending:
                raise UserError(f"The episode ends before {action!r}. Stage fewer moves.")
            episode = episode.then(robot.move(episode, action))
        if end in (None, episode.state):
            return episode
    raise UserError(f"{' then '.join(actions)} does not lead to {end!r}. Name another end.")


def plain_question(robot: Robot, action: Action, foil: Action | None) -> str:
    verbs = vocabulary_of(robot.scenario).actions
    return f"Why did you not {verbs[foil].do}?" if foil else f"Why did you {verbs[action].do}?"


def plain_sentence(
    robot: Robot,
    episode: Episode,
    foil: Action | None,
    condition: Condition,
    estimator: EstimatorName = "verified",
) -> str:
    """The answer about the episode's last move: standalone, or counterfactual with a foil."""
    move, words = episode.moves[-1], vocabulary_of(robot.scenario)
    settings = Settings(
        estimator=estimator, style="technical" if condition == "technical" else "human"
    )
    moment = Moment(robot, settings, episode.before(-1))
    say = Phrases(words, settings)
    subject = f"I {words.actions[move.action].did}"
    opening = f"I did not {words.actions[foil].do}" if foil else subject

    clause = None
    if condition in ("state", "mixed"):
        reason = state_reason(moment, replace(move, cause="best"), foil)
        if reason is None:
            raise UserError(
                f"No feature of {move.before!r} accounts for {move.action!r}, so it has no "
                f"{condition} explanation. Choose a situation in which the agent prefers that move."
            )
        clause = say.was(reason)
        if condition == "state":
            return sentence(f"{opening} because {clause}")

    if moment.lacks_q or estimator not in robot.estimators:
        raise UserError("This agent has no Q-values. Leave out what needs them.")
    taken = moment.figure([move.action])
    rival = moment.figure([foil]) if foil else None
    for figure in filter(None, (taken, rival)):
        if (figure.q if moment.technical else figure.chance) is None:
            raise UserError(
                f"The agent never tried {figure.name!r} in {move.before!r}, so it has no figure "
                "for it. Choose another situation, or train for longer."
            )
    figures = say.versus(rival, taken, "it") if rival else say.has(taken, "it")
    return sentences(f"{opening} because {figures}", clause and f"it also mattered that {clause}")
