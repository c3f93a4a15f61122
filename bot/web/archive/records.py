"""The interface of a conversation archive, and the record that it keeps of each turn."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import msgspec

from policies.errors import UserError
from policies.files.live_store import LiveStore
from robot_bridge.closeable import Closeable

FORMAT = 1
PATIENCE_SECONDS = 2  # With a store that is locked, or silent.

Intervention = Literal["stop", "mute", "unmute", "correct", "say", "back", "next"]


@dataclass(frozen=True)
class Provenance:
    """What is known of a line in a session in person."""

    participant: str | None = None
    intervention: Intervention | None = None  # What the operator did, if the line is theirs.


@dataclass(frozen=True)
class Exchange:
    """One line of a transcript: a visitor's message and the reply. Stored as JSON."""

    sender: str
    number: int  # From 1.
    time: str  # ISO 8601, in UTC.
    scenario: str  # Its name, never its path.
    said: str  # The visitor's words, or the label of the button that was pressed.
    pressed: bool
    request_id: str | None
    reply: dict[str, Any]  # Reply.to_json()
    card: dict[str, Any] | None  # The figures, as the widget shows them.
    # Version 0.1.0 stored none of the rest and ignores them, so the format is still the same.
    heard: bool = False  # Whether `said` came from speech recognition.
    participant: str | None = None
    intervention: Intervention | None = None


class Overtaken(Exception):
    """Another server answered in this conversation meanwhile, so nothing was written."""


class Unavailable(UserError):
    """The store cannot be read or written just now."""


class Archive(Closeable, Protocol):
    """Every method blocks, may be called from any thread, and may raise Unavailable."""

    name: str  # For the operator. It holds no password.

    def tracker(self, key: str) -> str | None:
        """Rasa's serialised tracker."""

    def length(self, key: str) -> int:
        """How many turns the conversation has had."""

    def answered(self, key: str, request_id: str) -> Exchange | None: ...

    def latest(self, key: str, most: int) -> list[Exchange]:
        """The last turns, oldest first. A damaged one is left out."""

    def commit(self, key: str, length: int, turn: Exchange | None, tracker: str | None) -> None:
        """Write the turn and the tracker, all or nothing, if `length` still holds."""

    def turns(self) -> Iterator[Exchange]:
        """Every turn, conversation by conversation."""

    def trackers(self) -> Iterator[tuple[str, str]]:
        """Every conversation's key and tracker."""

    def forget(self, conversations: Iterable[tuple[str, str]]) -> None:
        """Delete each of these from `trackers` whole, unless its tracker has changed since."""

    def live(self, robot: str) -> LiveStore:
        """The moves that the robot of that scenario reported."""

    def probe(self) -> None:
        """Write as a turn would, and keep nothing."""


def check_format(found: object, name: str) -> None:
    if str(found) != str(FORMAT):
        raise UserError(
            f"{name} holds conversations in format {found}, and this robowhy reads format "
            f"{FORMAT}. Upgrade robowhy, or choose another place with --store."
        )


def read_exchange(stored: str | bytes, name: str) -> Exchange:
    try:
        return msgspec.json.decode(stored, type=Exchange)
    except msgspec.DecodeError as error:
        raise UserError(
            f"A turn in {name} is damaged ({error}). Restore it from a backup."
        ) from error


def readable_exchanges(stored: Iterable[str]) -> Iterator[Exchange]:
    for turn in stored:
        with suppress(msgspec.DecodeError):
            yield msgspec.json.decode(turn, type=Exchange)
