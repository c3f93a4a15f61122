"""Sentences that count what happened in recorded runs."""

import math

from actions.facts import Figure
from actions.facts.records import (
    Counted,
    Duration,
    Frequency,
    NoReason,
    NotExperiments,
    Risks,
    Sources,
    Standout,
    Usual,
    UsualWhen,
)
from actions.wording.events import event_phrase
from actions.wording.grammar import (
    ago,
    counted,
    listed,
    merged,
    rather_than,
    sentence,
    sentences,
)
from actions.wording.numbers import mean_moves
from actions.wording.phrases import Phrases, wording
from policies.core.chance import Chance
from policies.core.episode import Ending

_MOST_LISTED = 6


@wording.register
def _(facts: NotExperiments, say: Phrases) -> str:
    return sentence("these are records, not experiments")


@wording.register
def _(facts: NoReason, say: Phrases) -> str:
    verb, when = say.made(facts.move), f"{ago(facts.ago)} "
    if facts.move.cause != "unknown":  # A live robot reported its Q-values.
        did = rather_than(verb, say.words.actions[facts.mistaken]) if facts.mistaken else ""
        tied = "no move had a higher" if facts.move.cause == "tie" else "that had the highest"
        return sentence(f"{when}{did or f'I {verb.did}'}, and {tied} Q-value")
    if facts.mistaken:
        did = rather_than(verb, say.words.actions[facts.mistaken])
        return sentence(f"{when}{did}, and my records do not say why")
    if facts.denied:
        return sentence(f"{when}I did {verb.do}, and my records do not say why")
    return sentence(f"my records do not say why I {verb.did} {when * (facts.ago > 1)}".strip())


@wording.register
def _(facts: Counted, say: Phrases) -> str:
    here = "there" if facts.ago else _here(say)
    tried = [(figure, figure.chance) for figure in facts.counts if figure.chance]
    if not any(figure.actions or figure.chance for figure in facts.counts):
        return sentence(f"I have no record of a move from {here}")
    result = say.words.success.did
    if facts.event:
        result = f"went on to {event_phrase(facts.event, say)}"
    clauses = []
    for figure, chance in tried[: 2 if len(tried) == 2 else 1]:
        name = "event" if facts.event and not figure.actions else figure.name
        share = _share(name, chance, say, interval=len(tried) == 1)
        clauses.append(f"{_tries(figure, chance, here, say)} I {result} {_times(chance)} {share}")
        result = "did so"
    if len(tried) > 2:
        others = [
            f"{_count(c):,} of {c.evidence:,} {_share(f.name, c, say)} for {say.doing(f)}"
            for f, c in tried[1:_MOST_LISTED]
        ]
        clauses.append(f"it was {listed(others)}")
    if len(tried) > 1 and _could_be_chance(tried[0][1], tried[1][1]):
        clauses[-1] += f", so the {'first ' * (len(tried) > 2)}two are too close to tell apart"
    elif len(tried) > 1 and facts.leads:
        clauses[-1] += f", so {say.doing(tried[0][0])} has the {facts.leads} record"
    if untried := [say.doing(f) for f in facts.counts if not f.chance][:_MOST_LISTED]:
        clauses.append(f"{listed(untried)} {'are' if untried[1:] else 'is'} untried {here}")
    return sentence(*clauses)


@wording.register
def _(facts: Risks, say: Phrases) -> str:
    risks: dict[Ending, Chance] = {"failure": facts.failure, "timeout": facts.timeout}
    ends = [
        f"{say.ending(ending).did} {_times(chance)} {_share(ending, chance, say)}"
        for ending, chance in risks.items()
        if chance.probability
    ]
    tries = _tries(Figure(facts.moves, None), facts.failure, _here(say), say)
    way = None
    if hazard := facts.hazard:
        doing, where = say.chain([hazard.action], "doing"), say.words.where(hazard.state)
        way = f"the commonest way to {say.words.failure.do} was {doing} when I was {where}"
    return sentences(f"{tries} {f'I {listed(ends)}' if ends else 'nothing went wrong'}", way)


@wording.register
def _(facts: Duration, say: Phrases) -> str:
    chance = facts.success.chance
    assert chance
    tries = _tries(facts.success, chance, _here(say), say)
    if facts.whole:
        tries = f"in {counted(chance.runs or 0, 'recorded run')},"
    told = f"{tries} I {say.words.success.did} {_times(chance)}"
    if facts.moves is None:
        return sentences(told)
    moves = f"{mean_moves(facts.moves)} {'' if facts.whole else 'more '}move"
    return sentences(told, f"that took {moves}{'s' * (facts.moves != 1)} on average")


