"""The facts for "why?" and "why not?"."""

from dataclasses import replace

from msgspec import structs

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.chance import what_if
from actions.answers.moment import Moment
from actions.answers.outcomes import ForItsSlips, outcomes_of
from actions.facts import Explanation, Facts, Figure, Refusal, Several
from actions.language import vocabulary_of
from actions.robots import conditions_of, feature_index
from policies.analysis.performance import slip_rate
from policies.analysis.probed_reasons import probed_reason
from policies.analysis.reasons import Reason
from policies.core.episode import Action, Move
from policies.core.step import Decision

_FEWER_MOVES = 0.5  # The least gap in expected moves that counts as having decided...
_FEWER_SAMPLED = 0.1  # ...and the least share, where they are averages of rollouts.
_RELIABLE = 0.75
_TELLING_GAP = 0.18  # If the gap could be larger, equal chances show only that rollouts were few.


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
    contrast = request.kind == "why_not" and not denied
    moment = moment.comparing((move.action,), foil)
    reason = _reason(moment, move, foil[0] if contrast and foil else None)
    taken = moment.figure([move.action], taken=True)
    rival = (
        moment.figure(foil)
        if foil
        else _telling_rival(moment, step.decision, taken, contrast, reason)
    )
    if contrast and rival and not foil:
        reason = _reason(moment, move, rival.actions[0])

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
        aims=not robot.scenario.is_controller,
        hurries=bool(robot.training or (robot.solution and robot.policy.has_q)),
    )
    if rival:
        facts = replace(
            facts,
            rival_tied=len(rival.actions) == 1 and rival.actions[0] in step.decision.best,
            consequence=moment.consequence(rival.actions) if contrast else None,
        )
    if rival and facts.verdict == "equal":
        facts = _told_apart(moment, facts, rival)
    return _with_reason(moment, facts, reason)


def _telling_rival(
    moment: Moment, decision: Decision, taken: Figure, contrast: bool, reason: Reason | None
) -> Figure | None:
    """The strongest other move: a weaker one would flatter the choice.

    Of several that are alike, it is the one that the robot would have made `instead`.
    """
    others = [f for f in moment.ranked(taken.actions[0]) if f.actions != taken.actions]
    instead = reason.instead if reason else None
    if instead and others and moment.verdict(taken, others[0]) == "equal":
        others.sort(key=lambda f: f.actions != (instead,) or moment.verdict(taken, f) != "equal")
    if decision.cause != "best":
        others.sort(key=lambda figure: figure.actions[0] not in decision.best)
    if not others:
        return None
    standalone = moment.settings.audience == "expert" and not contrast
    must_admit = decision.cause == "best" and moment.verdict(taken, others[0]) == "worse"
    return None if standalone and not must_admit else others[0]


def _told_apart(moment: Moment, facts: Explanation, rival: Figure) -> Explanation:
    """Adds what sets two moves apart whose chances are about equal."""
    robot, taken = moment.robot, facts.taken
    if gap := moment.gap(taken, rival):
        facts = replace(facts, unsure=not gap.is_within(_TELLING_GAP))
        sampler, chosen = robot.forecaster.sampler, facts.move.cause in ("best", "tie", "drawn")
        if sampler and chosen and len(rival.actions) == 1:
            ours, [theirs] = robot.columns(taken.actions), robot.columns(rival.actions)
            facts = replace(facts, kept_up=sampler.kept_up(moment.episode, ours, theirs))
    if facts.kept_up and facts.kept_up.matters:
        return facts
    lengths = _deciding_lengths(moment, taken, rival)
    return replace(facts, lengths=lengths, kept_up=None) if lengths else facts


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


def _reason(moment: Moment, move: Move, foil: Action | None) -> Reason | None:
    return None if moment.settings.reasons == "goal" else state_reason(moment, move, foil)


def _with_reason(moment: Moment, facts: Explanation, reason: Reason | None) -> Explanation:
    """Adds a state-based reason, by the rule in docs/answers.md."""
    wanted = moment.settings.reasons
    if reason and reason.changes == "choice" and reason.witness and facts.aims:
        # Where a move seldom goes as meant, what lay around says little of why it is the quicker.
        reliable = moment.robot.outcomes(moment.episode, [facts.move.action])[0].probability
        if facts.undecided or not (wanted or (facts.lengths and reliable >= _RELIABLE)):
            return facts
    alone = reason is not None and wanted == "state" and facts.move.cause == "best"
    return replace(facts, reason=reason, reason_alone=alone and facts.verdict != "worse")


def state_reason(moment: Moment, move: Move, foil: Action | None) -> Reason | None:
    """What spoke against the foil or, failing that, for a move that the robot chose itself."""
    robot, episode = moment.robot, moment.episode
    if sampler := robot.forecaster.sampler:
        conditions = conditions_of(vocabulary_of(robot.scenario), robot.features(episode).items())
        own = move.action if move.cause == "best" else None
        return probed_reason(robot, sampler.probe, episode, conditions, own, foil)
    index = feature_index(robot)
    if index is None:
        return None
    against = index.reason_against(move.before, foil) if foil else None
    if against or move.cause != "best":
        return against
    return index.reason_for(move.before, move.action)


def why(asked: Asked) -> Facts:
    """Where moves slip, one that seems pointless is told with all that it can lead to."""
    facts = explain(asked)
    if asked.request.detail != "pointless" or not slip_rate(asked.robot):
        return facts
    if isinstance(facts, Explanation):
        moment = Moment(asked.robot, asked.settings, asked.episode.before(asked.index))
        return Several((facts, ForItsSlips(outcomes_of(moment, (facts.move.action,)))))
    return facts


ANSWERS: Answers = dict.fromkeys(("why", "why_not"), Answer(why, "moves", "foil", "when"))
