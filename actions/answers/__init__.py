"""One answer for each kind of request. None of them can change the episode."""

from actions.answers import (
    chance,
    compare,
    dangers,
    describe,
    detour,
    elaborate,
    exits,
    explain,
    forecast,
    itinerary,
    layout,
    lengths,
    occupancy,
    options,
    outcomes,
    own_choice,
    performance,
    places,
    policy,
    progress,
    quoted,
    recall,
    recorded,
    review,
    safer,
    shortfall,
    simpler,
    spare_moves,
    stakes,
    surroundings,
    ties,
    uses,
    ways,
    would_change,
)
from actions.answers.asked import Answer, Asked, Declined
from actions.answers.impossible import impossible
from actions.facts import Facts, Refusal, Scoped
from actions.language.requests import Kind
from policies.core.suppositions import Unanswerable

ANSWERS: dict[Kind, Answer] = {
    **chance.ANSWERS,
    **compare.ANSWERS,
    **dangers.ANSWERS,
    **describe.ANSWERS,
    **detour.ANSWERS,
    **elaborate.ANSWERS,
    **exits.ANSWERS,
    **explain.ANSWERS,
    **forecast.ANSWERS,
    **itinerary.ANSWERS,
    **layout.ANSWERS,
    **lengths.ANSWERS,
    **occupancy.ANSWERS,
    **options.ANSWERS,
    **outcomes.ANSWERS,
    **own_choice.ANSWERS,
    **performance.ANSWERS,
    **places.ANSWERS,
    **policy.ANSWERS,
    **progress.ANSWERS,
    **quoted.ANSWERS,
    **recall.ANSWERS,
    **review.ANSWERS,
    **safer.ANSWERS,
    **shortfall.ANSWERS,
    **simpler.ANSWERS,
    **spare_moves.ANSWERS,
    **stakes.ANSWERS,
    **surroundings.ANSWERS,
    **ties.ANSWERS,
    **uses.ANSWERS,
    **ways.ANSWERS,
    **would_change.ANSWERS,
}


def answer(asked: Asked) -> Facts:
    """The facts for a resolved request, or a refusal that names what cannot be honoured."""
    request, how = asked.request, ANSWERS[asked.request.kind]
    if asked.robot.log and request.kind not in recorded.SHARED:
        how = recorded.ANSWERS.get(request.kind, recorded.NEEDS_SIMULATOR)
    if unused := [name for name in request.arguments() if name not in how.takes]:
        return Refusal(unused[0])
    try:
        facts = how.facts(asked)
        if "changes" in how.takes and facts.status == "answered" and asked.scope.is_elsewhere:
            return Scoped(asked.scope, facts)
        return facts
    except Declined as declined:
        return declined.facts
    except Unanswerable as error:
        return impossible(asked) if error.cause == "not_possible" else Refusal(error.cause)
