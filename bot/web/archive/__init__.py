"""Where conversations are kept: each one's tracker, and its transcript."""

from pathlib import Path

from bot.web.archive.records import (
    Archive,
    Exchange,
    Intervention,
    Overtaken,
    Provenance,
    Unavailable,
)
from policies.errors import UserError
from policies.folders import home

__all__ = [
    "Archive",
    "Exchange",
    "Intervention",
    "Overtaken",
    "Provenance",
    "Unavailable",
    "open_archive",
]


def open_archive(store: str | None, *, create: bool = True) -> Archive:
    """`store` is a Redis URL or an SQLite file's path. None is the file in the data folder."""
    if store and store.startswith(("redis://", "rediss://")):
        from bot.web.archive.redis import RedisArchive

        return RedisArchive(store)
    if store and "://" in store:
        scheme = store.partition("://")[0]
        raise UserError(
            f"--store cannot use {scheme}://. Give a file's path, or redis://HOST:PORT."
        )
    from bot.web.archive.sqlite import SqliteArchive

    path = Path(store).expanduser() if store else home() / "conversations.db"
    if not create and not path.exists():
        raise UserError(f"There are no conversations at {path}. Give the server's --store.")
    return SqliteArchive(path)
