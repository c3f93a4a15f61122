"""A Gymnasium environment as a world."""

import base64
import io
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from policies.core.episode import Action, Ending, Episode, State
from policies.core.scenes import ImageScene, PlainScene, Scene
from policies.core.terminal import without_codes
from policies.errors import UserError, unknown
from policies.gym import familiar
from policies.gym.description import Description
from policies.gym.process import Worker
from policies.gym.readings import Reading, plain_reading
from policies.gym.toy_text import Describer
from policies.gym.worker.replay import Trail
from policies.scenarios.phrases import plain_vocabulary
from policies.scenarios.verbs import verb
from policies.scenarios.vocabulary import Vocabulary
from policies.tabular.mdp import GOES_ON, SUCCESS, TabularMDP, Transition
from policies.worlds.base import MOST_STATES, World

_MOST_TEXT = 10_000  # A larger drawing would flood a terminal.


@dataclass(frozen=True)
class Sampling:
    count: int = 400  # Gives an interval of at most 5 points either way.
    seconds: float = 10.0


@dataclass(frozen=True)
class View:
    state: State
    readings: Sequence[float]
    ending: Ending | None


class GymWorld(World):
    """Its `model` is its table of transitions, and exists only if it is `known`."""

    def __init__(
        self,
        worker: Worker,
        description: Description,
        actions: Sequence[Action],
        *,
        outlasting: bool = False,
        readings: Sequence[Reading] = (),
        sampling: Sampling | None = None,
        name: str = "the environment",
        identity: bytes = b"",
    ) -> None:
        """`identity` is what an agent trained here depends on, besides the environment's code."""
        self.worker, self.description, self.actions = worker, description, tuple(actions)
        self.outlasting, self.sampling = outlasting, sampling or Sampling()
        self.name = name
        self.identity = identity + description.source.encode()
        self.known = self.random_starts = description.why_not_exact is None
        self._words = words = familiar.words_for(description)
        self.total_reward = words.total_reward
        self._describer = words.describer(description) if words.describer else Describer({})
        count = 0 if len(description.shape) == 1 else description.readings
        plain = [plain_reading(description, index) for index in range(count)]
        self.readings = tuple(readings or words.readings or plain)
        self.view = lru_cache(1024)(self._view)
        self._drawn = lru_cache(256)(self._draw)

    @cached_property
    def states(self) -> tuple[State, ...] | None:
        """None if they cannot be listed."""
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
        return mdp

    def vocabulary(self) -> Vocabulary:
        words, plain = self._words, plain_vocabulary(self.actions)
        phrases = {name: words.actions.get(name) for name in self.actions}
        return replace(
            plain,
            goal=words.goal,
            actions={a: verb(said) if (said := phrases[a]) else plain.actions[a] for a in phrases},
            synonyms={a: (*plain.synonyms[a], *words.synonyms.get(a, ())) for a in self.actions},
            success=verb(words.success),
            failure=verb(words.failure),
            places=self._describer.places,
            place=words.place,
            features={**self._describer.clauses, **{r.name: r.clauses for r in self.readings}},
        )

    def with_readings(self, vocabulary: Vocabulary) -> Vocabulary:
        """Where `place` holds a reading's name in braces, every state gets its number there."""
        holes = {f"{{{reading.name}}}": n for n, reading in enumerate(self.readings)}
        holes = {hole: n for hole, n in holes.items() if hole in vocabulary.place}
        if not holes or not self.states:
            return vocabulary
        places = {}
        for state in self.states:
            place, numbers = vocabulary.place.replace("{state}", state), state.split(",")
            for hole, n in holes.items():
                place = place.replace(hole, numbers[n])
            places[state] = place
        return replace(vocabulary, places={**places, **vocabulary.places})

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
        return self.features_of(View(state, [int(digit) for digit in state.split(",")], None))

    def features_of(self, view: View) -> dict[str, str]:
        measured = zip(self.readings, view.readings, strict=False)
        return self._describer.features(view.state) | {r.name: r.value(n) for r, n in measured}

    def scene(self, episode: Episode) -> Scene:
        """Of an episode that has only begun, or one that was played by the table."""
        if not self.known:
            return self.scene_at(Trail(episode.seed, episode.start, ()))
        last = self.actions.index(episode.moves[-1].action) if episode.moves else None
        drawn = self._drawn("draw_state", state=episode.state, last_action=last)
        return _scene(*drawn, episode.state, tuple(self.features(episode.state).items()))

    def scene_at(self, trail: Trail) -> Scene:
        view = self.view(trail)
        numbers = zip(self.readings, view.readings, strict=False)
        shown = {reading.name: f"{number:.3g}" for reading, number in numbers}
        return _scene(*self._drawn("draw", trail=trail), view.state, tuple(shown.items()))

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
