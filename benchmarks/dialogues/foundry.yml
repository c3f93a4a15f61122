title: The foundry
introduction: A robot has to get to its charger without rolling into a furnace.
goal: reaching the charger
endings: {success: reach the charger, failure: roll into a furnace}
world:
  grid:
    - "H...S"
    - "..#.."
    - ".H..H"
    - "....#"
    - "G#..."
move_limit: 22
agent: {explore: 0.15}
