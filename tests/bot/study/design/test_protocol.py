import base64
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from actions.wording.numbers import percent
from bot.study.analysis.published import published
from bot.study.analysis.reading import read_ratings
from bot.study.collect.files import design_of, open_or_create
from bot.study.collect.store import Study
from bot.study.design.frozen import CONDITIONS
from bot.study.design.protocol import protocol_path, read_protocol
from bot.study.design.sources import digests
from bot.study.design.stimuli import freeze
from policies.assembly import load_robot
from policies.errors import UserError
from policies.progress import silently
from policies.scenarios import loader
from tests.bot.study.support import Visitor, serving, take_part

ISLAND = "scenarios:\n  - scenario: island\n    situations:\n"
ONE = ISLAND + "      - {name: one, start: 3,0, action: south}\n"


@pytest.fixture
def write(tmp_path):
    def to(text, name="protocol.yml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return to


def frozen(path, warn=pytest.fail):
    return freeze(read_protocol(path), silently, warn)


def test_the_default_is_the_papers_study_with_its_printed_figures():
    design = frozen(protocol_path("paper"))
    forms = {name: situation.form for name, situation in published().situations.items()}
    assert [(name, s.form) for name, s in design.stimuli.items()] == list(forms.items())
    assert design.stimuli["island-east"].answers == {
        "technical": "I moved to the east because it has a Q-value of -0.411.",
        "human": "I moved to the east because it has a 65.6% probability of reaching the green "
        "position.",
    }
    assert all(s.source == "paper" and s.before != s.after for s in design.stimuli.values())


def test_a_trained_agents_figures_belong_to_the_moment_before_the_move(write):
    entry = "      - {name: late, start: 2,0, earlier: [east], foil: east}\n"
    [stimulus] = frozen(write(ISLAND + entry)).stimuli.values()
    robot = load_robot("island")
    episode = robot.begin(0, "2,0")
    chance = robot.chance(episode.then(robot.move(episode, "east")), "south", "verified")
    assert (stimulus.source, stimulus.form) == ("agent", "counterfactual")
    assert stimulus.question == "Why did you not move to the east?"
    assert "a 0% probability" in stimulus.answers["human"]
    assert f"south has a {percent(chance)}" in stimulus.answers["human"]
    assert "Q-value of -1," in stimulus.answers["technical"]


def test_the_extended_study_is_served_scored_and_read_back(tmp_path):
    study = open_or_create("extended", tmp_path / "s.sqlite", 1, silently, pytest.fail)
    corner = study.design.stimuli["corner"]
    assert tuple(corner.answers) == CONDITIONS
    assert "sea" in corner.answers["state"]
    assert "%" not in corner.answers["state"]
    assert all(part in corner.answers["mixed"] for part in ("sea", "%"))
    assert corner.prediction.correct == ("south",)
    with serving("--database", study.path) as server:
        visitor = Visitor(server.port)
        seen = visitor.consent()
        while page := seen.hidden("page"):
            guess = "south" if page.endswith(("corner", "shore")) else "stay"
            items = {"item_trust_1": 5, "item_trust_2": 3, "item_trust_3r": 2}
            seen = visitor.answer(seen, prediction=guess, **items)
            assert seen.status == 200
    ratings, _ = read_ratings(study.path)
    assert sorted(ratings.style) == sorted(CONDITIONS)
    assert list(ratings.extras["scale_trust"]) == [4] * 4
    assert list(ratings.situation[ratings.extras["prediction_correct"] == 1]) == ["corner"]


def test_a_scenario_file_is_found_beside_the_protocol(write):
    write("extends: navigation\ntitle: My flat\nintroduction: It wants tea.", "flat.yml")
    [part] = frozen(write("scenarios: [{scenario: flat.yml, situations: [{name: a}]}]")).parts
    assert part.title == "My flat"
    assert part.introduction.startswith("It wants tea. It can move to the left, ")


def test_a_users_own_agent_gives_the_figures(write):
    write("0.25,0.5,0.125,0.0625\n" * 16, "q.csv")
    write(
        "goal: reaching the present\nworld: {gymnasium: FrozenLake-v1}\nagent: {q_table: q.csv}\n"
        "actions: [left, down, right, up]\nsuccess: {final_reward_above: 0}",
        "lake.yml",
    )
    protocol = write("scenarios: [{scenario: lake.yml, situations: [{name: a, foil: right}]}]")
    answer = frozen(protocol, lambda _: None).stimuli["a"].answers["technical"]
    assert re.findall(r"Q-value of ([\d.]*\d)", answer) == ["0.125", "0.5"]


def test_photos_replace_the_drawings_upright_and_without_the_cameras_data(write, tmp_path):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Telltale"})
    Image.new("RGB", (1800, 900), "red").save(tmp_path / "a.jpg", exif=exif)
    Image.new("RGBA", (40, 30)).save(tmp_path / "b.png")
    entry = "      - {paper: island-east, pictures: [a.jpg, b.png]}"
    [stimulus] = frozen(write(ISLAND + entry)).stimuli.values()
    before, after = (
        Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]+)', markup)[1])))
        for markup in (stimulus.before, stimulus.after)
    )
    assert (before.size, dict(before.getexif())) == ((450, 900), {})
    assert after.getpixel((0, 0)) == (255, 255, 255)


