"""A Gymnasium environment as a world."""

import base64
import io
import re
import zlib
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from policies.core.episode import Action, Ending, Episode, State
from policies.core.scenes import GridScene, Ground, ImageScene, PlainScene, Scene
from policies.core.suppositions import Unanswerable
from policies.core.terminal import without_codes
from policies.errors import UserError, unknown
from policies.gym import changes
from policies.gym.description import Description
from policies.gym.features import ObservationFeature
from policies.gym.minigrid_scenes import FORWARD, minigrid_scene
from policies.gym.pool import Pool
from policies.gym.process import Worker
from policies.gym.stock import default_actions, stock_of
from policies.gym.toy_scenes import ToyScenes
from policies.gym.toy_text import map_of, over_the_cliff
from policies.gym.worker.replay import Trail
from policies.tabular.mdp import GOES_ON, SUCCESS, TabularMDP, Transition
from policies.worlds.base import MOST_STATES, World

_MOST_TEXT = 10_000  # A larger drawing would flood a terminal.


@dataclass(frozen=True)
class Sampling:
    """How many rollouts an action gets, and the time allowed for them."""

    count: int = 400  # Gives an interval of at most 5 points either way.
    seconds: float = 10.0
    processes: int | None = None  # By default, one for each core.


@dataclass(frozen=True)
class View:
    """An observation as the worker reports it."""

    state: State
    readings: Sequence[float]
    ending: Ending | None
    described: Mapping[str, str] = field(default_factory=dict)  # By `describe`, or by MiniGrid.


