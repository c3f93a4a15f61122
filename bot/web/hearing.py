"""The route behind the widget's press-to-talk button. Sound is held in memory, and only until read.

The browser sends plain samples, so that no visitor's file reaches a decoder.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from sanic import Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

from bot.voice.ears import Ears
from bot.web.guards import Refusal, whole_body
from bot.web.limits import Limits
from robot_bridge.audio import RATE, from_pcm

LONGEST_SECONDS = 15
PER_MINUTE = 12  # For each conversation.
_MOST_WAITING = 4  # Each takes about a second of the whole processor.


def add_hearing(app: Sanic, ears: Ears) -> None:
    limits, thread = Limits(PER_MINUTE, 0), ThreadPoolExecutor(1, thread_name_prefix="hearing")
    places = asyncio.Semaphore(_MOST_WAITING)

    @app.post("/hear", stream=True)
    async def hear(request: Request) -> HTTPResponse:
        sender = request.args.get("sender", "")
        if not 0 < len(sender) <= 128:
            raise Refusal(400, "Name the conversation, as in /hear?sender=my-id.")
        with limits.admitting(sender, request.ip, is_message=True):
            sound = await _sound(request)
            if places.locked():
                raise Refusal(503, "Many people are talking. Try again, or type.", retry_after=3)
            async with places:
                words = await asyncio.wrap_future(thread.submit(ears.words_in, from_pcm(sound)))
        return response.json({"text": words})


async def _sound(request: Request) -> bytes:
    if request.headers.get("content-type", "").replace(" ", "") != f"audio/pcm;rate={RATE}":
        raise Refusal(415, f"Send 16-bit little-endian mono samples, as audio/pcm;rate={RATE}.")
    too_long = f"A question may last {LONGEST_SECONDS} seconds. Ask a shorter one."
    return await whole_body(request, 2 * RATE * LONGEST_SECONDS, too_long)
