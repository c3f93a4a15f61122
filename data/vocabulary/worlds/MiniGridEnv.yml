goal: completing my mission
actions:
  left: turn left
  right: turn right
  forward: move forward
  pickup: pick up an object
  drop: drop what I carry
  toggle: try a door or box
  done: do nothing
endings:
  success: complete my mission
place: on the grid
phrases:
  lava: step into the lava  # The failure, where the grid has lava.
features:
  ahead:
    clear: the way ahead is clear
    lava: there is lava right in front of me
    wall: there is a wall right in front of me
    goal: the goal is right in front of me
    key: there is a key right in front of me
    ball: there is a ball right in front of me
    box: there is a box right in front of me
    door: there is a closed door right in front of me
    locked door: there is a locked door right in front of me
    open door: there is an open door right in front of me
  left:
    clear: the way is clear to my left
    lava: there is lava to my left
    wall: there is a wall to my left
    goal: the goal is one step to my left
    key: there is a key to my left
    ball: there is a ball to my left
    box: there is a box to my left
    door: there is a closed door to my left
    locked door: there is a locked door to my left
    open door: there is an open door to my left
  right:
    clear: the way is clear to my right
    lava: there is lava to my right
    wall: there is a wall to my right
    goal: the goal is one step to my right
    key: there is a key to my right
    ball: there is a ball to my right
    box: there is a box to my right
    door: there is a closed door to my right
    locked door: there is a locked door to my right
    open door: there is an open door to my right
  carrying:
    nothing: I am carrying nothing
    key: I am carrying a key
    ball: I am carrying a ball
    box: I am carrying a box
  goal_side:
    ahead: I can see the goal straight ahead
    left: I can see the goal off to my left
    right: I can see the goal off to my right
