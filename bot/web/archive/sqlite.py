"""Conversations in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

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
from policies.files.live_store import SqliteLiveStore
from robot_bridge.closeable import Closeable

_APPLICATION = int.from_bytes(b"rwhy", "big")
_PAGE = 500
_PROBE_BYTES = 64 * 1024  # More than a turn writes.
_SCHEMA = (
    "CREATE TABLE trackers (key TEXT PRIMARY KEY, tracker TEXT NOT NULL)",
    "CREATE TABLE turns (key TEXT NOT NULL, number INTEGER NOT NULL, request_id TEXT,"
    " turn TEXT NOT NULL, PRIMARY KEY (key, number), UNIQUE (key, request_id))",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)


class SqliteArchive(Closeable):
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._lock = threading.Lock()
        try:
            if not path.exists():
                path.touch(mode=0o600)  # It will hold visitors' words.
            self._db = sqlite3.connect(
                path, PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            # Damage is found by whoever reads the JSON.
            self._db.text_factory = lambda text: text.decode(errors="replace")
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise UserError(
                f"Cannot keep conversations in {path}: {getattr(error, 'strerror', error)}. "
                "Give --store a file in a folder that you can write, or move a damaged one away."
            ) from error

    def _prepare(self) -> None:
        db = self._db
        if _is_empty(db):  # Otherwise take no lock: an export must work beside another program's.
            with db:
                db.execute("BEGIN IMMEDIATE")
                for statement in _SCHEMA if _is_empty(db) else ():
                    db.execute(statement)
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise UserError(f"{self.name} is another program's database. Choose another --store.")
        check_format(db.execute("PRAGMA user_version").fetchone()[0], self.name)
        db.execute("PRAGMA journal_mode = WAL")  # An export then never holds up a visitor.
        db.execute("PRAGMA synchronous = FULL")  # An answered turn survives a power cut too.
        db.execute("PRAGMA secure_delete = ON")  # Or expired words would stay in free pages.

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable(f"Cannot use {self.name}: it is locked, or its disk is too slow.")
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise Unavailable(f"Cannot use {self.name}: {error}.") from error
        finally:
            self._lock.release()

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._open() as db:
            return db.execute(query, values).fetchall()

    def tracker(self, key: str) -> str | None:
        rows = self._rows("SELECT CAST(tracker AS TEXT) FROM trackers WHERE key = ?", key)
        return rows[0][0] if rows else None

    def length(self, key: str) -> int:
        with self._open() as db:
            return _length(db, key)

    def answered(self, key: str, request_id: str) -> Exchange | None:
        rows = self._rows(
            "SELECT turn FROM turns WHERE key = ? AND request_id = ?", key, request_id
        )
        return read_exchange(rows[0][0], self.name) if rows else None

    def latest(self, key: str, most: int) -> list[Exchange]:
        rows = self._rows(
            "SELECT turn FROM turns WHERE key = ? ORDER BY number DESC LIMIT ?", key, most
        )
        return list(readable_exchanges(turn for (turn,) in reversed(rows)))

    def commit(self, key: str, length: int, turn: Exchange | None, tracker: str | None) -> None:
        with self._open() as db:
            db.execute("BEGIN IMMEDIATE")
            if _length(db, key) != length:
                raise Overtaken
            if tracker:
                db.execute("INSERT OR REPLACE INTO trackers VALUES (?, ?)", (key, tracker))
            if turn:
                row = (key, turn.number, turn.request_id, msgspec.json.encode(turn).decode())
                db.execute("INSERT INTO turns VALUES (?, ?, ?, ?)", row)

    def turns(self) -> Iterator[Exchange]:
        query = (
            "SELECT key, number, turn FROM turns WHERE (key, number) > (?, ?) "
            "ORDER BY key, number LIMIT ?"
        )
        after = ("", 0)
        while rows := self._rows(query, *after, _PAGE):
            yield from (read_exchange(row[2], self.name) for row in rows)
            after = rows[-1][:2]

    def trackers(self) -> Iterator[tuple[str, str]]:
        query = "SELECT key, CAST(tracker AS TEXT) FROM trackers WHERE key > ? ORDER BY key LIMIT ?"
        after = ""
        while rows := self._rows(query, after, _PAGE):
            yield from rows
            after = rows[-1][0]

    def forget(self, conversations: Iterable[tuple[str, str]]) -> None:
        query = "SELECT CAST(tracker AS TEXT) FROM trackers WHERE key = ?"
        remaining = iter(conversations)
        while batch := list(islice(remaining, _PAGE // 10)):  # Visitors' commits come in between.
            with self._open() as db:
                db.execute("BEGIN IMMEDIATE")
                for key, tracker in batch:
                    if db.execute(query, (key,)).fetchone() == (tracker,):
                        db.execute("DELETE FROM trackers WHERE key = ?", (key,))
                        db.execute("DELETE FROM turns WHERE key = ?", (key,))
        self._rows("PRAGMA wal_checkpoint(TRUNCATE)")  # The log holds the words too.

    def live(self, robot: str) -> SqliteLiveStore:
        store = SqliteLiveStore(self._open, robot)
        store.create()  # Version 0.1.0 ignores its tables, so the format is still the same.
        return store

    def probe(self) -> None:
        # Two transactions, since one that is rolled back never meets the full disk.
        self._rows("INSERT OR REPLACE INTO trackers VALUES ('', randomblob(?))", _PROBE_BYTES)
        self._rows("DELETE FROM trackers WHERE key = ''")

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _is_empty(db: sqlite3.Connection) -> bool:
    return not db.execute("SELECT 1 FROM sqlite_master").fetchall()


def _length(db: sqlite3.Connection, key: str) -> int:
    return db.execute("SELECT max(number) FROM turns WHERE key = ?", (key,)).fetchone()[0] or 0
