"""Why it takes so many moves: its own way against the shortest."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.facts import Facts, Remark, Subject
from actions.wording.grammar import counted, listed, sentences
from actions.wording.numbers import mean_moves
from actions.wording.phrases import Phrases, wording
from policies.analysis.performance import shortest_way, slip_rate
from policies.core.chance import Chance, Route
from policies.core.episode import State


@dataclass(frozen=True)
class Detour(Facts):
    expected: float | None  # The mean length of the runs that succeed.
    shortest: Route | None
    own: Route
    slip: float
    explore: float
    # The lowest chance of success at any place on the shortest way, if its own way has none so low.
    narrows: tuple[State, Chance, Chance] | None = None
    # Its chance if it made the shortest way's moves in turn, where that is below its own.
    blindly: tuple[Chance, Chance] | None = None

    @property
    def subject(self) -> Subject:
        return Subject(self.shortest.actions if self.shortest else ())


def detour(asked: Asked) -> Facts:
    moment = asked.moment.verified()
    robot, episode = moment.robot, moment.episode
    if episode.ending:
        return Remark("over", episode)
    shortest, own = shortest_way(robot, episode), robot.route(episode)
    chances, narrows = robot.chance_map(episode, "verified") or {}, None
    if shortest and own.ending == "success" and len(own.actions) > len(shortest.actions):
        (low, place), (ours, _) = (
            min(((c, s) for s in way.states[1:] if (c := chances.get(s))), default=(1.0, ""))
            for way in (shortest, own)
        )
        if ours - low >= 0.001:
            narrows = place, *(Chance(each, "verified", exact=True) for each in (low, ours))
    outlook, blindly = robot.outlook(episode), None
    if (
        shortest
        and not narrows
        and (own.ending, len(own.actions)) != ("success", len(shortest.actions))
    ):
        chance = robot.outlook(episode, shortest.actions).success
        lower = outlook.success.probability - chance.probability >= 0.01
        blindly = (chance, outlook.success) if lower else None
    slip, expected = slip_rate(robot) or 0, outlook.moves_to_success
    return Detour(expected, shortest, own, slip, robot.explore, narrows, blindly)  # type: ignore[arg-type]


@wording.register
def _(facts: Detour, say: Phrases) -> str:
    if facts.shortest is None or facts.expected is None:
        return sentences(f"{say.from_here}I do not expect to {say.words.success.do} at all")
    fewest = len(facts.shortest.actions)
    lengths = f"{say.from_here}the shortest way takes {counted(fewest, 'move')}"
    if facts.expected - fewest < 0.05:
        return sentences(f"{lengths}, and I take no more than that")
    lengths += f", and I take {mean_moves(facts.expected)} on average"
    if facts.narrows:
        place, theirs, ours = facts.narrows
        return sentences(
            lengths,
            f"the shortest way passes {say.place(place, short=True)}, where my chance is only "
            f"{say.percentage('shortest', theirs)}; on my own way it is never below "
            f"{say.percentage('own', ours)}",
        )
    if facts.blindly:
        theirs, ours = facts.blindly
        return sentences(
            lengths,
            f"the short way is riskier: if I made its moves in turn, my chance would be "
            f"{say.percentage('shortest', theirs)}, and on my own way it is "
            f"{say.percentage('own', ours)}",
        )
    causes = [f"slip on {say.rate('slip', facts.slip)} of my moves"] if facts.slip else []
    causes += [f"pick {say.rate('explore', facts.explore)} at random"] if facts.explore else []
    direct = facts.own.ending == "success" and len(facts.own.actions) == fewest
    aim = f"my own route is {'as short as any' if direct else 'not the shortest'}"
    return sentences(
        lengths, f"{aim}, {'but' if direct else 'and'} I {listed(causes)}" if causes else aim
    )


ANSWERS: Answers = {"detour": Answer(detour, "when", "at", "changes")}
