# A world with no table of transitions, whose agent learns by play.
goal: mopping the floor
world:
  gymnasium: "robots:Mop"
  readings: {puddles: [], water: [2, 4]}
move_limit: 8
success: {info: dry}
rollouts: {count: 30, seconds: 600}
agent:
  train: {algorithm: q-learning, gamma: 1, epsilon: 0.3, episodes: 300}
actions: [wipe, scrub]
place: at water level {water}
