"""The routes behind the big screen and the operator's page. Each page has a token of its own."""

import hashlib
import hmac
from typing import Annotated, Literal

import msgspec
from sanic import Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

from actions.question import LONGEST_TEXT
from bot.web.guards import Refusal
from bot.web.messages import Button, Name, as_json
from bot.web.room import Room

_FOR_THE_SCREEN = ("step", "reset", "stop", "talk")


class Act(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    do: Literal["step", "reset", "stop", "talk", "mute", "unmute", "correct", "say", "back", "next"]
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)] = ""
    participant: Name | None = None

    def __post_init__(self) -> None:
        if self.do in ("correct", "say") and not self.text.strip():
            raise ValueError("Expected some `text`")


def screen_token(operator_token: str) -> str:
    """The public can read the screen's address, so it must not lead to the operator's page."""
    return hmac.new(operator_token.encode(), b"screen", hashlib.sha256).hexdigest()[:24]


def add_room(app: Sanic, room: Room, operator_token: str) -> None:
    def is_operator(request: Request) -> bool:
        given = request.headers.get("authorization", "").removeprefix("Bearer ")
        for token in (operator_token, screen_token(operator_token)):
            if hmac.compare_digest(given.encode(errors="replace"), token.encode()):
                return token == operator_token
        raise Refusal(401, "This page needs its own token. Open the link that the server printed.")

    @app.get("/room/state")
    async def state(request: Request) -> HTTPResponse:
        now = await room.state(request.args.get("seen"), for_operator=is_operator(request))
        return as_json(now | await room.followed(request.args.get("followed")))

    @app.post("/room/act")
    async def act(request: Request) -> HTTPResponse:
        operator = is_operator(request)
        try:
            asked = msgspec.json.decode(request.body, type=Act)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(400, f'{error}. Send JSON such as {{"do": "stop"}}.') from error
        if not operator and asked.do not in _FOR_THE_SCREEN:
            raise Refusal(403, "Only the operator may do that.")
        match asked.do:
            case "step" | "reset" as order:
                room.press(Button(order))
            case "stop":
                room.stop(by_operator=operator)
            case "talk":
                room.talk()
            case "mute" | "unmute":
                room.mute(asked.do == "mute")
            case "correct":
                room.correct(asked.text)
            case "say":
                room.say(asked.text)
            case "back":
                await room.confirm_back()
            case "next":
                await room.next_participant(asked.participant)
        return response.json({})
