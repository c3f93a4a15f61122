# Rooms, with a layout and a floor plan.
world:
  rooms:
    hall: {forward: kitchen, left: den}
    den: {forward: kitchen, left: stairs}
    kitchen: {forward: balcony, left: hall}
  start: [hall, den]
  goals: [balcony]
  hazards: [stairs]
  layout:
    - [., balcony]
    - [kitchen, kitchen]
    - [den, hall]
  step_reward: -0.05
move_limit: none
agent:
  train: {algorithm: sarsa, selection: softmax, temperature: 0.5, episodes: 300}
  explore: 0.2
floor_plan:
  hall: {x: [0, 1], y: [0, 1], facing: 0}
  den: {x: [0, 1], y: [1, 2], facing: 90}
  kitchen: {x: [1, 2], y: [0, 2], facing: 0}
  balcony: {x: [2, 3], y: [0, 1], facing: 0}
