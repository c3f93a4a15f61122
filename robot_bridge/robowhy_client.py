"""Reports a robot's moves to `robowhy serve --live`, and asks it questions.

Copy this file to the robot. It needs Python 3.7 or later, and nothing but the standard library.

    robot = Client("http://127.0.0.1:5005")
    robot.report(state, action, next_state)                    # After each move.
    robot.report(state, action, next_state, ending="success")  # This ends the run.
    print(robot.ask("why did you do that?"))

`report` only adds to a queue, which a thread sends. It neither waits nor raises: problems go to
the `robowhy` logger, and by default to standard error.
"""

from __future__ import annotations

import atexit
import base64
import json
import logging
import math
import os
import secrets
import struct
import sys
import threading
import time
import urllib.error
import urllib.request
import zlib
from collections import deque
from collections.abc import Mapping
from http.client import HTTPException
from itertools import islice
from typing import Any, Callable

__all__ = ["Answer", "Client", "RobowhyError"]

MOST_WAITING = 100_000  # Moves. Beyond that, the oldest run is given up.
MOST_IMAGE_BYTES = 64 * 2**20  # Waiting to be sent. Beyond that, the oldest images are.
_MOST_AT_ONCE = 200
_LARGEST_REQUEST = 900_000
# The server hangs up on a request that is too large, which would pass for an outage.
_LARGEST_MOVE = 100_000
_LARGEST_IMAGE = 256 * 1024
_LONGEST_SIDE = 640  # A larger array is thinned out.
_PATIENCE_SECONDS = 10
_LONGEST_PAUSE = 2.0
_FINAL = (400, 409, 413, 422)  # Sending the same again would not help.

logger = logging.getLogger("robowhy")


class RobowhyError(Exception):
    """The server could not be reached, or refused. `status` is its HTTP status, if it gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Answer(str):
    """The robot's words. `facts` holds the figures behind them, such as `facts["chances"]`."""

    facts: dict[str, Any]

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self)  # A notebook then shows it without quotes.


class _Move:
    def __init__(self, fields: dict[str, Any], image: Any, is_last: bool) -> None:
        self.episode, self.number, self.is_last = fields["episode"], fields["move"], is_last
        self.json = json.dumps(fields)  # Now, since the caller may reuse its arrays.
        if len(self.json) > _LARGEST_MOVE:
            raise ValueError("It is too large. Give a state as a name, or as at most 32 numbers.")
        self.image = image  # A file's bytes, or (pixels, width, height, channels).
        self.size = 0 if image is None else len(image if isinstance(image, bytes) else image[0])


class _Wrapper:
    def __init__(self, env: Any) -> None:
        self.env = env

    def __getattr__(self, name: str) -> Any:
        return getattr(self.env, name)


