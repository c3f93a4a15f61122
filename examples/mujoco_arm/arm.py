"""The paper's sorting task in MuJoCo. Its state is read from where the cubes really are."""

import math
from pathlib import Path

import mujoco
import numpy as np

TABLES = ("left", "middle", "right")
BELONGS = {"red": "right", "blue": "left"}
LINK = 0.35  # The length of each of the two links.
DOWN = -0.11  # The lift's position when the cup touches a cube on a table.


class Arm:
    def __init__(self, rng):
        self.rng = rng
        self.model = mujoco.MjModel.from_xml_path(str(Path(__file__).with_name("arm.xml")))
        self.data = mujoco.MjData(self.model)
        self.renderer = mujoco.Renderer(self.model, height=360, width=560)
        self.cubes = [self.data.body(f"{colour} {n}") for colour in BELONGS for n in (1, 2, 3)]

    def reset(self):
        mujoco.mj_resetData(self.model, self.data)
        self.data.qpos[:2] = self.data.ctrl[:2] = joint_angles(self.centre("middle"))
        mujoco.mj_forward(self.model, self.data)
        return self.observe()

    def observe(self):
        """The state as the `arm` scenario names it: "reds,blues,held,table", or "misplaced"."""
        held, waiting = self.held(), []
        for cube in self.cubes:
            if cube is held:
                continue
            table = self.table_under(cube.xpos)
            if table == "middle" and not self.was_moved(cube):
                waiting.append(colour(cube))
            elif table != BELONGS[colour(cube)]:
                return "misplaced"
        holding = colour(held) if held else "none"
        return f"{waiting.count('red')},{waiting.count('blue')},{holding},{self.over()}"

    def step(self, action):
        held, over = self.held(), self.over()
        waiting = [cube for cube in self.cubes if not self.was_moved(cube)]
        if action in ("left", "right"):
            beside = TABLES.index(over) + (1 if action == "right" else -1)
            self.swing_to(self.centre(TABLES[min(max(beside, 0), 2)]))
        elif action == "grab" and not held and over == "middle":
            self.reach(self.rng.choice(waiting).xpos[:2], suction=True)
            self.swing_to(self.centre("middle"))
        elif action == "drop" and held:
            lying = sum(self.table_under(cube.xpos) == over for cube in self.cubes) - 1
            free_spot = (0.11, -0.08) if over == "middle" else (0.08 * (lying - 1), 0)
            self.reach(self.centre(over) + free_spot, suction=False)
            self.swing_to(self.centre(over if self.observe() == "misplaced" else "middle"))
        return self.observe()

    def render(self):
        self.renderer.update_scene(self.data, "behind")
        return self.renderer.render()

    # Sensing

    def centre(self, table):
        return self.model.geom(table).pos[:2]

    def table_under(self, point):
        for table in TABLES:
            if (abs(point[:2] - self.centre(table)) < self.model.geom(table).size[:2]).all():
                return table
        return None

    def over(self):
        return self.table_under(self.data.body("cup").xpos)

    def held(self):
        cup = self.data.body("cup").xpos
        return next((cube for cube in self.cubes if np.linalg.norm(cube.xpos - cup) < 0.04), None)

    def was_moved(self, cube):
        return np.linalg.norm(cube.xpos - self.model.body(cube.name).pos) > 0.02

    # Moving

    def reach(self, point, suction):
        self.swing_to(point)
        self.drive(2, DOWN, seconds=0.4)
        self.suck(suction)
        self.drive(2, 0, seconds=0.4)

    def suck(self, on):
        """Hold the cube that the cup touches just as it lies, or let go."""
        cup, cube, weld = self.data.body("cup"), self.held(), self.model.equality("suction")
        self.data.eq_active[weld.id] = bool(on and cube)
        if on and cube:
            weld.obj2id = cube.id
            to_cup = cup.xmat.reshape(3, 3).T
            weld.data[3:6] = to_cup @ (cube.xpos - cup.xpos)
            mujoco.mju_mat2Quat(weld.data[6:10], (to_cup @ cube.xmat.reshape(3, 3)).ravel())

    def swing_to(self, point):
        self.drive(slice(0, 2), joint_angles(point), seconds=0.8)

    def drive(self, actuators, target, seconds):
        """Ease the actuators' set points to the target, while the physics runs."""
        start = self.data.ctrl[actuators].copy()
        for angle in np.linspace(0, math.pi, round(seconds / self.model.opt.timestep)):
            self.data.ctrl[actuators] = start + (target - start) * (1 - math.cos(angle)) / 2
            mujoco.mj_step(self.model, self.data)
        mujoco.mj_step(self.model, self.data, nstep=25)


def colour(cube):
    return cube.name.split()[0]


def joint_angles(point):
    """The shoulder's and the elbow's angles that bring the cup over a point."""
    half_elbow = math.acos(math.hypot(*point) / (2 * LINK))
    return np.array([math.atan2(point[1], point[0]) - half_elbow, 2 * half_elbow])