@wording.register
def _(facts: Usual, say: Phrases) -> str:
    doing = listed([say.chain([action], "doing") for action in facts.actions])
    several = len(facts.actions) > 1
    return sentences(
        "my records hold no plan, only what I did",
        f"my commonest {'moves' if several else 'move'} {_here(say)} "
        f"{'were' if several else 'was'} {doing}, {'each ' * several}on {facts.times:,} of "
        f"{counted(facts.visits, 'visit')}",
    )


@wording.register
def _(facts: UsualWhen, say: Phrases) -> str:
    rule, doing = facts.rule, say.chain([facts.action], "doing")
    told = f"{doing} was my commonest move in {rule.chosen or 'none'} of my {rule.states:,} "
    told += "recorded situations"
    if rule.chosen in (0, rule.states):
        return sentences(told)
    if rule.covered == rule.chosen:
        cases = [" and ".join(merged(list(map(say.clause, case)))) for case in rule.always]
        return sentences(told, f"that is exactly when {'; or when '.join(cases)}")
    those = "that was" if rule.chosen == len(facts.examples) else "for example, that was"
    places = listed(list(map(say.words.where, facts.examples)), "or")
    return sentences(told, f"{those} when I was {places}")


@wording.register
def _(facts: Frequency, say: Phrases) -> str:
    rate, rest = facts.rate, None
    if facts.fails:
        rest = f"in the other {(rate.runs or 0) - _count(rate):,} I did not"
    return sentences(
        f"I {say.words.success.did} in {_count(rate):,} of "
        f"{counted(rate.runs or 0, 'recorded run')} {_share('overall', rate, say, interval=True)}",
        rest,
    )


@wording.register
def _(facts: Standout, say: Phrases) -> str:
    chance = facts.chance
    return sentences(
        f"allowing for how often I was there, my record is {'best' if facts.best else 'worst'} "
        f"{say.words.where(facts.state)}",
        f"{_tries(Figure((), chance), chance, 'there', say)} I {say.words.success.did} "
        f"{_times(chance)} {_share('place', chance, say)}",
    )


@wording.register
def _(facts: Sources, say: Phrases) -> str:
    ranges = []
    for figure in facts.counts:
        chance, subject = figure.chance, f" for {say.doing(figure)}" * bool(figure.actions)
        if not (chance and chance.interval):
            ranges.append(f"I have no figure{subject or ' from here'}: it is untried")
            continue
        number = say.percentage(figure.name, chance)
        repeats = f" in {counted(chance.runs or 0, 'run')}" * (chance.runs != chance.evidence)
        ranges.append(
            f"my figure of {number}{subject} rests on "
            f"{counted(chance.evidence or 0, 'try', 'tries')}{repeats}, "
            f"and is {_range(chance, say)}"
        )
    left_out = f", leaving out {facts.unfinished:,} with no ending" * bool(facts.unfinished)
    return sentences(
        "; ".join(ranges),
        f"all my figures are counted from {counted(facts.runs, 'recorded run')}{left_out}",
        "these are records, not experiments: whatever made me choose a move may also have "
        "decided how the run went",
    )


def _here(say: Phrases) -> str:
    return "there" if say.scope.is_elsewhere else "here"


def _tries(figure: Figure, chance: Chance, here: str, say: Phrases) -> str:
    """ "in 31 recorded runs in which I went left here,"."""
    did, runs = say.chain(figure.actions, "did") or "was", counted(chance.runs or 0, "recorded run")
    if chance.runs == chance.evidence:
        return f"in {runs} in which I {did} {here},"
    return f"of the {chance.evidence:,} times that I {did} {here}, in {runs},"


def _count(chance: Chance) -> int:
    return round(chance.probability * (chance.evidence or 0))


def _times(chance: Chance) -> str:
    return {0: "not once", 1: "once", 2: "twice"}.get(_count(chance)) or f"{_count(chance):,} times"


def _share(name: str, chance: Chance, say: Phrases, *, interval: bool = False) -> str:
    share = say.percentage(name, chance)
    return f"({share}, {_range(chance, say)})" if interval else f"({share})"


def _range(chance: Chance, say: Phrases) -> str:
    assert chance.interval
    low, high = chance.interval
    say.state("low", low)
    say.state("high", high)
    return f"in the long run very likely {math.floor(100 * low)}% to {math.ceil(100 * high)}%"


def _could_be_chance(first: Chance, second: Chance) -> bool:
    """Whether Newcombe's interval for the difference holds zero."""
    low, high = sorted((first, second), key=lambda chance: chance.probability)
    assert low.interval and high.interval
    reach = math.hypot(low.interval[1] - low.probability, high.probability - high.interval[0])
    return high.probability - low.probability <= reach
