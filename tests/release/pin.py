"""Records what a release stores and prints, for the tests in this folder to hold later code to.

    python -m tests.release.pin CHECKOUT tests/release/VERSION

CHECKOUT is a clone of the released commit, which runs in this environment. VERSION is a new folder
that holds only `files/`: copy the last release's, and add the new keys to it and the new commands
and questions to the lists below. The tests find the folder by themselves.

Never record a release again to make a test pass. Users have stored these very things. Nor edit
`files/`: stored agents and conversations are found by a digest of those files' bytes.
"""

import json
import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release import workspace as ws
from tests.support import ROOT


def press(**button):
    return {"metadata": {"press": button}}


WHY, MORE, AGAIN = "why did you do that?", "tell me more", "pardon?"
RETRIED = {"message": "go on", "metadata": {"request_id": "first"}}
ARM = press(scenario="arm")

# For each server and sender: what is said before the store is saved, and what is said after.
DEFAULTS = {
    "offered a move": (["go on", "what if you went west?", "do it"], ["yes", WHY]),
    "offered two readings": (["go on", "you go west?"], [AGAIN, "the second one"]),
    "retries": ([RETRIED], [RETRIED, WHY, press(do="step")]),
    "=1+1 Zoë": (['=SUM(A1), "née"\n\x1b[2J 🤖'], ["where are you?"]),
}
OPTIONS = {
    "why": (["go east", WHY], [AGAIN, "and north?", WHY]),
    "why not, earlier": (["go on", "go on", "why not west two moves ago?"], ["and north?"]),
    "what if, in sequence": (["what if you went east and then south?"], [MORE, "and south?"]),
    "what if, of failing": (["would you fall if you went north?"], ["and east?"]),
    "deep in more": (["go on", WHY, MORE], [MORE, "how sure are you?"]),
    "chance": (["which way is safest?"], ["do it", "yes"]),
    "risk": (["what could go wrong?"], [MORE]),
    "when": (["when do you go east?"], ["and south?"]),
    "history": (["go on", "go on", "did you slip?"], [AGAIN, WHY, "what did you do?"]),
    "settings": (
        [press(style="human"), "I'm a beginner", press(estimator="learning"), "go on", WHY],
        [WHY, press(style="technical")],
    ),
    "declines": (["what is your plan?", "do it"], ["no", "where are you?"]),
    "failure": ([*["go north"] * 3, "why did you fall?"], ["why?", "start again"]),
    "played out": (["start again", "finish it"], [WHY, "go on", "start again", "finish it"]),
    "success": ([press(scenario="island"), "finish it"], [WHY, "how long did it take?"]),
    "timeout": ([press(scenario="navigation"), *["stay"] * 4], [WHY, "go on"]),
    "offered two orders": ([ARM, "grab a cube", "drop it on the right"], ["the first one", WHY]),
}
ROLLOUTS = {
    "rollouts": (
        ["go on", WHY, "what if you scrub?", "do it"],
        ["yes", WHY, MORE, "what are your chances?", "finish it"],
    ),
}
SERVERS = {
    "serve": DEFAULTS,
    "serve yard.yml --seed 5 --start 0,0 --explore 0.3 --slip 0.25 --estimator memory "
    "--style technical --audience expert --reasons mixed": OPTIONS,
    "serve mop.yml --seed 1": ROLLOUTS,
    "serve lake.yml --seed 1 --explore 0": {"a tie": (["go on", WHY], ["and up?", WHY])},
}
ON_REDIS = ["serve"]  # The trackers are the same in both stores.

ROUTES_SERVER = "serve --seed 4 --start 3,0"
WEBHOOK = "/webhooks/rest/webhook"
ROUTES = [
    ("GET", "/webhooks/rest/"),
    ("POST", WEBHOOK, {"sender": "me", **RETRIED}),
    ("POST", WEBHOOK + "?stream=true", {"sender": "me", "message": "why not east?"}),
    ("POST", WEBHOOK, {"sender": "me", **press(estimator="memory")}),
    ("POST", WEBHOOK, {"sender": "me", **press(style="technical")}),
    ("POST", WEBHOOK, {"sender": "me", **press(do="reset")}),
    ("POST", WEBHOOK, {"sender": 7, **press(do="step")}),
    ("POST", WEBHOOK, {"sender": "me", **RETRIED, "message": "go west"}),
    ("POST", WEBHOOK, {"sender": "me", **press(scenario="moon")}),
    ("POST", WEBHOOK, {"message": "go on"}),
    ("GET", "/health"),
]

