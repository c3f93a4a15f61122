"""The runs that a live robot reported, read from the server's store as a log."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from policies.core.episode import Action
from policies.errors import UserError
from policies.files.live_store import LiveStore, RedisLiveStore, SqliteLiveStore, entries
from policies.logs.log import Log, LoggedMove

_SQLITE = b"SQLite format 3\0"
_PATIENCE_SECONDS = 10

Choose = Callable[[Sequence[str]], str]  # Picks one of the robots that the store has runs of.


def is_sqlite(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def read_sqlite(path: Path, choose: Choose, actions: Sequence[Action]) -> Log:
    """It only reads, so the server may be running."""
    try:
        address = f"{path.absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, _PATIENCE_SECONDS, uri=True)) as db:
            robot = choose(SqliteLiveStore.robots(db))
            return _log(SqliteLiveStore(lambda: nullcontext(db), robot), str(path), actions)
    except sqlite3.Error as error:
        raise UserError(f"Cannot read {path}: {error}.") from error


def read_redis(url: str, choose: Choose, actions: Sequence[Action]) -> Log:
    import redis

    try:
        parts = urlsplit(url)
        name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"  # No password.
        options = {"decode_responses": True, "encoding_errors": "replace"}
        client = redis.Redis.from_url(url, socket_timeout=_PATIENCE_SECONDS, **options)
    except (ValueError, TypeError) as error:  # Their messages may quote the password.
        raise UserError("Write the address as redis://[:PASSWORD@]HOST:PORT/DB.") from error
    try:
        with client:
            robot = choose(RedisLiveStore.robots(client))
            return _log(RedisLiveStore(lambda: nullcontext(client), robot), name, actions)
    except redis.RedisError as error:
        raise UserError(f"Cannot read {name}: {error}") from error


def _log(store: LiveStore, name: str, actions: Sequence[Action]) -> Log:
    moves = (
        LoggedMove(e.episode, e.state, e.action, e.next_state, cast(Any, e.ending), e.features)
        for e in entries(store, 0, name)
    )
    return Log.of(moves, actions)
