"""A conversation's whole state. It lives in a tracker slot, so any server can take it over."""

from dataclasses import dataclass, field

import msgspec

from actions.dialogue import episode_json
from actions.facts import Said, Subject
from actions.language.questions import request_of
from actions.language.requests import Request
from actions.question import Question
from actions.settings import Settings
from policies.core.episode import Episode, Move
from policies.errors import UserError

SLOT = "conversation"
FORMAT = 2


@dataclass(frozen=True)
class Conversation:
    settings: Settings
    episode: Episode
    focus: Request | None = None  # The last request, resolved.
    subject: Subject = field(default_factory=Subject)  # What its answer was about.
    last_query: Request | None = None  # The last question before the robot moved, for "and now?".
    depth: int = 0  # How often "tell me more" has followed the focus.
    offered: tuple[Request, ...] = ()  # Readings, or an order, that await the visitor's word.
    walking: Move | None = None  # Proposed to a real robot, and not yet reported as walked.
    said: Said = field(default_factory=Said)  # The last answer but an offer, for "pardon?".
    earlier: Request | None = None  # The focus before this one, for "which of those two?".
    format: int = FORMAT

    def to_slot(self) -> str:
        """One string, since Rasa deep-copies every slot several times a turn."""
        return episode_json.encode(self)

    @staticmethod
    def from_slot(stored: str) -> "Conversation":
        try:
            version = msgspec.json.decode(stored, type=_Stored).format
            if version > FORMAT:
                raise UserError("A newer robowhy stored this conversation. Upgrade, or begin anew.")
            if version == 1:
                return msgspec.json.decode(stored, type=_Format1).migrated()
            return episode_json.decode(stored, Conversation)
        except msgspec.DecodeError as error:
            raise UserError(f"This conversation is damaged ({error}). Begin a new one.") from error


@dataclass(frozen=True)
class _Stored:
    format: int


@dataclass(frozen=True)
class _Format1:
    """It held questions where format 2 holds requests."""

    settings: Settings
    episode: Episode
    asked: Question | None = None
    depth: int = 0
    offered: tuple[Question, ...] = ()
    walking: Move | None = None
    said: Said = field(default_factory=Said)

    def migrated(self) -> Conversation:
        focus = request_of(self.asked) if self.asked else None
        return Conversation(
            self.settings,
            self.episode,
            focus,
            Subject.of(focus, self.episode) if focus else Subject(),
            depth=self.depth,
            offered=tuple(map(request_of, self.offered)),
            walking=self.walking,
            said=self.said,
        )
