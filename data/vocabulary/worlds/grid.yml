endings:
  success: reach the goal
place: at position {state}
phrases:
  at_sea: in the sea
  # The failure, where a grid has only one of these dangers.
  sea: fall off the edge
  hazard: step on a hazard
features:
  goal_north_south:
    north: the goal is to my north
    south: the goal is to my south
    level: I am in the same row as the goal
  goal_east_west:
    east: the goal is to my east
    west: the goal is to my west
    level: I am in the same column as the goal
  north:
    sea: the sea is to my north
    wall: there is a wall to my north
    hazard: there is a hazard to my north
    goal: the goal is one step to my north
  south:
    sea: the sea is to my south
    wall: there is a wall to my south
    hazard: there is a hazard to my south
    goal: the goal is one step to my south
  east:
    sea: the sea is to my east
    wall: there is a wall to my east
    hazard: there is a hazard to my east
    goal: the goal is one step to my east
  west:
    sea: the sea is to my west
    wall: there is a wall to my west
    hazard: there is a hazard to my west
    goal: the goal is one step to my west
