"""The moves that live robots reported, in the server's store: one numbered list for each robot.

A list only grows, and a writer says how long it believes the list to be. So several servers can
share one, and each learns of the others' moves by reading on from where it was.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

import msgspec

from policies.errors import UserError

FORMAT = 1
FRAMES_KEPT = 2000  # The images of this many of a robot's latest moves.
_PAGE = 5000


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One move as it is stored, in the world's own names."""

    format: int
    episode: str
    move: int  # From 1.
    state: str
    action: str
    next_state: str
    ending: str | None = None
    features: dict[str, str] = {}  # These two are as they were before the move.
    q: dict[str, float | None] | None = None
    has_frame: bool = False
    time: float = 0.0  # When it arrived, as a Unix time.


class Row(NamedTuple):
    entry: Entry
    frame: str | None  # An image, in base64.


class LiveStore(Protocol):
    """Positions count from 0. Every method blocks, and may be called from any thread."""

    def page(self, position: int) -> list[str]:
        """Some of the stored entries, from that position on."""

    def append(self, length: int, rows: Sequence[Row]) -> bool:
        """Write all the rows. It writes none, and gives False, if the list has another length."""

    def frame(self, position: int) -> str | None: ...


def entries(store: LiveStore, position: int, name: str) -> Iterator[Entry]:
    """All that the store holds from that position on. `name` is the store's, for errors."""
    while page := store.page(position):
        for stored in page:
            position += 1
            try:
                entry = _DECODER.decode(stored)
            except msgspec.DecodeError as error:
                raise UserError(
                    f"Live move {position:,} in {name} is damaged ({error}). Restore it from a "
                    "backup, or choose another store."
                ) from error
            if entry.format > FORMAT:
                raise UserError(f"A newer robowhy stored the live moves in {name}. Upgrade.")
            yield entry
        if len(page) < _PAGE:
            return


_DECODER = msgspec.json.Decoder(Entry)


def _text(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()


class SqliteLiveStore:
    def __init__(
        self, transaction: Callable[[], AbstractContextManager[sqlite3.Connection]], robot: str
    ) -> None:
        self._transaction, self._robot = transaction, robot

    @staticmethod
    def robots(db: sqlite3.Connection) -> list[str]:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'live_moves'").fetchone():
            raise sqlite3.DatabaseError("it is not a store of `robowhy serve --live`")
        return [name for (name,) in db.execute("SELECT DISTINCT robot FROM live_moves")]

    def create(self) -> None:
        with self._transaction() as db:
            for table, column in (("live_moves", "entry"), ("live_frames", "frame")):
                db.execute(
                    f"CREATE TABLE IF NOT EXISTS {table} (robot TEXT NOT NULL, position INTEGER "
                    f"NOT NULL, {column} TEXT NOT NULL, PRIMARY KEY (robot, position))"
                )

    def page(self, position: int) -> list[str]:
        query = "SELECT entry FROM live_moves WHERE robot = ? AND position >= ? ORDER BY position"
        with self._transaction() as db:
            found = db.execute(f"{query} LIMIT ?", (self._robot, position, _PAGE))
            return [entry for (entry,) in found]

    def append(self, length: int, rows: Sequence[Row]) -> bool:
        robot, numbered = self._robot, list(enumerate(rows, length))
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            query = "SELECT coalesce(max(position) + 1, 0) FROM live_moves WHERE robot = ?"
            if db.execute(query, (robot,)).fetchone() != (length,):
                return False
            db.executemany(
                "INSERT INTO live_moves VALUES (?, ?, ?)",
                ((robot, position, _text(row.entry)) for position, row in numbered),
            )
            db.executemany(
                "INSERT OR REPLACE INTO live_frames VALUES (?, ?, ?)",
                ((robot, position, row.frame) for position, row in numbered if row.frame),
            )
            oldest = length + len(rows) - FRAMES_KEPT
            db.execute("DELETE FROM live_frames WHERE robot = ? AND position < ?", (robot, oldest))
        return True

    def frame(self, position: int) -> str | None:
        query = "SELECT frame FROM live_frames WHERE robot = ? AND position = ?"
        with self._transaction() as db:
            found = db.execute(query, (self._robot, position)).fetchone()
        return found[0] if found else None


_APPEND = """
local length, kept = tonumber(ARGV[1]), tonumber(ARGV[2])
if redis.call('llen', KEYS[1]) ~= length then return 0 end
for n = 3, #ARGV, 2 do
    redis.call('rpush', KEYS[1], ARGV[n])
    if ARGV[n + 1] ~= '' then redis.call('hset', KEYS[2], length, ARGV[n + 1]) end
    redis.call('hdel', KEYS[2], length - kept)
    length = length + 1
end
return 1
"""


class RedisLiveStore:
    MOVES, FRAMES = "robowhy:live:moves:", "robowhy:live:frames:"

    def __init__(self, connection: Callable[[], AbstractContextManager[Any]], robot: str) -> None:
        self._connection = connection
        self._moves, self._frames = self.MOVES + robot, self.FRAMES + robot

    @classmethod
    def robots(cls, client: Any) -> list[str]:
        return sorted({key.removeprefix(cls.MOVES) for key in client.scan_iter(f"{cls.MOVES}*")})

    def page(self, position: int) -> list[str]:
        with self._connection() as client:
            return client.lrange(self._moves, position, position + _PAGE - 1)

    def append(self, length: int, rows: Sequence[Row]) -> bool:
        values = [value for row in rows for value in (_text(row.entry), row.frame or "")]
        with self._connection() as client:
            return client.eval(_APPEND, 2, self._moves, self._frames, length, FRAMES_KEPT, *values)

    def frame(self, position: int) -> str | None:
        with self._connection() as client:
            return client.hget(self._frames, position)
