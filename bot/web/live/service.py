"""What visitors get of a live robot: the moment of a question, its pictures, and earlier runs."""

import asyncio
import time
from contextlib import suppress
from datetime import datetime, timezone
from typing import Any

from actions.dialogue.conversation import Conversation
from actions.dialogue.reply import Reply
from actions.dialogue.suggestions import suggestions
from actions.facts import Facts
from actions.question import Question
from actions.settings import Settings
from bot.pictures import picture
from bot.web.archive import Unavailable
from bot.web.catalog import ScenarioCatalog
from bot.web.guards import Refusal
from bot.web.live.feed import Feed
from bot.web.live.frames import scene_of
from bot.web.messages import LiveMoment
from bot.web.stores import Stores
from bot.web.views import view
from policies.core.queues import queue_for
from policies.live.runs import Moment, Run

RUNS_LISTED = 100
_FRESH_SECONDS = 0.2  # However many follow and however fast it moves, it is drawn no oftener.

View = dict[str, Any]


class LiveService:
    def __init__(
        self, feed: Feed, stores: Stores, settings: Settings, catalog: ScenarioCatalog
    ) -> None:
        self.feed, self.following, self._runs = feed, feed.following, feed.following.runs
        self._stores, self._settings, self._catalog = stores, settings, catalog
        self._latest: tuple[str, View] = "", {}
        self._looked_at = 0.0
        self._looking = asyncio.Lock()

    async def moment(self, asked: LiveMoment | None) -> Moment | None:
        """The one that is named, or else the present one. None before the first report."""
        if asked is None or asked.move is None or not self._find(asked):
            await self._stores.call(self.feed.catch_up)
        if asked is None:
            return self._runs.latest
        if found := self._find(asked):
            return found
        move = "" if asked.move is None else f"move {asked.move:,} of "
        raise Refusal(404, f"The robot has not reported {move}the run {str(asked.episode)!r}.")

    async def latest(self) -> tuple[str, View]:
        """The view of the present moment, which all pages share, and its version."""
        async with self._looking:
            if time.monotonic() - self._looked_at > _FRESH_SECONDS:
                moment = await self.moment(None)
                version = f"{moment.run.number}.{moment.move}" if moment else "waiting"
                if version != self._latest[0]:
                    self._latest = version, await self.view_of(moment)
                self._looked_at = time.monotonic()
        return self._latest

    async def view_of(self, moment: Moment | None) -> View:
        def drawn() -> View:
            settings, episode = self._settings, self.following.episode(moment)
            ideas = suggestions(self.following.robot, Conversation(settings, episode), Facts())
            reply = Reply(Question("step"), "", settings, episode, suggestions=ideas, moved=True)
            return view(reply, None, self._catalog)

        return await self.dressed(
            await queue_for(self._settings.scenario, "moves").run(drawn), moment
        )

    async def dressed(self, seen: View, moment: Moment | None) -> View:
        """The view with its place in the run, and the robot's own images where it sent any."""
        if moment is None:
            waiting = "Waiting for the robot's first move."
            return seen | {"live": None, "caption": waiting, "place": "", "moves": ""}
        run, move = moment
        seen = seen | {"live": {"episode": run.name, "move": move, "moves": len(run.moves)}}

        def frame(moves: int, words: str) -> str | None:
            image = self.feed.frame(Moment(run, moves))
            scene = scene_of(image) if image else None
            return picture(scene, label=f"{seen['title']}. {words}") if scene else None

        def with_frames() -> View:
            changes: View = {}
            # An answer's routes and marks can be drawn only on our own picture.
            is_plain = not (seen["routes"] or seen["notes"])
            if is_plain and (now := frame(move, f"{seen['caption']} {seen['place']}")):
                changes |= {"picture": now, "legend": []}
            if move > 1 and (before := frame(move - 1, seen["before"]["caption"])):
                changes["before"] = seen["before"] | {"picture": before}
            return seen | changes

        with suppress(Unavailable):  # The answer is saved by now, and must be shown.
            return await self._stores.call(with_frames) if run.has_frames else seen
        return seen

    def runs(self, before: str | None) -> dict[str, Any]:
        """The newest runs, or those that began before the named one."""
        older = self._runs.by_name.get(before or "")
        found = list(self._runs.newest(RUNS_LISTED + 1, before=older))
        return {"runs": list(map(_listed, found[:RUNS_LISTED])), "more": len(found) > RUNS_LISTED}

    def _find(self, asked: LiveMoment) -> Moment | None:
        run = self._runs.by_name.get(str(asked.episode))
        if run is None or (asked.move or 0) > len(run.moves):
            return None
        return Moment(run, len(run.moves) if asked.move is None else asked.move)


def _listed(run: Run) -> dict[str, Any]:
    began = datetime.fromtimestamp(run.began, timezone.utc).isoformat(timespec="seconds")
    ending = run.moves[-1].ending
    return {"episode": run.name, "moves": len(run.moves), "ending": ending, "began": began}
