from pathlib import Path

import pytest

from policies.assembly import load_robot
from policies.gym import pool
from tests.support import until

PUZZLES = Path(__file__).with_name("puzzles.py")


@pytest.fixture
def coin(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_WORTH_A_PROCESS", 0)

    def coin(processes, bias="0.6"):
        folder = tmp_path / str(processes)
        folder.mkdir()
        (folder / "bias").write_text(bias)
        (folder / "coin.yml").write_text(
            f'world: {{gymnasium: "{PUZZLES}:SlowCoin"}}\nagent: {{callable: "{PUZZLES}:second"}}\n'
            f"success: {{final_reward_above: 0}}\nrollouts: {{count: 75, processes: {processes}}}\n"
        )
        return load_robot(str(folder / "coin.yml")), folder

    return coin


def chance(robot, seed):
    return robot.outlook(robot.begin(seed)).success


def vetted(robot):
    """Whether its second process was found fit."""
    chance(robot, 0)
    return until(lambda: list(robot.world.pool._trusted.values()))[0]


def test_two_processes_give_the_answers_of_one(coin):
    (alone, _), (shared, folder) = coin(1), coin(2)
    assert vetted(shared)
    for tosses in folder.glob("tosses*"):
        tosses.unlink()
    assert [chance(shared, seed) for seed in (1, 2)] == [chance(alone, seed) for seed in (1, 2)]
    assert len(list(folder.glob("tosses*"))) == 2


def test_a_process_that_would_load_other_files_is_not_used(coin):
    robot, folder = coin(2, bias="1")
    (folder / "bias").write_text("0")
    assert not vetted(robot)
    assert chance(robot, 1).probability == 1
