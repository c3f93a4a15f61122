"""Finding a model's files, in the layout and the YAML that RL Zoo writes."""

import json
import zipfile

import pytest

from policies.errors import UserError
from policies.files.sections import convert
from policies.files.yaml import read_yaml
from policies.scenarios import schema
from policies.scenarios.agent_file import build_worker
from policies.scenarios.gym_builder import build_gymnasium
from policies.scenarios.sb3_files import saved_model

ORDERED = "!!python/object/apply:collections.OrderedDict\n"
CONFIG = f"""{ORDERED}- - - env_wrapper
    - - gymnasium.wrappers.FrameStackObservation: {{stack_size: 2}}
      - gymnasium.wrappers.FlattenObservation
  - - normalize
    - dict(norm_obs=True, norm_reward=False)
  - - policy_kwargs
    - activation_fn: !!python/name:torch.nn.modules.activation.ReLU ''
      other: !!python/object/apply:os.mkdir [obeyed]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = tmp_path / "Pendulum-v1_1/Pendulum-v1"
    settings.mkdir(parents=True)
    (settings / "config.yml").write_text(CONFIG)
    (settings / "args.yml").write_text(f"{ORDERED}- - - env_kwargs\n    - g: 3.0\n")
    (settings / "vecnormalize.pkl").touch()
    for name in ("Pendulum-v1", "best_model"):
        with zipfile.ZipFile(settings.parent / f"{name}.zip", "w") as archive:
            archive.writestr("data", json.dumps({}))
            archive.writestr("policy.pth", "")
    return settings.parent


def file_of(run, agent):
    path = run.parent / "s.yml"
    path.write_text(
        f"world: {{gymnasium: Pendulum-v1}}\nsuccess: {{return_above: 0}}\nagent: {{{agent}}}"
    )
    return convert(read_yaml(path), schema.ScenarioFile)


@pytest.mark.parametrize(
    ("named", "model"),
    [("", "Pendulum-v1"), ("/Pendulum-v1", "Pendulum-v1"), ("/best_model.zip", "best_model")],
)
def test_a_run_is_found_by_its_folder_or_a_zip(run, named, model):
    found = saved_model(file_of(run, f"sb3: {run.name}{named}").agent)
    assert found.path == run / f"{model}.zip"
    assert found.vec_normalize == run / "Pendulum-v1/vecnormalize.pkl"
    assert not (run.parent / "obeyed").exists()


def test_the_environment_is_made_as_it_was_for_training(run):
    file = file_of(run, f"sb3: {run.name}")
    with build_worker(file, run) as worker:
        world = build_gymnasium(file.world, file, worker)
    assert world.description.readings == 2 * 3
    assert json.JSONDecoder().raw_decode(world.identity.decode())[0]["options"] == {"g": 3.0}


def test_lost_statistics_are_refused_unless_the_file_does_without(run):
    (run / "Pendulum-v1/vecnormalize.pkl").unlink()
    with pytest.raises(UserError, match=r"line 3, agent.sb3: .*there is no .*vecnormalize.pkl"):
        saved_model(file_of(run, f"sb3: {run.name}").agent)
    found = saved_model(file_of(run, f"sb3: {run.name}, vec_normalize: none").agent)
    assert (found.vec_normalize, found.nearby) == (None, None)


def test_a_folder_that_is_no_single_run_is_refused(run):
    with pytest.raises(UserError, match=r"holds no \.zip"):
        saved_model(file_of(run, "sb3: .").agent)
    (run / "Pendulum-v1/config.yml").unlink()
    with pytest.raises(UserError, match=r"Name one: Pendulum-v1\.zip, best_model\.zip"):
        saved_model(file_of(run, f"sb3: {run.name}").agent)