def test_the_researcher_is_warned_of_a_poor_move_and_of_a_missing_prediction(write):
    warnings = []
    text = "comprehension: yes\n" + ONE.replace("south", "east")
    assert frozen(write(text), warnings.append).stimuli["one"].prediction is None
    assert "would choose 'south'" in warnings[0]
    assert "predict_at" in warnings[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ONE + "condition: [human]", "line 5.*Did you mean 'conditions'"),
        (ONE + "conditions: [human, tecnical]", "line 5.*Did you mean 'technical'"),
        (ONE + "conditions: [human, human]", "line 5.*twice"),
        (ONE + "conditions: []", "line 5.*empty"),
        (ONE + "      - {name: One}", "line 5.*Line 4 has a situation"),
        (ONE + "      - {name: =A1}", "line 5.*A name is"),
        (ONE + "      - {start: 1,1}", "line 5.*Give this situation a `name`"),
        (ONE + "scales: {trust: {items: [Note: this]}}", "line 5.*in quotes"),
        (ONE + "scales: {trust: {items: [a], points: 1}}", "line 5.*from 2 to 11"),
        (ONE + "attention: [{question: Pick 12., answer: 12}]", "line 5.*no option called '12'"),
        (ONE + "attention: [{question: A, answer: a, options: [a]}]", "line 5.*two or more"),
        (ONE.replace("south", "north") + "conditions: [state]", "prefers 'south'.*`reason`"),
        (ONE.replace("island", "iland"), "line 2.*Did you mean 'island'"),
        (ONE.replace("south", "suoth"), "line 4.*Did you mean 'south'"),
        (ONE.replace("3,0", "9,9"), "line 4.*9,9"),
        (ONE.replace("}", ", foil: south}"), "line 4.*The foil is the move not taken"),
        (ONE.replace("}", ", earlier: [east]}"), "line 4.*end the episode"),
        (ONE.replace("}", ", pictures: a.png}"), "line 4.*two files"),
        (ONE.replace("}", ", pictures: [protocol.yml, b.png]}"), "line 4.*as a picture"),
        (ISLAND + "      - paper: arm-grab", "line 4.*scenario 'arm'"),
        (ISLAND + "      - paper: island-eats", "line 4.*Did you mean 'island-east'"),
        (ISLAND + "      - {paper: island-east, foil: west}", "line 4.*Remove `foil`"),
        (ISLAND + "      - paper: island-east\nconditions: [state]", "line 4.*printed only"),
    ],
)
def test_a_fault_is_named_by_its_line(write, text, message):
    with pytest.raises(UserError, match=message):
        frozen(write(text), lambda _: None)


def test_a_study_follows_its_protocol_until_someone_takes_part(write, tmp_path):
    def opened(text, seed=None):
        protocol = text and str(write(text))
        return open_or_create(protocol, tmp_path / "s.sqlite", seed, silently, lambda _: None)

    opened(ONE, seed=4)
    edited = ONE + "title: Edited"
    study = opened(edited)
    assert (study.design.title, study.seed) == ("Edited", 4)
    take_part(study)
    assert opened("# A comment.\n" + edited) == opened(None) == study
    with pytest.raises(UserError, match="a different protocol"):
        opened(ONE)
    with pytest.raises(UserError, match="with seed 4"):
        opened(edited, seed=5)


