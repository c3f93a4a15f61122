"""The virtual Nao presents a study, and a participant rates it over HTTP."""

import csv
import io
import time

from robot_bridge.speech.pronounce import for_the_ear
from tests.bot.study.support import Visitor, serving
from tests.support import free_port, robowhy
from tests.virtual_nao import virtual_nao

PROTOCOL = """
scenarios:
  - {scenario: nao, situations: [{name: door, start: front_left, action: right}]}
  - {scenario: island, situations: [{paper: island-east}, {paper: island-south}]}
"""


def test_nao_presents_each_situation_and_the_export_says_how(tmp_path):
    def press(seen, button):
        seen = ada.open(seen.path, {"page": seen.hidden("page"), "robot": button})
        while seen.element("playing"):
            time.sleep(0.05)
            seen = ada.open(seen.path)
        return seen

    (tmp_path / "lab.yml").write_text(PROTOCOL)
    database = tmp_path / "lab.sqlite"
    options = (tmp_path / "lab.yml", "--database", database, "--walk", "--nao")
    with virtual_nao() as nao, serving(*options, nao.url) as server:
        ada = Visitor(server.port)
        seen = ada.answer(ada.consent())
        while (page := seen.hidden("page")).startswith("rate/"):
            assert ada.answer(seen).hidden("page") == page  # Nothing is rated unheard.
            if page == "rate/door":
                seen = press(seen, "play")
                assert "carry me back" in seen.element("problem")
                nao.tell("place 0 0.6 90")
                seen = press(seen, "play")
                assert nao.pose() == (0.6, 0.6, 0)
            elif page == "rate/island-east":
                seen = press(seen, "play")
            else:
                nao.tell("freeze")
                seen = press(press(seen, "play"), "read")
                nao.tell("thaw")
            assert bool(seen.element("answer")) == (page == "rate/island-south")
            seen = ada.answer(seen)
        said = nao.said()
    rows = list(csv.DictReader(io.StringIO(robowhy("study", "export", database).stdout)))
    assert {
        row["situation"]: (row["presented"], for_the_ear(row["explanation"]) in said)
        for row in rows
    } == {
        "door": ("walked", True),
        "island-east": ("spoken", True),
        "island-south": ("page", False),
    }


def test_walking_is_refused_for_a_study_with_no_floor_plan(tmp_path):
    (tmp_path / "lab.yml").write_text("scenarios: [{scenario: island, situations: [{name: a}]}]")
    options = ("--database", tmp_path / "lab.sqlite", "--port", 0, "--walk", "--nao")
    done = robowhy("study", "serve", tmp_path / "lab.yml", *options, f"127.0.0.1:{free_port()}")
    assert done.returncode == 2
    assert "has a floor plan" in done.stderr
