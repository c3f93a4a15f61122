"""A small design, a real server, and a participant who speaks HTTP."""

import html
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from urllib.parse import urlencode, urljoin

from bot.study.collect.export import CORE
from bot.study.collect.store import new_token
from bot.study.collect.survey import pages
from bot.study.design.frozen import CONDITIONS, Design, Part, Stimulus
from tests.support import ROBOWHY

HEADER = ",".join(CORE)


def stimulus(name, form="standalone", **changes):
    answers = {condition: f"The {condition} answer for {name}." for condition in CONDITIONS}
    plain = Stimulus(name, form, "agent", "moved", "<svg></svg>", "<svg></svg>", "Why?", answers)
    return replace(plain, **changes)


def design(parts="ab", **changes):
    built = tuple(
        Part(p, "A world.", (stimulus(f"{p}1"), stimulus(f"{p}2", "counterfactual"))) for p in parts
    )
    plain = Design("A study", "Agree?", None, ("human", "technical"), "independent", built)
    return replace(plain, **changes)


def take_part(study, recruit=None, stop=None, **answers):
    """Answer the first `stop` pages through the store: as given, or with each first option."""
    person = study.enrol(new_token(), recruit)
    every = pages(study.design, person.trials)
    for page in every[:stop]:
        values = {f.name: answers.get(f.name, next(iter(f.options))) for f in page.fields}
        study.record(person.number, page.name, values, last=page is every[-1])
    return study.find(person.token)


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    banner: str

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serving(*args, port=0):
    command = [*ROBOWHY, "study", "serve", "--port", str(port), *map(str, args)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            banner = ""
            while not (address := re.search(r"http://\S+:(\d+)/", banner)):
                line = process.stdout.readline()
                assert line, "The server ended before it was ready."
                banner += line
            yield Server(process, int(address[1]), banner)
        finally:
            process.kill()


@dataclass
class Seen:
    status: int
    path: str
    text: str
    headers: dict

    def hidden(self, name):
        found = re.search(rf'name="{name}" value="([^"]*)"', self.text)
        return found and html.unescape(found[1])

    def element(self, name):
        found = re.search(rf'id="{name}">([^<]*)<', self.text)
        return found and html.unescape(found[1])


class Visitor:
    """Follows redirects and keeps one cookie, as a browser does."""

    def __init__(self, port, cookies=True):
        self.port, self.cookies, self.cookie = port, cookies, ""

    def open(self, path, form=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            body = None if form is None else urlencode(form)
            method = "GET" if form is None else "POST"
            connection.request(method, path, body, {"Cookie": self.cookie, **headers})
            reply = connection.getresponse()
            text = reply.read().decode()
        finally:
            connection.close()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            if self.cookies and cookie.startswith("robowhy-study"):
                self.cookie = cookie.split(";")[0]
        if reply.status == 303:
            return self.open(urljoin(path, reply.headers["Location"]))
        return Seen(reply.status, path, text, {k.lower(): v for k, v in reply.headers.items()})

    def consent(self, link="/"):
        return self.open(link, {"consent": "yes", "token": self.open(link).hidden("token")})

    def answer(self, seen, **fields):
        usual = {"page": seen.hidden("page"), "expertise": 1, "professional": "no", "rating": 7}
        return self.open(seen.path, usual | fields)

    def finish(self, seen):
        while seen.hidden("page"):
            seen = self.answer(seen)
            assert seen.status == 200
        return seen
