"""The server's routes."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from sanic import Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

from bot.nlu.stop import is_stop
from bot.voice.ears import Ears
from bot.web.archive import Exchange, Overtaken, Unavailable
from bot.web.guards import Access, Refusal, as_text, guard
from bot.web.hearing import add_hearing
from bot.web.hosting import new_app
from bot.web.limits import Limits
from bot.web.maps import chance_map
from bot.web.messages import MapVisit, Message, Visit, as_json, read
from bot.web.pending import Pending
from bot.web.turn_service import TURNS_SHOWN, TurnService
from policies.core.queues import Busy, queue_for

STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
# Files without secrets, and the routes that check tokens of their own.
_PUBLIC = ("/health", "/widget", "/page.css", "/screen", "/operator", "/room/", "/live/moves")
_LONGEST_ANSWER_SECONDS = 3600  # Sanic's minute would cut off a client that is willing to wait.
_CANNOT_SAVE = "The server cannot save just now. Try again."
logger = logging.getLogger("robowhy")


def create_app(
    service: TurnService, access: Access, limits: Limits, pending: Pending, ears: Ears | None = None
) -> Sanic:
    app = new_app("robowhy")
    app.config.RESPONSE_TIMEOUT = _LONGEST_ANSWER_SECONDS
    outage: list[str] = []
    guard(app, access, public=_PUBLIC, render=_refused)
    for path in STATIC.rglob("*"):
        if path.suffix in _TYPES:
            address = "/" + path.relative_to(STATIC).as_posix().removesuffix("index.html")
            address = address.removesuffix(".html")
            app.add_route(_file(path), address, ["GET", "HEAD"], name=path.name)

    if ears:
        add_hearing(app, ears)

    async def admitted(request: Request, visit: Visit, work: Callable[[], Awaitable[Any]]) -> Any:
        async def run() -> Any:
            with limits.admitting(sender, request.ip, is_message=isinstance(visit, Message)):
                return await work()

        sender = str(visit.sender)
        is_new = isinstance(visit, Message) and visit.extras.request_id is None
        try:
            return await pending.result(sender, object() if is_new else (request.path, visit), run)
        except Busy as error:
            raise Refusal(503, str(error), retry_after=3) from error
        except Overtaken as error:
            raise Refusal(503, "Another message came first. Try again.", retry_after=1) from error
        except Unavailable as error:
            logger.error("%s", error)
            raise Refusal(503, _CANNOT_SAVE, retry_after=3) from error

    @app.get("/health")
    async def health(request: Request) -> HTTPResponse:
        try:
            await service.check()
        except Unavailable as error:
            if outage != [str(error)]:  # Once, since every open page asks every few seconds.
                logger.error("%s", error)
            outage[:] = [str(error)]
            state = {"status": "unavailable", "conversations": limits.live, "error": _CANNOT_SAVE}
            return as_json(state, 503)
        outage.clear()
        return as_json({"status": "ok", "conversations": limits.live})

    @app.post("/progress")
    async def progress(request: Request) -> HTTPResponse:
        return as_json(pending.progress(str(read(request.body, Visit).sender)) or {})

    @app.get("/webhooks/rest")
    async def channel(request: Request) -> HTTPResponse:
        return as_json({"status": "ok"})

    @app.post("/webhooks/rest/webhook")
    async def webhook(request: Request) -> HTTPResponse:
        message = read(request.body, Message)
        if service.stop and is_stop(message.message or ""):
            service.stop.press()  # Even for a visitor who is over a limit.
        parts = await admitted(request, message, lambda: _answer(service, message))
        if request.args.get("stream", "").lower() == "true":
            lines = b"".join(as_json(part).body + b"\n" for part in parts)
            return response.raw(lines, content_type="text/event-stream")
        return as_json(parts)

    @app.post("/conversation")
    async def conversation(request: Request) -> HTTPResponse:
        visit = read(request.body, Visit)
        resumed = await admitted(request, visit, lambda: _resume(service, visit))
        return as_json(resumed | {"hears": ears is not None})

    @app.post("/map")
    async def chances(request: Request) -> HTTPResponse:
        visit = read(request.body, MapVisit)
        return as_json(await admitted(request, visit, lambda: _map(service, visit)))

    return app


async def _answer(service: TurnService, message: Message) -> list[dict[str, Any]]:
    """Rasa's REST reply: the text, then the facts as a custom payload."""
    turn, reply = await service.answer(message)
    custom = turn.reply
    if message.extras.view:
        latest = turn
        if reply is None:
            reply, turns = await service.look(message.sender)
            latest = turns[-1] if turns else turn
        seen = await service.view(reply, latest)
        custom = custom | {"turn": _shown(turn), "view": seen}
    to = {"recipient_id": turn.sender}
    return [to | {"text": turn.reply["text"]}, to | {"custom": custom}]


async def _resume(service: TurnService, visit: Visit) -> dict[str, Any]:
    reply, turns = await service.look(visit.sender, turns=TURNS_SHOWN)
    return {
        "greeting": reply.text,
        "scenarios": service.catalog.listing,
        "walks": service.stop is not None,
        "turns": [_shown(turn) for turn in turns],
        "view": await service.view(reply, turns[-1] if turns else None),
    }


async def _map(service: TurnService, visit: MapVisit) -> dict[str, Any]:
    reply, _ = await service.look(visit.sender)
    live = service.live
    moment = await live.moment(visit.live) if live else None

    def drawn() -> dict[str, Any]:
        return chance_map(replace(reply, episode=live.following.episode(moment)) if live else reply)

    return await queue_for(reply.settings.scenario, "questions").run(drawn)


def _shown(turn: Exchange) -> dict[str, Any]:
    return {
        "number": turn.number,
        "said": turn.said,
        "pressed": turn.pressed,
        "text": turn.reply["text"],
        "card": turn.card,
        "live": turn.reply.get("live"),
    }


def _refused(request: Request, refusal: Refusal) -> HTTPResponse:
    if "text/html" in request.headers.get("accept", ""):
        return as_text(request, refusal)
    return as_json({"error": str(refusal)}, refusal.status)


def _file(path: Path) -> Callable[[Request], HTTPResponse]:
    content = path.read_bytes()
    version = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    headers = {"ETag": version, "Cache-Control": "no-cache", "Content-Security-Policy": _POLICY}

    def send(request: Request) -> HTTPResponse:
        if request.headers.get("if-none-match") == version:
            return response.empty(304, dict(headers))
        return response.raw(content, 200, dict(headers), f"{_TYPES[path.suffix]}; charset=utf-8")

    return send
