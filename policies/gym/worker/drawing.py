"""An environment's own rendering, from instances that are kept for nothing else."""

from __future__ import annotations

import base64
import random
import zlib
from typing import Any

from .environment import Environment, core
from .replay import Replayer, Trail

_EPISODES_SEARCHED = 500
_MOVES_SEARCHED = 200


class Painter:
    def __init__(self, world: Environment, replayer: Replayer) -> None:
        self._world, self._replayer = world, replayer
        offered = getattr(world.first, "metadata", {}).get("render_modes", ())
        self._modes = {"rgb_array", "ansi"}.intersection(offered)
        self._ways: dict[str, Trail] = {}
        self._searched = 0

    def draw(self, trail: Trail, **attributes: Any) -> dict[str, Any]:
        drawn: dict[str, Any] = {}
        for mode in sorted(self._modes):
            try:
                env = self._replayer.at(trail, mode).env
                for name, value in attributes.items():
                    if hasattr(core(env), name):
                        setattr(core(env), name, value)
                frame = env.render()
                if mode == "ansi":
                    drawn["text"] = frame if isinstance(frame, str) else frame.getvalue()
                else:
                    pixels = frame[:, :, :3].astype("uint8")
                    drawn.update(size=pixels.shape[1::-1], pixels=packed(pixels.tobytes()))
            except Exception:  # Without pygame, say. The robot can still be asked.
                self._modes.discard(mode)
        return drawn

    def draw_state(self, state: str, last_action: int | None) -> dict[str, Any]:
        """For an episode that the host plays by the table of transitions."""
        if self._world.position:
            return self.draw(Trail(0, state, ()), lastaction=last_action)
        while self._modes and state not in self._ways and self._searched < _EPISODES_SEARCHED:
            self._wander(self._searched)
            self._searched += 1
        return self.draw(self._ways[state]) if state in self._ways else {}

    def _wander(self, seed: int) -> None:
        """An environment that cannot be put into a state has to be walked there."""
        trail, picker = Trail(seed, None, ()), random.Random(seed)
        while True:
            run = self._replayer.at(trail)
            self._ways.setdefault(run.state, trail)
            if run.ending or run.moves == _MOVES_SEARCHED:
                return
            action = picker.randrange(len(self._world.actions))
            trail = trail._replace(actions=(*trail.actions, action))


def packed(raw: bytes) -> str:
    return base64.b64encode(zlib.compress(raw, 1)).decode()
