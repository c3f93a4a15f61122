# A grid, with every key for words and for training.
format: 1
title: The yard
introduction: A cart has to cross the yard.
goal: fetching the turnips
task: turnips belong in the shed
world:
  grid: |
    S . F .
    . # H .
    X . . G
  edge: sea
  step_reward: -0.01
  slip: 0.1
move_limit: 9
agent:
  train:
    algorithm: q-learning
    selection: epsilon-greedy
    epsilon: 0.3
    gamma: 0.8
    alpha: 0.5
    alpha_decay: 0.7
    episodes: 900
    seed: 7
    move_limit: 30
    random_starts: false
  explore: 0.15
  total_reward: 2
actions:
  north: roll uphill
  west: [homeward]
  east: {do: trundle east, did: trundled eastward, doing: trundling eastwards, synonyms: [sunward]}
endings: {success: fetch the turnips, failure: sink in the mud}
place: on flagstone {state}
states:
  0,0: by the gate
features:
  south: {wall: the barn is in my way, floor: ""}
  north: {sea: the pond lies above me}
