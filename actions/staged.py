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
from actions.wording.grammar import in_the_past, sentence, sentences
from actions.wording.phrases import Phrases
from policies.core.chance import EstimatorName
from policies.core.episode import Action, Episode, Move, State
from policies.errors import UserError
from policies.robot import Robot

Condition = Literal["technical", "human", "state", "mixed"]

_MOST_SEEDS = 1000
_MOST_CLAUSES = 4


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
    reason: str | None = None,
) -> str:
    """The answer about the episode's last move: standalone, or counterfactual with a foil.

    `reason` is the researcher's own clause for the state and mixed conditions.
    """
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
        clause = reason or _state_clause(moment, episode.moves[-1], foil, say)
        if condition == "state":
            return sentence(f"{opening} because {clause}")

    if moment.lacks_q or estimator not in robot.estimators:
        raise UserError("This agent has no Q-values. Leave out what needs them.")
    taken = moment.figure([move.action])
    rival = moment.figure([foil]) if foil else None
    for figure in filter(None, (taken, rival)):
        if (figure.q if moment.technical else figure.chance) is None:
            raise UserError(
                f"The agent never tried {figure.name!r} {words.where(move.before)}, so it has no "
                "figure for it. Choose another situation, or train for longer."
            )
    figures = say.versus(rival, taken, "it") if rival else say.has(taken, "it")
    return sentences(f"{opening} because {figures}", clause and f"it also mattered that {clause}")


def _state_clause(moment: Moment, move: Move, foil: Action | None, say: Phrases) -> str:
    """What the robot saw that accounts for its move, in the past tense."""
    robot, own = moment.robot, "or give the situation a `reason` in your own words"
    if reason := state_reason(moment, replace(move, cause="best"), foil):
        return say.was(reason)
    best = robot.best(moment.episode)
    if move.action not in best:
        raise UserError(
            f"The agent prefers {best[0]!r} to {move.action!r} here, so nothing that it sees "
            f"accounts for the move. Change the `action`, {own}."
        )
    if robot.solution:
        raise UserError(
            f"The agent prefers {move.action!r} here, but no one feature of the state accounts "
            f"for that. Choose another `start`, {own}."
        )
    # Singling out a feature takes every state, which rollouts do not give. The whole observation
    # is a reason in any case, since the choice was made from it.
    seen = robot.features(moment.episode).items()
    clauses = [say.words.features.get(name, {}).get(value) for name, value in seen]
    if not clauses or not all(clauses):
        raise UserError(
            f"The scenario has no words for all that the agent sees here. Add `features`, {own}."
        )
    if len(clauses) > _MOST_CLAUSES:
        raise UserError(
            f"The agent sees {len(clauses)} features, and rollouts cannot tell which one decided. "
            f"Leave out the state and mixed conditions, {own}."
        )
    *most, last = (in_the_past(clause) for clause in clauses if clause)
    return f"{', '.join(most)} and {last}" if most else last
