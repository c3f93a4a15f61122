"""Learning in a world with known transitions, and watching a fixed policy play in one."""

from dataclasses import replace

import numpy as np

from policies.learning import td_loop as loop
from policies.learning.agent import Agent, Experience, behaviour, greedy
from policies.learning.config import TrainingConfig
from policies.learning.image_learning import NetworkLearner
from policies.learning.planning import planned_q
from policies.progress import Progress, silently
from policies.tabular.mdp import Floats, TabularMDP

# The compiled loop hears no Ctrl-C and shows no progress, so it is run in parts of bounded length.
_MOVES_AT_A_TIME = 5_000_000


class Learner:
    """An agent in training. The result does not depend on how its episodes are split into runs."""

    def __init__(
        self, mdp: TabularMDP, training: TrainingConfig, fixed: Floats | None = None
    ) -> None:
        self._shape, self._training, self._fixed = mdp.shape, training, fixed
        self.episodes = 0
        start = mdp.starts(anywhere=training.random_starts)
        starts = np.flatnonzero(start)
        self._arrays = loop.MDPArrays(
            *(mdp.first, mdp.to, mdp.probability, mdp.reward, mdp.ending),
            starts=starts,
            start_below=np.cumsum(start[starts]),
            move_limit=training.move_limit,
            outlasting=mdp.outlasting,
        )
        selection = loop.SOFTMAX if training.selection == "softmax" else loop.EPSILON_GREEDY
        self._settings = loop.Hyperparameters(
            selection=selection if fixed is None else loop.FIXED,
            off_policy=training.algorithm == "q-learning",
            gamma=float(training.gamma),
            epsilon=float(training.epsilon),
            temperature=float(training.temperature),
            alpha=float(training.alpha),
            alpha_decay=float(training.alpha_decay),
        )
        pairs = len(mdp.first) - 1
        self._tables = loop.Tables(
            q=np.zeros(pairs),
            p=np.zeros(pairs),
            tries=np.zeros(pairs, np.int64),
            successes=np.zeros(pairs, np.int64),
            rng=np.random.SeedSequence(training.seed).generate_state(1, np.uint64).view(np.uint64),
        )

    def run(self, episodes: int, progress: Progress = silently, task: str = "Training") -> None:
        policy = np.empty(0) if self._fixed is None else np.array(self._fixed, float).ravel()
        part = max(1, _MOVES_AT_A_TIME // self._arrays.move_limit)
        for done in range(0, episodes, part):
            progress(task, done / episodes)
            count = min(part, episodes - done)
            loop.play(self._arrays, self._settings, policy, self._tables, self._shape[1], count)
            self.episodes += count

    def experience(self) -> Experience:
        q, p = (table.reshape(self._shape).copy() for table in self._tables[:2])
        tries, successes = (table.reshape(self._shape).copy() for table in self._tables[2:4])
        policy = behaviour(q, self._training) if self._fixed is None else self._fixed
        limit, seed = self._training.move_limit, self._training.seed
        return Experience(tries, successes, p, self.episodes, policy, limit, seed)

    def agent(self) -> Agent:
        """The agent as it is now. It ranks an action that it never tried at its first value, 0."""
        q, experience = self._tables.q.reshape(self._shape), self.experience()
        trained = replace(self._training, episodes=self.episodes)
        return Agent(greedy(q), np.where(experience.tries > 0, q, np.nan), experience, trained)


class Planner(Learner):
    """Solves its Q-values from the transitions, and then plays so that the estimators can learn."""

    def __init__(self, mdp: TabularMDP, training: TrainingConfig) -> None:
        super().__init__(mdp, training, fixed=np.empty(0))
        self._mdp = mdp
        self._q: Floats | None = None

    def run(self, episodes: int, progress: Progress = silently, task: str = "Training") -> None:
        if self._q is None:
            self._q = planned_q(self._mdp, self._training.gamma, progress, task)
            self._fixed = behaviour(self._q, self._training)
        super().run(episodes, progress, task)

    def agent(self) -> Agent:
        assert self._q is not None
        q = np.where(self._mdp.live[:, None], self._q, np.nan)
        return replace(super().agent(), choice=greedy(self._q), q=q)


def learner_for(mdp: TabularMDP, training: TrainingConfig) -> Learner | NetworkLearner:
    if training.algorithm == "value-iteration":
        return Planner(mdp, training)
    return NetworkLearner(mdp, training) if mdp.view else Learner(mdp, training)


def learn(
    mdp: TabularMDP, training: TrainingConfig, progress: Progress = silently, task: str = "Training"
) -> Agent:
    learner = learner_for(mdp, training)
    learner.run(training.episodes, progress, task)
    return learner.agent()


def watch(
    mdp: TabularMDP,
    policy: Floats,
    move_limit: int | None,
    episodes: int = 20_000,
    seed: int = 0,
    progress: Progress = silently,
) -> Experience:
    """What Eq. 1 and Eq. 2 make of a policy that learns nothing more."""
    watching = TrainingConfig(seed=seed, move_limit=move_limit or TrainingConfig.move_limit)
    learner = Learner(mdp, watching, fixed=policy)
    learner.run(episodes, progress, "Watching the agent play")
    return learner.experience()