class Client:
    """One robot's line to the server. It is thread-safe.

    `token` is the server's --report-token, and `visitor_token` its --token, which `ask` needs.
    They default to the variables ROBOWHY_REPORT_TOKEN and ROBOWHY_TOKEN.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:5005",
        token: str | None = None,
        visitor_token: str | None = None,
    ) -> None:
        self.url = (url if "://" in url else "http://" + url).partition("?")[0].rstrip("/")
        self.lost = 0  # The moves that were refused or given up.
        self._token = token or os.environ.get("ROBOWHY_REPORT_TOKEN")
        self._visitor_token = visitor_token or os.environ.get("ROBOWHY_TOKEN")
        self._sender = secrets.token_hex(16)
        self._series = time.strftime("%b %d %H:%M ") + secrets.token_hex(3)
        self._runs = 0
        self._episode: str | None = None  # None between runs.
        self._moves = 0
        self._given_up: str | None = None  # A run that has a gap, and so cannot go on.
        self._stored: dict[str, Any] | None = None  # The last move that the server has.
        self._waiting: deque[_Move] = deque()
        self._pictured: deque[_Move] = deque()  # Those of them that have an image.
        self._image_bytes = 0
        self._warned: set[str] = set()
        self._changed = threading.Condition()
        self._sending = False

    def begin(self, episode: str | None = None) -> None:
        """Make the next move the first of a new run. After an ending, that happens by itself.

        A name must differ from those of all earlier runs. By default, one is made up.
        """
        with self._changed:
            self._runs += 1
            self._episode = f"Run {self._runs}, {self._series}" if episode is None else str(episode)
            self._moves, self._given_up = 0, None

    def report(
        self,
        state: Any,
        action: Any,
        next_state: Any,
        ending: str | None = None,
        features: Mapping[str, Any] | None = None,
        q: Any = None,
        image: Any = None,
    ) -> None:
        """Report the move that was just made. `ending` is "success", "failure" or "timeout".

        `features` and `q` are as they were before the move. `image` shows the world after it: the
        bytes of a PNG or JPEG file, or an array of rows of RGB bytes.
        """
        self._report(state, action, next_state, ending, features, q, image, ending is not None)

    def ask(
        self,
        question: str,
        episode: str | None = None,
        move: int | None = None,
        timeout: float = 60,
    ) -> Answer:
        """Ask about the last move reported, or about an earlier `move` or `episode`.

        It waits for the answer and can raise RobowhyError, so keep it out of the control loop.
        """
        if not self.flush(min(timeout, _PATIENCE_SECONDS)):
            raise RobowhyError(f"{self.url} has not taken the latest moves, so it cannot answer.")
        moment = self._stored if episode is None else {"episode": episode}
        if move is not None:
            if moment is None:
                raise RobowhyError("No move has been reported from here. Name the episode too.")
            moment = dict(moment, move=move)
        body = json.dumps(
            {"sender": self._sender, "message": question, "metadata": {"live": moment}}
        )
        parts = self._post("/webhooks/rest/webhook", body, self._visitor_token, timeout)
        answer = Answer(parts[0]["text"])
        answer.facts = parts[1]["custom"]
        return answer

    def wrap(
        self, env: Any, success: Callable[..., bool] | None = None, images: bool = False
    ) -> Any:
        """The Gymnasium environment, reporting each step. With `images`, it renders each too.

        `success(observation, reward, terminated, info)` judges an episode's last step. Without
        it, `info["is_success"]` does, or else the server, if it knows the world's transitions.
        """
        # Trainers insist on Gymnasium's own class, but an environment need not derive from it.
        gymnasium, client = sys.modules.get("gymnasium"), self
        base: Any = gymnasium.Wrapper if gymnasium and isinstance(env, gymnasium.Env) else _Wrapper
        space = getattr(env, "observation_space", None)

        class Reporting(base):
            state: Any = None

            def reset(self, **options: Any) -> Any:
                observation, info = self.env.reset(**options)
                client._end_run()
                self.state = client._safely(_state, observation, space)
                return observation, info

            def step(self, action: Any) -> Any:
                result = self.env.step(action)
                observation, _, terminated, truncated, _ = result
                before = self.state
                self.state = client._safely(_state, observation, space)
                is_last = bool(terminated or truncated)
                ending = client._safely(_ending, result, success) if is_last else None
                image = client._safely(self.env.render) if images else None
                client._report(before, action, self.state, ending, None, None, image, is_last)
                return result

            def close(self) -> None:
                client.close()
                self.env.close()

        return Reporting(env)

    def flush(self, timeout: float = 10) -> bool:
        """Wait until no move is left to send. False if some still are after `timeout` seconds."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting, timeout)

    def close(self, timeout: float = 5) -> None:
        """Wait a little for the last moves to be sent. It also happens when Python exits."""
        if not self.flush(timeout):
            logger.warning("robowhy: %d moves have not reached %s.", len(self._waiting), self.url)

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # In the caller's thread.

    def _report(
        self,
        state: Any,
        action: Any,
        next_state: Any,
        ending: str | None,
        features: Any,
        q: Any,
        image: Any,
        is_last: bool,
    ) -> None:
        image = None if image is None else self._safely(_copied, image)
        with self._changed:
            if self._episode is None:
                self.begin()
            self._moves += 1
            try:
                fields = {"episode": self._episode, "move": self._moves, "ending": ending}
                fields.update({"from": _state(state), "action": _action(action)})
                fields.update(to=_state(next_state), features=_plain(features), q=_plain(q))
                self._queue(_Move(fields, image, is_last))
            except Exception as error:
                self.lost += 1
                self._given_up = self._episode
                self._warn(f"A move cannot be reported, nor the rest of its run: {error}")
            if is_last:
                self._end_run()

    def _end_run(self) -> None:
        with self._changed:
            if self._moves:  # A name that was given for the next run is kept.
                self._episode, self._moves = None, 0

    def _queue(self, move: _Move) -> None:
        if len(self._waiting) >= MOST_WAITING:
            self._warn(f"{MOST_WAITING:,} moves wait for {self.url}. The oldest runs are given up.")
            self._give_up(self._waiting[0].episode)
        if move.episode == self._given_up:
            self.lost += 1
            return
        self._waiting.append(move)
        if move.size:
            self._pictured.append(move)
            self._image_bytes += move.size
        while self._image_bytes > MOST_IMAGE_BYTES:
            self._drop_oldest_image()
        if not self._sending:
            threading.Thread(target=self._send_all, name="robowhy", daemon=True).start()
            self._sending = True
            atexit.unregister(self.close)
            atexit.register(self.close)
        self._changed.notify_all()

    def _safely(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            self._warn(f"A part of a report was left out. {type(error).__name__}: {error}")
            return None

    # In either thread.

    def _warn(self, message: str) -> None:
        """Each thing is said once, or a fast loop would flood the terminal."""
        if message not in self._warned and len(self._warned) < 100:
            self._warned.add(message)
            logger.warning("robowhy: %s", message)

    def _give_up(self, episode: str) -> None:
        while self._waiting and self._waiting[0].episode == episode:
            self._pop()
            self.lost += 1
        if episode == self._episode:
            self._given_up = episode

    def _pop(self) -> None:
        move = self._waiting.popleft()
        if self._pictured and self._pictured[0] is move:
            self._drop_oldest_image()
        self._changed.notify_all()

    def _drop_oldest_image(self) -> None:
        move = self._pictured.popleft()
        self._image_bytes -= move.size
        move.image = None

    # In the sending thread.

    def _send_all(self) -> None:
        """It ends after a quiet minute, so a notebook's forgotten clients leave no threads."""
        pause, problem = 0.0, None
        while True:
            with self._changed:
                if not self._changed.wait_for(lambda: self._waiting, 60):
                    self._sending = False
                    atexit.unregister(self.close)
                    return
                episode = self._waiting[0].episode
                moves = [m for m in islice(self._waiting, _MOST_AT_ONCE) if m.episode == episode]
            try:
                self._send(moves)
                if problem:
                    logger.warning("robowhy: %s takes moves again.", self.url)
                pause, problem = 0.0, None
            except Exception as error:
                if str(error) != problem:
                    logger.warning("robowhy: %s The moves are kept, and sent again.", error)
                pause, problem = min(2 * pause or 0.1, _LONGEST_PAUSE), str(error)
                time.sleep(pause)

    def _send(self, moves: list[_Move]) -> None:
        """Send as many of one run's moves as fit in a request. The server ignores a repeat."""
        texts: list[str] = []
        size = 0
        for move in moves:
            text = self._text(move)
            size += len(text)
            if texts and size > _LARGEST_REQUEST:
                break
            texts.append(text)
        moves = moves[: len(texts)]
        try:
            reply = self._post(
                "/live/moves", f"[{','.join(texts)}]", self._token, _PATIENCE_SECONDS
            )
        except RobowhyError as error:
            if error.status not in _FINAL:
                raise
            if moves[1:]:  # Find the one that is at fault, and keep those before it.
                self._send(moves[: len(moves) // 2])
            elif moves[0].image is not None and error.status in (400, 413):
                self._warn(f"{error} The move is sent without it.")
                moves[0].image = None
            else:
                self._warn(f"{error} The rest of that run is not reported.")
                with self._changed:
                    self._give_up(moves[0].episode)
            return
        for flaw in reply["flaws"]:
            self._warn(flaw)
        if moves[-1].is_last and not reply["ending"]:
            self._warn("The server cannot tell how an episode ended. Give `success` to `wrap`.")
        with self._changed:
            self._stored = {"episode": reply["episode"], "move": reply["move"]}
            for move in moves:
                if self._waiting and self._waiting[0] is move:
                    self._pop()

    def _text(self, move: _Move) -> str:
        image = move.image
        if image is None:
            return move.json
        file = image if isinstance(image, bytes) else _png(*image)
        return f'{move.json[:-1]}, "image": "{base64.b64encode(file).decode()}"}}'

    def _post(self, route: str, body: str, token: str | None, timeout: float) -> Any:
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = "Bearer " + token
        try:
            request = urllib.request.Request(self.url + route, body.encode(), headers)
            with urllib.request.urlopen(request, timeout=timeout) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            try:
                message = json.load(error)["error"]
            except (ValueError, LookupError, TypeError, OSError, HTTPException):
                message = f"{self.url} answered with status {error.code}."
            if error.code == 404 and route == "/live/moves":
                message = f"{self.url} takes no reports. Start it with `serve --live`."
            raise RobowhyError(message, error.code) from None
        except (OSError, ValueError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise RobowhyError(f"Cannot reach {self.url}: {cause}.") from None


def _plain(value: Any) -> Any:
    """As JSON can hold it: no arrays, tensors, enums or NaN."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(part) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(part) for part in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, (str, int, float)) else _plain(value.value)


def _state(observation: Any, space: Any = None) -> Any:
    """A name, a number, or a flat list of numbers. A dictionary's are in the order of its space."""
    value = _plain(observation)
    if value is None:
        raise ValueError("A state is missing, or is not a number.")
    if isinstance(value, dict):
        spaces = getattr(space, "spaces", None) or dict.fromkeys(value)
        parts = [_state(value[key], spaces[key]) for key in spaces]
    elif isinstance(value, list):
        parts = [_state(part) for part in value]
    elif isinstance(value, float):
        return [value]
    else:
        return int(value) if isinstance(value, bool) else value
    flat = [each for part in parts for each in (part if isinstance(part, list) else [part])]
    return ",".join(map(str, flat)) if any(isinstance(each, str) for each in flat) else flat


def _action(action: Any) -> Any:
    value = _plain(action)
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _ending(result: Any, success: Callable[..., bool] | None) -> str | None:
    observation, reward, terminated, _, info = result
    if success:
        succeeded = success(observation, reward, terminated, info)
    elif "is_success" in info:
        succeeded = info["is_success"]
    else:
        return None if terminated else "timeout"
    return "success" if succeeded else "failure" if terminated else "timeout"


def _copied(image: Any) -> Any:
    """A file's bytes, or an array's pixels. They are compressed later, in the other thread."""
    if isinstance(image, (bytes, bytearray)):
        if len(image) > _LARGEST_IMAGE:
            raise ValueError(f"An image file may have {_LARGEST_IMAGE:,} bytes.")
        return bytes(image)
    shape = tuple(image.shape)
    if str(image.dtype) != "uint8" or len(shape) < 2 or shape[2:] not in ((), (1,), (3,), (4,)):
        raise ValueError("An image must be a PNG or JPEG file's bytes, or rows of uint8 pixels.")
    stride = -(-max(shape[:2]) // _LONGEST_SIDE)
    image = image[::stride, ::stride]
    return image.tobytes(), image.shape[1], image.shape[0], (*shape, 1)[2]


def _png(pixels: bytes, width: int, height: int, channels: int) -> bytes:
    """A noisy picture is halved until it is small enough for the server."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        check = zlib.crc32(kind + content)
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", check)

    rows = [pixels[y * width * channels : (y + 1) * width * channels] for y in range(height)]
    packed = zlib.compress(b"".join(b"\0" + row for row in rows), 3)
    if len(packed) > _LARGEST_IMAGE - 100:
        kept, half = b"".join(row[: width // 2 * 2 * channels] for row in rows[::2]), width // 2
        smaller = bytearray(len(kept) // 2)
        for channel in range(channels):
            smaller[channel::channels] = kept[channel :: 2 * channels]
        return _png(bytes(smaller), half, len(rows[::2]), channels)
    header = struct.pack(">IIBBBBB", width, height, 8, {1: 0, 3: 2, 4: 6}[channels], 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", packed) + chunk(b"IEND", b"")
    )
