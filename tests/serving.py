"""A real `robowhy serve` process."""

import re
import subprocess
from typing import Any

import requests

from tests.support import ROBOWHY

WEBHOOK = "/webhooks/rest/webhook"


class Server:
    def __init__(self, *options: object) -> None:
        self._options = [str(option) for option in options]
        self.port = 0
        self._launch()

    def _launch(self) -> None:
        command = [*ROBOWHY, "serve", *self._options, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *error: object) -> None:
        self.process.terminate()
        try:
            self.process.communicate(timeout=30)
        finally:
            self.process.kill()

    def ready(self) -> "Server":
        """Waits for the address to be printed."""
        assert self.process.stdout
        printed = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        if not printed:
            raise RuntimeError("The server did not start.")
        self.port = int(printed[1])
        return self

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def restart(self) -> None:
        self._launch()
        self.ready()

    def post(self, route: str = WEBHOOK, **body: Any) -> requests.Response:
        return requests.post(self.url + route, json=body, timeout=120)

    def say(self, sender: str, message: str | None = None, **metadata: object) -> dict[str, Any]:
        """The custom payload of the answer."""
        answer = self.post(sender=sender, message=message, metadata=metadata)
        while "press" in metadata and "still learning" in answer.text:
            answer = self.post(sender=sender, metadata=metadata)
        answer.raise_for_status()
        return answer.json()[1]["custom"]
