"""A saved model as an agent. What kind it is shows in the parts that its policy has."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Sequence
from typing import Any

from .. import loading, memory
from ..agents import Policy, Prediction, greedy, of_controls, of_probabilities
from ..environment import Environment
from ..fault import Fault
from . import statistics
from .archive import Archive
from .inputs import Inputs


def load(
    world: Environment,
    path: str,
    vec_normalize: str | None,
    nearby: list[str] | None,
    sample: bool,
    folder: str,
    **_: Any,
) -> Policy:
    """`nearby` are files of statistics that may be the model's. None if there is no doubt."""
    loading.allow_imports(folder)  # For a network class of the user's own.
    archive = Archive(path)
    network = archive.policy()
    inputs = Inputs(path, network.observation_space, world.space)
    _check_actions(path, network.action_space, world)
    if nearby is not None:
        vec_normalize = statistics.find(archive, nearby, world)
    if vec_normalize:
        inputs.normalize_by(vec_normalize)
    return Model(path, network, inputs, sample, world).predict


class Model:
    def __init__(
        self, path: str, network: Any, inputs: Inputs, sample: bool, world: Environment
    ) -> None:
        self._torch, self._numpy = map(importlib.import_module, ("torch", "numpy"))
        self._torch.distributions.Distribution.set_default_validate_args(False)  # See `_finite`.
        self._path, self._network, self._inputs = path, network, inputs
        self._sample, self._points = sample, world.points
        self._q_net = getattr(network, "q_net", None) or getattr(network, "quantile_net", None)
        # It keeps the distribution of its last forward pass.
        self._head = getattr(getattr(network, "actor", network), "action_dist", None)
        self._is_recurrent = hasattr(network, "lstm_actor")
        self._takes_masks = "action_masks" in inspect.signature(network.predict).parameters
        if sample and self._head is None:
            raise Fault(f"{path} has no action probabilities to `sample`. Use `explore` instead.")
        if self._takes_masks and not world.read_mask and world.action_masks is None:
            raise Fault(
                f"{path} was trained with action masks, but this environment gives none. Name a "
                "function that makes it with `ActionMasker`, or set `action_masks` under `world`."
            )
        if not (self._takes_masks or world.action_masks):
            world.read_mask = None  # It was trained to play without them.
        self._takes_masks = self._takes_masks and bool(world.read_mask)
        world.remembers = self._is_recurrent or inputs.frames > 1
        world.samples = sample and bool(world.points)

    def predict(self, runs: Sequence[Any]) -> list[Prediction]:
        if self._points and len(runs) == 2:
            # Two rollouts decide that an outcome is fixed, so they must play as the real episode
            # will. A batch is rounded differently, which can be enough to make a walker fall.
            return [*self.predict(runs[:1]), *self.predict(runs[1:])]
        frames = self._inputs.frames
        if self._is_recurrent:
            outputs = memory.answers(runs, self._recur)
        else:
            recent = [run.history[-frames:] if frames > 1 else [run.observation] for run in runs]
            masks = {"action_masks": [run.legal for run in runs]} if self._takes_masks else {}
            outputs, _ = self._forward(self._inputs.batch(recent), **masks)
        outputs = self._finite(self._numpy.asarray(outputs))
        if self._points:
            return of_controls(
                self._drawn(outputs, runs) if self._sample else outputs, self._points
            )
        if self._q_net:
            return [Prediction(greedy(row), row) for row in outputs.tolist()]
        return [of_probabilities(row, self._sample) for row in outputs.tolist()]

    def _forward(self, batch: Any, **more: Any) -> tuple[Any, Any]:
        """A row for each observation, and the state of a recurrent network.

        A row holds Q-values, or probabilities, or one continuous action, or the mean and the spread
        of those that it would draw.
        """
        if self._q_net:
            with self._torch.no_grad():
                q = self._q_net(self._network.obs_to_tensor(batch)[0])
            return (q.mean(1) if q.ndim == 3 else q).numpy(), None  # QR-DQN gives quantiles.
        actions, state = self._network.predict(batch, deterministic=True, **more)
        if self._points and self._sample and self._head:
            normal = self._head.distribution
            return self._torch.stack([normal.mean, normal.stddev], 1).detach().numpy(), state
        if self._points:
            return actions.reshape(len(actions), 1, -1), state
        if self._head is None:  # ARS gives only the action.
            return self._numpy.eye(self._network.action_space.n)[actions], state
        return self._head.distribution.probs.numpy(), state

    def _recur(self, states: list[Any], observations: list[Any]) -> list[tuple[Any, Any]]:
        """A run's state is its latest observations, and the two tensors of its LSTM."""
        blank = self._numpy.zeros((2, *self._network.lstm_hidden_state_shape), "float32")
        states = [state or ([], blank) for state in states]
        recent = [
            [*states[i][0], seen][-self._inputs.frames :] for i, seen in enumerate(observations)
        ]
        hidden = self._numpy.concatenate([state[1] for state in states], axis=2)
        outputs, hidden = self._forward(self._inputs.batch(recent), state=tuple(hidden))
        hidden = self._numpy.array(hidden)
        return [((seen, hidden[:, :, [i]]), outputs[i]) for i, seen in enumerate(recent)]

    def _drawn(self, normals: Any, runs: Sequence[Any]) -> Any:
        """Each run has its own generator, so its draws do not depend on the others in its batch."""
        assert self._points
        numpy, shape = self._numpy, (runs[0].draw_count, normals.shape[-1])
        rngs = (numpy.random.default_rng(run.draws().getrandbits(64)) for run in runs)
        drawn = normals[:, :1] + normals[:, 1:] * [rng.standard_normal(shape) for rng in rngs]
        low, high = numpy.array(self._points.low), numpy.array(self._points.high)
        if self._network.squash_output:
            drawn = low + (numpy.tanh(drawn) + 1) / 2 * (high - low)
        return drawn.clip(low, high)

    def _finite(self, outputs: Any) -> Any:
        if not self._numpy.isfinite(outputs).all():
            raise Fault(f"The network in {self._path} gives NaN. Did its training diverge?")
        return outputs


def _check_actions(path: str, trained_with: Any, world: Environment) -> None:
    own = world.first.action_space
    if world.points:
        fits = hasattr(trained_with, "low") and trained_with.shape == own.shape
        fits = fits and abs(trained_with.high - own.high).max() < 1e-4
        fits = fits and abs(trained_with.low - own.low).max() < 1e-4
    else:
        fits = getattr(trained_with, "n", None) == own.n
    if not fits:
        raise Fault(
            f"{path} was trained with the actions {trained_with}, but this environment has {own}. "
            "Is it the right model, and has the environment the wrappers used in training?"
        )
