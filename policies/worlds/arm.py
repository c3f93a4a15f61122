"""An arm that sorts cubes from the middle table: red ones to the right, blue ones to the left."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from policies.core.episode import Action, Episode, State
from policies.core.scenes import ArmScene, Scene
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, TabularMDP, Transition
from policies.worlds.base import World

ACTIONS = ("grab", "drop", "left", "right")
TABLES = ("left", "middle", "right")
BELONGS = {"red": "right", "blue": "left"}
MISPLACED = "misplaced"  # The state after a wrong drop.
_SORTED_ONE = 0.4
_HEADINGS = {"left": 180, "right": 0}


class Pose(NamedTuple):
    reds: int  # Still on the middle table.
    blues: int
    held: str = "none"
    table: str = "middle"

    @property
    def name(self) -> State:
        return ",".join(map(str, self))

    @property
    def features(self) -> dict[str, str]:
        return {"holding": self.held, "over": self.table}


class Result(NamedTuple):
    pose: Pose | None  # None after a wrong drop.
    probability: float = 1.0
    reward: float = 0.0
    ending: int = GOES_ON


def results(pose: Pose, action: Action) -> Iterator[Result]:
    """What an action can lead to, each with its probability, reward and ending."""
    reds, blues, held, table = pose
    if action in ("left", "right"):
        over = min(2, max(0, TABLES.index(table) + (1 if action == "right" else -1)))
        yield Result(pose._replace(table=TABLES[over]))
    elif action == "grab" and held == "none" and table == "middle":
        if reds:
            yield Result(Pose(reds - 1, blues, "red"), reds / (reds + blues))
        if blues:
            yield Result(Pose(reds, blues - 1, "blue"), blues / (reds + blues))
    elif action == "grab" or held == "none":
        yield Result(pose)
    elif table != BELONGS[held]:
        yield Result(None, reward=-1.0, ending=FAILURE)
    elif reds or blues:
        yield Result(Pose(reds, blues), reward=_SORTED_ONE)
    else:
        yield Result(Pose(0, 0), reward=1.0, ending=SUCCESS)


class Arm(World):
    actions = ACTIONS
    kinds = ("arm",)

    def __init__(self, reds: int = 3, blues: int = 3) -> None:
        self._start = Pose(reds, blues)
        self.total_reward = 1 + _SORTED_ONE * (reds + blues - 1)
        every = product(range(reds, -1, -1), range(blues, -1, -1), ("none", *BELONGS), TABLES)
        self._poses = [pose for values in every if self._is_live(pose := Pose(*values))]

    def _is_live(self, pose: Pose) -> bool:
        reds, blues = self._sorted(pose)
        return reds >= 0 and blues >= 0 and (pose.reds, pose.blues, pose.held) != (0, 0, "none")

    def _sorted(self, pose: Pose) -> tuple[int, int]:
        return (
            self._start.reds - pose.reds - (pose.held == "red"),
            self._start.blues - pose.blues - (pose.held == "blue"),
        )

    def _build(self) -> TabularMDP:
        poses = [*self._poses, Pose(0, 0), None]
        row = {pose: position for position, pose in enumerate(poses)}
        transitions = (
            Transition(row[pose], column, row[result.pose], *result[1:])
            for pose, (column, action) in product(self._poses, enumerate(ACTIONS))
            for result in results(pose, action)
        )
        names = [pose.name if pose else MISPLACED for pose in poses]
        return TabularMDP.of(names, ACTIONS, {row[self._start]: 1.0}, transitions)

    def features(self, state: State) -> dict[str, str]:
        return {} if state == MISPLACED else self.pose(state).features

    def pieces_left(self, state: State) -> Counter[str]:
        if state == MISPLACED:
            return Counter()
        reds, blues, held, _ = self.pose(state)
        return Counter(red=reds + (held == "red"), blue=blues + (held == "blue"))

    def scene(self, episode: Episode) -> Scene:
        dropped = episode.state == MISPLACED
        pose = self.pose(episode.moves[-1].before if dropped else episode.state)
        scene = self._scene(pose, dropped=dropped)
        move = episode.moves[-1] if episode.moves else None
        if move and move.after == move.before and move.action in _HEADINGS and not move.slipped:
            return replace(scene, bump=(_HEADINGS[move.action],))
        return scene

    def pose(self, state: State) -> Pose:
        reds, blues, held, table = state.split(",")
        return Pose(int(reds), int(blues), held, table)

    def _scene(self, pose: Pose, *, dropped: bool = False) -> ArmScene:
        reds, blues = self._sorted(pose)
        tables = [["blue"] * blues, ["red"] * pose.reds + ["blue"] * pose.blues, ["red"] * reds]
        over = TABLES.index(pose.table)
        if dropped:
            tables[over].append(pose.held)
        held = None if dropped or pose.held == "none" else pose.held
        return ArmScene(tuple(map(tuple, tables)), over, held)
