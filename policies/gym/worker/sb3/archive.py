"""Reads the policy out of a saved model.

An algorithm's own `load` also rebuilds its schedules, optimiser and replay buffer, which often fail
in another version, and which play does not need. So any algorithm's file is read in the same way.
"""

from __future__ import annotations

import base64
import importlib
import inspect
import io
import json
import pickle
import zipfile
from typing import Any

from ..fault import Fault

_ONE_LAYER = {"action_net.weight": "action_net.0.weight", "action_net.bias": "action_net.0.bias"}


class _Ignored:
    """In place of a space's random generator, whose pickles differ between versions of NumPy."""

    def __init__(self, *_: Any) -> None: ...

    def __setstate__(self, _: Any) -> None: ...


class _Unpickler(pickle.Unpickler):
    """Files from before 2023 name the spaces of Gym, and Gymnasium's can take their state."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(("numpy.random", "gym.utils.seeding")):
            return _Ignored
        if module.startswith("gym.spaces"):
            module = "gymnasium.spaces"
        return super().find_class(module, name)


def unpickled(raw: bytes) -> Any:
    return _Unpickler(io.BytesIO(raw)).load()


class Archive:
    def __init__(self, path: str) -> None:
        self.path = path
        with zipfile.ZipFile(path) as archive:
            self._data = json.loads(archive.read("data"))
            self._weights = archive.read("policy.pth")

    def get(self, key: str) -> Any:
        """One of the model's attributes, or None if it has none of that name."""
        value = self._data.get(key)
        if isinstance(value, dict) and ":serialized:" in value:
            return unpickled(base64.b64decode(value[":serialized:"]))
        return value

    def policy(self) -> Any:
        importlib.import_module("stable_baselines3")
        torch, kind = importlib.import_module("torch"), self.get("policy_class")
        settings = dict(self.get("policy_kwargs") or {})
        for key in ("device", "optimizer_class", "optimizer_kwargs", "sde_net_arch"):
            settings.pop(key, None)
        layers = settings.get("net_arch")
        if isinstance(layers, list) and layers and isinstance(layers[0], dict):
            settings["net_arch"] = layers[0]  # As before version 1.8.
        if self.get("use_sde"):
            settings["use_sde"] = True
        if any("lr_schedule" in inspect.signature(base).parameters for base in kind.__mro__[:-2]):
            settings["lr_schedule"] = lambda _: 0.0
        policy = kind(self.get("observation_space"), self.get("action_space"), **settings)
        weights = torch.load(io.BytesIO(self._weights), map_location="cpu")
        if "action_net.0.weight" in policy.state_dict():  # ARS's had other names before 1.7.
            weights = {_ONE_LAYER.get(name, name): weight for name, weight in weights.items()}
        missing, unused = policy.load_state_dict(weights, strict=False)
        # Before version 1.7, the one feature extractor was not saved under these names as well.
        shared = ("pi_features_extractor.", "vf_features_extractor.")
        if unused or not all(name.startswith(shared) for name in missing):
            raise Fault(
                f"The weights in {self.path} do not fit its policy in this version of "
                f"Stable-Baselines3 ({[*unused, *missing][0]}). Use the version that saved it."
            )
        policy.set_training_mode(False)
        return policy
