"""The runs of a live robot, as its store holds them. Runs may overlap in time."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from policies.core.episode import Action, Episode, Move
from policies.files.live_store import Entry
from policies.live.reports import MOST_MOVES, Conflict, Unfit
from policies.live.rules import Rules


@dataclass(eq=False)
class Run:
    name: str
    number: int  # The position in the store of its first move. It stands in for an episode's seed.
    began: float
    has_frames: bool = False
    moves: list[Move] = field(default_factory=list)  # Their causes are not yet worked out.
    positions: "array[int]" = field(default_factory=lambda: array("q"))
    digests: "array[int]" = field(default_factory=lambda: array("q"))  # To recognise repeats by.
    q: dict[int, dict[Action, float | None]] = field(default_factory=dict)  # By the move's index.
    features: dict[int, dict[str, str]] = field(default_factory=dict)


class Moment(NamedTuple):
    run: Run
    move: int  # The moves made by then.


class Runs:
    """One thread at a time may add moves. Any may read meanwhile, since a run only grows."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.length = 0  # How much of the store has been read.
        self.latest: Moment | None = None
        self.by_name: dict[str, Run] = {}
        self.by_number: dict[int, Run] = {}
        self.finished: list[Run] = []
        self.has_q = False
        self.unfit: set[str] = set()  # The runs that the scenario, as it now is, cannot have.
        self._in_order: list[Run] = []

    def newest(self, most: int, before: Run | None = None) -> Iterator[Run]:
        runs = self._in_order
        end = bisect_left(runs, before.number, key=lambda run: run.number) if before else len(runs)
        older = (runs[index] for index in reversed(range(end)))
        return islice((run for run in older if run.name not in self.unfit), most)

    def going_on_from(self, episode: Episode) -> Run | None:
        """The run that made a move from there. A supposed episode shares only its seed."""
        run, index = self.by_number.get(episode.seed), len(episode.moves)
        is_real = run and index < len(run.moves) and run.moves[index].before == episode.state
        return run if is_real else None

    def is_new(self, entry: Entry, waiting: Sequence[Entry] = ()) -> bool:
        """False for a repeat. `waiting` are the new entries of its run that are not stored yet."""
        name, run = repr(entry.episode), self.by_name.get(entry.episode)
        if entry.episode in self.unfit:
            raise Conflict(
                f"The run {name} is stored, but from another version of the scenario. Give this "
                "run a new name."
            )
        stored = len(run.moves) if run else 0
        made = stored + len(waiting)
        if entry.move <= made:
            index = entry.move - 1
            if run and index < stored:
                was, digest = run.moves[index], run.digests[index]
            else:
                twin = waiting[index - stored]
                was, digest = self.rules.move(twin), _digest(twin)
            if digest == _digest(entry):
                return False
            alike = was == self.rules.move(entry)
            ended = f", ending in {was.ending}" if was.ending else ""
            raise Conflict(
                f"Move {entry.move:,} of the run {name} conflicts with the one that is stored: "
                f"{was.action!r} from {was.before!r} to {was.after!r}{ended}"
                f"{', with other `features` or `q`' * alike}. Give each run a name of its own."
            )
        last = self.rules.move(waiting[-1]) if waiting else run.moves[-1] if run else None
        if last and last.ending:
            raise Conflict(
                f"The run {name} ended in {last.ending} with move {made:,}. Give the next run a "
                "new name. If this one did not end, mend the scenario's world or `move_limit`."
            )
        if entry.move > made + 1:
            raise Conflict(
                f"There is a gap: this is move {entry.move:,} of the run {name}, but move "
                f"{made + 1:,} has not been reported. Send that first."
            )
        if last and last.after != entry.state:
            raise Conflict(
                f"Move {entry.move:,} of the run {name} is from {entry.state!r}, which conflicts "
                f"with move {made:,}: that led to {last.after!r}. If the robot was put elsewhere, "
                "begin a new run."
            )
        if entry.move > MOST_MOVES:
            raise Conflict(f"A run may have {MOST_MOVES:,} moves. Begin a new one.")
        return True

    def add(self, entry: Entry) -> None:
        """Take the store's next entry."""
        position, run = self.length, self.by_name.get(entry.episode)
        try:
            move = self.rules.move(entry)
            fits = self.is_new(entry)
        except (Unfit, Conflict):
            fits = False
        if not fits:
            self.unfit.add(entry.episode)
            self.by_name.pop(entry.episode, None)
            if self.latest and self.latest.run is run:
                self.latest = next((Moment(each, len(each.moves)) for each in self.newest(1)), None)
        else:
            self._extend(run or Run(entry.episode, position, entry.time), entry, move)
        self.length += 1

    def _extend(self, run: Run, entry: Entry, move: Move) -> None:
        index = len(run.moves)
        if entry.q:
            run.q[index], self.has_q = entry.q, True
        run.has_frames |= entry.has_frame
        if entry.features:
            run.features[index] = entry.features
        run.positions.append(self.length)
        run.digests.append(_digest(entry))
        run.moves.append(move)  # Only now may a reader see it.
        if index == 0:
            self.by_name[run.name] = self.by_number[run.number] = run
            self._in_order.append(run)
        if move.ending:
            self.finished.append(run)
        self.latest = Moment(run, index + 1)


def _digest(entry: Entry) -> int:
    """The image is left out, so that a client which has had to drop it can repeat the rest."""
    names = entry.state, entry.action, entry.next_state, entry.ending
    return hash(repr((names, sorted(entry.features.items()), sorted((entry.q or {}).items()))))
