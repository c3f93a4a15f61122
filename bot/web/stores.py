"""Rasa's tracker and lock stores, on an archive."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from typing import TypeVar

import redis

from bot.host.internals import (
    DialogueStateTracker,
    Domain,
    InMemoryLockStore,
    InMemoryTrackerStore,
    LockError,
    LockStore,
    TrackerStore,
    redis_stores,
)
from bot.web.archive import Archive, Exchange, Overtaken, Unavailable
from bot.web.archive.redis import PREFIX, RedisArchive

# How long a killed server blocks the conversation that it was in. A slower turn is still safe:
# the archive refuses the second of two commits.
LOCK_SECONDS = 10

Found = TypeVar("Found")


class ArchivedTrackers(TrackerStore):
    """Reads trackers from SQLite, as RedisTrackerStore reads them from Redis."""

    def __init__(self, domain: Domain, archive: Archive) -> None:
        super().__init__(domain)
        self._archive = archive

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        stored = self._archive.tracker(sender_id)  # Without a thread, as in `Stores.read`.
        return None if stored is None else self.deserialise_tracker(sender_id, stored)


class HeldTrackers(InMemoryTrackerStore):
    """Holds the saves of a turn until it is committed, in front of a store that lasts.

    Rasa's own `save` could not join the transcript's transaction, and in Redis it would also merge
    the events that `compact` has dropped back in.
    """

    def __init__(self, domain: Domain, lasting: TrackerStore) -> None:
        super().__init__(domain)
        self._lasting = lasting

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        if sender_id in self.store:
            return await super().retrieve(sender_id)
        return await self._lasting.retrieve(sender_id)


class Stores:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._held: dict[str, str] = {}
        self._shared_locks: LockStore | None = None

    def for_rasa(self, domain: Domain) -> tuple[TrackerStore, LockStore]:
        if isinstance(self.archive, RedisArchive):
            lasting, self._shared_locks = redis_stores(domain, self.archive.client, PREFIX)
        else:
            lasting = ArchivedTrackers(domain, self.archive)
        trackers = HeldTrackers(domain, lasting)
        self._held = trackers.store
        # The shared lock is taken in `turn`, because it must outlast Rasa's part of the work.
        return trackers, InMemoryLockStore()

    @asynccontextmanager
    async def turn(self, key: str) -> AsyncIterator[None]:
        """Keeps other servers out of the conversation. What is not committed inside is dropped."""
        try:
            async with (
                self._shared_locks.lock(key, LOCK_SECONDS) if self._shared_locks else nullcontext()
            ):
                yield
        except LockError as error:
            raise Overtaken from error
        except redis.RedisError as error:
            raise Unavailable(f"Cannot use {self.archive.name}: {error}") from error
        finally:
            self._held.pop(key, None)

    async def read(self, lookup: Callable[..., Found], *keys: object) -> Found:
        """Call `lookup`, in a thread only for Redis: SQLite answers before a thread would wake."""
        if isinstance(self.archive, RedisArchive):
            return await asyncio.to_thread(lookup, *keys)
        return lookup(*keys)

    async def commit(self, key: str, length: int, turn: Exchange | None) -> None:
        await asyncio.to_thread(self.archive.commit, key, length, turn, self._held.get(key))
