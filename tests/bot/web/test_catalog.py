import asyncio
import threading

import pytest

from bot.web.catalog import ScenarioCatalog
from bot.web.guards import Refusal
from policies.errors import UserError


def test_visitors_share_one_training_and_are_told_how_far_it_is():
    trained, begun, finish = [], threading.Event(), threading.Event()

    def train(scenario, progress):
        trained.append(scenario)
        progress("Training", 0.4)
        begun.set()
        finish.wait()

    async def visit(catalog):
        while True:
            try:
                return await catalog.prepare("arm")
            except Refusal as refusal:
                await asyncio.to_thread(begun.wait)
                if "(40%)" in str(refusal):
                    finish.set()

    async def visitors():
        catalog = ScenarioCatalog("island", train, patience=0.01)
        return await asyncio.gather(visit(catalog), visit(catalog))

    assert (asyncio.run(visitors()), trained) == (["arm", "arm"], ["arm"])


def test_a_failed_training_is_reported_and_tried_again():
    faults = [UserError("The disk is full.")]

    def train(scenario, progress):
        if faults:
            raise faults.pop()

    async def visit():
        catalog = ScenarioCatalog("island", train, patience=60)
        with pytest.raises(UserError, match="disk"):
            await catalog.prepare("arm")
        return await catalog.prepare("arm")

    assert asyncio.run(visit()) == "arm"


def test_a_file_named_like_a_shipped_scenario_does_not_hide_it(tmp_path):
    path = tmp_path / "island.yml"
    path.write_text("extends: island\n")
    catalog = ScenarioCatalog(str(path), print)
    assert (catalog.name_of(str(path)), catalog.name_of("island")) == ("own island", "island")
