"""Starting the widget's server: the quick checks first, then the robot, then Rasa."""

import logging

from actions.settings import Settings
from bot.shell.progress import showing_progress
from bot.voice.embodiment import check, embodied
from bot.voice.options import EmbodimentOptions
from bot.walking.emergency_stop import EmergencyStop
from bot.web.archive import open_archive
from bot.web.guards import Access
from bot.web.hosting import listen, run
from bot.web.limits import Limits
from bot.web.pending import Pending
from bot.web.retention import keeping
from policies.scenarios.loader import load_scenario


def serve(
    settings: Settings,
    access: Access,
    port: int,
    store: str | None,
    keep_days: float | None,
    limits: Limits,
    options: EmbodimentOptions,
) -> None:
    load_scenario(settings.scenario)
    check(options, settings.scenario)
    with (
        listen(access, port) as listener,
        open_archive(store) as archive,
        keeping(archive, keep_days),
    ):
        with showing_progress() as progress:
            progress("Loading Rasa", None)
            from bot.host.assistant import Assistant
            from bot.web.app import create_app
            from bot.web.stores import Stores
            from bot.web.turn_service import TurnService

            stores = Stores(archive)
            assistant = Assistant.load(settings, progress=progress, stores=stores.for_rasa)

        def ready() -> None:
            print(f"Open {access.address(listener.getsockname()[1])}")
            period = f" for {keep_days:g} days after their last use" if keep_days else ""
            print(f"Conversations are kept in {archive.name}{period}.", end=" ")
            print("Ctrl-C stops the server.", flush=True)

        with embodied(
            assistant, options, logging.getLogger("robowhy").warning, crowd=True
        ) as embodiment:
            stop = EmergencyStop(embodiment.walking) if embodiment.walking else None
            service = TurnService(embodiment.dialogue, stores, settings, stop)
            pending = Pending(may_drop=stop is None)
            app = create_app(service, access, limits, pending)
            run(app, listener, ready=ready, leaving=stop.press if stop else pending.stop)
