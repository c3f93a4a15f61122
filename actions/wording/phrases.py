"""The parts that all sentences share, in one scenario's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import singledispatch
from itertools import groupby
from typing import Literal

from actions.facts import Consequence, Facts, Figure, Scope
from actions.language import Verb, Vocabulary, inflected
from actions.settings import Settings
from actions.wording.grammar import either, in_the_past, listed, repeated
from actions.wording.numbers import Percentage, percentage, q_value
from policies.analysis.reasons import Condition, Reason
from policies.core.chance import Chance, Outcome
from policies.core.episode import Action, Ending, Move, State

NO_Q = "I have no Q-values, so I have no technical answer"
NO_SLIP = "I noticed no slip"  # A world whose rules are unknown does not report its own.
AGAIN = 'say "start again" for another go'
_LONG_NAME = 45  # In letters. A list of such places would be too long to hear.
_TIMEOUT = Verb("run out of moves", "ran out of moves", "running out of moves", "run out of moves")
_RESTING = {"stay", "wait", "remain", "rest", "keep", "stand", "hold", "pass", "do", "try"}
_STAYS = Verb("stay as I am", "stayed as I was", "staying as I am", "stayed as I was")
_GOES_ON = Verb("keep going", "kept going", "keeping going", "kept going")


@dataclass
class Phrases:
    """Made for one answer. It notes each chance that it puts into words."""

    words: Vocabulary
    settings: Settings
    stated: dict[str, float] = field(default_factory=dict)
    chances: list[Chance] = field(default_factory=list)
    scope: Scope = field(default_factory=Scope)
    plain: bool = False  # Whether to say "about 19 in 20" for "94.7%".

    def within(self, scope: Scope) -> "Phrases":
        """A hazard that is only supposed is not the one that the scenario has words for."""
        other = any(ground == "hazard" for _, ground in scope.supposition.becomes)
        words = replace(self.words, failure=inflected("fail")) if other else self.words
        return replace(self, words=words, scope=scope)

    @property
    def is_here(self) -> bool:
        return self.scope.supposition.start is None and not self.scope.afresh

    @property
    def from_here(self) -> str:
        """Nothing, where the scope has been said instead."""
        return "" if self.scope.is_elsewhere else "from here "

    @property
    def have(self) -> str:
        return "would have" if self.scope.is_elsewhere else "have"

    @property
    def will(self) -> str:
        return "would" if self.scope.is_elsewhere else "will"

    @property
    def go_on(self) -> str:
        """How to see it act. A live robot takes no orders."""
        return "wait for me to move" if self.settings.live else 'say "go on"'

    @property
    def again(self) -> str:
        return "wait for my next run" if self.settings.live else AGAIN

    def place(self, state: State, *, short: bool = False) -> str:
        """As a noun: "position 2,1", "the kitchen". If `short`, by its number where it has one."""
        where = self.words.where(state)
        if short and re.fullmatch(r"[\d,]+", state):
            numbered = re.search(rf"(?:position|square) {state}$", where)
            return (
                numbered[0] if numbered else f"position {state}" if "," in state else _noun(where)
            )
        return _noun(where)

    def places(
        self, states: Sequence[State], last: str = "and", *, most: int = 4, short: bool = False
    ) -> str:
        names = list(dict.fromkeys(self.place(state, short=short) for state in states[:1000]))
        if len(set(names)) < len(states) <= most:  # "the pit" may be three cells.
            names = list(dict.fromkeys(self.place(state, short=True) for state in states))
        if names and len(names[0]) > _LONG_NAME:
            most = min(most, 2)
        if len(names) > most:
            others = max(len(names), len(states) * (len(states) > 1000)) - most + 1
            names[most - 1 :] = [f"{others:,} other places"]
        first = names[0].partition(" ")[0] if names else ""
        if first in ("position", "square"):
            names[1:] = [name.removeprefix(f"{first} ") for name in names[1:]]
        return listed(names, last)

    def starting(self, state: State) -> str:
        where = self.words.where(state)
        return (
            f"from {_noun(where)}"
            if where.startswith(("at ", "in ", "on "))
            else f"starting {where}"
        )

    def state(self, name: str, probability: float) -> None:
        """Notes a probability that is said. A second one of that name gets a number: "east 2"."""
        names = (name, *(f"{name} {number}" for number in range(2, len(self.stated) + 2)))
        self.stated[next(n for n in names if self.stated.get(n, probability) == probability)] = (
            probability
        )

    def rate(self, name: str, share: float) -> str:
        self.state(name, share)
        return f"{100 * share:.3g}%"

    def chain(self, actions: Sequence[Action], form: Literal["do", "did", "done", "doing"]) -> str:
        """ "move to the east twice, then move to the south"."""
        runs = []
        for action, run in groupby(actions):
            verb = self.words.actions[action]
            phrase = getattr(verb, form)
            runs.append(repeated(phrase, len(list(run))))
        return (" and then " if len(runs) == 2 else ", then ").join(runs)

    def doing(self, figure: Figure) -> str:
        return self.chain(figure.actions, "doing")

    def made(self, move: Move) -> Verb:
        """The move's verb. One that should have changed something, and did not, was only tried.

        Where it cannot see all, the move may have worked or not, and it knows only its choice.
        """
        verb = self.words.actions[move.action]
        idle = move.after == move.before and move.ending in (None, "timeout") and not move.slipped
        if not idle or verb.do.partition(" ")[0] in _RESTING:
            return verb
        return inflected(f"{'try' if self.words.sees_all else 'choose'} to {verb.do}")

    def had(self, figure: Figure) -> str:
        """ "if I had moved to the east and then moved to the south"."""
        return f"if I had {self.chain(figure.actions, 'done')}"

    def clause(self, condition: Condition) -> str:
        """ "the sea is to my east"."""
        return self.words.clause(*condition[0]) or ""

    def was(self, reason: Reason) -> str:
        """ "the sea was to my east"."""
        return in_the_past(self.clause(reason.condition))

    def ending(self, ending: Ending) -> Verb:
        return {"success": self.words.success, "failure": self.words.failure}.get(ending, _TIMEOUT)

    def percentage(self, name: str, chance: Chance) -> Percentage:
        self.state(name, chance.probability)
        self.chances.append(chance)
        return replace(percentage(chance), plain=self.plain)

    def in_q(self, *figures: Figure) -> bool:
        return self.settings.style == "technical" and any(f.q is not None for f in figures)

    def has(self, figure: Figure, subject: str = "", *, first: bool = True) -> str:
        """ "it has a 65.6% probability of reaching the table". Only the first names the goal."""
        subject = subject or self.doing(figure)
        if figure.q is not None and self.in_q(figure):
            text = f"{subject} has a Q-value of {q_value(figure.q)}"
            if self.settings.audience == "expert" and figure.chance:
                estimated = "" if figure.chance.estimator == "verified" else ", I estimate,"
                text += f" and{estimated} {self._probability(figure, figure.chance, first)}"
            return text
        if figure.chance is None:
            return f"{subject} is untried"
        text = f"{subject} has {self._probability(figure, figure.chance, first)}"
        if figure.q is not None:
            text += f" (Q-value {q_value(figure.q)})"
        return (
            f"I estimate that {text}" if first and figure.chance.estimator != "verified" else text
        )

    def _probability(self, figure: Figure, chance: Chance, first: bool) -> str:
        text = self.percentage(figure.name, chance).probability()
        return f"{text} of {self.words.goal}" if first else text

    def versus(self, figure: Figure, other: Figure, subject: str = "") -> str:
        """ "it has a 0% probability of reaching the table, while moving straight has ..."."""
        return f"{self.has(figure, subject)}, while {self.beside(other, figure)}"

    def beside(self, figure: Figure, first: Figure) -> str:
        """The second half of a comparison."""
        return self.has(figure, first=first.chance is None)

    def bare(self, figure: Figure, name: str = "") -> str:
        """A figure with no verb: "87.3%"."""
        if figure.q is not None and self.in_q(figure):
            return q_value(figure.q)
        if figure.chance is None:
            return "untried"
        text = str(self.percentage(name or figure.name, figure.chance))
        return text if figure.q is None else f"{text} (Q-value {q_value(figure.q)})"

    def would(self, consequence: Consequence, *, past: bool) -> str:
        """ "I would probably end up at 3,1, but might walk off the island"."""

        def form(outcome: Outcome) -> str:
            verb = self.result(outcome, consequence)
            return f"have {verb.done}" if past else verb.do

        likeliest, *others = consequence.outcomes
        if not others:
            return f"I would {'' if consequence.exact else 'very likely '}{form(likeliest)}"
        if form(others[0]) == form(likeliest):
            return f"I would probably {form(likeliest)}"
        if likeliest.probability > 0.5:
            danger = f", but might {form(others[0])}" if others[0].ending == "failure" else ""
            return f"I would probably {form(likeliest)}{danger}"
        first, second, *rest = dict.fromkeys(map(form, consequence.outcomes))
        if rest:
            return f"I might {first}, {second} or {rest[0]}{', among other things' * len(rest[1:])}"
        return f"I might {either(first, second)}"

    def result(self, outcome: Outcome, consequence: Consequence) -> Verb:
        if outcome.ending:
            verb = self.ending(outcome.ending)
            early = " on the way" if outcome.moves < consequence.named else ""
            return Verb(verb.do + early, verb.did + early, verb.doing + early, verb.done + early)
        if not consequence.placed:
            return _GOES_ON
        if outcome.state == consequence.origin and consequence.named == 1:
            return _STAYS
        return inflected(f"end up {self.words.where(outcome.state)}")


@singledispatch
def wording(facts: Facts, say: Phrases) -> str:
    """The sentences for some facts. Each kind of facts registers its own function."""
    raise NotImplementedError(type(facts))


def _noun(where: str) -> str:
    return re.sub(r"^(?:at|in|on|over|by) ", "", where)
