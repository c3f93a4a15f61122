import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from policies.assembly import load_robot
from policies.learning.config import TrainingConfig
from policies.learning.network import Network
from policies.learning.tabular_learning import learn
from policies.scenarios.loader import load_scenario
from policies.tabular.solver import Solver
from policies.worlds.arm_camera import CameraArm


def success(mdp, policy, moves):
    return Solver(mdp, policy, moves).from_start()


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    network, inputs = Network(5, 4, 3, rng), rng.normal(size=(6, 5))
    network.weights = [rng.normal(size=weight.shape) for weight in network.weights]

    def loss():
        return (network.forward(inputs)[1] ** 2).sum() / 2

    gradients = network.gradients(inputs, *network.forward(inputs))
    for weight, gradient in zip(network.weights, gradients, strict=True):
        for index in np.ndindex(weight.shape):
            before = loss()
            weight[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[index], abs=1e-3)


def test_the_greedy_camera_arm_sorts_at_least_nine_times_in_ten():
    robot = load_robot("arm-camera")
    assert success(robot.solution.mdp, robot.solution.agent.choice, robot.move_limit) >= 0.9


def test_the_networks_p_is_near_the_truth_even_for_moves_never_tried():
    robot = load_robot("arm-camera")
    seen = robot.solution.agent.experience
    truth = Solver(robot.solution.mdp, seen.policy, seen.move_limit).chances(seen.move_limit)
    untried = (seen.tries == 0) & robot.solution.mdp.live[:, None]
    assert untried.mean() > 0.5
    assert np.abs(seen.p - truth)[untried].mean() < 0.06
    row, column = np.argwhere(untried)[0]
    episode, action = robot.begin(0, robot.solution.mdp.states[row]), robot.actions[column]
    assert robot.chance(episode, action, "memory") is None
    assert robot.chance(episode, action, "learning").probability == seen.p[row, column]


def test_the_agent_learns_from_the_image_alone():
    seeing = CameraArm(1, 1).mdp
    colour_blind = replace(seeing, view=lambda rows: seeing.view(rows)[..., 1].round())
    training = TrainingConfig(episodes=3000, move_limit=30)
    assert success(seeing, learn(seeing, training).choice, 30) > 0.9
    assert success(colour_blind, learn(colour_blind, training).choice, 30) < 0.6


def test_a_seed_gives_the_same_network():
    mdp, training = CameraArm(1, 0).mdp, TrainingConfig(episodes=100, move_limit=20)
    assert np.array_equal(learn(mdp, training).q, learn(mdp, training).q)


def test_the_places_of_the_cubes_change_no_chance():
    plain, camera = (load_scenario(name).world.mdp for name in ("arm", "arm-camera"))
    assert np.count_nonzero(camera.start) == 1680  # 9! / (3! 3! 3!)
    chances = [success(m, np.full(m.shape, 0.25), 60) for m in (plain, camera)]
    assert chances[1] == pytest.approx(chances[0])


def test_the_scene_shows_what_the_agent_sees():
    robot = load_robot("arm-camera")
    episode = robot.begin(0, "r.b...b.r,red,right")
    scene = robot.scene(episode)
    shown = np.array(Image.open(io.BytesIO(scene.png)))[::20, ::20] / 255
    [seen] = robot.solution.mdp.view(np.array([robot.scenario.world.position(episode.state)]))
    np.testing.assert_allclose(shown, seen, atol=0.005)
    assert scene.text.splitlines() == [
        "                   [R]",
        "B . .    R . B    . . .",
        ". . .    . . .    . . .",
        ". . .    B . R    . . .",
    ]
    assert robot.features(episode) == {"holding": "red", "over": "right"}
