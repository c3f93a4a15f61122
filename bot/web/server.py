"""Starting the widget's server: the quick checks first, then the robot, then Rasa."""

import logging
from contextlib import closing

from actions.conversation import Settings
from bot.shell.progress import showing_progress
from bot.voice import embodiment
from bot.web.archive import open_archive
from bot.web.guards import Access
from bot.web.hosting import listen, run
from bot.web.limits import Limits
from policies.scenarios.loader import load_scenario


def serve(
    settings: Settings,
    access: Access,
    port: int,
    store: str | None,
    limits: Limits,
    options: embodiment.EmbodimentOptions,
) -> None:
    load_scenario(settings.scenario)
    embodiment.check(options, settings.scenario)
    with listen(access, port) as listener, closing(open_archive(store)) as archive:
        with showing_progress() as progress:
            progress("Loading Rasa", None)
            from bot.host.assistant import Assistant
            from bot.walking.dialogue import Walking
            from bot.walking.emergency_stop import EmergencyStop
            from bot.web.app import create_app
            from bot.web.stores import Stores
            from bot.web.turn_service import TurnService

            stores = Stores(archive)
            assistant = Assistant.load(settings, progress=progress, stores=stores.for_rasa)

        def ready() -> None:
            print(f"Open {access.address(listener.getsockname()[1])}")
            print(f"Conversations are kept in {archive.name}. Ctrl-C stops the server.", flush=True)

        with embodiment.embodied(
            assistant, options, logging.getLogger("robowhy").warning
        ) as dialogue:
            emergency_stop = (
                EmergencyStop(dialogue, assistant) if isinstance(dialogue, Walking) else None
            )
            app = create_app(
                TurnService(dialogue, stores, settings, emergency_stop), access, limits
            )
            run(
                app, listener, ready=ready, leaving=emergency_stop.press if emergency_stop else None
            )
