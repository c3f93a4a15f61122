# A MuJoCo arm with continuous torques, and a controller with memory. In this folder, first:
#   python3 -m venv .venv && .venv/bin/pip install "gymnasium[mujoco]"
title: The reaching arm
introduction: An arm with two joints and shaky motors has 17 moves to touch a target.
goal: touching the target
endings: {success: touch the target}

python: .venv/bin/python
world: {gymnasium: "arm:make"}
agent: {class: "arm:Pid"}
success: {callable: "arm:touches"}
move_limit: 17

# Each value is the torque at the shoulder and at the elbow. The controller's own torques are
# carried out unchanged, and are called by the nearest of these names.
actions:
  left: {value: [1, 0], do: swing left}
  right: {value: [-1, 0], do: swing right}
  bend: {value: [0, 1], do: bend the elbow, synonyms: [bend your elbow]}
  straighten: {value: [0, -1], do: straighten the elbow, synonyms: [straighten your elbow]}
  coast: {value: [0, 0], do: coast, synonyms: [rest]}
