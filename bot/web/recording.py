"""Adds a conversation at the terminal to the transcripts that the server keeps."""

import secrets
from datetime import datetime, timezone
from pathlib import Path

from actions.dialogue.reply import Reply
from bot.web.archive import Archive, Exchange, Intervention

# The conversation lives in memory. Without a tracker, --keep-days would never find its turns.
_NO_TRACKER = "{}"


class Recording:
    def __init__(self, archive: Archive, participant: str | None) -> None:
        self._archive, self._participant = archive, participant
        self._sender, self._length = f"talk-{secrets.token_hex(8)}", 0

    def __call__(
        self, said: str, reply: Reply, *, heard: bool, intervention: Intervention | None
    ) -> None:
        turn = Exchange(
            sender=self._sender,
            number=self._length + 1,
            time=datetime.now(timezone.utc).isoformat(timespec="milliseconds"),
            scenario=Path(reply.settings.scenario).stem,
            said=said,
            pressed=False,
            request_id=None,
            reply=reply.to_json(),
            card=None,
            heard=heard,
            participant=self._participant,
            intervention=intervention,
        )
        self._archive.commit(f"talk:{self._sender}", self._length, turn, _NO_TRACKER)
        self._length += 1
