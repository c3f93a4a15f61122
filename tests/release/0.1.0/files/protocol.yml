# Every key of a protocol but `paper`, which the shipped one has.
title: Does the cart make sense?
consent: |
  We keep your answers.

  You may stop at any time.
contact: robot-lab@example.org
conditions: [technical, human, state, mixed]
assignment: balanced
comprehension: true
scenarios:
  - scenario: yard.yml
    title: Crossing the yard
    introduction: The cart wants its turnips.
    estimator: memory
    situations:
      - {name: barn, start: "0,0", seed: 2, earlier: [east], action: east, foil: north, predict_at: "3,1"}
  - scenario: navigation
    situations:
      - {name: room, start: back_right, predict_at: front_right, pictures: [before.png, after.png]}
scales:
  trust:
    points: 7
    low: Never
    high: Always
    asked: each
    items:
      - I would rely on this robot.
      - reversed: This answer makes me doubt the robot.
  liking:
    asked: end
    items: [I like these robots.]
