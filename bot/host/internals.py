"""Every workaround of Rasa's internals. Import this before anything of Rasa's."""

import asyncio
import importlib
import logging
import os
import sys
import warnings
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

from policies.errors import UserError

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ["SQLALCHEMY_SILENCE_UBER_WARNING"] = "1"


def _defer(name: str) -> None:
    """Lets `import name` pass, and really imports the module when something in it is first used."""
    if name in sys.modules:
        return

    def attribute(wanted: str) -> Any:
        if wanted.startswith("__"):  # Asked by tools that go through all modules.
            raise AttributeError(wanted)
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(importlib.import_module(name), wanted)

    package, _, module = name.rpartition(".")
    parent = importlib.import_module(package)
    stand_in = sys.modules[name] = ModuleType(name)
    vars(stand_in)["__getattr__"] = attribute
    setattr(parent, module, stand_in)


with warnings.catch_warnings(record=True):  # A filter would not do: Rasa's imports add their own.
    # Only through this module does answering import TensorFlow, which is most of Rasa's start-up.
    _defer("rasa.utils.train_utils")

    import dask.core
    import structlog
    from rasa.core.actions.action import RemoteAction
    from rasa.core.agent import Agent
    from rasa.core.channels.channel import UserMessage
    from rasa.core.lock_store import InMemoryLockStore, LockError, LockStore, RedisLockStore
    from rasa.core.processor import MessageProcessor
    from rasa.core.tracker_store import InMemoryTrackerStore, TrackerStore
    from rasa.engine.runner.dask import DaskGraphRunner
    from rasa.engine.storage.storage import ModelMetadata
    from rasa.shared.core.domain import Domain
    from rasa.shared.core.events import ActionExecuted, Event, SlotSet
    from rasa.shared.core.trackers import DialogueStateTracker
    from rasa.shared.nlu.training_data import entities_parser
    from rasa.utils.endpoints import EndpointConfig
    from rasa_sdk.executor import ActionExecutor

Stores = Callable[[Domain], tuple[TrackerStore, LockStore]]

LOCK_POLL = 0.005  # Rasa's own is a second.

for _noisy in ("rasa", "rasa_sdk", "tensorflow", "absl", "matplotlib", "apscheduler"):
    logging.getLogger(_noisy).setLevel(logging.CRITICAL)
warnings.filterwarnings("ignore", module=r"(rasa|rasa_sdk|tensorflow|keras|sanic|pkg_resources)\b")
# Unconfigured, structlog prints Rasa's debug lines to standard output.
structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL))

# Rasa checks each action's result against a schema, which takes 25 ms. Ours are made in this
# process by the SDK's own constructors.
RemoteAction._validate_action_result = lambda self, result: True
# For each event that it reads, Rasa walks the whole tree of event classes. We add none.
Event.resolve_by_type = staticmethod(cache(Event.resolve_by_type))


class LocalActions(EndpointConfig):
    """Runs the custom actions in this process, where Rasa would call a second server."""

    def __init__(self, package: str) -> None:
        super().__init__(url="in-process", enable_selective_domain=True)
        self._executor = ActionExecutor()
        self._executor.register_package(package)

    async def request(self, *args: Any, json: dict[str, Any], **kwargs: Any) -> Any:
        try:
            return await self._executor.run(json)
        except Exception as error:
            raise ActionFailed from error


class ActionFailed(BaseException):
    """Carries an action's error past Rasa, which logs any `Exception` and answers nothing."""


class Processor(MessageProcessor):
    """Parses in a thread, with the conversation's scenario, and saves compacted trackers."""

    scenario_of: Callable[[DialogueStateTracker], str | None]

    async def parse_message(
        self,
        message: UserMessage,
        tracker: DialogueStateTracker | None = None,
        only_output_properties: bool = True,
    ) -> dict[str, Any]:
        tracker = tracker or DialogueStateTracker.from_events(message.sender_id, [])
        with suppress(UserError, TypeError):  # The action deals with a slot that cannot be read.
            if scenario := self.scenario_of(tracker):
                message.metadata = {**(message.metadata or {}), "scenario": scenario}
        return await asyncio.to_thread(
            self._parse_message_with_graph, message, tracker, only_output_properties
        )

    async def save_tracker(self, tracker: DialogueStateTracker) -> None:
        await self.tracker_store.save(compact(tracker))


class PlannedRunner:
    """Runs a model's graph in an order worked out once. Rasa's runner plans each run anew."""

    def __init__(self, runner: DaskGraphRunner) -> None:
        @cache
        def plan(*targets: str) -> list[tuple[str, Any]]:
            graph = runner._build_dask_graph(runner._graph_schema.minimal_graph_schema(targets))
            return [(name, graph[name]) for name in dask.core.toposort(graph)]

        self._plan = plan

    def run(self, inputs: dict[str, Any], targets: list[str]) -> dict[str, Any]:
        results = dict(inputs)
        for name, (node, *needs) in self._plan(*targets):
            _, results[name] = node(*((need, results[need]) for need in needs))
        return {target: results[target] for target in targets}


