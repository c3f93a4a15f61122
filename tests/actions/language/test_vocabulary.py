import pytest

from actions import language
from actions.language import Verb
from actions.language.worlds import words_file
from policies.errors import UserError
from policies.files.sections import convert
from policies.files.yaml import read_yaml
from policies.folders import DATA
from policies.gym.stock import Stock
from policies.scenarios.loader import load_scenario


@pytest.fixture
def vocabulary_of(tmp_path):
    def load(text, world="{grid: [S.G]}"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.yml"
        path.write_text(f"world: {world}\n{text}")
        return language.vocabulary_of(load_scenario(str(path)))

    return load


def test_the_shipped_phrases_are_the_papers():
    island, navigation, arm = (
        language.vocabulary_of(load_scenario(n)) for n in ("island", "navigation", "arm")
    )
    assert island.actions["east"] == Verb(
        "move to the east", "moved to the east", "moving east", "moved to the east"
    )
    assert (island.goal, navigation.goal) == ("reaching the green position", "reaching the table")
    assert navigation.actions["left"].doing == "moving to the left"
    assert navigation.actions["straight"].did == "moved straight"
    assert arm.actions["grab"].doing == "grabbing an object"


def test_left_means_west_only_on_a_grid(vocabulary_of):
    def synonyms(*actions):
        world = "{rooms: {a: {" + actions[0] + ": b}}, goals: b}"
        return vocabulary_of(f"actions: [{', '.join(actions)}]", world).synonyms

    assert "west" in synonyms("left", "down", "right", "up")["left"]
    assert "west" not in synonyms("left", "right")["left"]
    assert "left" in synonyms("west", "east")["west"]
    assert "left" not in synonyms("west", "left")["west"]


def test_a_place_is_worded_without_listing_the_worlds_states(tmp_path):
    (tmp_path / "big.yml").write_text("world: {arm: {camera: true}}")
    scenario = load_scenario(str(tmp_path / "big.yml"))
    words = language.vocabulary_of(scenario)
    assert words.where("r........,blue,left") == (
        "over the left table with a blue cube in my hand and 1 more cube to sort"
    )
    assert words.introduction == "The robot has learned a task: sorting all the cubes."
    assert "mdp" not in vars(scenario.world)


@pytest.mark.parametrize(
    "stock", convert(read_yaml(DATA / "gymnasium.yml"), tuple[Stock, ...]), ids=lambda s: s.name
)
def test_gymnasiums_own_environments_have_words_for_their_actions_and_readings(stock):
    words = words_file(stock.name)
    assert set(words.actions or ()) <= set(stock.actions)
    assert list(words.readings) == list(stock.readings)
    for name, cuts in stock.readings.items():
        bands = {1: ["low", "high"], 2: ["low", "middle", "high"]}
        assert not cuts or list(words.readings[name]) == bands[len(cuts)]


def test_the_files_words_replace_the_defaults(vocabulary_of):
    vocabulary = vocabulary_of(
        """
actions:
  east: swim ashore
  west: [retreat, up]
  north: {do: rise, did: floated up}
endings: {failure: sink}
states: {"0,0": in the harbour}
features: {north: {wall: , goal: land is near}}
"""
    )
    assert vocabulary.actions["east"] == Verb(
        "swim ashore", "swam ashore", "swimming ashore", "swum ashore"
    )
    assert vocabulary.actions["north"] == Verb("rise", "floated up", "rising", "floated up")
    assert vocabulary.synonyms["west"][:2] == ("retreat", "up")
    assert "up" not in vocabulary.synonyms["north"]
    assert vocabulary.failure.did == "sank"
    assert [vocabulary.where(s) for s in ("0,0", "1,0")] == ["in the harbour", "at position 1,0"]
    assert vocabulary.features["north"]["goal"] == "land is near"
    assert "wall" not in vocabulary.features["north"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("actions: {est: go}", "line 2, actions.*Did you mean 'east'"),
        ("actions: {east: [go], west: [Go]}", "'Go' already means 'east'"),
        ("actions: {east: {synonym: [go]}}", "Did you mean 'synonyms'"),
        ("actions: [east, East]", "given twice"),
        ("states: {'9,0': far away}", "no state called '9,0'"),
    ],
)
def test_mistakes_name_their_place(vocabulary_of, text, message):
    with pytest.raises(UserError, match=message):
        vocabulary_of(text)
