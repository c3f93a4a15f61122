"""Learning from images: one network gives the Q-values and the P-values of Eq. 2."""

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from policies.learning import td
from policies.learning.agent import Agent, Experience, behaviour, greedy
from policies.learning.config import TrainingConfig
from policies.learning.network import Network
from policies.progress import Progress, silently
from policies.tabular.mdp import GOES_ON, SUCCESS, Counts, Floats, Pixels, TabularMDP

_HIDDEN = 32
_RATE = 3e-3
# Episodes played side by side. Their moves make a varied batch, so no replay memory is needed,
# and SARSA stays on-policy.
_AT_ONCE = 64
_IMAGES_AT_A_TIME = 4096


class NetworkLearner:
    """Semi-gradient SARSA or Q-learning. Only Eq. 1, which counts, is told the true states."""

    def __init__(self, mdp: TabularMDP, training: TrainingConfig) -> None:
        self._mdp, self._training = mdp, training
        self._rng = np.random.default_rng(training.seed)
        self._start = mdp.starts(anywhere=training.random_starts)
        self._starts_below = np.cumsum(self._start)
        self._outcomes_below = np.concatenate(([0], np.cumsum(mdp.probability)))
        sample = self._images(self._rng.choice(np.flatnonzero(mdp.live), 1024))
        self._mean_image = sample.mean(axis=0)
        self._network = Network(sample.shape[1], _HIDDEN, 2 * len(mdp.actions), self._rng)
        self._tries, self._successes = np.zeros((2, len(mdp.first) - 1), np.int64)
        self._trails = np.zeros((_AT_ONCE, training.move_limit), np.int64)
        self._moves = np.zeros(_AT_ONCE, np.int64)
        self._states = self._fresh_starts(_AT_ONCE)
        self._inputs = self._seen(self._states)
        self._actions = self._rng.integers(len(mdp.actions), size=_AT_ONCE)
        self._ended = 0
        self.episodes = 0

    def run(self, episodes: int, progress: Progress = silently, task: str = "Training") -> None:
        before, self.episodes = self.episodes, self.episodes + episodes
        with threadpool_limits(1):  # Threads only slow matrices this small, and change the sums.
            while self._ended < self.episodes:
                progress(task, (self._ended - before) / episodes)
                self._advance()

    def agent(self) -> Agent:
        """The network's verdict on the image of every state."""
        mdp = self._mdp
        rows = np.flatnonzero(mdp.live)
        outputs = np.zeros((len(mdp.states), 2 * len(mdp.actions)))
        with threadpool_limits(1):
            for part in np.array_split(rows, 1 + len(rows) // _IMAGES_AT_A_TIME):
                outputs[part] = self._network.forward(self._seen(part))[1]
        q, logits = np.hsplit(outputs, 2)
        tries, successes = (t.reshape(mdp.shape).copy() for t in (self._tries, self._successes))
        experience = Experience(
            *(tries, successes, expit(logits), self.episodes),
            policy=behaviour(q, self._training),
            move_limit=self._training.move_limit,
            seed=self._training.seed,
            generalises=True,
        )
        return Agent(greedy(q), q, experience)

    def _advance(self) -> None:
        """One move in each episode, and one update from them all."""
        mdp, count, every = self._mdp, len(self._mdp.actions), np.arange(_AT_ONCE)
        pairs = self._states * count + self._actions
        rolls = self._outcomes_below[mdp.first[pairs]] + self._rng.random(_AT_ONCE)
        outcomes = np.searchsorted(self._outcomes_below, rolls, "right") - 1
        outcomes = outcomes.clip(mdp.first[pairs], mdp.first[pairs + 1] - 1)
        self._trails[every, self._moves] = pairs
        self._moves += 1
        goes_on, won = mdp.ending[outcomes] == GOES_ON, mdp.ending[outcomes] == SUCCESS
        over = ~goes_on | (self._moves == self._training.move_limit)

        states = np.where(goes_on, mdp.to[outcomes], self._states)
        inputs = self._seen(states)
        q_next, logits_next = np.hsplit(self._network.forward(inputs)[1], 2)
        actions = self._choose(q_next)
        off_policy = self._training.algorithm == "q-learning"
        ahead = q_next.max(axis=1) if off_policy else q_next[every, actions]
        self._learn(
            td.q_target(mdp.reward[outcomes], self._training.gamma, ahead, ~goes_on),
            td.p_target(expit(logits_next[every, actions]), over, won),
        )

        for index in np.flatnonzero(over):
            trail = self._trails[index, : self._moves[index]]
            np.add.at(self._tries, trail, 1)
            np.add.at(self._successes, trail, int(won[index]))
        if over.any():
            self._ended += int(over.sum())
            self._moves[over] = 0
            states[over] = self._fresh_starts(over.sum())
            inputs[over] = self._seen(states[over])
            actions[over] = self._choose(self._network.forward(inputs[over])[1][:, :count])
        self._states, self._inputs, self._actions = states, inputs, actions

    def _learn(self, q_target: Floats, p_target: Floats) -> None:
        """Squared error for Q and cross-entropy for P, so each gradient is the TD error."""
        hidden, outputs = self._network.forward(self._inputs)
        q_at = np.arange(_AT_ONCE), self._actions
        p_at = np.arange(_AT_ONCE), self._actions + len(self._mdp.actions)
        errors = np.zeros_like(outputs)
        errors[q_at] = outputs[q_at] - q_target
        errors[p_at] = expit(outputs[p_at]) - p_target
        rate = _RATE * min(1, 2 * (1.02 - self._ended / self._training.episodes))
        gradients = self._network.gradients(self._inputs, hidden, errors / _AT_ONCE)
        self._network.descend(gradients, max(rate, 0))

    def _choose(self, q: Pixels) -> Counts:
        below = behaviour(q.astype(float), self._training).cumsum(axis=1)[:, :-1]
        return (self._rng.random((len(q), 1)) >= below).sum(axis=1)

    def _fresh_starts(self, count: int) -> Counts:
        rolls = self._rng.random(count) * self._starts_below[-1]
        return np.searchsorted(self._starts_below, rolls, "right")

    def _images(self, states: Counts) -> Pixels:
        assert self._mdp.view
        return self._mdp.view(states).reshape(len(states), -1)

    def _seen(self, states: Counts) -> Pixels:
        return self._images(states) - self._mean_image
