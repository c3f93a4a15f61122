"""The scenarios among which visitors may switch. They see and send names, never paths."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from bot.web.guards import Refusal
from policies.progress import Progress
from policies.scenarios.loader import load_scenario, shipped


class ScenarioCatalog:
    def __init__(
        self, served: str, load: Callable[[str, Progress], object], patience: float = 4
    ) -> None:
        """`load` gets a scenario's robot ready, and may have to train it."""
        self._sources = {name: name for name in shipped()}
        if served not in self._sources:
            name = load_scenario(served).name[:100]
            self._sources = {f"own {name}" if name in shipped() else name: served} | self._sources
        self._names = {source: name for name, source in self._sources.items()}
        self._load, self._patience = load, patience
        self._loading: dict[str, _Loading] = {}
        self.listing = [
            {"name": name, "title": load_scenario(source).title}
            for name, source in self._sources.items()
        ]

    def name_of(self, source: str) -> str:
        return self._names[source]

    async def prepare(self, name: str) -> str:
        """The scenario's name or path, once its robot is ready. Training is not waited for."""
        if name not in self._sources:
            choices = ", ".join(self._sources)
            raise Refusal(400, f"That scenario is not served. Choose from {choices}.")
        source = self._sources[name]
        if name not in self._loading:
            self._loading[name] = _Loading(lambda progress: self._load(source, progress))
        loading = self._loading[name]
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.shield(loading.ended), self._patience)
        if not loading.ended.done():
            share = "" if loading.done is None else f" ({loading.done:.0%})"
            message = f"The robot is still learning this world{share}. It does so only once."
            raise Refusal(503, message, retry_after=1)
        if fault := loading.ended.result():
            self._loading.pop(name, None)  # The next visitor tries again.
            raise fault
        return source


class _Loading:
    """In a thread of its own: it may take minutes, and must hold up neither turns nor Ctrl-C."""

    def __init__(self, work: Callable[[Progress], object]) -> None:
        self.done: float | None = None
        self._outcome: Future[Exception | None] = Future()
        self.ended = asyncio.wrap_future(self._outcome)
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[[Progress], object]) -> None:
        try:
            work(self._report)
        except Exception as fault:
            self._outcome.set_result(fault)
        else:
            self._outcome.set_result(None)

    def _report(self, task: str, done: float | None) -> None:
        self.done = done
