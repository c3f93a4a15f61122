"""The route to which a live robot reports, and those by which pages follow it."""

import hmac
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import msgspec
from sanic import Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

from bot.web.archive import Unavailable
from bot.web.guards import Refusal, whole_body
from bot.web.limits import Counts
from bot.web.live import frames
from bot.web.live.service import LiveService
from bot.web.messages import LiveMoment, as_json
from bot.web.stores import Stores
from policies.core.queues import Busy
from policies.live.reports import Conflict, Report, Unfit

LARGEST_REQUEST = 1024 * 1024
MOST_AT_ONCE = 500
PER_MINUTE = 60_000
_CLIENT = "robowhy_client.py"
_EXAMPLE = '{"episode": "run 1", "move": 1, "from": "1,0", "action": "south", "to": "1,1"}'
_REPORTS = msgspec.json.Decoder(Report | list[Report])
logger = logging.getLogger("robowhy")


def add_live(app: Sanic, live: LiveService, stores: Stores, token: str | None) -> None:
    counts, outage = Counts(60), [""]

    @contextmanager
    def refusing() -> Iterator[None]:
        try:
            yield
        except Conflict as error:
            raise Refusal(409, str(error)) from error
        except Unfit as error:
            raise Refusal(422, str(error)) from error
        except Busy as error:
            raise Refusal(503, str(error), retry_after=1) from error
        except Unavailable as error:
            if outage != [str(error)]:  # Once, since the robot and every page keep asking.
                logger.error("%s", error)
            outage[:] = [str(error)]
            message = "The server cannot use its store just now. Try again."
            raise Refusal(503, message, retry_after=1) from error

    def take(reports: list[Report]) -> object:
        for report in reports:
            if report.image is not None:
                frames.check(report.image)
        return live.feed.report(reports)

    @app.post("/live/moves", stream=True)
    async def report(request: Request) -> HTTPResponse:
        too_large = f"A request may have {LARGEST_REQUEST:,} bytes. Send less at once."
        body = await whole_body(request, LARGEST_REQUEST, too_large)
        given = request.headers.get("authorization", "").removeprefix("Bearer ")
        if token and not hmac.compare_digest(given.encode(errors="replace"), token.encode()):
            raise Refusal(401, "Reporting needs the server's --report-token, as a Bearer token.")
        reports = _read(body)
        if wait := counts.add("", time.monotonic(), len(reports), PER_MINUTE):
            message = f"The limit is {PER_MINUTE:,} moves a minute. Try again in {wait} s."
            raise Refusal(429, message, retry_after=wait)
        with refusing():
            return as_json(await stores.call(take, reports))

    @app.get("/live/runs")
    async def runs(request: Request) -> HTTPResponse:
        with refusing():
            await stores.call(live.feed.catch_up)
        return as_json(live.runs(request.args.get("before")))

    @app.get("/live/view")
    async def view(request: Request) -> HTTPResponse:
        """The view is left out if `seen` is its version."""
        with refusing():
            if "episode" in request.args:
                return as_json({"view": await live.view_of(await live.moment(_named(request)))})
            version, seen = await live.latest()
        is_seen = version == request.args.get("seen")
        return as_json({"version": version, "view": None if is_seen else seen})

    @app.get(f"/live/{_CLIENT}")
    async def client(request: Request) -> HTTPResponse:
        return response.text(files("robot_bridge").joinpath(_CLIENT).read_text("utf-8"))


def _read(body: bytes) -> list[Report]:
    try:
        found = _REPORTS.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(400, f"{str(error)[:300]}. Send JSON such as {_EXAMPLE}.") from error
    reports = found if isinstance(found, list) else [found]
    if not reports:
        raise Refusal(400, f"The list is empty. Send JSON such as {_EXAMPLE}.")
    if len(reports) > MOST_AT_ONCE:
        raise Refusal(413, f"A request may hold {MOST_AT_ONCE} moves. Send fewer at once.")
    return reports


def _named(request: Request) -> LiveMoment:
    try:
        named = {key: request.args.get(key) for key in ("episode", "move")}
        return msgspec.convert(named, LiveMoment, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(400, f"{error}.") from error
