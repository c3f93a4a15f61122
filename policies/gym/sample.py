"""What a set of rollouts from one moment says about the future."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from policies.core.chance import Chance, Hazard, Outcome, Outlook, Route, clopper_pearson, wilson
from policies.core.episode import Action, Ending, State
from policies.core.suppositions import Event
from policies.gym.worker.rollouts import Play


def measured(hits: int, count: int) -> Chance:
    return Chance(hits / count, "verified", evidence=count, interval=wilson(hits, count))


@dataclass(frozen=True)
class Sample:
    start: State
    actions: Sequence[Action]  # All of the world's, by position.
    plan: tuple[int, ...]  # The named moves, with which every rollout began.
    plays: Sequence[Play]
    is_discrete: bool
    fixed: bool = False  # Its one play is the only future.
    privileged: bool = False
    stopped_early: bool = False  # Because a comparison was settled.

    @property
    def count(self) -> int:
        return len(self.plays)

    def wins(self, count: int) -> list[bool]:
        """Whether each succeeded. A fixed future stands for `count` of them."""
        return [play.ending == "success" for play in self.plays] * (count if self.fixed else 1)

    def chance(self) -> Chance:
        return self._share(self._ended("success"))

    def event_chance(self, event: Event) -> Chance:
        return self._share(sum(self._happens(play, event) for play in self.plays))

    def whereabouts(self, moves: int) -> tuple[Outcome, ...]:
        """Where states never recur, one example stands for all that have the same ending."""
        counts: Counter[object] = Counter()
        soonest: dict[object, tuple[State, Ending | None, int]] = {}
        for play in sorted(self.plays, key=lambda play: len(play.actions)):
            made = min(moves, len(play.actions))
            ending = cast(Ending, play.ending) if made == len(play.actions) else None
            state = [self.start, *play.states][made]
            group = (state, ending) if self.is_discrete else ending
            counts[group] += 1
            soonest.setdefault(group, (state, ending, made))
        return tuple(Outcome(n / self.count, *soonest[group]) for group, n in counts.most_common())

    def successes(self) -> list[float]:
        lengths = Counter(len(play.actions) for play in self.plays if play.ending == "success")
        return [lengths[move] / self.count for move in range(1, max(lengths, default=0) + 1)]

    def outlook(self) -> Outlook:
        wins = self._ended("success")
        moves = [(len(play.actions), play.ending) for play in self.plays]
        return Outlook(
            success=self.chance(),
            failure=self._ended("failure") / self.count,
            timeout=self._ended("timeout") / self.count,
            moves=sum(made for made, _ in moves) / self.count,
            moves_to_success=sum(m for m, end in moves if end == "success") / wins
            if wins
            else None,
            hazard=self._hazard() if self.is_discrete else None,
        )

    def outcomes(self) -> tuple[Outcome, ...]:
        counts: Counter[object] = Counter()
        examples: dict[object, tuple[State, Ending | None, int]] = {}
        for play in self.plays:
            made = min(len(self.plan), len(play.actions))
            ending = cast(Ending, play.ending) if made == len(play.actions) else None
            way = [self.start, *play.states[:made]][-1], ending, made
            group = way if self.is_discrete else ending
            counts[group] += 1
            examples.setdefault(group, way)
        return tuple(Outcome(n / self.count, *examples[group]) for group, n in counts.most_common())

    def route(self, moves_left: int | None, at_the_limit: Ending) -> Route:
        """Where states recur: from each, the best move and its commonest outcome in any rollout."""
        best: dict[State, int] = {}
        led_to: dict[tuple[State, int], Counter[tuple[State, Ending | None]]] = defaultdict(Counter)
        for play in self.plays:
            timed_out = len(play.actions) == moves_left and play.ending == at_the_limit
            states, strayed = [self.start, *play.states], set(play.strayed)
            for index, action in enumerate(play.actions):
                ends = index == len(play.actions) - 1 and not timed_out
                outcome = states[index + 1], cast(Ending, play.ending) if ends else None
                led_to[states[index], action][outcome] += 1
                if index >= len(self.plan) and index not in strayed:
                    best.setdefault(states[index], action)
        states, made, chosen_in = [self.start], list[int](), set[State]()
        ending = None
        while ending is None:
            here = states[-1]
            if len(made) < len(self.plan):
                action = self.plan[len(made)]
            elif here in best and here not in chosen_in:
                action = best[here]
                chosen_in.add(here)
            else:
                break  # It would go round the same loop again.
            if not led_to[here, action]:
                break
            [((there, ending), _)] = led_to[here, action].most_common(1)
            states.append(there)
            made.append(action)
            ending = ending or (at_the_limit if len(made) == moves_left else None)
        return Route(tuple(states), tuple(self.actions[action] for action in made), ending)

    def typical(self) -> Route:
        """Where states never recur: the rollout of middling length among the commonest ending."""
        ending = cast(Ending, max(("success", "failure", "timeout"), key=self._ended))
        alike = [play for play in self.plays if play.ending == ending]
        play = sorted(alike, key=lambda play: len(play.actions))[len(alike) // 2]
        actions = tuple(self.actions[action] for action in play.actions)
        return Route((self.start, *play.states), actions, ending)

    def _share(self, hits: int) -> Chance:
        if self.fixed:
            chance = Chance(float(hits), "verified", exact=True, fixed=True)
        else:
            chance = measured(hits, self.count)
            if self.stopped_early:
                chance = replace(chance, interval=clopper_pearson(hits, self.count))
        return replace(chance, privileged=self.privileged)

    def _happens(self, play: Play, event: Event) -> bool:
        states = [self.start, *play.states]
        if event.enters and not event.ending:
            moved = (n for n in range(1, len(states)) if states[n] != states[n - 1])
            first = next((n for n in moved if states[n] in event.enters), None)
            return first is not None and event.covers(first)
        places = states[-2:] if play.ending == "failure" else states[-1:]
        there = not event.enters or not event.enters.isdisjoint(places)
        return there and event.ending in (None, play.ending) and event.covers(len(play.actions))

    def _ended(self, ending: str) -> int:
        return sum(play.ending == ending for play in self.plays)

    def _hazard(self) -> Hazard | None:
        failures: Counter[tuple[State, int]] = Counter()
        for play in self.plays:
            if play.ending == "failure":
                failures[[self.start, *play.states][-2], play.actions[-1]] += 1
        if not failures:
            return None
        [((state, action), times)] = failures.most_common(1)
        return Hazard(state, self.actions[action], times / self.count)
