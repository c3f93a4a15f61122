"""Answers the host's calls: a line of JSON in, a marked line of JSON out."""

from __future__ import annotations

import gc
import importlib
import json
import os
import queue
import sys
import threading
import time
import types
from typing import IO, Any

MARK = b"\x1erobowhy "  # Tells a reply from whatever the interpreter printed as it started.
CANCEL = b"cancel\n"  # Ends the call in hand at its next tick.
_TICK_SECONDS = 0.2


class Cancelled(BaseException):
    """Passes through the handlers of faults."""


def _private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Take over standard input and output, so that not even a C library's print can reach them."""
    sys.stdout.flush()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _listen(requests: IO[bytes], inbox: queue.Queue[bytes], cancelled: threading.Event) -> None:
    for line in requests:
        if line == CANCEL:
            cancelled.set()
        else:
            cancelled.clear()
            inbox.put(line)
    os._exit(0)  # The host has gone. Leave at once, even if the user's code is stuck.


def _import_siblings() -> tuple[Any, Any]:
    """Import our package under a name of its own, so that it hides none of the user's modules."""
    here = os.path.dirname(os.path.abspath(__file__))  # noqa: PTH100, PTH120
    sys.path[:] = [path for path in sys.path if os.path.realpath(path) != os.path.realpath(here)]
    package = sys.modules["_robowhy"] = types.ModuleType("_robowhy")
    package.__path__ = [os.path.dirname(os.path.dirname(here))]  # noqa: PTH120
    service, fault = (f"_robowhy.gym.worker.{name}" for name in ("service", "fault"))
    return importlib.import_module(service), importlib.import_module(fault)


def main() -> None:
    requests, replies = _private_pipes()
    inbox: queue.Queue[bytes] = queue.Queue()
    cancelled = threading.Event()
    threading.Thread(target=_listen, args=(requests, inbox, cancelled), daemon=True).start()
    last_sent = 0.0
    share: float | None = None

    def send(**message: Any) -> None:
        nonlocal last_sent
        replies.write(b"\n" + MARK + json.dumps(message).encode() + b"\n")
        replies.flush()
        last_sent = time.monotonic()

    def tick(done: float | None) -> None:
        nonlocal share
        if cancelled.is_set():
            raise Cancelled
        share = share if done is None else min(1.0, max(done, share or 0.0))
        if time.monotonic() - last_sent > _TICK_SECONDS:
            send(done=share)

    gc.set_threshold(20_000)  # A large table of transitions is millions of small tuples.
    services, faults = _import_siblings()
    service = services.Service(tick)
    while True:
        request, share = json.loads(inbox.get()), None
        try:
            send(result=service.answer(request["call"], request["arguments"]))
        except Cancelled:
            send(cancelled=True)
        except faults.Impossible:
            send(impossible=True)
        except (Exception, SystemExit) as error:
            send(fault=faults.explain(error))


if __name__ == "__main__":
    main()
