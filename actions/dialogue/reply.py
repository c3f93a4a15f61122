"""What every door receives: the sentence, and the facts that it was made from."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from actions.dialogue.illustration import Illustration
from actions.facts import Figure, Status
from actions.question import Question
from actions.settings import Settings
from policies.core.episode import Episode, Move


@dataclass(frozen=True)
class Reply:
    question: Question
    text: str
    settings: Settings
    episode: Episode  # As it stands after this turn.
    figures: tuple[Figure, ...] = ()  # Those behind the text, for bars and routes.
    chances: dict[str, float] = field(default_factory=dict)  # Those that the text states.
    facts: dict[str, Any] = field(default_factory=dict)  # The record that the text was worded from.
    suggestions: tuple[str, ...] = ()  # Things to say next.
    moved: bool = False  # Whether this turn made a move or began an episode.
    status: Status = "answered"  # A line that is answered in part counts as declined.
    proposal: Move | None = None  # For a real robot to walk. The episode has not changed yet.
    illustration: Illustration = field(default_factory=Illustration)  # For the widget alone.
    run: str | None = None  # The name that a live robot gave the episode.

    def to_json(self) -> dict[str, Any]:
        """The line that `chat --json` prints, and the REST channel's custom payload."""
        last = self.episode.moves[-1] if self.episode.moves else None
        moment = self.run and {"episode": self.run, "move": len(self.episode.moves)}
        return {
            "question": msgspec.to_builtins(self.question, enc_hook=str),
            "text": self.text,
            "status": self.status,
            "state": self.episode.state,
            "move": last and _move_json(last),
            "chances": self.chances,
            "ending": self.episode.ending,
            "figures": msgspec.to_builtins(self.figures, enc_hook=str),
            "suggestions": list(self.suggestions),
            **({"live": moment} if self.settings.live else {}),
        }


def _move_json(move: Move) -> dict[str, Any]:
    return {
        "from": move.before,
        "action": str(move.action),  # Of an `Exact` one, only the name.
        "to": move.after,
        "cause": move.cause,
        "slipped": move.slipped,
        **({"impossible": True} if move.impossible else {}),
    }
