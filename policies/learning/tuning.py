"""Training with no settings: try harder until the agent is near the best possible rate."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from policies.core.suppositions import Unanswerable
from policies.learning.agent import Agent
from policies.learning.config import TrainingConfig
from policies.learning.tabular_learning import Learner, learn
from policies.progress import Progress
from policies.tabular.mdp import Floats, TabularMDP
from policies.tabular.optimal import best_ever, best_within
from policies.tabular.solver import Solver, check_affordable

NEAR = 0.99  # Of the best possible rate. An agent with the plain defaults is kept from here on.
_AIM = 0.995
_FAR_SIGHTED = 0.99
_MOST_STEPS = 15_000_000  # Of further trial and error: about a second.
_MOST_PAIRS = 20_000  # With more, so few steps teach too little.
_PLANNED_GAMMAS = (0.99, 0.999, 0.9999)  # A higher one takes longer ways to avoid smaller risks.


@dataclass(frozen=True)
class Task:
    """A world as the agent is to play it."""

    unslipped: TabularMDP
    slip: float
    mdp: TabularMDP  # With that slip.
    move_limit: int | None

    def best_rate(self) -> float | None:
        """The best chance that a new episode succeeds. None if that costs too much to solve."""
        actions = np.arange(len(self.mdp.actions))
        try:
            if self.move_limit is None:
                return float(self.mdp.start @ best_ever(self.mdp, actions))
            mdp, slip = (self.mdp, 0.0) if self.slip > 0.5 else (self.unslipped, self.slip)
            check_affordable(mdp, self.move_limit)
            return float(mdp.start @ best_within(mdp, slip, actions, self.move_limit))
        except Unanswerable:
            return None

    def rate(self, choice: Floats) -> float:
        """The chance that a new episode succeeds under this policy, with no exploration."""
        return Solver(self.mdp, choice, self.move_limit).from_start()


def tuned(task: Task, training: TrainingConfig, progress: Progress, doing: str) -> Agent:
    """The first agent that comes near the best possible rate, or else the best that was found."""
    found = learn(task.mdp, training, progress, doing)
    found_rate = task.rate(found.choice)
    if found_rate < NEAR and (best := task.best_rate()) and found_rate < NEAR * best:
        for agent in _further_agents(task.mdp, training, progress, f"{doing} further"):
            if (rate := task.rate(agent.choice)) > found_rate:
                found, found_rate = agent, rate
            if rate >= _AIM * best:
                break
    return replace(found, tuned=True)


def _further_agents(
    mdp: TabularMDP, training: TrainingConfig, progress: Progress, doing: str
) -> Iterator[Agent]:
    """By trial and error for as long as that is cheap, and then by planning."""
    if len(mdp.first) <= _MOST_PAIRS:
        learner, steps = Learner(mdp, replace(training, gamma=_FAR_SIGHTED)), 0
        while 2 * steps < _MOST_STEPS:
            learner.run(learner.episodes or training.episodes, progress, doing)
            yield (agent := learner.agent())
            steps = agent.experience.steps
    for gamma in _PLANNED_GAMMAS:
        planning = replace(training, algorithm="value-iteration", gamma=gamma)
        yield learn(mdp, planning, progress, doing)
