"""Facts of the run as a whole: whether it failed, where it has been, its reward and its odds."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from actions.answers.asked import Asked, Declined
from actions.answers.recall import chance_of_its_outcome
from actions.facts import Facts, Refusal, Subject
from actions.wording.accounts import standing
from actions.wording.grammar import counted, ordinal, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.chance import Chance
from policies.core.episode import Ending, Episode, State
from policies.tabular.mdp import FLOOR

_MOST_PLACES = 12


@dataclass(frozen=True)
class NearMisses(Facts):
    episode: Episode
    places: tuple[State, ...]  # Where it was one move from failing.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.places)


@dataclass(frozen=True)
class Reward(Facts):
    total: float
    moves: int


@dataclass(frozen=True)
class Failed(Facts):
    episode: Episode


@dataclass(frozen=True)
class Visited(Facts):
    places: tuple[State, ...]
    others: tuple[State, ...]  # The rooms that it has not been in.

    @property
    def subject(self) -> Subject:
        return Subject(places=self.places)


@dataclass(frozen=True)
class Odds(Facts):
    ending: Ending | None
    alike: Chance  # At the start, of that ending. Of success, if the run goes on.
    exactly: Chance  # Of just these moves and outcomes.
    ordered: bool  # Whether some were ordered. Those are taken as given.


def visited(asked: Asked) -> Facts:
    robot, episode = asked.robot, asked.episode
    if robot.world.states is None:
        raise Declined(Refusal("needs_transitions"))
    places = dict.fromkeys([episode.start, *(move.after for move in episode.moves)])
    geo = geography(robot)
    rooms = geo.reachable if robot.world.names else ()
    on_the_map = (place for place in places if not geo.size or geo.cell(place))
    return Visited(tuple(on_the_map), tuple(room for room in rooms if room not in places))


def odds(asked: Asked) -> Facts:
    robot, episode, exactly = asked.robot, asked.episode, 1.0
    if robot.solution is None or any(m.impossible or m.cause == "unknown" for m in episode.moves):
        raise Declined(Refusal("needs_transitions"))
    for index, move in enumerate(episode.moves):
        before = episode.before(index)
        exactly *= chance_of_its_outcome(robot, before, move)
        exactly *= 1 if move.cause == "commanded" else robot.probabilities(before)[move.action]
    outlook = robot.outlook(episode.before(0))
    shares = {"failure": outlook.failure, "timeout": outlook.timeout}
    alike = outlook.success.alike(shares.get(str(episode.ending), outlook.success.probability))
    ordered = any(move.cause == "commanded" for move in episode.moves)
    return Odds(episode.ending, alike, alike.alike(max(exactly, FLOOR)), ordered)


def near_misses(asked: Asked) -> Facts:
    robot, episode = asked.robot, asked.episode
    if robot.solution is None:
        raise Declined(Refusal("needs_transitions"))
    states = [move.before for move in episode.moves] + [episode.state] * (not episode.ending)
    near = filter(geography(robot).fatal_moves, dict.fromkeys(states))
    return NearMisses(episode, tuple(near))


def reward(asked: Asked) -> Facts:
    if (solution := asked.robot.solution) is None:
        raise Declined(Refusal("no_reward"))
    mdp, rewards = solution.mdp, list[float]()
    entered = mdp.entered()
    for move in asked.episode.moves:
        outcomes = mdp.outcomes(mdp.row(move.before), mdp.actions.index(move.action))
        ended = move.ending in ("success", "failure")
        got = {
            float(mdp.reward[each])
            for each in outcomes
            if move.after in (mdp.states[entered[each]], mdp.states[mdp.to[each]])
            and (bool(mdp.ending[each]) == ended or mdp.outlasting)
        }
        if len(got) != 1:
            raise Declined(Refusal("no_reward"))
        rewards += got
    return Reward(math.fsum(rewards), len(rewards))


@wording.register
def _(facts: NearMisses, say: Phrases) -> str:
    failing = say.words.failure.doing
    if not facts.places:
        return sentences(f"in this run I was never just one move from {failing}")
    failed = standing(facts.episode, say) if facts.episode.ending == "failure" else None
    places = say.places(facts.places, short=True)
    return sentences(f"in this run I was one move from {failing} at {places}", failed)


@wording.register
def _(facts: Reward, say: Phrases) -> str:
    return sentences(
        f"over my {counted(facts.moves, 'move')} in this run, my rewards add up to {facts.total:g}"
    )


@wording.register
def _(facts: Failed, say: Phrases) -> str:
    episode, fail, win = facts.episode, say.words.failure, say.words.success
    moves = len(episode.moves)
    return sentences(
        {
            None: f"so far I have not {fail.done}: {standing(episode, say)}",
            "success": f"I did not {fail.do}: I {win.did} after {counted(moves, 'move')}",
            "failure": f"I did not {win.do}: I {fail.did} on my {ordinal(moves)} move",
            "timeout": f"I did not {fail.do}, but nor did I {win.do}: I ran out of moves",
        }[episode.ending]
    )


@wording.register
def _(facts: Visited, say: Phrases) -> str:
    places = say.places(facts.places, most=_MOST_PLACES, short=True)
    others = say.places(facts.others, "or", most=_MOST_PLACES)
    return sentences(
        f"in this run I have been in {counted(len(facts.places), 'place')}: {places}",
        others and f"I have not been in {others}",
    )


@wording.register
def _(facts: Odds, say: Phrases) -> str:
    ending = facts.ending or "success"
    alike = say.percentage("start" if ending == "success" else ending, facts.alike).probability()
    exactly = say.percentage("run", facts.exactly).probability()
    return sentences(
        f"{'given your orders, ' * facts.ordered}just these moves and outcomes had {exactly}",
        f"at the start{', left to myself,' * facts.ordered} there was {alike} that I would "
        + say.ending(ending).do,
    )


RECOLLECTIONS: dict[str, Callable[[Asked], Facts]] = {
    "near": near_misses,
    "reward": reward,
    "failed": lambda asked: Failed(asked.episode),
    "places": visited,
    "odds": odds,
}
