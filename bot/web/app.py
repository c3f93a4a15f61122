"""The server's routes."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec
from sanic import Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

from bot.nlu.stop import is_stop
from bot.web.archive import Exchange, Overtaken, Unavailable
from bot.web.guards import Access, Refusal, as_text, guard
from bot.web.hosting import new_app
from bot.web.limits import Limits
from bot.web.messages import Message, Visit, read
from bot.web.turn_service import TURNS_SHOWN, TurnService
from bot.web.views import chance_map, view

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
_JSON = msgspec.json.Encoder(enc_hook=str)  # Pictures are a subclass of str.
logger = logging.getLogger("robowhy")


def create_app(service: TurnService, access: Access, limits: Limits) -> Sanic:
    app = new_app("robowhy")
    guard(app, access, public=("/health", "/widget", "/page.css"), render=_refused)
    for path in STATIC.rglob("*"):
        if path.suffix in _TYPES:
            address = "/" + path.relative_to(STATIC).as_posix().removesuffix("index.html")
            app.add_route(_file(path), address, ["GET", "HEAD"], name=path.name)

    async def admitted(request: Request, visit: Visit, work: Callable[[], Awaitable[Any]]) -> Any:
        async def run() -> Any:
            is_message = isinstance(visit, Message)
            with limits.admitting(str(visit.sender), request.ip, is_message=is_message):
                return await work()

        # Sanic cancels a handler whose client has gone. A turn must finish all the same.
        task = asyncio.ensure_future(run())
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            return await asyncio.shield(task)
        except Overtaken as error:
            raise Refusal(503, "Another message came first. Try again.", retry_after=1) from error
        except Unavailable as error:
            logger.error("%s", error)
            raise Refusal(
                503, "The server cannot save just now. Try again.", retry_after=3
            ) from error

    @app.get("/health")
    async def health(request: Request) -> HTTPResponse:
        return _json({"status": "ok", "conversations": limits.live})

    @app.get("/webhooks/rest")
    async def channel(request: Request) -> HTTPResponse:
        return _json({"status": "ok"})

    @app.post("/webhooks/rest/webhook")
    async def webhook(request: Request) -> HTTPResponse:
        message = read(request.body, Message)
        if service.stop and is_stop(message.message or ""):
            service.stop.press()  # Even for a visitor who is over a limit.
        parts = await admitted(request, message, lambda: _answer(service, message))
        if request.args.get("stream", "").lower() == "true":
            lines = _JSON.encode_lines(parts)
            return response.raw(lines, content_type="text/event-stream")
        return _json(parts)

    @app.post("/conversation")
    async def conversation(request: Request) -> HTTPResponse:
        visit = read(request.body, Visit)
        return _json(await admitted(request, visit, lambda: _resume(service, visit)))

    @app.post("/map")
    async def chances(request: Request) -> HTTPResponse:
        visit = read(request.body, Visit)
        return _json(await admitted(request, visit, lambda: _map(service, visit)))

    return app


async def _answer(service: TurnService, message: Message) -> list[dict[str, Any]]:
    """Rasa's REST reply: the text, then the facts as a custom payload."""
    turn, reply = await service.answer(message)
    custom = turn.reply
    if message.extras.view:
        latest = turn
        if reply is None:
            reply, (latest,) = await service.look(message.sender)
        seen = await asyncio.to_thread(view, reply, latest, service.catalog)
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
        "view": await asyncio.to_thread(view, reply, turns[-1] if turns else None, service.catalog),
    }


async def _map(service: TurnService, visit: Visit) -> dict[str, Any]:
    reply, _ = await service.look(visit.sender)
    return await asyncio.to_thread(chance_map, reply)


def _shown(turn: Exchange) -> dict[str, Any]:
    return {
        "number": turn.number,
        "said": turn.said,
        "pressed": turn.pressed,
        "text": turn.reply["text"],
        "card": turn.card,
    }


def _json(body: object, status: int = 200) -> HTTPResponse:
    return response.raw(_JSON.encode(body), status, content_type="application/json")


def _refused(request: Request, refusal: Refusal) -> HTTPResponse:
    if "text/html" in request.headers.get("accept", ""):
        return as_text(request, refusal)
    return _json({"error": str(refusal)}, refusal.status)


def _file(path: Path) -> Callable[[Request], HTTPResponse]:
    content = path.read_bytes()
    version = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    headers = {"ETag": version, "Cache-Control": "no-cache", "Content-Security-Policy": _POLICY}

    def send(request: Request) -> HTTPResponse:
        if request.headers.get("if-none-match") == version:
            return response.empty(304, dict(headers))
        return response.raw(content, 200, dict(headers), f"{_TYPES[path.suffix]}; charset=utf-8")

    return send
