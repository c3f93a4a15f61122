import pytest

from policies.errors import UserError
from policies.scenarios.loader import load_scenario
from policies.scenarios.phrases import plain_vocabulary
from policies.scenarios.verbs import verb, verb_for
from policies.scenarios.vocabulary import Verb


@pytest.fixture
def vocabulary_of(tmp_path):
    def load(text):
        (tmp_path / "mine.yml").write_text(f"world: {{grid: [S.G]}}\n{text}")
        return load_scenario(str(tmp_path / "mine.yml")).vocabulary

    return load


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("left", "move left/moved left/moving left"),
        ("EAST", "move to the east/moved to the east/moving east"),
        ("north-east", "move north east/moved north east/moving north east"),
        ("pickup", "pick up/picked up/picking up"),
        ("PushLeft", "push left/pushed left/pushing left"),
        ("hit", "hit/hit/hitting"),
        ("stick", "stick/stuck/sticking"),
        ("noop", "do nothing/did nothing/doing nothing"),
        ("fire_main", "fire main/fired main/firing main"),
        ("2", "take action 2/took action 2/taking action 2"),
        ("-1", "take action -1/took action -1/taking action -1"),
        ("action_3", "take action 3/took action 3/taking action 3"),
        ("warp", 'take the action "warp"/took the action "warp"/taking the action "warp"'),
    ],
)
def test_a_bare_name_gets_grammatical_forms(name, forms):
    assert verb_for(name) == Verb(*forms.split("/"))


@pytest.mark.parametrize(
    "forms",
    [
        "carry/carried/carrying",
        "stay/stayed/staying",
        "tie/tied/tying",
        "free/freed/freeing",
        "open/opened/opening",
        "mix/mixed/mixing",
        "stop/stopped/stopping",
        "use/used/using",
        "be/was/being",
        "patrol/patrolled/patrolling",
    ],
)
def test_spelling_rules(forms):
    assert verb(forms.split("/")[0]) == Verb(*forms.split("/"))


def test_the_shipped_phrases_are_the_papers():
    island, navigation, arm = (load_scenario(n).vocabulary for n in ("island", "navigation", "arm"))
    assert island.actions["east"] == Verb("move to the east", "moved to the east", "moving east")
    assert (island.goal, navigation.goal) == ("reaching the green position", "reaching the table")
    assert navigation.actions["left"].doing == "moving to the left"
    assert navigation.actions["straight"].did == "moved straight"
    assert arm.actions["grab"].doing == "grabbing an object"


def test_left_means_west_only_on_a_grid():
    assert "west" in plain_vocabulary(["left", "down", "right", "up"]).synonyms["left"]
    assert "west" not in plain_vocabulary(["left", "right"]).synonyms["left"]
    assert "left" in plain_vocabulary(["west", "east"]).synonyms["west"]
    assert "left" not in plain_vocabulary(["west", "left"]).synonyms["west"]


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
    assert vocabulary.actions["east"] == Verb("swim ashore", "swam ashore", "swimming ashore")
    assert vocabulary.actions["north"] == Verb("rise", "floated up", "rising")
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
