# What else an action may be called, by a visitor or in the header of a Q-table.
actions:
  north: [up, upward, upwards, northward, northwards]
  south: [down, downward, downwards, southward, southwards]
  east: [right, rightward, rightwards, eastward, eastwards]
  west: [left, leftward, leftwards, westward, westwards]
  up: [upward, upwards]
  down: [downward, downwards]
  left: [leftward, leftwards]
  right: [rightward, rightwards]
  straight: [forward, forwards, ahead, straight ahead, straight on]
  forward: [forwards, straight, ahead, straight ahead, straight on]
  back: [backward, backwards, reverse]
  stay: [wait, remain, stay put, stand still, do nothing]
  wait: [stay, remain, stay put, stand still, do nothing]
  noop: [stay, wait, do nothing]
  grab: [pick up, grasp]
  pickup: [pick up, collect]
  drop: [put down, release, let go]
  lift: [elevator]
  elevator: [lift]
  stairs: [staircase, stairway, stair]
  dropoff: [drop off, drop, let out]

# In a world with all four of these actions, each is also a point of the compass.
on_a_grid: {up: north, down: south, left: west, right: east}

# Further names in one kind of world.
worlds:
  BlackjackEnv:
    stick: [stand, stay, hold]
    hit: [draw, twist, another card]
  MountainCarEnv:
    coast: [do nothing, wait, roll]
  AcrobotEnv:
    rest: [do nothing, wait]
    anticlockwise: [counterclockwise]
  LunarLander:
    nothing: [wait, coast]
    main: [main engine, thrust]
