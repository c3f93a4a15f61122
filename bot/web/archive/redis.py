"""Conversations in Redis, for several servers at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
import redis

from bot.web.archive.records import (
    FORMAT,
    PATIENCE_SECONDS,
    Exchange,
    Overtaken,
    Unavailable,
    check_format,
    read_exchange,
    readable_exchanges,
)
from policies.errors import UserError
from policies.files.live_store import RedisLiveStore
from robot_bridge.closeable import Closeable

PREFIX = "robowhy"
_TRACKER = f"{PREFIX}:tracker:"  # Where Rasa's RedisTrackerStore would look, given our prefix.
_TURNS = f"{PREFIX}:turns:"
_REQUESTS = f"{PREFIX}:requests:"
_PAGE = 500


class RedisArchive(Closeable):
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self.name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
            self.client = redis.Redis.from_url(
                url,
                decode_responses=True,
                encoding_errors="replace",  # Damage is found by whoever reads the JSON.
                socket_timeout=PATIENCE_SECONDS,
                socket_connect_timeout=PATIENCE_SECONDS,
            )
            with self.connection() as client:
                client.setnx(f"{PREFIX}:format", FORMAT)
                check_format(client.get(f"{PREFIX}:format"), self.name)
        except (ValueError, TypeError) as error:  # Their messages may quote the password.
            raise UserError("Write --store as redis://[:PASSWORD@]HOST:PORT/DB.") from error

    @contextmanager
    def connection(self) -> Iterator[Any]:
        """The client, whose errors become the archive's."""
        try:
            yield self.client
        except redis.WatchError as error:
            if error.__context__ is None:  # Otherwise it stands for a lost connection.
                raise Overtaken from error
            raise Unavailable(f"Cannot use {self.name}: {error.__context__}") from error
        except redis.RedisError as error:
            raise Unavailable(
                f"Cannot use {self.name}: {str(error).rstrip('.')}. "
                "Check that redis-server runs there, and the address and password in --store."
            ) from error

    def tracker(self, key: str) -> str | None:
        with self.connection() as client:
            return client.get(_TRACKER + key)

    def length(self, key: str) -> int:
        with self.connection() as client:
            return client.llen(_TURNS + key)

    def answered(self, key: str, request_id: str) -> Exchange | None:
        with self.connection() as client:
            index = client.hget(_REQUESTS + key, request_id)
            return (
                None
                if index is None
                else read_exchange(client.lindex(_TURNS + key, index), self.name)
            )

    def latest(self, key: str, most: int) -> list[Exchange]:
        with self.connection() as client:
            return list(readable_exchanges(client.lrange(_TURNS + key, -most, -1)))

    def commit(self, key: str, length: int, turn: Exchange | None, tracker: str | None) -> None:
        with self.connection() as client, client.pipeline() as transaction:
            transaction.watch(_TURNS + key)
            if transaction.llen(_TURNS + key) != length:
                raise Overtaken
            transaction.multi()
            if tracker:
                transaction.set(_TRACKER + key, tracker)
            if turn:
                transaction.rpush(_TURNS + key, msgspec.json.encode(turn))
                if turn.request_id is not None:
                    transaction.hset(_REQUESTS + key, turn.request_id, length)
            transaction.execute()

    def turns(self) -> Iterator[Exchange]:
        with self.connection() as client:
            for key in sorted(set(client.scan_iter(f"{_TURNS}*", count=_PAGE))):
                for start in range(0, client.llen(key), _PAGE):
                    for turn in client.lrange(key, start, start + _PAGE - 1):
                        yield read_exchange(turn, self.name)

    def trackers(self) -> Iterator[tuple[str, str]]:
        with self.connection() as client:
            for name in client.scan_iter(f"{_TRACKER}*", count=_PAGE):
                if (tracker := client.get(name)) is not None:
                    yield name.removeprefix(_TRACKER), tracker

    def forget(self, conversations: Iterable[tuple[str, str]]) -> None:
        for key, tracker in conversations:
            with suppress(Overtaken), self.connection() as client, client.pipeline() as transaction:
                transaction.watch(_TRACKER + key)
                if transaction.get(_TRACKER + key) == tracker:
                    transaction.multi()
                    transaction.delete(_TRACKER + key, _TURNS + key, _REQUESTS + key).execute()

    def live(self, robot: str) -> RedisLiveStore:
        return RedisLiveStore(self.connection, robot)

    def probe(self) -> None:
        with self.connection() as client:  # A ping would pass when it is full, or a replica.
            client.set(f"{PREFIX}:probe", "", px=1)

    def close(self) -> None:
        self.client.close()
