title: The marsh
introduction: A robot has to take a parcel to the cottage without sinking into a bog.
goal: reaching the cottage
endings: {success: reach the cottage, failure: sink into a bog}
world:
  grid:
    - "G.#.."
    - "..H.."
    - "#...."
    - "H..#S"
move_limit: 19
agent: {explore: 0.15}
