"""Takes a live robot's reports into the store, and keeps this server's runs in step with it."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from bot.web.archive import Archive, Unavailable
from bot.web.archive.records import PATIENCE_SECONDS
from policies.core.episode import Move
from policies.files.live_store import Entry, Row, entries
from policies.live.following import Following
from policies.live.reports import Conflict, Report, Unfit
from policies.live.runs import Moment
from policies.progress import Progress, silently

_MOST_WARNINGS = 100
logger = logging.getLogger("robowhy")


class Feed:
    """Every method blocks, and may raise Unavailable."""

    def __init__(self, following: Following, archive: Archive) -> None:
        self.following, self._runs = following, following.runs
        self._store = archive.live(following.scenario.name)
        self._name = archive.name
        self._lock = threading.Lock()
        self._warned: set[Move] = set()

    def catch_up(self, progress: Progress = silently) -> None:
        """Read what other servers have stored, or this one before it was restarted."""
        with self._alone():
            self._read_on(progress)

    def report(self, reports: Sequence[Report]) -> dict[str, Any]:
        """Store the new ones, and acknowledge the last. A refusal keeps those before it."""
        with self._alone():
            while True:
                rows, last, refusal = self._checked(reports)
                if rows and self._store.append(self._runs.length, rows):
                    break
                # Another server may have stored the very moves that seem to be missing here.
                if not self._read_on():
                    if rows:
                        raise Unavailable(f"Live moves were deleted from {self._name}. Restart.")
                    break
            for row in rows:
                self._runs.add(row.entry)
        moves = [self._runs.rules.move(row.entry) for row in rows]
        flaws = [self._flagged(move) for move in moves if move.impossible]
        if refusal:
            raise refusal
        assert last
        named = {"episode": last.episode, "move": last.move, "ending": last.ending}
        return named | {"stored": len(rows), "flaws": list(dict.fromkeys(flaws))}

    def frame(self, moment: Moment) -> str | None:
        """The image that came with the moment's last move, if it is still kept."""
        return self._store.frame(moment.run.positions[moment.move - 1]) if moment.move else None

    def _checked(
        self, reports: Sequence[Report]
    ) -> tuple[list[Row], Entry | None, Unfit | Conflict | None]:
        rows, entry = list[Row](), None
        waiting = defaultdict[str, list[Entry]](list)
        for report in reports:
            try:
                entry = self._runs.rules.entry(report)
                if self._runs.is_new(entry, waiting[entry.episode]):
                    waiting[entry.episode].append(entry)
                    rows.append(Row(entry, report.image))
            except Unfit as error:
                where = f"Move {report.move:,} of the run {str(report.episode)!r}"
                return rows, entry, Unfit(f"{where} does not fit the scenario. {error}")
            except Conflict as error:
                return rows, entry, error
        return rows, entry, None

    def _read_on(self, progress: Progress = silently) -> bool:
        """Whether there was more to read."""
        length = self._runs.length
        for entry in entries(self._store, length, self._name):
            self._runs.add(entry)
            if self._runs.length % 10_000 == 0:
                progress(f"Reading earlier runs ({self._runs.length:,} moves)", None)
        return self._runs.length > length

    def _flagged(self, move: Move) -> str:
        ends = f" and end in {move.ending}" if move.ending else ""
        flaw = (
            f"The scenario's world says that {move.action!r} from {move.before!r} cannot lead to "
            f"{move.after!r}{ends}. It did, so that model has a flaw."
        )
        if move not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(move)
            logger.warning("%s", flaw)
        return flaw

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable(f"Cannot use {self._name}: it is too slow.")
        try:
            yield
        finally:
            self._lock.release()
