"""Sentences about the numbers themselves: all of them, and where they come from."""

import math

from actions.facts import Basis, Facts, Figure, Forecast, Options, Provenance, Scoped, WhatIf
from actions.wording.forecasts import exploring
from actions.wording.grammar import counted, listed, sentences
from actions.wording.numbers import q_value
from actions.wording.phrases import Phrases, wording
from policies.core.chance import Chance

_MOST_OPTIONS = 6
_FIXED = "no estimate: nothing random is left, so the outcome is fixed, and I played it through"


@wording.register
def options(facts: Options, say: Phrases) -> str:
    shown = facts.ranked[:_MOST_OPTIONS]
    in_q = say.in_q(*shown)
    estimated = "" if say.settings.estimator == "verified" else "estimated "
    measure = "Q-value" if in_q else f"{estimated}probability of {say.words.goal}"
    tried = [f for f in shown if (f.q if in_q else f.chance) is not None]
    untried = [say.doing(figure) for figure in shown if figure not in tried]
    figures = listed([f"{say.bare(figure)} for {say.doing(figure)}" for figure in tried])
    where = say.from_here and "from here, "
    if facts.past:
        where = f"when I was {say.words.where(facts.state)}, "
    verb = "was" if facts.past else "is"
    foremost = listed([say.chain([action], "doing") for action in facts.foremost])
    are = (
        f"{verb} the"
        if len(facts.foremost) == 1
        else f"{'were' if facts.past else 'are'} about equally the"
    )
    return sentences(
        f"{where}my {measure} {verb} {figures}" if tried else None,
        f"so {foremost} {are} {'worst' if facts.worst else 'best'}" if foremost else None,
        f"{listed(untried)} {'is' if len(untried) == 1 else 'are'} untried" if untried else None,
        _witness(facts, say),
        None if in_q or estimated else exploring(facts.explore, say),
    )


def _witness(facts: Options, say: Phrases) -> str | None:
    if facts.reason is None or facts.reason_about is None:
        return None
    doing = say.chain([facts.reason_about], "doing")
    if facts.reason.witness is None:
        instead = facts.reason.instead
        result = f"I mostly chose to {say.chain([instead], 'do')}" if instead else None
        return (
            f"it mattered that {say.was(facts.reason)}: when I tried that moment with this "
            f"changed, {result or f'{doing} turned out differently'}"
        )
    otherwise = "turns out differently" if facts.reason.changes == "outcome" else "is not my choice"
    return (
        f"it mattered that {say.was(facts.reason)}: when I am "
        f"{say.words.where(facts.reason.witness)}, that is not so, and {doing} {otherwise}"
    )


@wording.register
def provenance(facts: Provenance, say: Phrases) -> str:
    figure = facts.figure
    here = "from here" if say.is_here else "from there"
    subject = f"for {say.doing(figure)}" if figure.actions else here
    if facts.technical and figure.q is not None:
        source = (
            f"the Q-value of {q_value(figure.q)} {subject} is the discounted reward that I learned "
            "to expect, which is not a probability"
        )
    elif figure.chance is None:
        source = f"I have no figure {subject}: it is untried"
    else:
        number = say.percentage(figure.name, figure.chance)
        ours = f"my figure of {number} {subject}"
        if facts.indirect:
            ours = f"that has the same source as my chance of success, {number}, which"
        source = f"{ours} {_source(figure.chance, facts.explore, say)}"
    return sentences(source, _second_opinions(facts, say))


@wording.register
def basis(facts: Basis, say: Phrases) -> str:
    those, verb = ("those figures", "") if facts.count > 1 else ("that figure", "s")
    if facts.chance.fixed:
        return sentences(f"{those} {'is' if verb else 'are'} {_FIXED}")
    if facts.chance.exact:
        exact = f"{those} {'is' if verb else 'are'} exact"
        return sentences(f"{exact}, worked out from the rules of my world and how I behave in it")
    tries = counted(facts.chance.evidence or 0, "try", "tries")
    return sentences(f"{those} come{verb} from playing it out in {tries}, and may be a little off")


def caveat(facts: Facts, say: Phrases) -> str:
    """What the figures of any answer must not be mistaken for."""
    chances = [*say.chances, *(figure.chance for figure in facts.figures if figure.chance)]
    inner = facts.facts if isinstance(facts, Scoped) else facts
    is_forecast = isinstance(inner, Forecast | WhatIf) and say.chances
    clauses = []
    if is_forecast and all(chance.fixed for chance in chances):
        clauses.append("nothing random is left, so the outcome is fixed")
    if any(chance.privileged for chance in chances):
        copy = "a copy of my world, which may know things that I cannot see"
        clauses.append(f"I worked that out in {copy}")
    return sentences(", but ".join(clauses))


def _source(chance: Chance, explore: float, say: Phrases) -> str:
    tries = counted(chance.evidence or 0, "try", "tries")
    match chance.estimator:
        case "verified" if chance.fixed:
            return f"is {_FIXED}"
        case "verified" if chance.exact:
            random = ", my random moves included" if explore else ""
            basis = f"the rules of my world and how I behave{random}"
            return f"is exact: it is the share of runs that would succeed, worked out from {basis}"
        case "verified":
            return f"comes from playing it out in {tries}{_interval(chance, say)}"
        case "memory":
            return f"is an estimate from memory: how often I went on to succeed, in {tries}"
        case "learning":
            over = f", over {tries}" if chance.evidence else ""
            return f"is an estimate that I learned alongside my Q-values{over}"
        case "introspection":
            return "is an estimate converted from my Q-value by a formula, not counted from results"
    return f"is an estimate by the {chance.estimator} estimator"


def _interval(chance: Chance, say: Phrases) -> str:
    if chance.interval is None:
        return ""
    say.stated["low"], say.stated["high"] = low, high = chance.interval
    span = f"{math.floor(100 * low)}% and {math.ceil(100 * high)}%"
    return f", so the truth is very likely between {span}"


def _second_opinions(facts: Provenance, say: Phrases) -> str | None:
    if not facts.others:
        return None
    opinions = [_opinion(name, figure, say) for name, figure in facts.others]
    about = facts.others[0][1]
    subject = "" if about.actions == facts.figure.actions else f"for {say.doing(about)}, "
    return f"{subject}my {'' if facts.technical else 'other '}estimators say {listed(opinions)}"


def _opinion(estimator: str, figure: Figure, say: Phrases) -> str:
    if figure.chance is None:
        return f"untried by {estimator}"
    number = say.bare(figure, estimator)
    if estimator == "verified":
        return f"{number} when verified"
    if estimator == "memory" and figure.chance.evidence:
        return f"{number} by memory ({counted(figure.chance.evidence, 'try', 'tries')})"
    return f"{number} by {estimator}"