QUESTIONS = [
    *("go on", WHY, "why not east?", "why did you go south rather than west?", MORE),
    *("what if you went west and then south?", "will you make it?", "how sure are you?"),
    *("what could go wrong?", "how long will it take?", "what is your plan?", "what is your goal?"),
    *("where are you?", "did you go south?", "when do you go east?", "what can you do?"),
    *("use Q-values", "go west", "make two moves", "why did you go south on your first move?"),
    *("why did you go south at 3,0?", "what is a Q-value?", "why didn't you jump?", "stop"),
    *("hello", "/restart", "no", "start again"),
]
YARD_TALK = [
    *("where are you?", "what is your goal?", "go sunward", "what can you see?"),
    *("what if you roll uphill?", "what if you went homeward?", "finish it"),
]
# The words that the scenario and protocol files give, which better wording must still use.
OWN_WORDS = [
    *("fetching the turnips", "turnips belong in the shed", "sink in the mud", "by the gate"),
    *("on flagstone", "the pond", "uphill", "trundled eastward", "trundling eastwards"),
    *("Does the cart make sense?", "Crossing the yard", "The cart wants its turnips", "Never"),
]
COMMANDS = {
    "chat --json --start 3,0 --seed 4": {"stdin": QUESTIONS},
    "chat yard.yml --json --seed 2 --explore 0": {"stdin": YARD_TALK},
    "parse": {"stdin": [*QUESTIONS, "and north?", "the second one", "finish it"]},
    "talk --wav silence.wav --wav silence.wav --seed 4 --json": {},
    "doctor --speech-model . --json": {"status": 1},
    "virtual-nao --port 0 --json": {"stdin": ["place 1 0.5 90", "pose", "quit"]},
    "paper --json": {},
    "table navigation --explore 0.2 --slip 0.1 --json": {},
    **{f"table {name}.yml --json": {} for name in ("yard", "flat", "lake", "ledge")},
    "train two-cubes.yml --json": {},
    "train from-init.yml --json": {},
    "audit flat.yml --agents 2 --json": {},
    "audit ledge-by-rollouts.yml --states 2 --json": {},
    "study show protocol.yml": {},
    "study show paper": {},
    "study show extended": {},
    "study simulate --participants 3 --seed 1": {},
    "study simulate --power --participants 20 --participants 40 --runs 5 --seed 1 --json": {},
}

# How each agent is trained, and the command that shows its figures.
AGENTS = {
    "train island --episodes 300 --json": "table island --json",
    "train yard.yml --episodes 80 --seed 5 --json": "table yard.yml --json",
    "train mop.yml --episodes 60 --json": "audit mop.yml --states 4 --json",
}

# Each study's name, its command, and how many finish it before the one who does not.
STUDIES = {
    "protocol": ("study serve protocol.yml", 5),
    "paper": ("study serve paper", 1),
}
PROLIFIC = "/?PROLIFIC_PID=worker1&STUDY_ID=study1&SESSION_ID=session1"


