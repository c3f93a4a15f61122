"""One turn, from a visitor's message to its place in the archive.

While a turn runs, Rasa's saves are only held in memory. The tracker, the transcript's line and the
request's id are then written in one transaction, before the answer is sent. So a kill loses either
nothing or a whole unanswered turn, and a retry finds its answer on whichever server it reaches.
"""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from actions.dialogue.reply import Reply
from actions.question import LONGEST_TEXT, Question
from actions.robots import robot_for
from actions.settings import Settings
from bot.host.dialogue import SAID_AT, Dialogue
from bot.walking.emergency_stop import EmergencyStop
from bot.web.archive import Exchange, Provenance
from bot.web.cards import card
from bot.web.catalog import ScenarioCatalog
from bot.web.guards import Refusal
from bot.web.live.feed import Feed
from bot.web.live.service import LiveService
from bot.web.messages import Message
from bot.web.stores import Stores
from bot.web.views import view
from policies.core.queues import queue_for
from policies.scenarios.loader import shipped

TURNS_SHOWN = 50
_REMOTE = Provenance()


class TurnService:
    def __init__(
        self,
        dialogue: Dialogue,
        stores: Stores,
        settings: Settings,
        stop: EmergencyStop | None,
        feed: Feed | None = None,
    ) -> None:
        self.catalog = ScenarioCatalog(
            settings.scenario,
            lambda source, progress: robot_for(replace(settings, scenario=source), progress),
            alone=settings.live,
        )
        self.live = LiveService(feed, stores, settings, self.catalog) if feed else None
        self.stop = stop  # Only where a real robot walks.
        self._dialogue, self._stores, self._archive = dialogue, stores, stores.archive
        self._series = _series(settings)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer(
        self, message: Message, provenance: Provenance = _REMOTE
    ) -> tuple[Exchange, Reply | None]:
        """The turn, and its reply unless this is a retry of one that was answered before."""
        key = f"{self._series}:{message.sender}"
        button, request_id = message.extras.press, message.extras.request_id
        said = button.label if button else _clipped(message.message or "")
        was_stopped = await self.stop.hear(message.message or "") if self.stop else None
        if self.live:  # Before any wait, in which the robot would move on.
            moment = await self.live.moment(message.extras.live)
            SAID_AT.set(moment and (moment.run.number, moment.move))
        async with self._alone(key) as length:
            # After the length: if a twin request commits between the two, our own commit fails.
            earlier = None
            if request_id:
                earlier = await self._stores.call(self._archive.answered, key, request_id)
            if earlier and earlier.said != said:
                raise Refusal(409, "That request_id was used for another message. Send a new one.")
            if earlier:
                return earlier, None
            if was_stopped and was_stopped():
                raise Refusal(409, "The robot was stopped while this waited. Send it again.")
            reply = await self._ask(key, message)
            turn = Exchange(
                sender=str(message.sender),
                number=length + 1,
                time=_now(),
                scenario=self.catalog.name_of(reply.settings.scenario),
                said=said,
                pressed=button is not None,
                request_id=request_id,
                reply=reply.to_json(),
                card=await queue_for(reply.settings.scenario, "moves").finish(lambda: card(reply)),
                heard=message.extras.spoken,
                **vars(provenance),
            )
            await self._stores.commit(key, length, turn)
        return turn, reply

    async def note(self, sender: str, provenance: Provenance, label: str, text: str) -> None:
        """Add what an operator did, and any `text` that they had the robot say, as a turn."""
        key, time = f"{self._series}:{sender}", _now()
        async with self._alone(key) as length:
            now = await self._dialogue.look(key)
            reply = Reply(Question("out_of_scope"), text, now.settings, now.episode)
            turn = Exchange(
                sender=sender,
                number=length + 1,
                time=time,
                scenario=self.catalog.name_of(now.settings.scenario),
                said=label,
                pressed=True,
                request_id=None,
                reply=reply.to_json(),
                card=None,
                **vars(provenance),
            )
            await self._stores.commit(key, length, turn)

    async def look(self, sender: str | int, *, turns: int = 1) -> tuple[Reply, list[Exchange]]:
        """The conversation as it stands, and its last turns. Begins it if it is new."""
        key = f"{self._series}:{sender}"
        async with self._alone(key) as length:
            latest = await self._stores.call(self._archive.latest, key, turns)
            reply = await self._dialogue.look(key)
            await self._stores.commit(key, length, None)
        return reply, latest

    async def view(self, reply: Reply, turn: Exchange | None) -> dict[str, Any]:
        """Never refused: the turn is saved, and a client without an id would repeat its move."""
        queue = queue_for(reply.settings.scenario, "moves")
        seen = await queue.finish(lambda: view(reply, turn, self.catalog))
        if self.live:
            return await self.live.dressed(seen, self.live.following.moment(reply.episode))
        return seen

    async def check(self) -> None:
        """Raise Unavailable unless a turn could be saved now."""
        await self._stores.check()

    async def _ask(self, key: str, message: Message) -> Reply:
        button = message.extras.press
        if button is None and message.message == "/restart":  # From Rasa's own clients.
            return await self._dialogue.press(key, Question("reset"))
        if button is None:
            return await self._dialogue.say(
                key, message.message or "", spoken=message.extras.spoken
            )
        if button.scenario is not None:
            return await self._dialogue.switch(key, await self.catalog.prepare(button.scenario))
        style = (await self._dialogue.look(key)).settings.style if button.estimator else None
        return await self._dialogue.press(key, button.question(style))

    @asynccontextmanager
    async def _alone(self, key: str) -> AsyncIterator[int]:
        """Lock the conversation, within this server and then among all, and give its length."""
        async with self._queues.setdefault(key, asyncio.Lock()), self._stores.turn(key) as length:
            yield length


def _series(settings: Settings) -> str:
    """The prefix of the archive's keys. Other options or an edited scenario start afresh."""
    options = msgspec.to_builtins(settings)
    if not settings.live:
        del options["live"]  # Version 0.1.0 had no such option, and its conversations go on.
    digest = hashlib.sha256(msgspec.json.encode(options))
    if settings.scenario not in shipped():
        digest.update(Path(settings.scenario).expanduser().read_bytes())
    return digest.hexdigest()[:12]


def _now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="milliseconds")


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "…"
