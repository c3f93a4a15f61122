"""The facts for "why?" and "why not?"."""

from dataclasses import replace

from actions.answers.forecast import suppose
from actions.answers.moment import Moment, index_of
from actions.dialogue.conversation import Conversation
from actions.facts import Explanation, Facts, Figure, Remark
from actions.question import Question
from actions.robots import feature_index
from policies.analysis.reasons import Reason
from policies.core.episode import Action, Move
from policies.core.step import Decision
from policies.robot import Robot

_FEWER_MOVES = 0.5  # The least gap in expected moves that counts as having decided...
_FEWER_SAMPLED = 0.1  # ...and the least share, where they are averages of rollouts.
_RELIABLE = 0.75
_OTHER_SIDE = {"left": "right", "right": "left"}


def explain(robot: Robot, conversation: Conversation, question: Question) -> Facts:
    episode, settings = conversation.episode, conversation.settings
    if not episode.moves:
        named = question.foil or question.action or robot.best(episode)[0]
        supposed = suppose(Moment(robot, settings, episode), (named, *question.then))
        return replace(supposed, unmoved=True)
    index = index_of(episode, question.which)
    if index is None:
        return Remark("too_far_back", episode)

    step = robot.recall(episode, index)
    move = step.move
    mistaken = question.action if question.action not in (None, move.action) else None
    denied = question.foil == move.action and not question.then
    foil: tuple[Action, ...] = ()
    if question.foil and not denied:
        foil = (question.foil, *question.then)
    elif mistaken:
        foil = (mistaken,)
    elif question.concern == "other_side" and _OTHER_SIDE.get(move.action) in robot.actions:
        foil = (_OTHER_SIDE[move.action],)

    moment = Moment(robot, settings, episode.before(index))
    lacks_q = moment.lacks_q
    if len(foil) > 1:
        moment = moment.verified()
    taken = moment.figure([move.action], taken=True)
    contrast = question.kind == "why_not" and not denied
    rival = moment.figure(foil) if foil else _telling_rival(moment, step.decision, taken, contrast)

    facts = Explanation(
        move=move,
        ago=len(episode.moves) - index,
        made=len(episode.moves),
        taken=moment.routed(taken),
        rival=moment.routed(rival) if rival else None,
        contrast=contrast and rival is not None,
        verdict=moment.verdict(taken, rival) if rival else None,
        mistaken=mistaken,
        denied=denied,
        unslipped=question.concern == "slip" and not move.slipped,
        lacks_q=lacks_q,
    )
    if rival:
        facts = replace(
            facts,
            rival_tied=len(rival.actions) == 1 and rival.actions[0] in step.decision.best,
            lengths=_deciding_lengths(moment, taken, rival) if facts.verdict == "equal" else None,
            consequence=moment.consequence(rival.actions) if contrast else None,
        )
    return _with_reason(moment, facts)


def _telling_rival(
    moment: Moment, decision: Decision, taken: Figure, contrast: bool
) -> Figure | None:
    """The strongest other move: a weaker one would flatter the choice."""
    others = [figure for figure in moment.ranked() if figure.actions != taken.actions]
    if decision.cause != "best":
        others.sort(key=lambda figure: figure.actions[0] not in decision.best)
    if not others:
        return None
    standalone = moment.settings.audience == "expert" and not contrast
    must_admit = decision.cause == "best" and moment.verdict(taken, others[0]) == "worse"
    return None if standalone and not must_admit else others[0]


def _deciding_lengths(moment: Moment, taken: Figure, rival: Figure) -> tuple[float, float] | None:
    """The expected moves to success after each, if the move made is clearly the quicker."""
    ours, theirs = (moment.robot.outlook(moment.episode, f.actions) for f in (taken, rival))
    if ours.moves_to_success is None or theirs.moves_to_success is None:
        return None
    least = _FEWER_MOVES
    if not ours.success.exact:
        least = max(least, _FEWER_SAMPLED * theirs.moves_to_success)
    if theirs.moves_to_success - ours.moves_to_success < least:
        return None
    return ours.moves_to_success, theirs.moves_to_success


def _with_reason(moment: Moment, facts: Explanation) -> Explanation:
    """Adds a state-based reason, by the rule in docs/answers.md."""
    wanted = moment.settings.reasons
    if wanted == "goal":
        return facts
    foil = facts.rival.actions[0] if facts.contrast and facts.rival else None
    reason = state_reason(moment, facts.move, foil)
    if reason and reason.changes == "choice":
        # Where a move seldom goes as meant, what lay around says little of why it is the quicker.
        reliable = moment.robot.outcomes(moment.episode, [facts.move.action])[0].probability
        if facts.undecided or not (wanted or (facts.lengths and reliable >= _RELIABLE)):
            return facts
    alone = reason is not None and wanted == "state" and facts.move.cause == "best"
    return replace(facts, reason=reason, reason_alone=alone and facts.verdict != "worse")


def state_reason(moment: Moment, move: Move, foil: Action | None) -> Reason | None:
    """What spoke against the foil or, failing that, for a move that the robot chose itself."""
    index = feature_index(moment.robot)
    if index is None:
        return None
    against = index.reason_against(move.before, foil) if foil else None
    if against or move.cause != "best":
        return against
    return index.reason_for(move.before, move.action)
