"""An agent's tables as the policy and the records of a robot in a world with known transitions."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

from policies.core.episode import Episode, State
from policies.core.parts import Prediction, Tally
from policies.core.policy_table import Columns, PolicyTable
from policies.learning.agent import Agent
from policies.tabular.mdp import TabularMDP
from policies.tabular.reachability import effects, reachable_rows


class TabularPolicy:
    def __init__(
        self,
        agent: Agent,
        mdp: TabularMDP,
        unslipped: TabularMDP,
        features: Callable[[Sequence[State]], Columns],
    ) -> None:
        self._agent, self._mdp, self._unslipped, self._features = agent, mdp, unslipped, features
        self.has_q = agent.q is not None
        self.by_network = agent.experience.generalises
        self.beside_q = not self.by_network

    def predict(self, episode: Episode) -> Prediction:
        row, q = self._mdp.row(episode.state), self._agent.q
        values = None if q is None else [None if math.isnan(v) else v for v in q[row].tolist()]
        return Prediction(self._agent.choice[row].tolist(), values)

    def tally(self, episode: Episode, action: int) -> Tally:
        seen, pair = self._agent.experience, (self._mdp.row(episode.state), action)
        return Tally(int(seen.tries[pair]), int(seen.successes[pair]), float(seen.p[pair]))

    def table(self) -> PolicyTable:
        return self._table

    @cached_property
    def _table(self) -> PolicyTable:
        rows, choice = reachable_rows(self._mdp), self._agent.choice
        states = tuple(map(self._mdp.states.__getitem__, rows.tolist()))
        return PolicyTable.of(
            states,
            self._features(states),
            choice[rows],
            effects(self._unslipped)[rows],
        )
