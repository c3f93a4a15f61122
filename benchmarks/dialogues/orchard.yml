title: The orchard
introduction: A robot has to carry apples to the barn without falling into a pond.
goal: reaching the barn
endings: {success: reach the barn, failure: fall into a pond}
world:
  grid:
    - "S...H"
    - ".#..."
    - "..H#."
    - "H...G"
move_limit: 20
agent: {explore: 0.15}
