import base64
import csv
import io
import json
import re

import pytest

from bot.study.collect.files import write_result
from bot.study.collect.store import Study
from tests.bot.study.support import HEADER, design, take_part
from tests.support import robowhy


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    path = tmp_path_factory.mktemp("simulated") / "rehearsal.csv"
    assert robowhy("study", "simulate", "--seed", 1, "--out", path).returncode == 0
    return path


def test_the_json_has_each_situations_figures_and_writes_no_report(simulated):
    found = json.loads(robowhy("study", "analyze", simulated, "--json").stdout)
    kept = [row for row in rows(simulated.read_text()) if int(row["seconds"]) >= 300]
    assert found["simulated"] is True
    assert found["included"] == len({row["participant"] for row in kept})
    cell = found["situations"]["arm-grab"]["human"]
    ratings = [
        int(r["rating"]) for r in kept if (r["situation"], r["style"]) == ("arm-grab", "human")
    ]
    assert (cell["n"], cell["mean"]) == pytest.approx((len(ratings), sum(ratings) / len(ratings)))
    assert cell["t"] == pytest.approx((cell["mean"] - 5) / cell["sd"] * cell["n"] ** 0.5)
    assert 0 < cell["p"] < 0.05
    assert list(simulated.parent.iterdir()) == [simulated]


def test_a_rehearsal_is_marked_in_the_terminal_the_report_and_each_plot(simulated, tmp_path):
    copy = tmp_path / "copy.csv"
    copy.write_bytes(simulated.read_bytes())
    done = robowhy("study", "analyze", copy, "--plots", tmp_path / "plots")
    assert done.stdout.startswith("Simulated data.")
    page = (tmp_path / "copy-report.html").read_text()
    assert "<title>Simulated data" in page
    assert page.count("<table>") == page.count("<caption>Simulated data")
    images = [base64.b64decode(image) for image in re.findall('base64,([^"]+)', page)]
    assert len(images) == 6
    assert all(b"SIMULATED" in image for image in images)
    assert {path.read_bytes() for path in tmp_path.glob("plots/*.svg")} == set(images)
    for ending, mark in (("pdf", b"/CIDFontType2"), ("png", b"PNG")):
        files = list(tmp_path.glob(f"plots/*.{ending}"))
        assert [mark in path.read_bytes() for path in files] == [True] * 6
        write_result(files[0], "--plots", lambda: b"A later run may replace it.")


def test_power_is_marked_as_simulated():
    options = ("--participants", 20, "--participants", 80, "--runs", 10, "--json", "--seed", 1)
    found = json.loads(robowhy("study", "simulate", "--power", *options).stdout)
    assert found["simulated"] is True
    assert found["power"]["human_vs_technical"]["alone"] == {"20": 1, "80": 1}


def test_a_study_is_shown_exported_and_erased_from_by_its_protocols_name(tmp_path):
    (tmp_path / "studies").mkdir()
    study = Study.create(tmp_path / "studies" / "mine.sqlite", design(title="Zoë"), "{}", 1)
    first, _ = take_part(study), take_part(study)
    home = {"ROBOWHY_HOME": tmp_path}
    shown = robowhy("study", "show", "mine", env=home | {"PYTHONIOENCODING": "ascii"})
    assert shown.stdout.count("staged") == 4
    assert robowhy("study", "link", "P0001", "mine", env=home).stdout == f"p/{first.token}\n"
    assert "Erased P0001" in robowhy("study", "erase", first.code, "mine", env=home).stdout
    exported = robowhy("study", "export", "folder/mine.yml", env=home).stdout
    assert exported.startswith(HEADER)
    assert [row["participant"] for row in rows(exported)] == ["P0002"] * 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["analyze", "bad.csv", "--json"], "bad.csv, row 2: The rating 11"),
        (["analyze", "good.csv", "--report", "bad.csv"], "is no report"),
        (["simulate", "--out", "good.csv"], "exists already"),
        (["export", "none.sqlite"], "no study at none.sqlite"),
        (["serve", "--port", "0", "--database", "good.csv"], "not a study's database"),
    ],
)
def test_bad_input_exits_with_2_and_harms_no_file(tmp_path, arguments, message):
    files = {"bad.csv": 11, "good.csv": 1}
    files = {name: f"{HEADER}\na,1,400,s,human,standalone,{r}\n" for name, r in files.items()}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = robowhy("study", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
