"""The arm's task with the cubes at random places, as a camera above the tables sees it."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from policies.core.episode import Episode, State
from policies.core.scenes import ArmScene, ImageScene
from policies.tabular.mdp import Counts, Pixels, TabularMDP
from policies.worlds.arm import ACTIONS, MISPLACED, Arm, Pose, results

SPOTS = 9  # On each table, three by three.
HEIGHT, WIDTH = 12, 24

_CODES = {"none": 0, "red": 1, "blue": 2}
_MARKS = ".rb"
_CUBE_COLOURS = np.array([(0.85, 0.8, 0.7), (0.85, 0.15, 0.1), (0.1, 0.3, 0.85)], np.float32)
_FLOOR, _STEEL = (0.97, 0.97, 0.97), (0.25, 0.25, 0.3)
_ENLARGED = 20


class CameraArm(Arm):
    """A state is the middle table's spots, the colour held and the table: `r.b.rbb.r,none,left`.

    There are few enough to solve exactly, but the agent is told none of it. It sees only pixels.
    """

    def _build(self) -> TabularMDP:
        layouts, poses = self._layouts, [*self._poses, Pose(0, 0)]
        sizes = [len(layouts[pose.reds, pose.blues]) for pose in poses]
        offset = dict(zip([*poses, None], np.cumsum([0, *sizes]).tolist(), strict=True))
        transitions = []
        for pose, (column, action) in product(self._poses, enumerate(ACTIONS)):
            spots = layouts[pose.reds, pose.blues]
            for after, chance, reward, ending in results(pose, action):
                rows = to = np.arange(len(spots))
                if after is None:
                    to = np.zeros_like(rows)
                elif after[:2] != pose[:2]:  # It has grabbed one of the cubes of this colour.
                    rows, taken = np.nonzero(spots == _CODES[after.held])
                    emptied = spots[rows] * (np.arange(SPOTS) != taken[:, None])
                    to = np.searchsorted(_key(layouts[after.reds, after.blues]), _key(emptied))
                    chance *= len(spots) / len(rows)
                fields = offset[pose] + rows, column, offset[after] + to, chance, reward, ending, 0
                transitions.append(np.column_stack(np.broadcast_arrays(*fields)))
        drawn = {
            counts: ["".join(row) for row in np.array(list(_MARKS))[spots].tolist()]
            for counts, spots in layouts.items()
        }
        names = [f"{marks},{p.held},{p.table}" for p in poses for marks in drawn[p.reds, p.blues]]
        starts = offset[self._start] + np.arange(len(layouts[self._start[:2]]))
        mdp = TabularMDP.of(
            [*names, MISPLACED],
            ACTIONS,
            dict.fromkeys(starts.tolist(), 1.0),
            np.concatenate(transitions),
        )
        return replace(mdp, view=self._camera(poses, sizes))

    def _camera(self, poses: list[Pose], sizes: list[int]) -> Callable[[Counts], Pixels]:
        scenes = [self._scene(pose) for pose in poses]
        tables = np.repeat([_tables(scene) for scene in scenes], sizes, axis=0)
        tables[:, 1] = np.concatenate([self._layouts[pose.reds, pose.blues] for pose in poses])
        held = np.repeat([_CODES[pose.held] for pose in poses], sizes)
        over = np.repeat([scene.over for scene in scenes], sizes)
        return lambda rows: photograph(tables[rows], held[rows], over[rows])

    @cached_property
    def _layouts(self) -> dict[tuple[int, int], NDArray[np.int8]]:
        """For each count of reds and blues, every way that they can lie, in ascending order."""
        every = np.indices((3,) * SPOTS, np.int8).reshape(SPOTS, -1).T
        reds, blues = (every == 1).sum(axis=1), (every == 2).sum(axis=1)
        counts = product(range(self._start.reds + 1), range(self._start.blues + 1))
        return {(r, b): every[(reds == r) & (blues == b)] for r, b in counts}

    def pose(self, state: State) -> Pose:
        marks, held, table = state.split(",")
        return Pose(marks.count("r"), marks.count("b"), held, table)

    def scene(self, episode: Episode) -> ImageScene:
        from PIL import Image

        state = episode.moves[-1].before if episode.state == MISPLACED else episode.state
        arm = self._scene(self.pose(state), dropped=episode.state == MISPLACED)
        tables = _tables(arm)
        tables[1] = [_MARKS.index(mark) for mark in state[:SPOTS]]
        if episode.state == MISPLACED and arm.over == 1:
            tables[1, tables[1].argmin()] = _CODES[arm.tables[1][-1]]
        held = _CODES[arm.held or "none"]
        [pixels] = photograph(tables[None], np.array([held]), np.array([arm.over]))
        large = (pixels * 255).astype(np.uint8).repeat(_ENLARGED, 0).repeat(_ENLARGED, 1)
        Image.fromarray(large).save(png := io.BytesIO(), "png")
        return ImageScene(png.getvalue(), _as_text(tables, held, arm.over))


def photograph(tables: NDArray[np.int8], held: Counts, over: Counts) -> Pixels:
    """Images of many moments at once. `tables` has a colour's code for each table and spot."""
    count = len(tables)
    images = np.empty((count, HEIGHT, 3, WIDTH // 3, 3), np.float32)  # Its middle axis: the table.
    images[:] = _FLOOR
    cubes = _CUBE_COLOURS[tables.reshape(count, 3, 3, 3).transpose(0, 2, 1, 3)]
    images[:, 5:11, :, 1:7] = cubes.repeat(2, axis=1).repeat(2, axis=3)
    every = np.arange(count)
    images[every, 0:4, over, 2:6] = _STEEL
    grip = np.where(held[:, None] > 0, _CUBE_COLOURS[held], _FLOOR)
    images[every, 2:4, over, 3:5] = grip[:, None, None]
    return images.reshape(count, HEIGHT, WIDTH, 3)


def _key(layouts: NDArray[np.int8]) -> Counts:
    return layouts @ 3 ** np.arange(SPOTS - 1, -1, -1)


def _tables(scene: ArmScene) -> NDArray[np.int8]:
    tables = np.zeros((3, SPOTS), np.int8)
    for spots, cubes in zip(tables, scene.tables, strict=True):
        spots[: len(cubes)] = [_CODES[colour] for colour in cubes]
    return tables


def _as_text(tables: NDArray[np.int8], held: int, over: int) -> str:
    hand = " " * (9 * over + 1) + f"[{' RB'[held]}]"
    rows = tables.reshape(3, 3, 3).transpose(1, 0, 2).tolist()
    lines = ["    ".join(" ".join(".RB"[code] for code in part) for part in row) for row in rows]
    return "\n".join((hand, *lines))
