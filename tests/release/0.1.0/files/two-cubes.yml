# A shipped scenario, with some of its keys replaced.
extends: arm
world:
  arm: {red: 1, blue: 1, camera: false}
move_limit: 8
agent:
  train: {episodes: 500}
