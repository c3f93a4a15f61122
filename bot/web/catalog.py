"""The scenarios among which visitors may switch. They see and send names, never paths."""

import asyncio
from collections.abc import Callable

from bot.host.loading import Loading
from bot.web.guards import Refusal
from policies.progress import Progress
from policies.scenarios.loader import load_scenario, shipped


class ScenarioCatalog:
    def __init__(
        self,
        served: str,
        load: Callable[[str, Progress], object],
        patience: float = 4,
        *,
        alone: bool = False,
    ) -> None:
        """`load` gets a scenario's robot ready, and may have to train it.

        With `alone`, no scenario but the served one is offered.
        """
        self._sources = {name: name for name in shipped()}
        if served not in self._sources:
            name = load_scenario(served).name[:100]
            self._sources = {f"own {name}" if name in shipped() else name: served} | self._sources
        if alone:
            self._sources = {name: own for name, own in self._sources.items() if own == served}
        self._names = {source: name for name, source in self._sources.items()}
        self._load, self._patience = load, patience
        self._loading: dict[str, Loading[object]] = {}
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
            self._loading[name] = Loading(lambda progress: self._load(source, progress))
        loading = self._loading[name]
        ended = asyncio.wrap_future(loading)
        await asyncio.wait([ended], timeout=self._patience)
        if ended.cancel():  # Only this wait ends: the loading goes on.
            done = loading.progress.done
            share = "" if done is None else f" ({done:.0%})"
            message = f"The robot is still learning this world{share}. It does so only once."
            raise Refusal(503, message, retry_after=1)
        if fault := ended.exception():
            self._loading.pop(name, None)  # The next visitor tries again.
            raise fault
        return source