@pytest.fixture
def flat(write, tmp_path, monkeypatch):
    """A protocol with a scenario file and a photo, whose study is kept under its name."""
    monkeypatch.setattr("bot.study.collect.files.home", lambda _: tmp_path)
    write("extends: navigation\ntitle: My flat", "flat.yml")
    Image.new("RGB", (4, 4), "red").save(tmp_path / "a.png")
    situations = "[{name: a, pictures: [a.png, a.png]}]"
    return str(write(f"scenarios: [{{scenario: flat.yml, situations: {situations}}}]", "mine.yml"))


@pytest.mark.parametrize("edited", ["flat.yml", "a.png"])
def test_a_scenario_file_and_a_photo_count_as_the_protocol(flat, write, tmp_path, edited):
    def edit(colour):
        if edited == "a.png":
            Image.new("RGB", (4, 4), colour).save(tmp_path / edited)
        else:
            write(f"extends: navigation\ntitle: My {colour} flat", edited)
        loader._load.cache_clear()  # As a restart would.

    warnings = []
    first = open_or_create(flat, None, 1, silently, pytest.fail)
    edit("green")
    study = open_or_create(flat, None, None, silently, warnings.append)
    assert study.design == design_of(flat, silently, pytest.fail)
    assert study.design.parts != first.design.parts
    take_part(study)
    write((tmp_path / "flat.yml").read_text() + "\n# A comment.", "flat.yml")
    assert open_or_create(flat, None, None, silently, pytest.fail) == study
    edit("blue")
    with pytest.raises(UserError, match=f"before a change to {edited}"):
        open_or_create(flat, None, None, silently, pytest.fail)
    assert design_of(flat, silently, warnings.append) != study.design
    assert ["made afresh" in warnings[0], "what was frozen" in warnings[1]] == [True, True]
    assert open_or_create("mine", None, None, silently, pytest.fail) == study
    assert design_of("mine", silently, pytest.fail) == study.design


def test_a_study_without_digests_goes_on_and_warns_of_newer_files(flat, write, tmp_path):
    stored = json.loads(read_protocol(Path(flat)).protocol.canonical())
    del stored["attention"], stored["minimum_age"], stored["sections"][0]["situations"][0]["reason"]
    design = replace(frozen(Path(flat)), sources=None)
    study = Study.create(tmp_path / "mine.sqlite", design, json.dumps(stored), 1)
    take_part(study)
    write("extends: navigation\ntitle: Edited", "flat.yml")
    warnings = []
    assert open_or_create(flat, None, None, silently, warnings.append) == study
    assert "before the last save of flat.yml." in warnings[0]


def test_all_that_a_scenario_names_is_a_source(write):
    write("import helper, json", "world.py")
    for name in ("helper.py", "unused.py", "q.csv"):
        write("", name)
    write('world: {gymnasium: "world:Env"}\nagent: {q_table: q.csv}', "base.yml")
    write("extends: base.yml", "top.yml")
    file = read_protocol(write("scenarios: [{scenario: top.yml, situations: [{name: a}]}]"))
    assert set(digests(file)) == {"top.yml", "base.yml", "world.py", "helper.py", "q.csv"}


def test_a_world_known_only_by_rollouts_has_state_explanations_and_no_state_codes(write):
    vacuum = Path(__file__).parents[4] / "examples" / "vacuum" / "vacuum.yml"
    situations = "[{name: a}, {name: b, reason: the floor was filthy.}]"
    text = f"conditions: [state]\nscenarios: [{{scenario: {vacuum}, situations: {situations}}}]"
    a, b = frozen(write(text)).stimuli.values()
    assert a.answers["state"] == "I scrubbed because the charge was 6."
    assert b.answers["state"] == "I scrubbed because the floor was filthy."
    assert "The robot is at charge 6, with 3 left to clean." in a.before
    assert "The number of dirty patches is 3." in a.before
    assert not re.search(r"\d,\d", a.before + a.after)
