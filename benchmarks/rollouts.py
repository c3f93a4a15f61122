"""A step and its "why", against 400 plain Gymnasium rollouts for each action; and a late move.

The first question is timed too, with all that it sets up. There is no pause after the step, so
nothing is worked out while a visitor reads.
"""

import copy
import runpy
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from benchmarks._serving import verdict
from policies.assembly import load_robot
from tests.actions.visitor import Visitor
from tests.support import ROOT

CONTROLLERS = Path(__file__).with_name("controllers.py")
PILOT = ROOT / "examples/lunar_lander/pilot.py"
ROLLOUTS, SEED, EARLY, LATE = 400, 1, 200, 9000
TARGET, LATE_TARGET = 0.25, 1.25


class Task(NamedTuple):
    name: str
    env: str
    agent: str
    explore: float
    success_above: float
    moves: tuple[int, ...]  # Those that are asked about.


TASKS = [
    Task("Acrobot", "Acrobot-v1", f"{CONTROLLERS}:swing", 0, -1, (5, 20, 40)),
    Task("Acrobot, exploring 10%", "Acrobot-v1", f"{CONTROLLERS}:swing", 0.1, -1, (5, 20, 40)),
    Task("LunarLander", "LunarLander-v3", f"{PILOT}:act", 0, 0, (10, 60, 120)),
]


def ours(task: Task, folder: Path, processes: str) -> tuple[float, list[int]]:
    """The seconds for all its questions, and the moves that it made."""
    path = folder / f"{task.name} {processes}.yml"
    path.write_text(
        f"world: {{gymnasium: {task.env}}}\n"
        f'agent: {{callable: "{task.agent}", explore: {task.explore}}}\n'
        f"success: {{final_reward_above: {task.success_above}}}\n"
        f"rollouts: {{seconds: 600{processes and f', processes: {processes}'}}}\n"
    )
    visitor, seconds = Visitor(path, SEED), 0.0
    for move in task.moves:
        while len(visitor.episode.moves) < move:
            visitor.ask("step")
        began = time.perf_counter()
        visitor.ask("step")
        visitor.ask("why")
        seconds += time.perf_counter() - began
    return seconds, [visitor.robot.actions.index(move.action) for move in visitor.episode.moves]


def plain(task: Task, made: list[int]) -> float:
    """Acrobot is copied. LunarLander cannot be, so it is replayed from its seed."""
    file, _, function = task.agent.rpartition(":")
    act, rng = runpy.run_path(file)[function], np.random.default_rng(0)
    env: Any = gymnasium.make(task.env, disable_env_checker=True)

    def replayed(moves: int) -> Any:
        env.reset(seed=SEED)
        for action in made[:moves]:
            env.step(action)
        return env

    began = time.perf_counter()
    for move in task.moves:
        start = replayed(move)
        for first in list(range(env.action_space.n)) * ROLLOUTS:
            twin = copy.deepcopy(start) if task.env == "Acrobot-v1" else replayed(move)
            twin.unwrapped.np_random = rng
            seen, _, terminated, truncated, _ = twin.step(first)
            while not (terminated or truncated):
                explores = task.explore and rng.random() < task.explore
                action = int(rng.integers(env.action_space.n)) if explores else act(seen)
                seen, _, terminated, truncated, _ = twin.step(action)
    return time.perf_counter() - began


def mover(folder: Path, moves: int) -> Callable[[], float]:
    """Times the next move of a CartPole that has made so many."""
    path = folder / f"cart {moves}.yml"
    path.write_text(
        f'world: {{gymnasium: CartPole-v1}}\nagent: {{callable: "{CONTROLLERS}:balance"}}\n'
        "success: {survive: true}\nmove_limit: 10000\n"
    )
    robot = load_robot(str(path))
    episode = robot.begin(SEED)

    def move() -> float:
        nonlocal episode
        began = time.perf_counter()
        episode = episode.then(robot.move(episode))
        return time.perf_counter() - began

    for _ in range(moves):
        move()
    return move


def main() -> None:
    ratios = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        first, second = mover(folder, EARLY - 100), mover(folder, LATE - 100)
        early, late = map(median, zip(*((first(), second()) for _ in range(200)), strict=True))
        print(
            f"Move {EARLY} takes {1000 * early:.2f} ms, and move {LATE:,} takes "
            f"{1000 * late:.2f} ms: {late / early:.2f} times as long."
        )
        for task in TASKS:
            (every, made), (one, _) = ours(task, folder, ""), ours(task, folder, "1")
            theirs, count = plain(task, made), len(task.moves)
            ratios.append(every / theirs)
            print(
                f"{task.name}: {every / count:.2f} s against {theirs / count:.1f} s, a ratio of "
                f"{every / theirs:.3f}. In one process, {one / theirs:.3f}.",
                flush=True,
            )
    met = max(ratios) <= TARGET and late / early <= LATE_TARGET
    verdict(met, f"ratios of at most {TARGET}, and a late move at most {LATE_TARGET} times as long")


if __name__ == "__main__":
    main()
