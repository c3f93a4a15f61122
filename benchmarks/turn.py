"""How long a robot takes over one turn's questions: each action's chance, outlook and route.

Every state is one that it has not been asked about, so nothing comes from a cache of answers.
"""

import statistics
import time

from policies.assembly import load_robot
from policies.scenarios.loader import shipped


def main() -> None:
    for name in shipped():
        robot, asked, times = load_robot(name), set(), []
        for seed in range(20):
            episode = robot.begin(seed)
            while not episode.ending:
                if (moment := (episode.state, len(episode.moves))) not in asked:
                    asked.add(moment)
                    began = time.process_time()
                    for action in robot.actions:
                        robot.chance(episode, action, "verified")
                        robot.outlook(episode, [action])
                        robot.route(episode, [action])
                    times.append(time.process_time() - began)
                episode = episode.then(robot.move(episode))
        print(f"{name:12}{1000 * statistics.median(times):6.2f} ms (median of {len(times)})")


if __name__ == "__main__":
    main()
