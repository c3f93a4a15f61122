"""Seeded random worlds, moments, suppositions and events."""

import json

import pytest

from policies.analysis.geography import geography
from policies.core.suppositions import Event, Supposition

LAKE = """
world: {gymnasium: FrozenLake-v1, exact: %s}
agent: {q_table: q.csv, explore: 0.1}
move_limit: 30
success: {final_reward_above: 0}
variants: {dry ice: {options: {is_slippery: false}}, gusty: {slip: 0.3}}
"""
CLIFF = """
world: {gymnasium: CliffWalking-v1, options: {is_slippery: true}}
agent: {train: {episodes: 300}}
move_limit: 18
success: {states: [47]}
failure: {reward_below: -50}
"""
ARM = "{world: {arm: {red: 2, blue: 1}}, move_limit: 14, agent: {train: {episodes: 500}}}"


def random_grid(rng):
    width, height = rng.randint(2, 5), rng.randint(2, 4)
    marks = ["G", "S", ".", *rng.choices(".#HGS", (10, 2, 2, 0.3, 0.3), k=width * height - 3)]
    rng.shuffle(marks)
    rows = ["".join(marks[y * width : (y + 1) * width]) for y in range(height)]
    edge, other = rng.sample(["sea", "wall"], 2)
    return _scenario(rng, {"grid": rows, "edge": edge}, {"edge": other})


def random_rooms(rng):
    rooms = [f"room{number}" for number in range(rng.randint(3, 6))]
    places = [*rooms, *rooms, "exit", "pit", "-"]
    doors = {room: {a: rng.choice(places) for a in ("left", "right", "back")} for room in rooms}
    doors[rooms[-1]] = {"left": "exit", "right": rooms[0], "back": "pit"}
    world = {"rooms": doors, "goals": ["exit"], "hazards": ["pit"], "start": rooms[:2]}
    return _scenario(rng, world, {"rooms": {rooms[0]: {"left": "exit"}}})


def _scenario(rng, world, variant):
    return json.dumps(
        {
            "world": {**world, "slip": rng.choice([0, 0, 0.2])},
            "move_limit": rng.choice([3, 8, 15, "none"]),
            "agent": {"train": {"episodes": rng.choice([3, 200])}, "explore": rng.choice([0, 0.1])},
            "variants": {"other": variant, "gusty": {"slip": 0.4}},
        }
    )


def played(robot, rng, moves):
    """An episode of at most that many moves, some of them commanded."""
    episode = robot.begin(rng.randrange(1000))
    while len(episode.moves) < moves and not episode.ending:
        order = rng.choice(robot.actions) if rng.random() < 0.3 else None
        episode = episode.then(robot.move(episode, order))
    return episode


def random_moment(robot, rng):
    episode = played(robot, rng, rng.randrange(4))
    return episode.before(-1) if episode.ending else episode


def random_supposition(robot, rng, episode):
    """Any combination that has an answer."""
    places = geography(robot)
    live = [state for state in places.states if places.is_live(state)]
    options = {
        "start": rng.choice(live),
        "explore": rng.choice([0, 0.3, 1]),
        "slip": rng.choice([0, 0.1, 0.7, 1]),
        "variant": rng.choice([*robot.scenario.variants, None]),
        "avoid": tuple(rng.sample(robot.actions, rng.randint(1, 2))),
        "at_random": True,
        **rng.choice([{"moves_left": rng.choice([1, 2, 5, 20])}, {"unlimited": True}]),
    }
    given = {name: value for name, value in options.items() if rng.random() < 0.3}
    if not given.keys() & {"explore", "avoid", "at_random"} and rng.random() < 0.2:
        given["keep"] = rng.choice(robot.actions)
    if "arm" not in robot.world.kinds and rng.random() < 0.5:
        others = [*live, *places.hazards, *places.walls, *places.goals]
        others = [state for state in others if state != given.get("start", episode.state)]
        grounds = ["hazard", "wall", *["floor"] * bool(places.size)]
        chosen = rng.sample(others, min(len(others), rng.randint(1, 3)))
        given["becomes"] = tuple((state, rng.choice(grounds)) for state in chosen)
    return Supposition(**given)


def random_event(robot, rng):
    places = geography(robot).states
    first = rng.choice([1, 1, 2, 4])
    return Event(
        ending=rng.choice([None, None, "success", "failure", "timeout"]),
        enters=frozenset(rng.sample(places, rng.choice([0, 1, 3]))),
        first=first,
        last=rng.choice([None, None, first, first + 3]),
    )


def random_moves(robot, rng):
    return rng.choices(robot.actions, k=rng.choice([0, 0, 1, 4]))


def assert_same(found, expected):
    """Equal but for rounding, which never makes or unmakes a certainty."""
    assert found == pytest.approx(expected, abs=1e-9)
    assert (found == 0, found == 1) == (expected == 0, expected == 1)
