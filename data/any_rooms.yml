# The world of the examples in data/nlu/ whose moves are things: "what is the gate for?".
# Only its words are used.
goal: reaching the attic
endings: {success: reach the attic, failure: fall into the cellar}
world:
  rooms:
    porch: {lift: landing, gate: cellar}
    landing: {ladder: attic}
  goals: [attic]
  hazards: [cellar]
  start: porch
actions:
  lift: take the lift
  gate: use the gate
  ladder: climb the ladder
