"""A user's folder, in which robowhy is reached only by its command, its routes and its files."""

import csv
import html
import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import redis
import requests

from tests.support import ROBOWHY, free_port, program, robowhy

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/files"))


def load(path):
    return json.loads(path.read_text("utf-8"))


def cases(name):
    """Test parameters `release, key, pinned`, for each entry in each release's NAME.json."""
    return [
        pytest.param(release, key, pinned, id=f"{release.name} {key}")
        for release in RELEASES
        for key, pinned in load(release / f"{name}.json").items()
    ]


class Workspace:
    """A copy of a release's scenario and protocol files, and a data folder of its own."""

    def __init__(self, release, folder):
        self.folder, self.home = folder / "files", folder / "home"
        shutil.copytree(release / "files", self.folder)
        (self.home / "studies").mkdir(parents=True)
        models = Path(os.environ["ROBOWHY_HOME"], "models").absolute()  # Slow to train, so shared.
        models.mkdir(parents=True, exist_ok=True)
        (self.home / "models").symlink_to(models)
        (folder / "asound.conf").write_text("pcm.!default { type null }")
        self._env = {
            "ROBOWHY_HOME": str(self.home),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "ALSA_CONFIG_PATH": str(folder / "asound.conf"),  # `doctor` speaks and listens.
        }

    def run(self, *args, stdin="", status=0):
        done = robowhy(*args, stdin=stdin, env=self._env, cwd=self.folder)
        assert done.returncode == status, done.stderr
        return done.stdout

    def output(self, command, stdin=(), status=0):
        """What a command prints: a list of its JSON lines or CSV rows, or else its text."""
        args = command.split()
        text = self.run(*args, stdin="".join(f"{line}\n" for line in stdin), status=status)
        if "--json" in args or args[0] == "parse":
            return [json.loads(line) for line in text.splitlines()]
        if command.startswith(("transcripts", "study export", "study simulate")):
            return list(csv.DictReader(io.StringIO(text)))
        return text

    @contextmanager
    def serving(self, command):
        """Runs `serve` or `study serve`, and gives its address."""
        with subprocess.Popen(
            [*ROBOWHY, *command.split(), "--port", "0"],
            cwd=self.folder,
            env=os.environ | self._env,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
                address = next(filter(None, found), None)
                assert address, f"`robowhy {command}` ended before it was ready."
                yield address[0]
            finally:
                server.kill()


# Flags


def flags(workspace, command=""):
    """The arguments and options that `--help` lists, for this command and all below it."""
    text = workspace.run(*command.split(), "--help")
    sections = {
        title: re.split(r"\n(?=  \S)", body.strip("\n"))
        for title, body in re.findall(r"^(\w[\w ]*):\n((?:  .*\n)+)", text, re.MULTILINE)
    }
    below = [entry.split()[0] for entry in sections.pop("Commands", ())]
    arguments = [_flag(entry) for entry in sections.pop("Arguments", ())]
    options = {
        name: _flag(entry)
        for entries in sections.values()
        for entry in entries
        for name in re.findall(r"(?<!\S)-[\w-]+", _heading(entry))
    }
    found = {command or "robowhy": {"arguments": arguments, "options": options}}
    for name in below:
        found |= flags(workspace, f"{command} {name}".strip())
    return found


def _heading(entry):
    return re.split(r"\s{2,}", entry.strip())[0]


def _flag(entry):
    value = _heading(entry).split()[-1]
    # Help is wrapped at spaces and at hyphens, so the notes in brackets are read without spaces.
    bracket = re.search(r"\[([^][]*)\]$", "".join(entry.split()))
    notes = bracket[1].split(";") if bracket else []
    named = dict(note.split(":", 1) for note in notes if ":" in note)
    return {
        "takes_value": not value.startswith("-"),
        "required": "required" in notes,
        "default": named.get("default"),
        "variable": named.get("envvar"),
        "range": next((note for note in notes if "<=" in note or ">=" in note), None),
        "choices": dict.fromkeys(
            value.split("|") if "|" in value and not value.isupper() else (), True
        ),
    }


# Conversations


def say(url, sender, message):
    """Rasa's REST reply to some words, or to a request's other keys."""
    body = {"sender": sender} | ({"message": message} if isinstance(message, str) else message)
    while True:
        answer = requests.post(f"{url}/webhooks/rest/webhook", json=body, timeout=300)
        if answer.status_code != 503 or "scenario" not in body.get("metadata", {}).get("press", {}):
            assert answer.ok, answer.text
            return answer.json()
        time.sleep(float(answer.headers["Retry-After"]))  # That scenario's robot is being trained.


def request(url, method, route, body=None):
    answer = requests.request(method, url + route, json=body, timeout=300)
    return {"status": answer.status_code, "lines": list(map(json.loads, answer.text.splitlines()))}


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as db:
        pragmas = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version", "journal_mode")
        ]
        return "\n".join([*pragmas, *db.iterdump(), ""])


def restore_sqlite(dump, path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(dump.read_text("utf-8"))


@contextmanager
def redis_server(folder):
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("ready to accept" in line.lower() for line in server.stdout)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.kill()


def dump_redis(url):
    """Each key's string, list or hash."""
    with redis.from_url(url, decode_responses=True) as db:
        read = {"string": db.get, "list": lambda key: db.lrange(key, 0, -1), "hash": db.hgetall}
        return {key: read[db.type(key)](key) for key in sorted(db.keys())}


def restore_redis(dump, url):
    with redis.from_url(url) as db:
        for key, value in load(dump).items():
            if isinstance(value, str):
                db.set(key, value)
            elif isinstance(value, list):
                db.rpush(key, *value)
            else:
                db.hset(key, mapping=value)


# Studies


def consent(url, link, token):
    """Enrols a participant, whose own address is then `/p/TOKEN`."""
    requests.post(url + link, {"consent": "yes", "token": token}, timeout=60).raise_for_status()


def take_part(url, link, number, pages=None):
    """Answers so many pages, or all. Returns what each showed, the last one unanswered.

    The answers depend on `number` and the page alone, so that they are the same in every run.
    """
    page, seen = requests.get(url + link, timeout=60), []
    while True:
        assert page.ok, page.text
        inputs = {}
        for name, value in re.findall(r'<input [^>]*?name="(\w+)"[^>]*?value="([^"]*)"', page.text):
            inputs.setdefault(name, []).append(value or str(20 + number))
        texts = re.findall(r'id="(question|answer|code)">([^<]*)<', page.text)
        seen.append({"inputs": inputs} | {name: html.unescape(text) for name, text in texts})
        if "page" not in inputs or len(seen) - 1 == pages:
            return seen
        draw = number * (number + len(inputs["page"][0]))
        form = {name: values[(draw + len(name)) % len(values)] for name, values in inputs.items()}
        page = requests.post(page.url, form, timeout=60)


def results(workspace, study):
    """The study's two exports and its analysis."""
    analyze = f"study analyze {study} --min-minutes 0 --json"
    return {
        "ratings": workspace.output(f"study export {study}"),
        "participants": workspace.output(f"study export {study} --participants"),
        "analysis": workspace.output(analyze),
    }
