"""The virtual Nao in a process of its own, for tests to order about and watch."""

import json
import signal
import subprocess
import threading
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support import ROBOWHY, missing

PATIENCE = 120  # Only so that a broken test ends.


class Lines:
    """A child's JSON lines, gathered as they come."""

    def __init__(self, stream):
        self.seen = []
        self._read = 0
        self._ended = False
        self._news = threading.Condition()
        self._thread = threading.Thread(target=self._gather, args=[stream], daemon=True)
        self._thread.start()

    def _gather(self, stream):
        try:
            for line in stream:
                with self._news:
                    self.seen.append(json.loads(line))
                    self._news.notify_all()
        finally:
            with self._news:
                self._ended = True
                self._news.notify_all()

    def next(self, **wanted):
        """The next line that has these values, waiting for it if need be."""
        with self._news:
            while True:
                self._news.wait_for(lambda: self._read < len(self.seen) or self._ended, PATIENCE)
                assert self._read < len(self.seen), f"No {wanted} in {self.seen}"
                line = self.seen[self._read]
                self._read += 1
                if wanted.items() <= line.items():
                    return line

    def all(self):
        """Every line, once the child has ended."""
        self._thread.join(PATIENCE)
        return self.seen


class Nao:
    def __init__(self, process):
        self.process = process
        self.events = Lines(process.stdout)
        self.url = self.events.next(event="ready")["url"]
        self.port = int(self.url.rpartition(":")[2])

    def tell(self, order):
        """Give an order, and wait until it has been carried out."""
        print(order, file=self.process.stdin, flush=True)
        self.events.next(event="obeyed", order=order.split()[0])

    def until(self, event, **details):
        return self.events.next(event=event, **details)

    def happened(self, event):
        self.tell("pose")  # Everything earlier has been read once this is answered.
        return [line for line in self.events.seen if line["event"] == event]

    def said(self):
        return [line["text"] for line in self.happened("says")]

    def pose(self):
        pose = self.happened("pose")[-1]
        facing = round(pose["facing"])
        return round(pose["x"], 2), round(pose["y"], 2), 180 if facing == -180 else facing

    def lose_power(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def virtual_nao(*options, port=0, speed=100):
    """Unless it lost power, it must exit cleanly."""
    if not find_spec("qi"):
        missing("qi")
    command = [*ROBOWHY, "virtual-nao", "--json", "--port", port, "--speed", speed, *options]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        list(map(str, command)), stdin=pipe, stdout=pipe, stderr=pipe, text=True
    ) as process:
        try:
            yield Nao(process)
            if process.poll() != -signal.SIGKILL:
                process.send_signal(signal.SIGINT)
                ended = process.wait(PATIENCE), process.stderr.read()
                assert ended == (0, ""), ended
        finally:
            process.kill()
