title: The quarry
introduction: A robot has to haul a load to the depot without tipping into a shaft.
goal: reaching the depot
endings: {success: reach the depot, failure: tip into a shaft}
world:
  grid:
    - "..H..G"
    - ".#...."
    - "...H#."
    - "S....H"
move_limit: 18
agent: {explore: 0.12}
