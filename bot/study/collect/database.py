"""A study's SQLite file: its format, and transactions that outlast a crash."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from policies.errors import UserError

FORMAT = 1
_APPLICATION = int.from_bytes(b"rwhy", "big")
_SCHEMA = (
    """CREATE TABLE study (
        id TEXT NOT NULL, created REAL NOT NULL, seed INTEGER NOT NULL,
        protocol TEXT NOT NULL, design TEXT NOT NULL, prolific_code TEXT)""",
    # AUTOINCREMENT keeps an erased participant's number, and so their draw, from being used again.
    """CREATE TABLE participants (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        token TEXT NOT NULL UNIQUE, code TEXT NOT NULL UNIQUE,
        started REAL NOT NULL, finished REAL,
        platform TEXT, worker TEXT, assignment TEXT, task TEXT, site TEXT,
        UNIQUE (platform, worker))""",
    """CREATE TABLE trials (
        participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
        position INTEGER NOT NULL, situation TEXT NOT NULL, style TEXT NOT NULL,
        PRIMARY KEY (participant, situation))""",
    """CREATE TABLE answers (
        participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
        page TEXT NOT NULL, answered REAL NOT NULL, fields TEXT NOT NULL,
        PRIMARY KEY (participant, page))""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
# Only a study that has a hand-off has this table.
HANDOFF_TABLE = "CREATE TABLE IF NOT EXISTS handoff (id_parameter TEXT, return_url TEXT)"


def is_database(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return path.is_file() and file.read(16) == b"SQLite format 3\0"
    except OSError:
        return False


@contextmanager
def transaction(
    path: Path, *, write: bool = False, create: bool = False
) -> Iterator[sqlite3.Connection]:
    """One consistent view of the study. What was written is on the disk when the block ends.

    SQLite's rollback journal is kept in place of its faster write-ahead log, so that the one file
    is the whole study when someone copies it, and no log holds on to an erased participant.
    """
    try:
        if create and not path.exists():
            path.touch(mode=0o600)  # It will hold worker ids.
        if not path.is_file():
            raise UserError(f"There is no study at {path}. `robowhy study serve` creates one.")
        address = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True, timeout=30, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            for setting in ("foreign_keys = ON", "synchronous = EXTRA", "secure_delete = ON"):
                db.execute(f"PRAGMA {setting}")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if create and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _SCHEMA:
                    db.execute(statement)
            _check_format(db, path)
            yield db
            db.execute("COMMIT")
    except OSError as error:
        raise UserError(
            f"Cannot use {path}: {error.strerror}. Choose a place that you can write."
        ) from error
    except sqlite3.OperationalError as error:
        if str(error).startswith("no such"):  # A table or a column is gone.
            raise damaged(path, error) from error
        raise UserError(
            f"Cannot use {path}: {error}. Check that you may write it and its folder, that the "
            "disk has room, and that no other program is changing it."
        ) from error
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from error


def damaged(path: Path, cause: object) -> UserError:
    return UserError(
        f"{path} is damaged, or is not a study's database ({cause}). Check the path, or restore "
        "a copy."
    )


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise damaged(path, "robowhy did not write it")
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise UserError(
            f"{path} is in format {version}, and this robowhy reads format {FORMAT}. "
            "Upgrade robowhy."
        )
