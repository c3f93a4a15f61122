import pytest

from actions.language import vocabulary_of
from policies.core.episode import Episode, Move
from policies.core.scenes import ArmScene
from policies.errors import UserError
from policies.scenarios.loader import load_scenario
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS

HOUSE = """
world:
  rooms:
    hall: {north: kitchen, east: LivingRoom, west: outside}
    kitchen: {south: hall, east: garden, north: "-"}
    LivingRoom: {west: hall, north: garden, east: cellar}
  goals: garden
  hazards: [cellar, outside]
"""


@pytest.fixture
def scenario_of(tmp_path):
    def load(text):
        (tmp_path / "mine.yml").write_text(text)
        return load_scenario(str(tmp_path / "mine.yml"))

    return load


def result(world, state, action):
    mdp = world.mdp
    [outcome] = mdp.outcomes(mdp.index[state], mdp.actions.index(action))
    return mdp.states[mdp.to[outcome]], mdp.reward[outcome], mdp.ending[outcome]


def scene_after(world, state, action):
    move = Move(state, action, result(world, state, action)[0], "commanded")
    return world.scene(Episode(0, state, (move,)))


def clauses(scenario, state):
    phrases = vocabulary_of(scenario).features
    return {phrases[name].get(value) for name, value in scenario.world.features(state).items()}


@pytest.mark.parametrize(
    ("name", "state", "action", "expected"),
    [
        ("island", "1,1", "east", ("2,1", 0, GOES_ON)),
        ("island", "3,0", "south", ("3,1", 0, GOES_ON)),
        ("island", "3,0", "north", ("3,-1", -1, FAILURE)),
        ("island", "2,3", "east", ("3,3", 1, SUCCESS)),
        ("navigation", "start", "straight", ("start", 0, GOES_ON)),
        ("navigation", "front_right", "left", ("back_right", 0, GOES_ON)),
        ("navigation", "back_right", "right", ("out", -1, FAILURE)),
        ("nao", "back_left", "straight", ("table", 1, SUCCESS)),
        ("arm", "2,3,red,right", "drop", ("2,3,none,middle", 0.4, GOES_ON)),
        ("arm", "0,0,blue,left", "drop", ("0,0,none,middle", 1, SUCCESS)),
        ("arm", "2,3,red,middle", "drop", ("misplaced", -1, FAILURE)),
        ("arm", "2,3,red,left", "drop", ("misplaced", -1, FAILURE)),
        ("arm", "2,3,red,middle", "grab", ("2,3,red,middle", 0, GOES_ON)),
        ("arm", "3,3,none,left", "grab", ("3,3,none,left", 0, GOES_ON)),
        ("arm", "3,3,none,left", "drop", ("3,3,none,left", 0, GOES_ON)),
        ("arm", "3,3,none,left", "left", ("3,3,none,left", 0, GOES_ON)),
    ],
)
def test_the_rules_of_the_shipped_worlds(name, state, action, expected):
    assert result(load_scenario(name).world, state, action) == expected


@pytest.mark.parametrize(
    ("name", "state", "clause"),
    [
        ("island", "3,0", "the sea is to my east"),
        ("island", "3,0", "the green position is to my south"),
        ("navigation", "start", "there is a wall ahead"),
        ("navigation", "front_right", "the door on my right leads outside"),
        ("arm", "2,3,red,middle", "I am holding a red cube"),
        ("arm", "3,3,none,middle", "my hand is empty"),
    ],
)
def test_features_read_as_clauses(name, state, clause):
    assert clause in clauses(load_scenario(name), state)


def test_the_arms_total_reward_is_that_of_a_whole_episode():
    assert load_scenario("arm").total_reward == 3


def test_a_misplaced_cube_is_drawn_where_it_fell():
    scene = scene_after(load_scenario("arm").world, "1,2,red,left", "drop")
    assert scene == ArmScene((("blue", "red"), ("red", "blue", "blue"), ("red",)), 0, None)


def test_the_robot_is_drawn_beyond_the_door_that_it_left_by():
    world = load_scenario("navigation").world
    inside, out = scene_after(world, "start", "left"), scene_after(world, "front_left", "left")
    assert (inside.robot, inside.heading) == ((0.5, 0.5), 90)
    assert (out.robot, out.heading) == ((-0.5, 0.5), 180)


def test_a_grids_walls_hold_and_its_hazards_end(scenario_of):
    scenario = scenario_of("world:\n  step_reward: -0.1\n  grid: |\n    S # g\n    . H G\n")
    assert result(scenario.world, "0,0", "east") == ("0,0", -0.1, GOES_ON)
    assert result(scenario.world, "0,0", "north") == ("0,0", -0.1, GOES_ON)
    assert result(scenario.world, "0,1", "east") == ("1,1", -1, FAILURE)
    assert {"there is a hazard to my east", "I am in the same row as the goal"} <= clauses(
        scenario, "0,1"
    )
    assert vocabulary_of(scenario).failure.did == "stepped on a hazard"


def test_rooms_with_no_layout_lie_where_their_doors_point(scenario_of):
    scenario = scenario_of(HOUSE)
    scene = scenario.world.scene(Episode(0, "hall"))
    assert {room.name: (room.x, room.y) for room in scene.rooms} == {
        "kitchen": (0, 0),
        "garden": (1, 0),
        "hall": (0, 1),
        "LivingRoom": (1, 1),
        "cellar": (2, 1),
    }
    assert scene.exits == (("hall", 180),)
    assert vocabulary_of(scenario).goal == "reaching the garden"
    assert vocabulary_of(scenario).where("LivingRoom") == "in the living room"
    assert "the door to my east leads to the garden" in clauses(scenario, "kitchen")


def test_rooms_never_overlap_whatever_their_doors_are_called(scenario_of):
    doors = ", ".join(f"door{n}: r{n}" for n in range(20))
    rooms = ", ".join(f"r{n}: {{}}" for n in range(1, 20))
    world = scenario_of(f"world: {{rooms: {{hub: {{{doors}}}, {rooms}}}, goals: r0}}").world
    assert len({(room.x, room.y) for room in world.scene(Episode(0, "hub")).rooms}) == 21


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("world: {grid: [S.G, ..]}", "Row 2 of the grid has 2 cells, but the first has 3"),
        ("world: {grid: [S0G]}", "Row 1 of the grid holds '0'"),
        ("world: {grid: [S..]}", "has no goal"),
        ("world: {grid: [SG], edge: see}", "Did you mean 'sea'"),
        ("world: {arm: {red: 0, blue: 0}}", "no cubes"),
        (HOUSE.replace("north: kitchen", "north: kichen"), "line 4.*Did you mean 'kitchen'"),
        (HOUSE.replace("  goals: garden\n", ""), "No room is the goal"),
        (HOUSE.replace("north: garden", "North: garden"), "both 'north' and 'North'"),
        (HOUSE + "  start: garden", "An episode ends in 'garden'"),
        (HOUSE + "  layout: [hall kitchen garden]", "'LivingRoom' is not in the layout"),
        (HOUSE + "  layout: [hall kitchen hall, LivingRoom garden]", "do not make a rectangle"),
        (HOUSE + "agent: {train: {algorithm: sarza}}", "Did you mean 'sarsa'"),
    ],
)
def test_mistakes_name_their_cause(scenario_of, text, message):
    with pytest.raises(UserError, match=message):
        scenario_of(text)