class GymWorld(World):
    """An environment that runs in a worker process. It has an `mdp` only if it is `known`."""

    def __init__(
        self,
        worker: Worker,
        description: Description,
        actions: Sequence[Action],
        *,
        outlasting: bool = False,
        by_return: bool = False,
        readings: Sequence[ObservationFeature] = (),
        sampling: Sampling | None = None,
        name: str = "the environment",
        identity: bytes = b"",
        describes: bool = False,
    ) -> None:
        """`identity` is what an agent trained here depends on, besides the environment's code."""
        self.worker, self.description, self.actions = worker, description, tuple(actions)
        self.outlasting, self.sampling = outlasting, sampling or Sampling()
        self.pool = Pool(worker, self.sampling.processes)
        self.name, self.describes, self.by_return = name, describes, by_return
        self.identity = identity + description.source.encode()
        self.known = self.random_starts = description.why_not_exact is None
        self.own_actions, self.first_action = default_actions(description), description.actions[0]
        stock = stock_of(description)
        self.kinds, self.total_reward = stock.kinds, stock.total_reward
        self._map = None if description.reshaped else map_of(stock.name, description.map)
        self._toy_features = self._map.features() if self._map else lambda _: {}
        self.size = self._map.size if self._map else None
        self.has_cliff = bool(self._map) and stock.name == "CliffWalkingEnv"
        count = (
            0
            if len(description.shape) == 1 and not any(description.names)
            else description.readings
        )
        self.readings = tuple(
            readings
            or [ObservationFeature(name, cuts, "stock") for name, cuts in stock.readings.items()]
            or [ObservationFeature.of(description, index) for index in range(count)]
        )
        self.view = lru_cache(1024)(self._view)
        self._drawn = lru_cache(256)(self._draw)
        self._laid_out = lru_cache(256)(self._lay_out)
        self.toy_scenes = self._map and ToyScenes(
            stock.name, self._map, description.map, stock=description.stock
        )

    @cached_property
    def states(self) -> tuple[State, ...] | None:
        count = self.description.state_count
        return self.description.states() if count and count <= MOST_STATES else None

    def _build(self) -> TabularMDP:
        if not self.known or not self.states:
            raise UserError(
                f"This needs the world's transitions, and {self.description.why_not_exact}. "
                "Use `robowhy chat` or `robowhy audit`, which play rollouts instead."
            )
        found = self.worker.call("transitions")
        table = np.frombuffer(_unpacked(found["table"])).reshape(-1, len(Transition._fields))
        starts = {state - int(self.states[0]): chance for state, chance in found["starts"]}
        mdp = TabularMDP.of(self.states, self.actions, starts, table, outlasting=self.outlasting)
        if not self.outlasting and SUCCESS not in mdp.ending:
            rewards = np.unique(mdp.reward[mdp.ending != GOES_ON])[-5:]
            raise UserError(
                f"No episode of {self.name} can meet the scenario file's `success`. Check it: the "
                f"rewards that episodes end with are {rewards.tolist()}."
            )
        return replace(mdp, passes=over_the_cliff) if self.has_cliff else mdp

    @cached_property
    def table_slip(self) -> float | None:
        """How often moves slip by a toy-text table, whatever its wrappers do. None for others."""
        return self.worker.call("table_slip")

    @cached_property
    def own_slip(self) -> float | None:  # type: ignore[override]
        if self.description.stock and self.table_slip is not None:
            return self.table_slip
        return 0.0 if self.known and np.diff(self.mdp.first).max() == 1 else None

    @property
    def ground_slip(self) -> float:  # type: ignore[override]
        return self.table_slip or 0.0

    def cell(self, state: State) -> tuple[int, int] | None:
        return self._map.cell(state) if self._map else None

    def at(self, x: int, y: int) -> tuple[State, ...]:
        return self._map.at(x, y) if self._map else ()

    def changed(self, grounds: Mapping[State, Ground]) -> "GymWorld":
        """Its table and features change. Its picture does not."""
        if not grounds.keys() <= self.mdp.index.keys():
            raise Unanswerable("cannot_change")
        rows = {self.mdp.index[state]: ground for state, ground in grounds.items()}
        stepped = self._map if self._map and self._map.steps and self.description.stock else None
        other = copy(self)
        other.mdp = changes.changed(self.mdp, rows, stepped)
        other.walls = tuple(state for state, ground in grounds.items() if ground == "wall")
        other._toy_features = self._map.changed(grounds).features() if self._map else lambda _: {}
        return other

    def array_order(self) -> tuple[Sequence[State], tuple[int, ...]]:
        return self.states or (), self.description.shape

    def move_limit(self, asked: int | None) -> int | None:
        return self.description.move_limit  # The worker has applied what was asked.

    def numbers(self, state: State) -> dict[str, str]:
        names = [reading.name for reading in self.readings] if self.description.digits else []
        return dict(zip(names, state.split(","), strict=False))

    def begin(self, seed: int, start: State | None = None) -> Episode:
        if self.known:
            if start and start in self.mdp.index and not self.mdp.live[self.position(start)]:
                raise UserError(
                    f"An episode cannot start in {start!r}: it ends there, or never gets there. "
                    f"Choose another state, such as {self.begin(seed).start!r}."
                )
            return super().begin(seed, start)
        if start is not None and self.states:
            start = start.strip("() ").replace(", ", ",")
            if start not in self.states:
                raise unknown("state", start, self.states)
            self.worker.call("check_start", state=start)
        return Episode(seed, self.view(Trail(seed, start, ())).state)

    def features(self, state: State) -> dict[str, str]:
        readings = [int(digit) for digit in state.split(",")]
        return self.features_of(View(state, readings, None, self._described.get(state, {})))

    @cached_property
    def _described(self) -> dict[State, dict[str, str]]:
        if not (self.describes and self.known):
            return {}
        states = self.states or ()
        return dict(zip(states, self.worker.call("describe_states", states=states), strict=True))

    def features_of(self, view: View) -> dict[str, str]:
        measured = zip(self.readings, view.readings, strict=False)
        bands = {reading.name: reading.value(number) for reading, number in measured}
        return {**self._toy_features(view.state), **bands, **view.described}

    def scene(self, episode: Episode) -> Scene:
        """A picture of the episode. Where it takes a replay, only of its first state."""
        last = self.actions.index(episode.moves[-1].action) if episode.moves else None
        if self.toy_scenes:
            return self.toy_scenes.scene(episode, last)
        if not self.known:
            return self.scene_at(Trail(episode.seed, episode.start, ()))
        drawn = self._drawn("draw_state", state=episode.state, last_action=last)
        return _scene(*drawn, episode.state, tuple(self.features(episode.state).items()))

    def scene_at(self, trail: Trail) -> Scene:
        if self.description.is_minigrid:
            return self._minigrid_scene(trail)
        view = self.view(trail)
        numbers = zip(self.readings, view.readings, strict=False)
        shown = {reading.name: f"{number:.3g}" for reading, number in numbers}
        return _scene(*self._drawn("draw", trail=trail), view.state, tuple(shown.items()))

    def _minigrid_scene(self, trail: Trail) -> GridScene:
        scene = self._laid_out(trail)
        if trail.actions[-1:] != (FORWARD,) or scene.heading is None:
            return scene
        before = self._laid_out(trail._replace(actions=trail.actions[:-1]))
        stopped = (before.robot, before.heading) == (scene.robot, scene.heading)
        return replace(scene, bump=(scene.heading,)) if stopped else scene

    def _lay_out(self, trail: Trail) -> GridScene:
        return minigrid_scene(self.worker.call("minigrid_layout", trail=trail))

    def _view(self, trail: Trail) -> View:
        return View(**self.worker.call("look", trail=trail))

    def _draw(self, call: str, **arguments: Any) -> tuple[bytes | None, str | None]:
        drawn = self.worker.call(call, **arguments)
        png = _png(drawn["size"], _unpacked(drawn["pixels"])) if "pixels" in drawn else None
        text = drawn.get("text", "")
        return png, _plain_text(text) if 0 < len(text) <= _MOST_TEXT else None


def _scene(
    png: bytes | None, text: str | None, state: State, features: tuple[tuple[str, str], ...]
) -> Scene:
    if png is None:
        return PlainScene(state, features, text)
    return ImageScene(
        png, text or "\n".join(f"{name}: {value}" for name, value in features) or None
    )


def _unpacked(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


def _png(size: Sequence[int], pixels: bytes) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.frombytes("RGB", (size[0], size[1]), pixels).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _plain_text(text: str) -> str:
    """Without terminal codes. Gymnasium marks the agent by a background colour, and we by @."""
    text = re.sub(r"\x1b\[4\d(;\d+)*m(\x1b\[[\d;]*m)*[^\x1b\n]", "@", text)
    text = without_codes(text)
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")
