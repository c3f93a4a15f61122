import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from bot.study.collect.store import Study
from bot.study.design.assignment import assign
from tests.bot.study.support import Visitor, design, serving
from tests.support import free_port

PEOPLE = 200


class Patient(Visitor):
    """Sends the same request again until the server is back, as a person pressing Reload would."""

    retries = 0

    def open(self, path, form=None):
        for _ in range(1200):
            try:
                return super().open(path, form)
            except (OSError, HTTPException):
                self.retries += 1
                time.sleep(0.1)
        raise AssertionError("The server never came back.")


@pytest.fixture
def folder():
    """In memory where possible: syncing to a disk is slow, and a killed process never needs it."""
    with TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as name:
        yield Path(name)


def test_a_kill_midway_loses_nothing_repeats_nothing_and_redraws_nothing(folder):
    study = Study.create(folder / "study.sqlite", design(), "{}", seed=5)
    port, halfway = free_port(), threading.Event()

    def take_part(index):
        random, visitor, given = Random(index), Patient(port), {}
        seen = visitor.answer(visitor.consent())
        while (page := seen.hidden("page")).startswith("rate/"):
            assert page not in given, "An answer that had been accepted was lost."
            given[page] = (seen.element("answer"), random.randrange(11))
            if index == PEOPLE // 2 and len(given) == 2:
                halfway.set()
            if random.random() < 0.05:
                visitor.answer(seen, rating=given[page][1])  # A double click.
            seen = visitor.answer(seen, rating=given[page][1])
        return visitor.answer(seen).element("code"), given, visitor.retries

    with ThreadPoolExecutor(8) as pool:
        with serving("--database", study.path, port=port) as first:
            visits = pool.map(take_part, range(PEOPLE))
            assert halfway.wait(300)
            first.process.kill()
        with serving("--database", study.path, port=port):
            visits = list(visits)

    assert sum(retries > 0 for *_, retries in visits) > 1
    people = {person.code: person for person in study.participants()}
    assert len(people) == len({code for code, *_ in visits}) == PEOPLE
    for code, given, _ in visits:
        person = people[code]
        assert person.finished
        assert len(person.answers) == 6
        assert person.trials == assign(study.design, 5, person.number)
        assert given == {
            f"rate/{trial.situation}": (
                study.design.stimuli[trial.situation].answers[trial.condition],
                person.answers[f"rate/{trial.situation}"].fields["rating"],
            )
            for trial in person.trials
        }
