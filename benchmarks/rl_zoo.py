"""RL Zoo's published agents, loaded as they are, and their returns beside the published ones.

    ./run bench rl_zoo AGENTS TABLE PYTHON

AGENTS is a clone of DLR-RM/rl-trained-agents, TABLE is benchmark.md of DLR-RM/rl-baselines3-zoo,
and PYTHON is an interpreter with sb3-contrib and Box2D. It fails if an agent is refused.
"""

import json
import math
import statistics
import sys
import tempfile
from pathlib import Path

from policies.assembly import load_robot
from policies.errors import UserError

SMALL = ("Acrobot", "CartPole", "MountainCar", "Pendulum", "LunarLander")
EPISODES = 50
# A rule of success sees the end of every episode, so it can note the returns.
NOTE = """
def note(terminated, truncated, total_reward):
    if terminated or truncated:
        with open("returns", "a") as file:
            print(total_reward, file=file)
    return False
"""


def published(table: Path) -> dict[tuple[str, str], tuple[float, float]]:
    """The mean and the standard deviation of the return, for each algorithm and environment."""
    rows = [[cell.strip() for cell in line.split("|")] for line in table.read_text().splitlines()]
    return {
        (row[1], row[2]): (float(row[3]), float(row[4]))
        for row in rows
        if len(row) > 4 and row[2].startswith(SMALL)
    }


def returns(run: Path, environment: str, python: str, folder: Path) -> list[float]:
    (folder / "returns.py").write_text(NOTE)
    scenario = {
        "python": python,
        "world": {"gymnasium": environment},
        "agent": {"sb3": str(run)},
        "success": {"callable": "returns:note"},
        "rollouts": {"count": EPISODES, "seconds": 600},
    }
    (folder / "agent.yml").write_text(json.dumps(scenario))
    robot = load_robot(str(folder / "agent.yml"))
    assert robot.scenario.rollout_world
    with robot.scenario.rollout_world.worker:
        (folder / "returns").write_text("")  # The checks at loading have played some episodes.
        robot.forecaster.from_starts()
    return list(map(float, (folder / "returns").read_text().split()))


def main(agents: str, table: str, python: str) -> int:
    refused = 0
    for (algorithm, environment), (mean, deviation) in published(Path(table)).items():
        run = Path(agents, algorithm, f"{environment}_1").absolute()
        print(f"{algorithm:9}{environment:30}", end="", flush=True)
        if not any(run.glob("*.zip")):
            print("not in this clone")
            continue
        try:
            with tempfile.TemporaryDirectory() as folder:
                ours = returns(run, environment, python, Path(folder))
        except UserError as error:
            print(f"refused: {error}")
            refused += 1
            continue
        error_of_mean = max(deviation, statistics.stdev(ours)) / math.sqrt(len(ours))
        gap = (statistics.mean(ours) - mean) / (error_of_mean or 1)
        print(f"{statistics.mean(ours):8.1f}, published {mean:7.1f}: {gap:+5.1f} standard errors")
    return int(refused > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
