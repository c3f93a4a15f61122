"""What each kind of figure costs on a 100,000-state grid with a 1,000-move limit, in solves.

A solve is the first plain outlook of a fresh robot. Each figure is timed on a fresh robot too, so
its time includes any solve that it needs. The aim is at most two solves for each.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from actions.answers import answer
from actions.answers.asked import Asked
from actions.language.requests import NthMove, Request
from actions.settings import Settings
from policies import agents, assembly
from policies.analysis.best_policy import corrections, safest_way
from policies.analysis.counterfactual import nearest_choosing
from policies.analysis.geography import Geography
from policies.analysis.occupancy import expected_visits, failures
from policies.analysis.performance import (
    best_possible,
    chance_by_way_of,
    shortest_way,
    slip_rate,
    success_rate,
)
from policies.analysis.review import review, review_move
from policies.analysis.supposing import suppose
from policies.core.episode import Episode
from policies.core.suppositions import Event, Supposition
from policies.progress import silently
from policies.robot import Robot
from policies.scenarios.loader import load_scenario

WIDTH, HEIGHT, MOVES, ROUNDS, AIM = 400, 250, 1000, 2, 2.0
EXPLORE, SLIP = 0.1, 0.2
START, MIDDLE = "40,30", "200,125"


def write_scenario(folder: Path) -> Path:
    """The robot goes east or south, whichever gap to the goal in the far corner is wider."""
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    rows[30][40], rows[-1][-1], rows[100][100] = "S", "G", "#"
    cells = ((x, y) for y in range(HEIGHT) for x in range(WIDTH))
    values = ("0,0,1,0" if WIDTH - x >= HEIGHT - y else "0,1,0,0" for x, y in cells)
    (folder / "q.csv").write_text("\n".join(("north,south,east,west", *values)))
    path = folder / "large.yml"
    path.write_text(
        f"world: {{grid: {[''.join(row) for row in rows]}, edge: sea}}\n"
        f"move_limit: {MOVES}\nagent: {{q_table: q.csv}}\nvariants: {{fenced: {{edge: wall}}}}\n"
    )
    return path


def figures(robot: Robot) -> dict[str, Callable[[Robot], object]]:
    start = run = robot.begin(0, START)
    while not run.ending:
        run = run.then(robot.move(run))
    middle = frozenset([MIDDLE])

    def supposing(supposition: Supposition) -> Callable[[Robot], object]:
        def outlook(fresh: Robot) -> object:
            other, episode = suppose(fresh, start, supposition)
            return other.outlook(episode)

        return outlook

    def unlimited(fresh: Robot) -> Robot:
        return suppose(fresh, start, Supposition(unlimited=True))[0]

    def places(fresh: Robot) -> object:
        found = Geography(fresh.world)
        return found.starts, found.goals, found.hazards, found.walls, found.neighbours(MIDDLE)

    def whole(request: Request, episode: Episode = start) -> Callable[[Robot], object]:
        def facts(fresh: Robot) -> object:
            found = answer(Asked(fresh, Settings(), episode, request))
            if found.status != "answered":
                raise RuntimeError(f"{request.kind} was declined: {found}")
            return found

        return facts

    return {
        "a solve": lambda r: r.outlook(start),
        "another start": supposing(Supposition(start=MIDDLE)),
        "fewer moves": supposing(Supposition(moves_left=900)),
        "no move limit": supposing(Supposition(unlimited=True)),
        "other exploration": supposing(Supposition(explore=0.3)),
        "other slip": supposing(Supposition(slip=0.1)),
        "a new hazard": supposing(Supposition(becomes=((MIDDLE, "hazard"),))),
        "a new wall": supposing(Supposition(becomes=((MIDDLE, "wall"),))),
        "a wall removed": supposing(Supposition(becomes=(("100,100", "floor"),))),
        "a variant": supposing(Supposition(variant="fenced")),
        "always east": supposing(Supposition(keep="east")),
        "never east": supposing(Supposition(avoid=("east",))),
        "at random": supposing(Supposition(at_random=True)),
        "success in a window": lambda r: r.event_chance(start, Event("success", first=800)),
        "passing a place": lambda r: r.event_chance(start, Event(enters=middle)),
        "failing at a place": lambda r: r.event_chance(start, Event("failure", middle), ["east"]),
        "whereabouts": lambda r: r.whereabouts(start, MOVES - 1),
        f"review of {len(run.moves)} moves": lambda r: review(r, run),
        "review of one move": lambda r: review_move(r, run, 0),
        "success rate": success_rate,
        "best possible": best_possible,
        "a place, with no limit": lambda r: unlimited(r).event_chance(start, Event(enters=middle)),
        "the safest way": lambda r: safest_way(r, start),
        "where it chooses worse": lambda r: corrections(r, start),
        "by another way": lambda r: chance_by_way_of(r, start, r.route(start, ["south"])),
        "where it fails": lambda r: failures(r, start),
        "where it spends its time": lambda r: expected_visits(r, start),
        "lengths of runs": lambda r: list(r.forecaster.successes(start)),
        "shortest way": lambda r: shortest_way(r, start),
        "slip rate": slip_rate,
        "nearest other choice": lambda r: nearest_choosing(r, start, None),
        "geography": places,
        "the worst case": whole(Request("worst_case")),
        "the critical choice": whole(Request("critical")),
        "the odds of a run": whole(Request("review", "odds"), run),
        "a rise or a fall": whole(Request("review", "drop", when=NthMove(1)), run),
        "moves to spare": whole(Request("slack")),
        "a figure never given": whole(Request("quoted", words="you said 12.3")),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scenario = load_scenario(str(write_scenario(Path(folder))))
        agent = agents.watched_agent(scenario, EXPLORE, SLIP, silently)

    def fresh() -> Robot:
        return assembly.tabular_robot(scenario, agent, EXPLORE, SLIP)

    solve, worst = 0.0, 0.0
    for name, figure in figures(fresh()).items():
        if sys.argv[1:] and solve and not any(word in name for word in sys.argv[1:]):
            continue
        times = []
        for _ in range(ROUNDS):  # The first may also compile a loop.
            robot, began = fresh(), time.process_time()
            figure(robot)
            times.append(time.process_time() - began)
        solve = solve or min(times)
        worst = max(worst, min(times) / solve)
        print(f"{name:24}{min(times):6.2f} s{min(times) / solve:6.2f} solves", flush=True)
    print(f"The most is {worst:.2f} solves (aim {AIM:g})")
    sys.exit(worst > AIM)


if __name__ == "__main__":
    main()
