"""Sorts the cubes under the trained `arm` agent, and reports each move. See docs/live.md."""

import argparse
import json
import random
import time
from pathlib import Path

from arm import Arm
from robowhy_client import Client

MOVE_LIMIT = 22  # As in the scenario.
ENDINGS = {"0,0,none,middle": "success", "misplaced": "failure"}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("agent", type=Path, help="what `robowhy table arm --json` printed")
parser.add_argument("--url", default="http://127.0.0.1:5005", help="the server's address")
parser.add_argument("--runs", type=int, default=1)
parser.add_argument("--pause", type=float, default=2, help="seconds between moves")
parser.add_argument("--seed", type=int)
options = parser.parse_args()

agent, rng = json.loads(options.agent.read_bytes()), random.Random(options.seed)
arm = Arm(rng)

with Client(options.url) as robot, arm.renderer:
    for _ in range(options.runs):
        state = arm.reset()
        for move in range(1, MOVE_LIMIT + 1):
            time.sleep(options.pause)
            choices = agent[state]
            [action] = rng.choices(list(choices), [each["policy"] for each in choices.values()])
            after = arm.step(action)
            ending = ENDINGS.get(after, "timeout" if move == MOVE_LIMIT else None)
            robot.report(state, action, after, ending, image=arm.render())
            print(f"{move:2} {action:5} {after} {ending or ''}".rstrip(), flush=True)
            state = after
            if ending:
                break
