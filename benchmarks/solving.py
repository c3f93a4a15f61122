"""Exact chances on a 100,000-state grid with a 1,000-move limit: ours and the Storm checker's.

Storm gets the world as a PRISM program, so it shares no code with ours. Each side is timed from
its built model; ours also finds the chance of failure and the expected number of moves.
"""

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
import stormpy

from policies.learning.agent import exploring
from policies.tabular.mdp import Floats
from policies.tabular.solver import Solver
from policies.worlds.grid import Grid

WIDTH, HEIGHT, MOVES, ROUNDS = 400, 250, 1000, 3
EXPLORE, SLIP = 0.1, 0.2

# The robot goes east or south, whichever gap to the goal in the far corner is wider.
PROGRAM = f"""
dtmc
const double aside = {EXPLORE} / 4 + (1 - {EXPLORE}) * {SLIP} / 3;
const double onward = 1 - 3 * aside;
formula goal = x = {WIDTH - 1} & y = {HEIGHT - 1};
formula live = x >= 0 & x < {WIDTH} & y >= 0 & y < {HEIGHT} & !goal;
formula east = {WIDTH} - x >= {HEIGHT} - y;
module robot
  x : [-1..{WIDTH}] init 0;
  y : [-1..{HEIGHT}] init 0;
  [] live -> (east ? onward : aside) : (x' = x + 1) + (east ? aside : onward) : (y' = y + 1)
             + aside : (x' = x - 1) + aside : (y' = y - 1);
  [] !live -> true;
endmodule
label "goal" = goal;
"""

Result = TypeVar("Result")


def timed(run: Callable[[], Result]) -> tuple[float, Result]:
    began = time.process_time()
    result = run()
    return time.process_time() - began, result


def storm() -> tuple[Callable[[], Floats], list[str]]:
    """The check to time, and the names of the states in Storm's order."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "grid.pm")
        path.write_text(PROGRAM)
        program = stormpy.parse_prism_program(str(path))
    [formula] = stormpy.parse_properties(f'P=? [F<={MOVES} "goal"]', program)
    options = stormpy.BuilderOptions([formula.raw_formula])
    options.set_build_state_valuations()
    chain = stormpy.build_sparse_model_with_options(program, options)
    robot = program.get_module("robot")
    xs, ys = (
        chain.state_valuations.get_values_states(robot.get_integer_variable(n).expression_variable)
        for n in "xy"
    )
    names = [f"{x},{y}" for x, y in zip(xs, ys, strict=True)]
    return lambda: np.array(stormpy.model_checking(chain, formula).get_values()), names


def main() -> None:
    grid = Grid(["." * WIDTH] * (HEIGHT - 1) + ["." * (WIDTH - 1) + "G"], edge="sea")
    mdp = grid.mdp.with_slip(SLIP)
    x, y = np.array([state.split(",") for state in mdp.states], int).T
    heads = np.where(WIDTH - x >= HEIGHT - y, "east", "south")
    policy = exploring((heads[:, None] == np.array(mdp.actions)) * 1.0, EXPLORE)

    def ours(moves: int = MOVES) -> Floats:
        solver = Solver(mdp, policy, moves)
        return solver.success(solver.prospects(moves))

    ours(2)  # Compiles the loop, or loads it.
    check, names = storm()
    our_time = their_time = np.inf
    for _ in range(ROUNDS):
        (seconds, our_chances), (their_seconds, their_chances) = timed(ours), timed(check)
        our_time, their_time = min(our_time, seconds), min(their_time, their_seconds)
    rows = [mdp.index[name] for name in names]
    gap = np.abs(our_chances[rows] - their_chances)[mdp.live[rows]].max()
    print(f"{mdp.live[rows].sum():,} states with a choice, {len(mdp.to):,} transitions")
    print(f"Largest difference from Storm: {gap:.1e} (aim 1e-6)")
    print(f"robowhy {our_time:.2f} s, Storm {their_time:.2f} s", end=": ")
    print(f"{our_time / their_time:.2f} of its time (aim 0.5)")
    for moves in (MOVES // 10, MOVES):
        tracemalloc.start()
        ours(moves)
        print(f"Peak memory, {moves:,} moves: {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB")
        tracemalloc.stop()
    sys.exit(bool(gap > 1e-6 or our_time > their_time / 2))


if __name__ == "__main__":
    main()
