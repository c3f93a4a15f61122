goal: reaching the present
endings:
  success: reach the goal
  failure: fall into a hole
place: on square {state}
phrases:  # Places, by the square's mark on the map.
  H: in the hole on square {state}
  G: at the goal on square {state}
features:
  goal_up_down:
    up: the goal is further up
    down: the goal is further down
    level: I am in the same row as the goal
  goal_left_right:
    left: the goal is further left
    right: the goal is further right
    level: I am in the same column as the goal
  left:
    hazard: a hole is just to my left
    goal: the goal is just to my left
    edge: the edge is just to my left
  right:
    hazard: a hole is just to my right
    goal: the goal is just to my right
    edge: the edge is just to my right
  above:
    hazard: a hole is just above me
    goal: the goal is just above me
    edge: the edge is just above me
  below:
    hazard: a hole is just below me
    goal: the goal is just below me
    edge: the edge is just below me
