"""The facts for "why?" and "why not?"."""

from dataclasses import replace

from msgspec import structs

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.chance import what_if
from actions.answers.moment import Moment
from actions.facts import Explanation, Facts, Figure, Refusal, Several
from actions.robots import feature_index
from policies.analysis.reasons import Reason
from policies.core.episode import Action, Move
from policies.core.step import Decision

_FEWER_MOVES = 0.5  # The least gap in expected moves that counts as having decided...
_FEWER_SAMPLED = 0.1  # ...and the least share, where they are averages of rollouts.
_RELIABLE = 0.75


def explain(asked: Asked) -> Facts:
    robot, episode, settings, request = asked.robot, asked.episode, asked.settings, asked.request
    if not episode.moves:
        named = request.foil or request.moves or robot.best(episode)[:1]
        return replace(what_if(Moment(robot, settings, episode), named), unmoved=True)
    if request.moves[1:]:
        one = replace(asked, request=structs.replace(request, moves=request.moves[:1]))
        return Several((explain(one), Refusal("one_move")))

    index = asked.index
    step = robot.recall(episode, index)
    move = step.move
    mistaken = next((action for action in request.moves if action != move.action), None)
    denied = request.foil == (move.action,)
    foil = request.foil if request.foil and not denied else (mistaken,) if mistaken else ()

    moment = Moment(robot, settings, episode.before(index))
    lacks_q = moment.lacks_q
    if len(foil) > 1:
        moment = moment.verified()
    taken = moment.figure([move.action], taken=True)
    contrast = request.kind == "why_not" and not denied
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
        unslipped=request.concern == "slip" and not move.slipped,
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


ANSWERS: Answers = dict.fromkeys(("why", "why_not"), Answer(explain, "moves", "foil", "when"))
