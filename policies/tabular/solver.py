"""Exact prospects from every state of a model, under one policy."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from policies.core.suppositions import Unanswerable
from policies.progress import report
from policies.tabular.backups import Chain, band_of, expected_visits, look_further
from policies.tabular.mdp import FAILURE, FLOOR, GOES_ON, SUCCESS, Floats, TabularMDP

# The columns of a table of prospects. The first three sum to 1, and each is 0 only if impossible.
WINS, LOSES, LASTS, MOVES, MOVES_IF_WON = range(5)

ALMOST_ONE = float(np.nextafter(1, 0))
_KEPT_BYTES = 32 * 2**20
_AFFORDABLE_TRANSITIONS = 20_000_000
_AFFORDABLE_BACKUPS = 5_000_000_000  # Transitions times moves: a few seconds.
_BACKUPS_AT_A_TIME = 50_000_000
_LEAST_BACKUP = 1000  # What a move costs in the smallest world, in transitions.
_LONGEST_WALK = 10_000  # With no limit, a failure later than this is not traced to its place.


def share(part: float, rest: float) -> float:
    """The chance of `part`, which despite rounding is 1 if and only if the rest is impossible."""
    return min(float(part), ALMOST_ONE) if rest > 0 else float(part > 0)


def check_affordable(mdp: TabularMDP, moves: int) -> None:
    """Refuse to look further ahead than a visitor would wait for."""
    if max(len(mdp.to), _LEAST_BACKUP) * moves > _AFFORDABLE_BACKUPS:
        raise Unanswerable("too_large")


class Solver:
    """Memory grows with the transitions: of the tables for each number of moves left, it keeps
    only a few at even steps, and works out the others from the nearest one."""

    def __init__(self, mdp: TabularMDP, policy: Floats, move_limit: int | None) -> None:
        self._mdp, self._move_limit = mdp, move_limit
        count = len(mdp.states)
        pair = mdp.pairs()
        source, weight = pair // len(mdp.actions), policy.ravel()[pair] * mdp.probability
        weight = np.where(weight > 0, np.maximum(weight, FLOOR), 0)
        on = (mdp.ending == GOES_ON) & (weight > 0)
        self._matrix = sparse.csr_matrix((weight[on], (source[on], mdp.to[on])), (count, count))
        first, to = self._matrix.indptr.astype(np.uint32), self._matrix.indices.astype(np.uint32)
        self.chain = Chain(
            first,
            to,
            self._matrix.data,
            np.bincount(source, weight * (mdp.ending == SUCCESS), count).astype(float),
            np.bincount(source, weight * (mdp.ending == FAILURE), count).astype(float),
            band_of(first, to),
        )
        at_the_limit = np.zeros((count, 5))
        at_the_limit[:, LASTS] = 1
        self._kept = [at_the_limit]
        self._stride = 1 + (move_limit or 0) // max(4, _KEPT_BYTES // at_the_limit.nbytes)
        self._lock = Lock()
        self._recent = lru_cache(maxsize=4)(self._limited)

    def prospects(self, moves_left: int | None) -> Floats:
        """A row for each state. With no limit, LASTS is the chance of never ending."""
        return self._unlimited if moves_left is None else self._recent(moves_left)

    def sweep(self, lefts: Iterable[int]) -> Iterator[tuple[int, Floats]]:
        """The prospects for each number of moves left, fewest first, at the cost of one solve.

        Each table is valid only until the next is given.
        """
        table, spare, known = None, np.empty_like(self._kept[0]), 0
        for left in sorted(lefts):
            if table is None or left - known > self._stride:
                table = self.prospects(left).copy()
            else:
                further = look_further(self.chain, table, spare, known, left - known)
                table, spare = further, table if (left - known) % 2 else spare
            known = left
            yield left, table

    @property
    def most_bytes(self) -> int:
        """Roughly what it, its tables and its world can come to hold."""
        tables = 5 + (self._move_limit or 0) // self._stride
        return tables * self._kept[0].nbytes + 40 * len(self._mdp.to)

    def success(self, prospects: Floats) -> Floats:
        """The chance of success in each row of prospects, rounded as by `share`."""
        wins, loses, lasts = (prospects[..., column] for column in (WINS, LOSES, LASTS))
        part, rest = (wins + lasts, loses) if self._mdp.outlasting else (wins, loses + lasts)
        return np.where(rest > 0, np.minimum(part, ALMOST_ONE), part > 0)

    def from_start(self) -> float:
        """The chance that a new episode succeeds."""
        return self.from_start_within(self._move_limit)

    def from_start_within(self, moves: int | None) -> float:
        return float(self.success(self._mdp.start @ self.prospects(moves)[:, :MOVES]))

    def chances(self, moves_left: int | None) -> Floats:
        """The chance of success for every state and action."""
        mdp = self._mdp
        after = self.prospects(None if moves_left is None else moves_left - 1)[mdp.to, :MOVES]
        after[mdp.ending == SUCCESS] = 1, 0, 0
        after[mdp.ending == FAILURE] = 0, 1, 0
        pair, pairs = mdp.pairs(), len(mdp.first) - 1
        sums = [np.bincount(pair, mdp.probability * column, pairs) for column in after.T]
        return self.success(np.column_stack(sums)).reshape(mdp.shape)

    def chances_as_met(self, start: Floats, move_limit: int) -> Floats:
        """Each chance as a mean over the moves left at all the times that its state is met.

        Eq. 1 tends to this, since it counts a late try like an early one. In a very large world,
        the chance at the middle of a stretch of moves stands for the whole stretch.
        """
        stretches = min(move_limit, max(10, _AFFORDABLE_TRANSITIONS // len(self._mdp.to)))
        onward, where = self._matrix.T.tocsr(), start
        total, visits = np.zeros(self._mdp.shape), np.zeros((len(start), 1))
        for lefts in np.array_split(np.arange(move_limit, 0, -1), stretches):
            met = np.zeros_like(visits)
            for _ in lefts:
                met[:, 0] += where
                where = onward @ where
            total += met * self.chances(int(lefts[len(lefts) // 2]))
            visits += met
            if where.sum() < 1e-12:
                break
        return np.divide(total, visits, out=self.chances(move_limit), where=visits > 0)

    def onward(self, where: Floats) -> Floats:
        """From the chance of being in each state, that chance after one more move."""
        return where @ self._matrix

    def visits(self, spread: Mapping[int, float], moves_left: int | None) -> Floats:
        """How often a robot that has these chances of being in each state will choose in each."""
        states, shares = np.array(list(spread), np.int64), np.array(list(spread.values()), float)
        moves = _LONGEST_WALK if moves_left is None else moves_left
        return expected_visits(self.chain, states, shares, moves)

    def _limited(self, moves_left: int) -> Floats:
        steps, further = divmod(moves_left, self._stride)
        with self._lock:
            while len(self._kept) <= steps:
                moves = (len(self._kept) - 1) * self._stride
                self._kept.append(self._further(self._kept[-1], moves, self._stride, moves_left))
        return self._further(self._kept[steps], moves_left - further, further, moves_left)

    def _further(self, table: Floats, moves: int, further: int, goal: int) -> Floats:
        """In parts, since the compiled loop hears no Ctrl-C and shows no progress."""
        part = max(1, _BACKUPS_AT_A_TIME // (len(self.chain.to) + len(table)))
        if not further:
            return table
        table, spare = table.copy(), np.empty_like(table)
        for known in range(moves, moves + further, part):
            report("Solving the chances", known / goal)
            found = look_further(
                self.chain, table, spare, known, min(part, moves + further - known)
            )
            table, spare = found, spare if np.shares_memory(found, table) else table
        return table

    @cached_property
    def _unlimited(self) -> Floats:
        """The graph settles what is impossible, and a linear system gives the rest."""
        from scipy.sparse.linalg import splu

        success, failure = self.chain.success, self.chain.failure
        can_win, can_lose = self._reaches(success > 0), self._reaches(failure > 0)
        can_end = can_win | can_lose
        can_last = self._reaches(~can_end)
        table = np.zeros((len(success), 5))
        table[~can_end, LASTS] = 1
        if can_end.any():
            within = self._matrix[can_end][:, can_end]
            solve = splu((sparse.identity(within.shape[0]) - within).tocsc()).solve
            gains = np.column_stack((success, failure, self._matrix @ ~can_end, can_end))
            table[can_end, :MOVES_IF_WON] = solve(gains[can_end])
            table[can_end, MOVES_IF_WON] = solve(table[can_end, WINS])
        possible = np.column_stack((can_win, can_lose, can_last))
        table[:, :MOVES] = np.clip(table[:, :MOVES], FLOOR, 1) * possible
        table[can_last, MOVES] = np.inf
        return table

    def _reaches(self, targets: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether each state is one of the targets or can come to one."""
        return reachable(self._matrix.T, targets)


def reachable(graph: sparse.spmatrix, sources: NDArray[np.bool_]) -> NDArray[np.bool_]:
    from scipy.sparse.csgraph import dijkstra

    if not sources.any():
        return sources
    steps = dijkstra(graph, indices=np.flatnonzero(sources), unweighted=True, min_only=True)
    return np.isfinite(steps)
