"""Sentences about what would or will happen."""

import math
from dataclasses import replace
from itertools import groupby

from actions.facts import Forecast, Supposition, Whereabouts
from actions.wording.grammar import ago, counted, listed, sentences, two_sentences
from actions.wording.numbers import Percentage, mean_moves
from actions.wording.phrases import NO_Q, Phrases
from policies.core.chance import Outlook, Route, wilson

_BLIND = ", but that estimate ignores how few moves I have left"
_NEGLIGIBLE = 0.0005
_MOST_LEGS = 4  # Of a route, in one sentence.


def supposition(facts: Supposition, say: Phrases) -> str:
    proposed, past = facts.proposed, facts.ago > 0
    preface = ["I have not moved yet"] * facts.unmoved + [NO_Q] * facts.lacks_q
    figures = _odds(facts, say)
    if proposed.taken:
        did = f"{ago(facts.ago)}, I did {say.chain(proposed.actions, 'do')}"
        return two_sentences(preface, [did, figures])
    condition = f"if I {say.chain(proposed.actions, 'did')} now"
    if past:
        condition = f"{say.had(proposed)} {ago(facts.ago)}"
    consequence = f"{condition}, {say.would(facts.consequence, past=past)}"
    return two_sentences(preface, [consequence, figures])


def _odds(facts: Supposition, say: Phrases) -> str:
    proposed = facts.proposed
    if facts.outlook:
        endings = _endings(proposed.name, facts.outlook, say, least=0)
        return f"by the end of the run, the probability is {endings}"
    subject = "that move" if len(proposed.actions) == 1 else "that way"
    figures = say.versus(proposed, facts.own, subject) if facts.own else say.has(proposed, subject)
    return figures + _BLIND * facts.blind


def whereabouts(facts: Whereabouts, say: Phrases) -> str:
    where = ", and ".join(facts.seen) or say.words.task
    plan, end = _plan(facts.route, say)
    if where:
        return sentences(where, plan)
    return sentences(f"my goal is {say.words.goal}", f"{plan}; {end}")


def forecast(facts: Forecast, say: Phrases) -> str:
    match facts.about:
        case "chance":
            return two_sentences([NO_Q] * facts.lacks_q, [_chance(facts, say)])
        case "risk":
            return sentences(*_risk(facts, say))
        case "duration":
            return sentences(*_duration(facts, say))
        case "plan":
            return sentences(*_plan(facts.route, say))
    return _detail(facts, say)


def _chance(facts: Forecast, say: Phrases) -> str:
    then = f"{ago(facts.ago)}, before I chose, " if facts.ago else ""
    if facts.figure.actions:
        subject = f"my first choice, {say.doing(facts.figure)},"
        return then + say.has(facts.figure, subject) + _BLIND * facts.blind
    chance = say.percentage(facts.figure.name, facts.outlook.success)
    having = f"{then}I had" if then else "from here I have"
    return f"{having} {chance.probability()} of {say.words.goal}"


def _share(name: str, probability: float, outlook: Outlook, say: Phrases) -> Percentage:
    """Another ending's chance, which rests on the same evidence as that of success."""
    trials = outlook.success.evidence
    interval = wilson(round(probability * trials), trials) if trials else None
    return say.percentage(
        name, replace(outlook.success, probability=probability, interval=interval)
    )


def _risk(facts: Forecast, say: Phrases) -> list[str]:
    outlook = facts.outlook
    if outlook.failure == outlook.timeout == 0:
        if outlook.success.exact:
            return [f"nothing can go wrong from here: I am certain to {say.words.success.do}"]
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
    return [main, f"I have {facts.moves_left:,} move{'s' * (facts.moves_left != 1)} left"]


def _more(moves: float) -> str:
    if abs(moves - round(moves)) < 1e-9:
        return counted(round(moves), "more move")
    mean = mean_moves(moves)
    return f"{'one more move' if mean == '1' else f'{mean} more moves'} on average"


def _plan(route: Route, say: Phrases) -> list[str]:
    legs = [list(run) for _, run in groupby(route.actions)]
    told = [action for leg in legs[:_MOST_LEGS] for action in leg]
    onward = ", and so on" if len(told) < len(route.actions) else ""
    return [f"I will most likely {say.chain(told, 'do')}{onward}", _route_end(route, say)]


def _route_end(route: Route, say: Phrases) -> str:
    if route.ending is None:
        return "what follows depends on how that turns out"
    moves = counted(len(route.actions), "move")
    return f"if that goes as expected, I {say.ending(route.ending).do} after {moves}"


def _detail(facts: Forecast, say: Phrases) -> str:
    outlook, named = facts.outlook, facts.figure.actions
    start = f"after {say.doing(facts.figure)}" if named else "from here"
    course, end = _plan(facts.route, say)
    if named:
        course = course.replace("I will most likely", "I would most likely", 1)
    return sentences(
        f"{start}, the verified probability is {_endings(facts.figure.name, outlook, say)}",
        course,
        end,
        exploring(facts.explore, say) if 0 < outlook.success.probability < 1 else None,
    )


def _endings(name: str, outlook: Outlook, say: Phrases, least: float = _NEGLIGIBLE) -> str:
    """The chance of success, of failure if it is at `least` so much, and of running out."""
    endings = [f"{say.percentage(name, outlook.success)} that I {say.words.success.do}"]
    if outlook.failure >= least:
        chance = _share("failure", outlook.failure, outlook, say)
        endings.append(f"{chance} that I {say.words.failure.do}")
    if outlook.timeout >= _NEGLIGIBLE:
        chance = _share("timeout", outlook.timeout, outlook, say)
        endings.append(f"{chance} that I {say.ending('timeout').do}")
    return listed(endings)


def exploring(explore: float, say: Phrases) -> str | None:
    if explore == 0:
        return None
    say.stated["explore"] = explore
    return f"I pick {100 * explore:.3g}% of my moves at random, to explore, and that is counted in"
