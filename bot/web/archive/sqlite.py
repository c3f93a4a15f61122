"""Conversations in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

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

_APPLICATION = int.from_bytes(b"rwhy", "big")
_PAGE = 500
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
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise UserError(
                f"Cannot keep conversations in {path}: {getattr(error, 'strerror', error)}. "
                "Give --store a file in a folder that you can write, or move a damaged one away."
            ) from error

    def _prepare(self) -> None:
        db = self._db
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _SCHEMA:
                    db.execute(statement)
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise UserError(f"{self.name} is another program's database. Choose another --store.")
        check_format(db.execute("PRAGMA user_version").fetchone()[0], self.name)
        db.execute("PRAGMA journal_mode = WAL")  # An export then never holds up a visitor.
        db.execute("PRAGMA synchronous = FULL")  # An answered turn survives a power cut too.

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise Unavailable(f"Cannot use {self.name}: {error}.") from error

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._open() as db:
            return db.execute(query, values).fetchall()

    def tracker(self, key: str) -> str | None:
        rows = self._rows("SELECT tracker FROM trackers WHERE key = ?", key)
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
        return [read_exchange(turn, self.name) for (turn,) in reversed(rows)]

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

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _length(db: sqlite3.Connection, key: str) -> int:
    return db.execute("SELECT max(number) FROM turns WHERE key = ?", (key,)).fetchone()[0] or 0
