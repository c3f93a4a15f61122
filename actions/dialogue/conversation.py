"""A conversation's whole state. It lives in a tracker slot, so any server can take it over."""

from dataclasses import dataclass, field

import msgspec

from actions.facts import Said
from actions.question import Question
from actions.settings import Settings
from policies.core.episode import Episode, Move
from policies.errors import UserError

SLOT = "conversation"
FORMAT = 1


@dataclass(frozen=True)
class Conversation:
    settings: Settings
    episode: Episode
    asked: Question | None = None  # The last question, for follow-ups.
    depth: int = 0  # How often "tell me more" has followed it.
    offered: tuple[Question, ...] = ()  # Readings, or a command, that await the visitor's word.
    walking: Move | None = None  # Proposed to a real robot, and not yet reported as walked.
    said: Said = field(default_factory=Said)  # The last answer but an offer, for "pardon?".
    format: int = FORMAT

    def to_slot(self) -> str:
        """One string, since Rasa deep-copies every slot several times a turn."""
        return msgspec.json.encode(self).decode()

    @staticmethod
    def from_slot(stored: str) -> "Conversation":
        try:
            if msgspec.json.decode(stored, type=_Stored).format > FORMAT:
                raise UserError("A newer robowhy stored this conversation. Upgrade, or begin anew.")
            return msgspec.json.decode(stored, type=Conversation)
        except msgspec.DecodeError as error:
            raise UserError(f"This conversation is damaged ({error}). Begin a new one.") from error


@dataclass(frozen=True)
class _Stored:
    format: int
