"""Where each move leads from one place: its doors, and which of them are fatal."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.describe import description
from actions.facts import Facts, Remark, Subject
from actions.wording.grammar import listed, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.geography import geography
from policies.core.chance import Outcome
from policies.core.episode import Action, State

_MOST_TOLD = 6


@dataclass(frozen=True)
class Exits(Facts):
    state: State
    leads: tuple[tuple[Action, Outcome], ...]  # If the move goes as it is meant.

    @property
    def subject(self) -> Subject:
        return Subject((self.leads[0][0],) if len(self.leads) == 1 else ())


def exits(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    if episode.ending:
        return Remark("over", episode)
    if robot.solution is None:
        return description(robot, episode, "abilities")
    leads = []
    for action in dict.fromkeys((*asked.request.moves, *asked.request.foil)) or robot.actions:
        there = geography(robot).leads_to(episode.state, action)
        outcomes = robot.outcomes(episode, [action])
        leads.append((action, next((o for o in outcomes if o.state == there), outcomes[0])))
    return Exits(episode.state, tuple(leads))


@wording.register
def _(facts: Exits, say: Phrases) -> str:
    by_result: dict[str, list[str]] = {}
    for action, outcome in facts.leads:
        if outcome.ending in ("success", "failure"):
            result = f"means that I {say.ending(outcome.ending).do}"
        elif outcome.state == facts.state:
            result = "leaves me where I am"
        else:
            result = f"leaves me {say.words.where(outcome.state)}"
        by_result.setdefault(result, []).append(say.words.actions[action].doing)
    told = [f"{listed(moves, 'or')} {result}" for result, moves in by_result.items()]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [f"there are {len(told) - _MOST_TOLD + 1} other outcomes"]
    return sentences(say.from_here + "; ".join(told))


ANSWERS: Answers = {"exits": Answer(exits, "moves", "foil", "when", "at", "changes")}
