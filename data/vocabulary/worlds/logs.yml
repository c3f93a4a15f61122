goal: completing the task
place: in state {state}
phrases:
  value: "the {subject} is {value}"
