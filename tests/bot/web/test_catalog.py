import asyncio
import threading

import pytest

from bot.web.catalog import Menu
from bot.web.guards import Refusal
from policies.errors import UserError


def test_visitors_share_one_training_and_are_told_how_far_it_is():
    trained, begun, finish = [], threading.Event(), threading.Event()

    def train(scenario, progress):
        trained.append(scenario)
        progress("Training", 0.4)
        begun.set()
        finish.wait()

    async def visit(menu):
        while True:
            try:
                return await menu.prepare("arm")
            except Refusal as refusal:
                await asyncio.to_thread(begun.wait)
                if "(40%)" in str(refusal):
                    finish.set()

    async def visitors():
        menu = Menu("island", train, patience=0.01)
        return await asyncio.gather(visit(menu), visit(menu))

    assert (asyncio.run(visitors()), trained) == (["arm", "arm"], ["arm"])


def test_a_failed_training_is_reported_and_tried_again():
    faults = [UserError("The disk is full.")]

    def train(scenario, progress):
        if faults:
            raise faults.pop()

    async def visit():
        menu = Menu("island", train, patience=60)
        with pytest.raises(UserError, match="disk"):
            await menu.prepare("arm")
        return await menu.prepare("arm")

    assert asyncio.run(visit()) == "arm"


def test_a_file_named_like_a_shipped_scenario_does_not_hide_it(tmp_path):
    path = tmp_path / "island.yml"
    path.write_text("extends: island\n")
    menu = Menu(str(path), print)
    assert (menu.name_of(str(path)), menu.name_of("island")) == ("own island", "island")