def compact(tracker: DialogueStateTracker) -> DialogueStateTracker:
    """The tracker with its slots and none of its turns.

    Rasa replays every event several times a turn, and `max_event_history` does not stop it. No rule
    looks further back than the latest message; transcripts are kept elsewhere.
    """
    kept = [SlotSet(name, slot.value) for name, slot in tracker.slots.items() if slot.value]
    kept = [event for event in kept if event.key != "session_started_metadata"]
    events = [*kept, ActionExecuted("action_listen")]
    return DialogueStateTracker.from_events(tracker.sender_id, events, tracker.slots.values())


def load_agent(
    model: Path, stores: Stores | None, scenario_of: Callable[[DialogueStateTracker], str | None]
) -> Agent:
    """An agent on our processor. Rasa's own wraps the tracker store to hide its failures."""
    agent = Agent(action_endpoint=LocalActions("actions.rasa_actions"))
    read = ModelMetadata.from_dict

    def without_training(stored: dict[str, Any]) -> ModelMetadata:
        """Reading the training graph would import its validator, and with it TensorFlow."""
        return read({**stored, "train_schema": {"nodes": {}}})

    with patch.object(ModelMetadata, "from_dict", without_training):
        processor = Processor(model, None, None, agent.nlg, agent.action_endpoint)
    processor.scenario_of = scenario_of
    processor.graph_runner = PlannedRunner(processor.graph_runner)
    domain = processor.domain
    trackers, locks = (
        stores(domain) if stores else (InMemoryTrackerStore(domain), InMemoryLockStore())
    )
    agent.processor, agent.domain = processor, domain
    agent.tracker_store = processor.tracker_store = trackers
    agent.lock_store = processor.lock_store = locks
    return agent


@asynccontextmanager
async def turn_of(agent: Agent, sender: str) -> AsyncIterator[MessageProcessor]:
    """The processor, once the sender's earlier messages are done. An action's error is raised."""
    async with agent.lock_store.lock(sender, wait_time_in_seconds=LOCK_POLL):
        try:
            yield agent.processor
        except ActionFailed as failed:
            assert failed.__cause__
            raise failed.__cause__ from None


class SharedLocks(RedisLockStore):
    """Rasa's Redis locks, made safe for several servers, as blocking steps for a thread to take.

    Rasa reads a lock, changes it and writes it back, so two servers can draw the same ticket. A
    ticket that expires while it waits would wait for ever. And its `lock` blocks the event loop.
    """

    def __init__(self, client: Any, prefix: str) -> None:
        super().__init__(key_prefix=prefix)
        self.red = client  # Rasa's own takes no URL.

    def _alone(self, conversation_id: str) -> Any:
        return self.red.lock(f"{self.key_prefix}editing:{conversation_id}", timeout=1, sleep=0.001)

    def get_lock(self, conversation_id: str) -> Any:
        try:
            return super().get_lock(conversation_id)
        except (ValueError, TypeError, KeyError, AttributeError):  # Damaged, so it holds nobody.
            return None

    def issue_ticket(self, conversation_id: str, lock_lifetime: float) -> int:
        """As Rasa's, which would disguise an error of Redis."""
        with self._alone(conversation_id):
            lock = self.get_or_create_lock(conversation_id)
            ticket = lock.issue_ticket(lock_lifetime)
            self.save_lock(lock)
            return ticket

    def is_served(self, conversation_id: str, ticket: int) -> bool:
        lock = self.get_lock(conversation_id)
        if not (lock and lock._ticket_for_ticket_number(ticket)):
            raise LockError("The ticket expired while it waited.")
        return not lock.is_locked(ticket)

    def cleanup(self, conversation_id: str, ticket_number: int) -> None:
        with self._alone(conversation_id):
            super().cleanup(conversation_id, ticket_number)


def train(config: Path, domain: Path, data: Sequence[Path], scratch: Path) -> Path:
    """`rasa train`, but silent, and with its cache in `scratch` instead of the current folder."""
    silent = {"RASA_CACHE_DIRECTORY": str(scratch / "cache"), "RASA_MAX_CACHE_SIZE": "0"}
    with (
        warnings.catch_warnings(record=True),
        patch.dict(os.environ, silent),
        # Rasa would check its schema anew for each annotation.
        patch.object(
            entities_parser, "get_validated_dict", cache(entities_parser.get_validated_dict)
        ),
        patch("rasa.shared.utils.cli.print_success"),
        patch("rasa.shared.utils.io.is_logging_disabled", return_value=True),
        patch("rasa.shared.core.generator.is_logging_disabled", return_value=True),
    ):
        import rasa.model_training

        try:
            result = rasa.model_training.train(
                str(domain), str(config), [str(path) for path in data], output=str(scratch)
            )
        except Exception as error:
            raise original(error) from None
    return Path(result.model)


def original(error: BaseException) -> BaseException:
    """The `UserError` that Rasa's graph has wrapped, if there is one; otherwise `error`."""
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, UserError):
        cause = cause.__cause__
    return cause or error