def loosened(value, key=""):
    """The output, with a placeholder for each value that is not promised."""
    if key in ("topic", "concern", "term") and value is None:
        return "<any>"
    if key == "suggestions" or (key == "seconds" and isinstance(value, float)):
        return f"<{type(value).__name__}>"
    if isinstance(value, dict):
        return {name: loosened(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [loosened(each) for each in value]
    if isinstance(value, str) and key in ("text", "human", "technical", "shown"):
        figures = [] if key == "text" else re.findall(r"-?\d+(?:\.\d+)?%|-?\d+\.\d+", value)
        says = [*dict.fromkeys(figures), *(words for words in OWN_WORDS if words in value)]
        return {"<says>": says} if says else "<str>"
    if isinstance(value, str) and key in ("label", "detail", "error", "report", "url", "untested"):
        return "<str>"
    return value


def pin_commands(workspace):
    pinned = {}
    for command, given in COMMANDS.items():
        output = workspace.output(command, **given)
        if command.startswith("doctor"):  # What works depends on the machine.
            output[0]["checks"] = [check | {"status": "<str>"} for check in output[0]["checks"]]
        key = "shown" if command.startswith("study show") else ""
        pinned[command] = {"given": given, "output": loosened(output, key)}
    return pinned


def pin_routes(workspace):
    with workspace.serving(ROUTES_SERVER) as url:
        return {ROUTES_SERVER: [[sent, loosened(ws.request(url, *sent))] for sent in ROUTES]}


def pin_conversations(workspace, commands, store, save):
    for command in commands:
        with workspace.serving(f"{command} {store}") as url:
            for sender, (before, _) in SERVERS[command].items():
                for message in before:
                    ws.say(url, sender, message)
    save()
    pinned = {
        "json": workspace.output(f"transcripts --json {store}"),
        "csv": workspace.output(f"transcripts {store}"),
        "servers": {},
    }
    for command in commands:
        with workspace.serving(f"{command} {store}") as url:
            pinned["servers"][command] = {
                sender: [_turn(url, sender, message) for message in after]
                for sender, (_, after) in SERVERS[command].items()
            }
    return pinned


def _turn(url, sender, message):
    reply = ws.say(url, sender, message)[1]["custom"]
    is_stored = message == RETRIED or (message == AGAIN and "offered" not in sender)
    return [message, loosened(reply) | ({"text": reply["text"]} if is_stored else {})]


def pin_agents(workspace, release):
    pinned = {}
    for train, show in AGENTS.items():
        trained, shown = (loosened(workspace.output(command)) for command in (train, show))
        pinned[train] = {"trained": trained, "show": show, "shown": shown}
    ignored = shutil.ignore_patterns("*.lock")
    shutil.copytree(workspace.home / "agents", release / "agents", ignore=ignored)
    return pinned


def pin_study(workspace, release, name):
    command, finishers = STUDIES[name]
    unfinished, newcomer = finishers + 1, finishers + 2
    with workspace.serving(f"{command} --seed 3 --prolific-code C0DE1234") as url:
        for number in range(1, unfinished + 1):
            last = number == unfinished
            ws.consent(url, PROLIFIC if last else "/", f"{number:032x}")
            ws.take_part(url, f"/p/{number:032x}", number, pages=2 if last else None)
    database = workspace.home / "studies" / f"{name}.sqlite"
    _move_into_the_past(database)
    (release / f"study-{name}.sql").write_text(ws.dump_sqlite(database), "utf-8")

    before = ws.results(workspace, name)
    with workspace.serving(command) as url:
        pages = ws.take_part(url, PROLIFIC, unfinished)
        ws.consent(url, "/", f"{newcomer:032x}")
        ws.take_part(url, f"/p/{newcomer:032x}", newcomer)
    after = ws.results(workspace, name)
    for row in after["ratings"] + after["participants"]:  # These depend on when the test runs.
        if int(row["participant"][1:]) >= unfinished:
            row |= dict.fromkeys(row.keys() & {"seconds", "page_seconds"}, "<str>")
    after["analysis"][0]["people"]["minutes"] |= {"mean": "<float>", "sd": "<float>"}
    after["participants"][-1] |= {"code": "<str>", "started": "<str>"}
    return {
        "command": command,
        "link": PROLIFIC,
        "unfinished": unfinished,
        "pages": pages,
        "before": loosened(before),
        "after": loosened(after),
    }


def _move_into_the_past(database):
    """Gives each page a minute or so, as a person would, on a day that every clock has passed."""
    with closing(sqlite3.connect(database)) as db:
        db.executescript("""
            UPDATE study SET created = 1.7e9;
            UPDATE participants SET started = 1.7e9 + 10000 * number;
            UPDATE answers SET answered = 1.7e9 + 10000 * participant + (50.5 + participant) * (
                SELECT count(*) FROM answers AS earlier
                WHERE earlier.participant = answers.participant AND earlier.rowid <= answers.rowid);
            UPDATE participants SET finished = (
                SELECT max(answered) FROM answers WHERE participant = number)
            WHERE finished IS NOT NULL;
        """)


def as_json(value, indent=""):
    """JSON with a line for each small record, which keeps the files short and easy to search."""
    line = json.dumps(value)
    if len(line) < 1500 or isinstance(value, str):
        return line
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + as_json(each, inner) for each in value) + "]"
    items = (f"{inner}{json.dumps(key)}: {as_json(each, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(items) + "}"


def pin(release, scratch):
    def write(name, value):
        (release / f"{name}.json").write_text(as_json(value) + "\n", "utf-8")

    def save_sqlite():
        dump = ws.dump_sqlite(workspace.home / "conversations.db")
        (release / "store-sqlite.sql").write_text(dump, "utf-8")

    ws.Workspace(release, scratch / "init").run("init", release / "files" / "from-init.yml")
    write("agents", pin_agents(ws.Workspace(release, scratch / "agents"), release))
    workspace = ws.Workspace(release, scratch / "rest")
    write("flags", ws.flags(workspace))
    write("conversations-sqlite", pin_conversations(workspace, SERVERS, "", save_sqlite))
    with ws.redis_server(scratch) as url:

        def save_redis():
            write("store-redis", ws.dump_redis(url))

        pinned = pin_conversations(workspace, ON_REDIS, f"--store {url}", save_redis)
    write("conversations-redis", pinned)
    write("routes", pin_routes(workspace))
    write("commands", pin_commands(workspace))
    write("studies", {name: pin_study(workspace, release, name) for name in STUDIES})


if __name__ == "__main__":
    checkout, folder = (Path(argument).resolve() for argument in sys.argv[1:])
    if (folder / "flags.json").exists():
        sys.exit(f"{folder} is pinned already. Give a new release a new folder.")
    os.environ |= {"PYTHONPATH": str(checkout), "RASA_TELEMETRY_ENABLED": "false"}
    os.environ.setdefault("ROBOWHY_HOME", str(ROOT / ".cache" / "home"))
    with TemporaryDirectory() as temporary:
        pin(folder, Path(temporary))
