"""Conversations in Redis, for several servers at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import msgspec
import redis

from bot.web.archive.records import (
    FORMAT,
    Exchange,
    Overtaken,
    Unavailable,
    check_format,
    read_exchange,
)
from policies.errors import UserError
from robot_bridge.closeable import Closeable

PREFIX = "robowhy"
_TRACKER = f"{PREFIX}:tracker:"  # Where Rasa's RedisTrackerStore looks, given our prefix.
_TURNS = f"{PREFIX}:turns:"
_REQUESTS = f"{PREFIX}:requests:"
_PAGE = 500
_PATIENCE = 2  # Seconds. Rasa's stores call Redis on the event loop, so all visitors wait.


class RedisArchive(Closeable):
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self.name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
            self.client = redis.Redis.from_url(
                url,
                decode_responses=True,
                socket_timeout=_PATIENCE,
                socket_connect_timeout=_PATIENCE,
            )
            with self._open() as client:
                client.setnx(f"{PREFIX}:format", FORMAT)
                check_format(client.get(f"{PREFIX}:format"), self.name)
        except (ValueError, TypeError) as error:  # Their messages may quote the password.
            raise UserError("Write --store as redis://[:PASSWORD@]HOST:PORT/DB.") from error

    @contextmanager
    def _open(self) -> Iterator[Any]:
        try:
            yield self.client
        except redis.WatchError as error:
            raise Overtaken from error
        except redis.RedisError as error:
            raise Unavailable(
                f"Cannot use {self.name}: {str(error).rstrip('.')}. "
                "Check that redis-server runs there, and the address and password in --store."
            ) from error

    def tracker(self, key: str) -> str | None:
        with self._open() as client:
            return client.get(_TRACKER + key)

    def length(self, key: str) -> int:
        with self._open() as client:
            return client.llen(_TURNS + key)

    def answered(self, key: str, request_id: str) -> Exchange | None:
        with self._open() as client:
            index = client.hget(_REQUESTS + key, request_id)
            return (
                None
                if index is None
                else read_exchange(client.lindex(_TURNS + key, index), self.name)
            )

    def latest(self, key: str, most: int) -> list[Exchange]:
        with self._open() as client:
            return [
                read_exchange(turn, self.name) for turn in client.lrange(_TURNS + key, -most, -1)
            ]

    def commit(self, key: str, length: int, turn: Exchange | None, tracker: str | None) -> None:
        with self._open() as client, client.pipeline() as transaction:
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
        with self._open() as client:
            for key in sorted(set(client.scan_iter(f"{_TURNS}*", count=_PAGE))):
                for start in range(0, client.llen(key), _PAGE):
                    for turn in client.lrange(key, start, start + _PAGE - 1):
                        yield read_exchange(turn, self.name)

    def close(self) -> None:
        self.client.close()
