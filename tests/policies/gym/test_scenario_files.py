import pytest

from actions.language import vocabulary_of
from policies.assembly import load_robot
from policies.errors import UserError

LAKE, CART, LADDER = (
    f"gymnasium: {name}" for name in ("FrozenLake-v1", "CartPole-v1", "zoo:Ladder")
)

SURVIVE = "{survive: true}"


@pytest.mark.parametrize(
    ("world", "keys", "message"),
    [
        (LAKE, {"format": 2, "new_key": 1}, "line 3, format: .*up to 1. Upgrade"),
        (LAKE, {"sucess": 1}, "line 3: .*Did you mean 'success'"),
        (LAKE, {"success": None}, r"Add a line such as `success: \{final_reward_above: 0\}`"),
        (LAKE, {"success": "{info: won, survive: true}"}, "exactly one"),
        (LAKE, {"success": "{states: [16]}"}, "success.states: .*from 0 to 15"),
        (LAKE, {"success": "{survive: true}", "move_limit": "none"}, "no time limit to last"),
        (LAKE, {"actions": "[left, right]"}, "names 2 actions, but FrozenLake-v1 has 4"),
        (LAKE, {"actions": "[up, down, left, right]"}, "in the order left, down, right, up"),
        (LAKE, {"agent": "{q_table: nope.csv}"}, "agent.q_table: There is no file"),
        (LAKE, {"agent": "{q_table: }"}, "agent.q_table: Expected some text"),
        (LAKE, {"agent": "{q_table: q.csv, callable: a:b}"}, "only one of q_table and callable"),
        (LAKE, {"agent": "{q_table: q.csv, sample: true}"}, "only for .* callable or class or sb3"),
        (LAKE, {"agent": "{sb3: q.csv}"}, "not a model that Stable-Baselines3"),
        (LAKE, {"python": "nowhere/python"}, "python: There is no interpreter"),
        (f"{LAKE}, options: {{map: 4x4}}", {}, "refused its options.*'map'"),
        (f"{LAKE}, options: {{map_name: null}}", {}, "whatever it picks when it is made"),
        ("gymnasium: zoo:restless_lake", {}, "came out differently when it was made twice"),
        ("gymnasium: FrozenLak-v1", {}, "Did you mean: `FrozenLake`"),
        ("gymnasium: zoo:Ladde", {}, "nothing called 'Ladde'. Did you mean 'Ladder'"),
        ("gymnasium: zoo:OldLadder", {}, "does not follow Gymnasium's interface"),
        (LAKE, {"success": "{final_reward_above: 1}"}, r"No episode .* are \[0.0, 1.0\]"),
        (LAKE, {"agent": "q.csv"}, "with keys such as train, q_table"),
        (CART, {}, "terminates only when the agent fails"),
        (CART, {"success": SURVIVE}, "A table cannot be trained for CartPole-v1"),
        (
            CART,
            {"success": SURVIVE, "agent": "{q_table: q.csv}"},
            "Say how many bins each has",
        ),
        (LADDER, {"move_limit": "none"}, "Rollouts need a limit"),
        (LADDER, {"agent": "{callable: zoo:dither}"}, "different answers for the same state"),
        (LADDER, {"agent": "{callable: zoo:ladder_odds}"}, "Say what that is"),
        (LADDER, {"agent": "{callable: zoo:rest}"}, "returned 'rest'. Expected .* -1 to 0"),
        ("grid: SG", {}, "success: This key is only for a Gymnasium world"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(robot_of, world, keys, message):
    with pytest.raises(UserError, match=message):
        robot_of(world, **keys)


def test_actions_keep_names_that_yaml_would_change(ladder):
    robot = ladder(actions="[no, on]")
    assert robot.best(robot.begin(0)) == ("on",)


def test_an_option_of_no_is_false_and_renamed_actions_still_find_their_columns(robot_of):
    keys = {"agent": "{q_table: q.csv}", "actions": "[links, runter, rechts, hoch]"}
    robot = robot_of(f"{LAKE}, options: {{is_slippery: no}}", **keys)
    episode = robot.begin(0, "14")
    assert robot.best(episode) == ("runter",)
    assert [outcome.state for outcome in robot.outcomes(episode, ["rechts"])] == ["15"]


def test_a_state_of_several_numbers_needs_no_quotes(robot_of):
    keys = {"agent": "{callable: zoo:first}", "success": "{states: [21,7,0, 20,7,0]}"}
    robot = robot_of("gymnasium: Blackjack-v1", **keys)
    with pytest.raises(UserError, match="cannot start in '20,7,0': it ends there"):
        robot.begin(0, "20,7,0")


def test_readings_get_names_and_cuts(robot_of):
    readings = "readings: {place: [-1, 1], pace: [], lean: 0.5, swing: []}"
    robot = robot_of(f"{CART}, {readings}", agent="{callable: zoo:balance}", success=SURVIVE)
    features, clauses = robot.features(robot.begin(0)), vocabulary_of(robot.scenario).features
    assert clauses["place"][features["place"]] == "the place is from -1 to 1"
    assert clauses["lean"][features["lean"]] == "the lean is below 0.5"


def test_a_file_that_extends_another_may_swap_the_agent(folder):
    (folder / "base.yml").write_text(
        f"world: {{{LAKE}}}\nsuccess: {{states: [15]}}\nagent: {{q_table: q.csv}}"
    )
    (folder / "deeper").mkdir()
    (folder / "deeper/same.yml").write_text("extends: ../base.yml\nagent: {explore: 0.2}")
    (folder / "other.yml").write_text("extends: base.yml\nagent: {callable: zoo:first}")
    same, other = (load_robot(str(folder / name)) for name in ("deeper/same.yml", "other.yml"))
    assert same.probabilities(same.begin(0, "14"))["down"] == pytest.approx(0.85)
    assert other.best(other.begin(0, "14")) == ("left",)


def test_a_stock_environment_imports_nothing_from_the_files_folder(tmp_path):
    (tmp_path / "gymnasium.py").write_text("raise SystemExit('This must not run.')")
    (tmp_path / "a.yml").write_text(f"world: {{{LAKE}}}\nsuccess: {{states: [15]}}")
    assert load_robot(str(tmp_path / "a.yml")).move_limit == 100
