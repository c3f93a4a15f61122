"""Starting the widget's server: the quick checks first, then the robot, then Rasa."""

import logging
import secrets
import sys
from dataclasses import dataclass, replace

from actions.language import vocabulary_of
from actions.settings import Settings
from bot.shell.progress import showing_progress
from bot.voice.embodiment import check, embodied, require_microphone
from bot.voice.options import EmbodimentOptions, ListeningOptions
from bot.walking.emergency_stop import EmergencyStop
from bot.web.archive import open_archive
from bot.web.guards import Access
from bot.web.hosting import listen, run
from bot.web.limits import Limits
from bot.web.live import options as live_options
from bot.web.pending import Pending
from bot.web.retention import keeping
from policies.errors import UserError
from policies.scenarios.loader import load_scenario


@dataclass(frozen=True)
class InPerson:
    """The options for visitors who speak."""

    listen: bool  # Through Nao's microphone or this computer's.
    talk_button: bool  # Through each visitor's browser.
    listening: ListeningOptions
    operator_token: str | None

    def check(self, access: Access, options: EmbodimentOptions) -> None:
        if not self.listen and (self.listening.push_to_talk or self.listening.microphone):
            raise UserError("--push-to-talk and --microphone need --listen. Add it.")
        if self.listening.microphone:
            require_microphone(options, self.listening)
        if self.operator_token is not None:
            Access(token=self.operator_token).check()
            if self.operator_token == access.token:
                raise UserError("Visitors know --token, so --operator-token must differ from it.")


def serve(
    settings: Settings,
    access: Access,
    port: int,
    store: str | None,
    keep_days: float | None,
    limits: Limits,
    options: EmbodimentOptions,
    in_person: InPerson,
    report_token: str | None = None,
) -> None:
    scenario = load_scenario(settings.scenario)
    if settings.live:
        operator = in_person.operator_token
        live_options.check(
            settings, report_token, access, walks=options.walk, operator_token=operator
        )
    in_person.check(access, options)
    check(options, settings.scenario)
    has_room = in_person.listen or options.nao or in_person.operator_token
    operator_token = in_person.operator_token or secrets.token_hex(12)
    with (
        listen(access, port) as listener,
        open_archive(store) as archive,
        keeping(archive, keep_days),
    ):
        with showing_progress() as progress:
            progress("Loading Rasa", None)
            from actions.robots import follow, robot_for
            from bot.host.assistant import Assistant
            from bot.host.shortfall import warning
            from bot.voice.ears import Ears, load_recogniser
            from bot.web.app import create_app
            from bot.web.live.feed import Feed
            from bot.web.live.routes import add_live
            from bot.web.room import Room
            from bot.web.room_routes import add_room, screen_token
            from bot.web.stores import Stores
            from bot.web.turn_service import TurnService

            stores = Stores(archive)
            feed = Feed(follow(settings, progress), archive) if settings.live else None
            if feed:
                feed.catch_up(progress)
            assistant = Assistant.load(settings, progress=progress, stores=stores.for_rasa)
            shortfall = warning(robot_for(settings))
            ears = None
            if in_person.listen or in_person.talk_button:
                recogniser = load_recogniser(in_person.listening.speech_model, progress)
                ears = Ears(recogniser, vocabulary_of(scenario))

        if shortfall:
            print(shortfall, file=sys.stderr)

        def address(page: str, token: str) -> str:
            whole = replace(access, token=token).address(listener.getsockname()[1])
            return whole.replace("/?", f"/{page}?")

        def ready() -> None:
            print(f"Open {access.address(listener.getsockname()[1])}")
            if has_room:
                print(f"The big screen is at {address('screen', screen_token(operator_token))}")
                print(f"The operator's page is at {address('operator', operator_token)}")
            if feed:
                where = replace(access, token=None).address(listener.getsockname()[1])
                print(f"The robot reports its moves to {where}live/moves")
                if unfit := len(feed.following.runs.unfit):
                    print(f"Stored runs that do not fit this scenario are hidden: {unfit:,}.")
            period = f" for {keep_days:g} days after their last use" if keep_days else ""
            print(f"Conversations are kept in {archive.name}{period}.", end=" ")
            print("Ctrl-C stops the server.", flush=True)

        with embodied(
            assistant, options, logging.getLogger("robowhy").warning, crowd=True
        ) as embodiment:
            stop = EmergencyStop(embodiment.walking) if embodiment.walking else None
            service = TurnService(embodiment.dialogue, stores, settings, stop, feed)
            pending = Pending(may_drop=stop is None)
            app = create_app(service, access, limits, pending, ears)
            if service.live:
                add_live(app, service.live, stores, report_token)
            if has_room:
                room = Room(service, embodiment)
                add_room(app, room, operator_token)
                if in_person.listen and (microphone := ears):
                    app.before_server_start(lambda *_: room.listen(microphone, in_person.listening))
            run(app, listener, ready=ready, leaving=stop.press if stop else pending.stop)
