# A Stable-Baselines3 SAC, whose action is a torque from -2 to 2. In this folder, first:
#   python3 -m venv .venv && .venv/bin/pip install stable-baselines3 pygame-ce
#   .venv/bin/python train.py
title: The pendulum
introduction: A weak motor has to swing a pendulum up, and then hold it there.
goal: swinging up in good time
endings: {success: swing up in good time, failure: take too long to swing up}

python: .venv/bin/python
world:
  gymnasium: Pendulum-v1
  readings: {height: [0, 0.9], side: [0], speed: [-1, 1]}
success: {return_above: -200}
rollouts: {count: 100}

agent:
  sb3: sac.zip
  sample: true  # It draws each torque, as it did in training.

# Its own torque is carried out unchanged, and is called by the nearest of these names.
actions:
  clockwise: {value: [-2], do: twist clockwise}
  rest: {value: [0], synonyms: [coast]}
  anticlockwise: {value: [2], do: twist anticlockwise}

place: on my pivot
features:
  height: {low: I am below the pivot, middle: I am above the pivot, high: I am nearly upright}
  side: {low: I am on the right, high: I am on the left}
  speed: {low: I am turning clockwise, middle: I am nearly still, high: I am turning anticlockwise}
