"""Deleting conversations that nobody has used for a while."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import msgspec

from bot.web.archive import Archive, Unavailable

_DAY = 24 * 3600
_LONGEST_PAUSE = 3600
logger = logging.getLogger("robowhy")


class _Event(msgspec.Struct):
    timestamp: float


class _Tracker(msgspec.Struct):
    events: list[_Event]


@contextmanager
def keeping(archive: Archive, days: float | None) -> Iterator[None]:
    """Delete older conversations in the background, now and then. None keeps them for ever."""
    stopping = threading.Event()

    def sweep(period: float) -> None:
        while not stopping.is_set():
            try:
                expire(archive, time.time() - period)
            except Unavailable as error:
                if not stopping.is_set():
                    logger.error("Old conversations were not deleted. %s", error)
            stopping.wait(min(max(period / 10, 1), _LONGEST_PAUSE))

    if days is not None:
        threading.Thread(target=sweep, args=[days * _DAY], name="retention", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def expire(archive: Archive, before: float) -> None:
    """Delete each conversation, whole, that was last used before this Unix time."""
    archive.forget(
        (key, tracker)
        for key, tracker in archive.trackers()
        if _last_use(archive, key, tracker) < before
    )


def _last_use(archive: Archive, key: str, tracker: str) -> float:
    """Every turn and every load of the page stamps the tracker's events anew."""
    try:
        return max(event.timestamp for event in msgspec.json.decode(tracker, type=_Tracker).events)
    except (msgspec.DecodeError, ValueError):
        turns = archive.latest(key, 1)
        return datetime.fromisoformat(turns[0].time).timestamp() if turns else 0
