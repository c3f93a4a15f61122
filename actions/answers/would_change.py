"""What would have to be different for it to choose another move."""

from dataclasses import dataclass

from actions.answers.asked import Answer, Answers, Asked
from actions.answers.describe import clauses_of
from actions.facts import Facts, Remark, Subject
from actions.wording.grammar import listed, merged, sentences
from actions.wording.phrases import Phrases, wording
from policies.analysis.counterfactual import nearest_choosing
from policies.analysis.probed_reasons import telling_change
from policies.analysis.supposing import suppose
from policies.core.episode import Action, State
from policies.core.suppositions import Supposition, Unanswerable


@dataclass(frozen=True)
class Counterfactual(Facts):
    action: Action | None
    state: State | None  # The most similar state in which that is its first choice.
    already: bool = False  # Whether it is its first choice as things are.
    differences: tuple[str, ...] = ()  # The clauses that are true there and not here.

    @property
    def subject(self) -> Subject:
        moves, places = (tuple(filter(None, [each])) for each in (self.action, self.state))
        return Subject(moves, places=places)


@dataclass(frozen=True)
class Change(Facts):
    """For a world whose states have no names."""

    action: Action | None
    differences: tuple[str, ...]  # The clauses that would have to be true, if any were found.

    @property
    def subject(self) -> Subject:
        return Subject((self.action,) if self.action else ())


def would_change(asked: Asked) -> Facts:
    robot, episode = asked.moment.robot, asked.moment.episode
    if episode.ending:
        return Remark("over", episode)
    best = robot.best(episode)
    named = (*asked.request.moves, *(foil for foil in asked.request.foil if foil not in best))
    action = named[0] if named else None
    if action in best:
        return Counterfactual(action, episode.state, already=True)
    if robot.world.states is None and (sampler := robot.forecaster.sampler):
        chosen, changed = telling_change(robot, sampler.probe, episode, action) or (action, {})
        return Change(chosen, clauses_of(robot, changed))
    state = nearest_choosing(robot, episode, action)
    if state is None:
        return Counterfactual(action, None)
    try:
        there = suppose(robot, episode, Supposition(start=state))
    except Unanswerable:  # The environment cannot be put there, but it has been seen there.
        return Counterfactual(action, state)
    here = clauses_of(robot, robot.features(episode))
    new = tuple(c for c in clauses_of(robot, there[0].features(there[1])) if c not in here)
    return Counterfactual(action or there[0].best(there[1])[0], state, differences=new)


@wording.register
def _(facts: Counterfactual, say: Phrases) -> str:
    doing = say.chain([facts.action], "doing") if facts.action else "another move"
    if facts.already:
        return sentences(f"nothing would have to change: {doing} is my first choice already")
    if facts.state is None:
        return sentences(
            f"in no situation that I know of would I prefer {doing} to my present choice",
            "I would have to be told to, pick it at random, or learn anew",
        )
    differences = listed(merged(facts.differences[:2]))
    return sentences(
        f"I would have to be {say.words.where(facts.state)}: that is the most similar "
        f"situation in which {doing} is my first choice",
        f"there, {differences}" if differences else None,
    )


@wording.register
def _(facts: Change, say: Phrases) -> str:
    doing = say.chain([facts.action], "doing") if facts.action else "another move"
    if not facts.differences:
        return sentences(f"no single change that I can put into words makes me prefer {doing} now")
    differences = listed(merged(facts.differences[:2]))
    return sentences(
        f"{doing} can become my first choice if {differences}, all else being as it is"
    )


ANSWERS: Answers = {"would_change": Answer(would_change, "moves", "foil", "when", "at", "changes")}
