"""Sentences about what would or will happen."""

import math
from itertools import groupby

from actions.facts import Forecast, WhatIf, Whereabouts
from actions.wording.grammar import ago, counted, listed, sentences, two_sentences
from actions.wording.numbers import Percentage, mean_moves
from actions.wording.phrases import NO_Q, Phrases, wording
from policies.core.chance import Outlook, Route

_BLIND = ", but that estimate ignores how few moves I have left"
_NEGLIGIBLE = 0.0005
_MOST_LEGS = 4  # Of a route, in one sentence...
_MOST_LEGS_OF_A_WHOLE = 6  # ...unless a few more would finish it.


@wording.register
def supposition(facts: WhatIf, say: Phrases) -> str:
    proposed, past = facts.proposed, facts.ago > 0
    preface = ["I have not moved yet"] * facts.unmoved + [NO_Q] * facts.lacks_q
    figures = _odds(facts, say)
    if proposed.taken:
        did = f"{ago(facts.ago)}, I did {say.chain(proposed.actions, 'do')}"
        return two_sentences(preface, [did, figures])
    condition = f"if I {say.chain(proposed.actions, 'did')}{' now' * say.is_here}"
    if past:
        condition = f"{say.had(proposed)} {ago(facts.ago)}"
    if facts.roughly:
        condition += f", exactly and not just roughly as I {'did' if past else 'mean to'}"
    consequence = f"{condition}, {say.would(facts.consequence, past=past)}"
    return two_sentences(preface, [consequence, figures])


def _odds(facts: WhatIf, say: Phrases) -> str:
    proposed = facts.proposed
    if facts.outlook:
        ends = endings(proposed.name, facts.outlook, say, least=0)
        whole = f"by the end of the run, the probability is {ends}"
        if facts.fails_at_once is None:
            return whole
        at_once = _share("event", facts.fails_at_once, facts.outlook, say).probability()
        return f"there is {at_once} that I {say.words.failure.do} there and then, and {whole}"
    subject = "that move" if len(proposed.actions) == 1 else "that way"
    figures = say.versus(proposed, facts.own, subject) if facts.own else say.has(proposed, subject)
    return figures + _BLIND * facts.blind


@wording.register
def whereabouts(facts: Whereabouts, say: Phrases) -> str:
    where = ", and ".join(facts.seen) or say.words.task
    plan, end = _plan(facts.route, say)
    if where:
        cell = f", at {say.place(facts.goal, short=True)}" if facts.goal else ""
        return sentences(where + cell, plan)
    rooms = f", which takes one move from {say.places(facts.beside, 'or')}" if facts.beside else ""
    return sentences(f"my goal is {say.words.goal}{rooms}", f"{plan}; {end}")


@wording.register
def forecast(facts: Forecast, say: Phrases) -> str:
    match facts.about:
        case "chance":
            return two_sentences(
                [NO_Q] * facts.lacks_q, [_chance(facts, say), *_unchanged(facts, say)]
            )
        case "risk":
            main, *rest = _risk(facts, say)
            return sentences(_after(facts, say) + main, *rest)
        case "duration" | "enough":
            main, *rest = _duration(facts, say)
            return sentences(_after(facts, say) + main, *rest)
        case "plan":
            return sentences(*_plan(facts.route, say, supposed=bool(facts.figure.actions)))
    return _detail(facts, say)


def _after(facts: Forecast, say: Phrases) -> str:
    return f"if I {say.chain(facts.figure.actions, 'do')} first, " if facts.figure.actions else ""


def _chance(facts: Forecast, say: Phrases) -> str:
    then = f"{ago(facts.ago)}, before I chose, " if facts.ago else ""
    if facts.figure.actions:
        subject = f"my first choice, {say.doing(facts.figure)},"
        return then + say.has(facts.figure, subject) + _BLIND * facts.blind
    chance = say.percentage(facts.figure.name, facts.outlook.success)
    having = (
        f"{then}I {'would have ' * say.scope.is_changed}had"
        if then
        else f"{say.from_here}I {say.have}"
    )
    return f"{having} {chance.probability()} of {say.words.goal}"


def _unchanged(facts: Forecast, say: Phrases) -> list[str]:
    if not (facts.unchanged and facts.unchanged.chance):
        return []
    really = (
        "as things really were, it was" if facts.ago or say.scope.afresh else "as things are, it is"
    )
    return [f"{really} {say.percentage('unchanged', facts.unchanged.chance)}"]


def _share(name: str, probability: float, outlook: Outlook, say: Phrases) -> Percentage:
    return say.percentage(name, outlook.success.alike(probability))


