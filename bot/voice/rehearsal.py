"""The virtual Nao's console: it prints what the robot does, and takes typed orders."""

import json
import math
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock
from typing import Any

from bot.shell.stdin import follow_typing
from policies.core.terminal import printable
from policies.errors import UserError, unknown
from robot_bridge.errors import BridgeError
from robot_bridge.nao.eyes import COLOURS
from robot_bridge.virtual.server import ORDERS, VERSIONS, VirtualNao

_POSE = "x {x:.2f} m, y {y:.2f} m, facing {facing} degrees"
_LINES = {
    "ready": "The virtual Nao is at {url}. Give that to --nao. Type help for what it can be told.",
    "says": "Says: {text}",
    "hushed": "Breaks off.",
    "hears": "Hears {file}",
    "eyes": "Eyes: {colour}",
    "looks": "Turns its head to {degrees} degrees.",
    "rests": "Rests.",
    "stands": f"Stands at {_POSE}.",
    "stops": f"Stops short at {_POSE}.",
    "pose": f"Is at {_POSE}.",
    "obeyed": "Done: {order}.",
}
_LOOKS = {f"#{colour:06x}": look for look, colour in COLOURS.items()}


def rehearse(
    port: int,
    recordings: Sequence[Path],
    *,
    version: str,
    speed: float,
    drift: float,
    without: Sequence[str],
    as_json: bool,
) -> None:
    if version not in VERSIONS:
        raise unknown("NAOqi version", version, VERSIONS)
    if math.isnan(speed):
        raise UserError("--speed should be a number, such as 10.")
    if math.isnan(drift):
        raise UserError("--drift should be a number, such as 1.")
    printing = Lock()

    def report(event: str, **details: Any) -> None:
        line = json.dumps({"event": event, **details}) if as_json else _line(event, details)
        with printing:
            print(line, flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    nao = VirtualNao(port, report, version=version, speed=speed, drift=drift, without=without)
    with nao, suppress(KeyboardInterrupt):
        for path in recordings:
            nao.hear(path)
        report("ready", url=nao.url)
        orders: SimpleQueue[str | None] = SimpleQueue()
        follow_typing(orders.put)
        while (order := orders.get()) not in (None, "quit"):
            _obey(nao, str(order))


def _obey(nao: VirtualNao, order: str) -> None:
    if order == "help":
        for name, effect in ORDERS.items():
            print(f"  {name:<20}{effect}", file=sys.stderr)
        return
    try:
        nao.obey(order)
    except BridgeError as error:
        print(error, file=sys.stderr)


def _line(event: str, details: dict[str, Any]) -> str:
    if "facing" in details:  # Adding zero turns "-0.00" into "0.00".
        x, y, facing = details["x"], details["y"], details["facing"]
        details = {"x": round(x, 2) + 0, "y": round(y, 2) + 0, "facing": round(facing)}
    if event == "walks":
        length = math.hypot(details["x"], details["y"])
        turn = f"Turns {details['facing']} degrees."
        return (
            f"Walks {length:.2f} m." if length > math.radians(abs(details["facing"])) / 5 else turn
        )
    if event == "eyes":
        details = {"colour": _LOOKS.get(details["colour"], details["colour"])}
    return printable(_LINES[event].format(**details))
