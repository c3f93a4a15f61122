goal: reaching the far end of the cliff
endings:
  success: reach the goal
place: on square {state}
states:
  36: at the start
  47: at the goal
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
    hazard: the cliff is just to my left
    goal: the goal is just to my left
    edge: the edge is just to my left
  right:
    hazard: the cliff is just to my right
    goal: the goal is just to my right
    edge: the edge is just to my right
  above:
    hazard: the cliff is just above me
    goal: the goal is just above me
    edge: the edge is just above me
  below:
    hazard: the cliff is just below me
    goal: the goal is just below me
    edge: the edge is just below me
