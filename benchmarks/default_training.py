"""Large grids with no settings: how near the best possible rate the agent comes, and how soon."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._serving import verdict
from policies.analysis.performance import best_possible
from policies.assembly import load_robot
from tests.policies.grids import field, halls, maze, scenario_text

GRIDS = {
    "25 by 25, 2% hazards, 5% slip": scenario_text(field(25, 0.02), slip=0.05),
    "50 by 50, 2% hazards, 10% slip": scenario_text(field(50, 0.02), 200, slip=0.1),
    "100 by 100, open": scenario_text(field(100), 400),
    "100 by 100, 2% hazards, 5% slip": scenario_text(field(100, 0.02), 400, slip=0.05),
    "100 by 100, 5% hazards, walls, 20% slip": scenario_text(field(100, 0.05, 0.1), 600, slip=0.2),
    "100 by 100 in the sea, 10% slip": scenario_text(field(100, 0.02), 400, slip=0.1, edge="sea"),
    "100 by 100 in halls, 10% slip": scenario_text(halls(100), 600, slip=0.1),
    "100 by 100, a cost for each step": scenario_text(field(100, 0.02), 400, step_reward=-0.001),
    "100 by 100, no move limit": scenario_text(field(100, 0.02), "none", slip=0.05),
    "99 by 99 maze": scenario_text(maze(99), 4000),
    "99 by 99 maze, 10% slip": scenario_text(maze(99), 4000, slip=0.1),
}


def main() -> None:
    shares = []
    with TemporaryDirectory() as folder:
        os.environ["ROBOWHY_HOME"] = folder
        for number, (name, text) in enumerate(GRIDS.items()):
            path = Path(folder, f"{number}.yml")
            path.write_text(text)
            began = time.process_time()
            robot = load_robot(str(path))
            seconds = time.process_time() - began
            assert robot.solution and robot.training
            rate, best = robot.solution.solver.from_start(), best_possible(robot).probability
            shares.append(rate / best)
            method = f"{robot.training.algorithm}, gamma {robot.training.gamma:g}"
            print(f"{name}: {rate:.2%} of a possible {best:.2%} in {seconds:.1f} s ({method})")
    verdict(min(shares) >= 0.99, "at least 0.99 of the best possible rate on every grid")


if __name__ == "__main__":
    main()
