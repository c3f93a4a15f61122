"""Rasa's tracker and lock stores, on an archive that is never called on the event loop."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from actions.dialogue.conversation import SLOT
from bot.host.internals import (
    LOCK_POLL,
    DialogueStateTracker,
    Domain,
    InMemoryLockStore,
    InMemoryTrackerStore,
    LockError,
    LockStore,
    SharedLocks,
    SlotSet,
    TrackerStore,
    compact,
)
from bot.web.archive import Archive, Exchange, Overtaken, Unavailable
from bot.web.archive.redis import PREFIX, RedisArchive

# How long a killed server blocks the conversation that it was in. A slower turn is still safe:
# the archive refuses the second of two commits.
LOCK_SECONDS = 10
# The archives give up sooner. This covers the wait for a thread, and a disk that hangs.
DEADLINE_SECONDS = 5
_THREADS = 8
_PROBE_SECONDS = 1  # Anyone may ask for /health, and each probe writes.

Found = TypeVar("Found")


class HeldTrackers(InMemoryTrackerStore):
    """Holds a tracker from the start of a turn to its commit.

    Rasa's own stores would read on the event loop. Their `save` could not join the transcript's
    transaction, and in Redis it would merge the events that `compact` has dropped back in.
    """

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        if sender_id not in self.store:
            return None
        try:
            return self.deserialise_tracker(sender_id, self.store[sender_id])
        except Exception:  # Rasa raises whatever the damage leads to.
            # The actions know what to do with a slot that they cannot read.
            events = [SlotSet(SLOT, "damaged")]
            return compact(DialogueStateTracker.from_events(sender_id, events, self.domain.slots))


class Stores:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._held: dict[str, str] = {}
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="store")
        self._probe: asyncio.Task[None] | None = None
        self._probed_at = 0.0
        self._shared_locks = (
            SharedLocks(archive.client, PREFIX) if isinstance(archive, RedisArchive) else None
        )

    def for_rasa(self, domain: Domain) -> tuple[TrackerStore, LockStore]:
        trackers = HeldTrackers(domain)
        self._held = trackers.store
        # The shared lock is taken in `turn`, because it must outlast Rasa's part of the work.
        return trackers, InMemoryLockStore()

    async def call(self, use: Callable[..., Found], *arguments: object) -> Found:
        """Use the archive from one of the threads that are kept for it, within the deadline."""
        called = asyncio.wrap_future(self._threads.submit(use, *arguments))
        try:
            return await asyncio.wait_for(called, DEADLINE_SECONDS)
        except asyncio.TimeoutError as error:
            raise Unavailable(
                f"Cannot use {self.archive.name}: no answer within {DEADLINE_SECONDS} seconds."
            ) from error

    @asynccontextmanager
    async def turn(self, key: str) -> AsyncIterator[int]:
        """Lock the conversation among all servers, hold its tracker, and give its length.

        What is not committed inside is dropped.
        """
        async with self._locked(key):
            # In this order: if a rival commits between the two, our own commit fails.
            length, tracker = await self.call(
                lambda: (self.archive.length(key), self.archive.tracker(key))
            )
            if tracker is not None:
                self._held[key] = tracker
            try:
                yield length
            finally:
                self._held.pop(key, None)

    async def commit(self, key: str, length: int, turn: Exchange | None) -> None:
        await self.call(self.archive.commit, key, length, turn, self._held.get(key))

    async def check(self) -> None:
        """Raise Unavailable unless a turn could be saved. Those who ask at once share a probe."""
        stale = time.monotonic() - self._probed_at > _PROBE_SECONDS
        if self._probe is None or (self._probe.done() and stale):
            self._probe = asyncio.create_task(self.call(self.archive.probe))
            self._probe.add_done_callback(self._probed)
        await asyncio.shield(self._probe)

    def _probed(self, probe: "asyncio.Task[None]") -> None:
        self._probed_at = time.monotonic()
        _ = probe.cancelled() or probe.exception()  # Or asyncio logs it if the asker has gone.

    @asynccontextmanager
    async def _locked(self, key: str) -> AsyncIterator[None]:
        locks, archive = self._shared_locks, self.archive
        if locks is None or not isinstance(archive, RedisArchive):
            yield
            return

        def guarded(use: Callable[..., Found], *arguments: object) -> Found:
            with archive.connection():
                return use(key, *arguments)

        ticket = await self.call(guarded, locks.issue_ticket, LOCK_SECONDS)
        try:
            while not await self.call(guarded, locks.is_served, ticket):
                await asyncio.sleep(LOCK_POLL)
            yield
        except LockError as error:
            raise Overtaken from error
        finally:
            released = self._threads.submit(guarded, locks.cleanup, ticket)
        with suppress(Unavailable):  # The turn is saved, and the ticket will expire.
            await self.call(released.result)
