"""A study's participants and their answers. Every write is idempotent."""

import json
import secrets
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from pathlib import Path

import msgspec

from bot.study.collect.database import HANDOFF_TABLE, damaged, transaction
from bot.study.collect.recruiting import Handoff, Recruit
from bot.study.collect.survey import Value
from bot.study.design.assignment import Trial, assign
from bot.study.design.frozen import Design
from policies.errors import UserError

# No digits, which a spreadsheet may read as a number or a date, and no vowels to spell a word.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"


class AlreadyEnrolled(Exception):
    """This worker has begun before, and nothing shows that this visitor is that worker."""

    def __init__(self, *, finished: bool) -> None:
        self.finished = finished


@dataclass(frozen=True)
class Answer:
    answered: float
    fields: dict[str, Value]


@dataclass(frozen=True)
class Participant:
    number: int
    token: str  # The secret in the participant's own address.
    code: str
    started: float
    finished: float | None
    recruit: Recruit | None
    trials: tuple[Trial, ...]
    answers: dict[str, Answer]  # By page, in the order given.

    @property
    def name(self) -> str:
        return f"P{self.number:04}"


@dataclass(frozen=True)
class Study:
    path: Path
    id: str
    seed: int
    protocol: str  # As read when the study was created, to tell whether the file has changed.
    design: Design
    prolific_code: str | None
    handoff: Handoff
    created: float

    @classmethod
    def open(cls, path: Path) -> "Study":
        with transaction(path) as db:
            row = db.execute("SELECT * FROM study").fetchone()
            handoff = Handoff()
            if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'handoff'").fetchone():
                handoff = Handoff(*db.execute("SELECT * FROM handoff").fetchone() or ())
        if row is None:
            raise damaged(path, "it holds no study")
        try:
            design = msgspec.json.decode(row["design"], type=Design)
        except msgspec.DecodeError as error:
            raise damaged(path, error) from error
        code, created = row["prolific_code"], row["created"]
        return cls(path, row["id"], row["seed"], row["protocol"], design, code, handoff, created)

    @classmethod
    def create(cls, path: Path, design: Design, protocol: str, seed: int) -> "Study":
        """Freeze a design. It may take the place of a study that has no participants."""
        with transaction(path, write=True, create=True) as db:
            if db.execute("SELECT 1 FROM participants").fetchone():
                raise UserError(f"{path} has participants. Give --database a new file.")
            [code] = db.execute("SELECT max(prolific_code) FROM study").fetchone()
            db.execute("DELETE FROM study")
            frozen = msgspec.json.encode(design).decode()
            db.execute(
                "INSERT INTO study VALUES (?, ?, ?, ?, ?, ?)",
                (secrets.token_hex(8), time.time(), seed, protocol, frozen, code),
            )
        return cls.open(path)

    def with_prolific_code(self, code: str) -> "Study":
        with transaction(self.path, write=True) as db:
            db.execute("UPDATE study SET prolific_code = ?", (code,))
        return self.open(self.path)

    def with_handoff(self, handoff: Handoff) -> "Study":
        with transaction(self.path, write=True) as db:
            db.execute(HANDOFF_TABLE)
            db.execute("DELETE FROM handoff")
            db.execute("INSERT INTO handoff VALUES (?, ?)", astuple(handoff))
        return self.open(self.path)

    def participants(self) -> list[Participant]:
        with transaction(self.path) as db:
            rows = db.execute("SELECT * FROM participants ORDER BY number").fetchall()
            return [self._participant(db, row) for row in rows]

    def called(self, name: str) -> Participant:
        """The participant with this id, completion code or worker id."""
        found = [
            person
            for person in self.participants()
            for known in (person.name, person.code, person.recruit and person.recruit.worker)
            if known and known.casefold() == name.strip().casefold()
        ]
        if len({person.number for person in found}) != 1:
            raise UserError(
                f"{'More than one' if found else 'No'} participant in {self.path} has the id, code "
                f"or worker id {name!r}. `robowhy study export --participants` lists them."
            )
        return found[0]

    def find(self, token: str) -> Participant | None:
        with transaction(self.path) as db:
            return self._find(db, token)

    def returning(self, token: str, recruit: Recruit | None) -> Participant | None:
        """Who this visitor already is, given the browser's token and the platform's link."""
        with transaction(self.path, write=recruit is not None) as db:
            return self._returning(db, token, recruit)

    def enrol(self, token: str, recruit: Recruit | None) -> Participant:
        """Record consent and draw the conditions, unless that has been done for this visitor."""
        with transaction(self.path, write=True) as db:
            if db.execute("SELECT id FROM study").fetchone()["id"] != self.id:
                raise UserError(f"{self.path} now holds another study. Restart this server.")
            if known := self._returning(db, token, recruit):
                return known
            if self._find(db, token):  # Another worker has used this browser.
                token = new_token()
            code = "-".join(
                "".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3)
            )
            number = db.execute(
                "INSERT INTO participants VALUES (NULL, ?, ?, ?, NULL, ?, ?, ?, ?, ?)",
                (token, code, time.time(), *(astuple(recruit) if recruit else [None] * 5)),
            ).lastrowid
            assert number is not None
            db.executemany(
                "INSERT INTO trials VALUES (?, ?, ?, ?)",
                [
                    (number, position, trial.situation, trial.condition)
                    for position, trial in enumerate(assign(self.design, self.seed, number), 1)
                ],
            )
            enrolled = self._find(db, token)
            assert enrolled is not None
            return enrolled

    def record(self, number: int, page: str, fields: Mapping[str, Value], *, last: bool) -> bool:
        """Store a page's answers. False if it has others already: the first stand."""
        now, given = time.time(), json.dumps(fields)
        with transaction(self.path, write=True) as db:
            db.execute(
                "INSERT OR IGNORE INTO answers SELECT number, ?, ?, ? FROM participants "
                "WHERE number = ?",
                (page, now, given, number),
            )
            if last:
                db.execute(
                    "UPDATE participants SET finished = ? WHERE number = ? AND finished IS NULL",
                    (now, number),
                )
            kept = db.execute(
                "SELECT fields FROM answers WHERE participant = ? AND page = ?", (number, page)
            ).fetchone()
        return kept is not None and kept["fields"] == given

    def erase(self, number: int) -> None:
        with transaction(self.path, write=True) as db:
            db.execute("DELETE FROM participants WHERE number = ?", (number,))

    def _returning(
        self, db: sqlite3.Connection, token: str, recruit: Recruit | None
    ) -> Participant | None:
        if recruit is None:
            return self._find(db, token)
        row = db.execute(
            "SELECT * FROM participants WHERE platform = ? AND worker = ?",
            (recruit.platform, recruit.worker),
        ).fetchone()
        if row is None:
            return None
        if recruit.assignment and recruit.assignment == row["assignment"]:
            return self._participant(db, row)
        # Others may know a worker's id, so it never opens a record alone.
        if token != row["token"]:
            raise AlreadyEnrolled(finished=row["finished"] is not None)
        if recruit.assignment and row["finished"] is None:  # The new session is the one to pay.
            db.execute(
                "UPDATE participants SET assignment = ?, task = ?, site = ? WHERE token = ?",
                (recruit.assignment, recruit.task, recruit.site, token),
            )
        return self._find(db, token)

    def _find(self, db: sqlite3.Connection, token: str) -> Participant | None:
        row = db.execute("SELECT * FROM participants WHERE token = ?", (token,)).fetchone()
        return self._participant(db, row) if row else None

    def _participant(self, db: sqlite3.Connection, row: sqlite3.Row) -> Participant:
        number = (row["number"],)
        trials = db.execute(
            "SELECT situation, style FROM trials WHERE participant = ? ORDER BY position", number
        )
        answers = db.execute("SELECT * FROM answers WHERE participant = ? ORDER BY rowid", number)
        recruit = [row[key] for key in ("platform", "worker", "assignment", "task", "site")]
        try:
            given = {a["page"]: Answer(a["answered"], json.loads(a["fields"])) for a in answers}
        except ValueError as error:
            raise damaged(self.path, error) from error
        return Participant(
            row["number"],
            row["token"],
            row["code"],
            row["started"],
            row["finished"],
            Recruit(*recruit) if row["platform"] else None,
            tuple(Trial(*trial) for trial in trials),
            given,
        )


def new_token() -> str:
    return secrets.token_hex(16)
