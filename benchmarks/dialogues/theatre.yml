title: The theatre
introduction: A robot has to bring a prop to the stage without dropping into the pit.
goal: reaching the stage
endings: {success: reach the stage, failure: drop into the pit}
world:
  rooms:
    lobby: {inward: bar, aside: office}
    office: {outward: lobby, lift: attic}
    bar: {outward: lobby, inward: stalls, lift: circle}
    stalls: {outward: bar, inward: pit, aside: wings}
    circle: {lift: bar, inward: pit, aside: attic}
    attic: {outward: office, aside: circle, inward: wings}
    wings: {outward: stalls, inward: stage}
  goals: [stage]
  hazards: [pit]
  start: lobby
actions:
  inward: go inward
  outward: go outward
  aside: step aside
  lift: {do: take the lift, did: took the lift, doing: taking the lift}
place: in the {state}
move_limit: 7
agent: {explore: 0.15}