def _risk(facts: Forecast, say: Phrases) -> list[str]:
    outlook = facts.outlook
    if outlook.failure == outlook.timeout == 0:
        if outlook.success.exact:
            return [
                f"nothing can go wrong{' from here' * bool(say.from_here)}: I am certain to "
                f"{say.words.success.do}"
            ]
        return [f"nothing went wrong in the {outlook.success.evidence:,} trials that I played"]
    failing, late = say.words.failure, say.ending("timeout")
    if outlook.timeout > outlook.failure:
        chance = _share("timeout", outlook.timeout, outlook, say)
        main = f"my main risk is {late.doing}, which has {chance.probability()}"
        if outlook.failure == 0:
            return [main]
        chance = _share("failure", outlook.failure, outlook, say)
        return [main, f"there is also {chance.probability()} that I {failing.do}"]
    chance = _share("failure", outlook.failure, outlook, say)
    main = f"my main risk is {failing.doing}, which has {chance.probability()}"
    if outlook.hazard is None:
        return [main]
    where = say.words.where(outlook.hazard.state)
    how = f"{say.chain([outlook.hazard.action], 'doing')} when I am {where}"
    chance = _share("hazard", outlook.hazard.probability, outlook, say)
    way = "a random move while exploring:" if facts.hazard_explored else "by"
    return [main, f"the likeliest way, at {chance}, is {way} {how}"]


def _duration(facts: Forecast, say: Phrases) -> list[str]:
    moves = facts.outlook.moves_to_success
    if moves is None and math.isinf(facts.outlook.moves):
        main = f"I will never {say.words.success.do}, and may go on for ever"
    elif moves is None:
        cannot = "can no longer" if facts.outlook.success.exact else "do not expect to"
        main = (
            f"I {cannot} {say.words.success.do}, and will stop after {_more(facts.outlook.moves)}"
        )
    else:
        hedge = "" if facts.outlook.success.probability == 1 else "if I succeed, "
        main = f"{hedge}I expect it to take {_more(moves)}"
    if facts.moves_left is None:
        return [main]
    left = f"I have {facts.moves_left:,} move{'s' * (facts.moves_left != 1)} left"
    if facts.about == "enough":
        late = _share("timeout", facts.outlook.timeout, facts.outlook, say)
        left += f", and there is {late.probability()} that I run out of them"
    return [main, left]


def _more(moves: float) -> str:
    if abs(moves - round(moves)) < 1e-9:
        return counted(round(moves), "more move")
    mean = mean_moves(moves)
    return f"{'one more move' if mean == '1' else f'{mean} more moves'} on average"


def legs(route: Route, say: Phrases) -> str:
    runs = [list(run) for _, run in groupby(route.actions)]
    most = _MOST_LEGS if runs[_MOST_LEGS_OF_A_WHOLE:] else None
    told = [action for run in runs[:most] for action in run]
    return say.chain(told, "do") + ", and so on" * (len(told) < len(route.actions))


def _plan(route: Route, say: Phrases, *, supposed: bool = False) -> list[str]:
    return [
        f"I {'would' if supposed else say.will} most likely {legs(route, say)}",
        _route_end(route, say),
    ]


def _route_end(route: Route, say: Phrases) -> str:
    if route.ending is None:
        return "what follows depends on how that turns out"
    moves = counted(len(route.actions), "move")
    if route.ending == "failure":
        return f"no outcome is likelier than that I {say.words.failure.do} after {moves}"
    return f"if that goes as expected, I {say.ending(route.ending).do} after {moves}"


def _detail(facts: Forecast, say: Phrases) -> str:
    outlook, named = facts.outlook, facts.figure.actions
    start = f"after {say.doing(facts.figure)}, " if named else say.from_here and "from here, "
    course, end = _plan(facts.route, say, supposed=bool(named))
    return sentences(
        f"{start}the verified probability is {endings(facts.figure.name, outlook, say)}",
        course,
        end,
        exploring(facts.explore, say) if 0 < outlook.success.probability < 1 else None,
    )


def endings(name: str, outlook: Outlook, say: Phrases, least: float = _NEGLIGIBLE) -> str:
    """The chance of success, of failure if it is at `least` so much, and of running out."""
    ends = [f"{say.percentage(name, outlook.success)} that I {say.words.success.do}"]
    if outlook.failure >= least:
        chance = _share("failure", outlook.failure, outlook, say)
        ends.append(f"{chance} that I {say.words.failure.do}")
    if outlook.timeout >= _NEGLIGIBLE:
        chance = _share("timeout", outlook.timeout, outlook, say)
        ends.append(f"{chance} that I {say.ending('timeout').do}")
    return listed(ends)


def exploring(explore: float, say: Phrases) -> str | None:
    if explore == 0:
        return None
    return (
        f"I pick {say.rate('explore', explore)} of my moves at random, to explore, and that "
        "is counted in"
    )
