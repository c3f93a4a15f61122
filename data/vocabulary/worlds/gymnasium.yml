goal: completing the task
place: in state {state}
phrases:
  unnamed_place: in the middle of my task  # Where states have no names.
  # The clauses for a number of the observation.
  named: the {name}
  value: "{subject} is {value}"
  low: "{subject} is below {low:g}"
  middle: "{subject} is from {low:g} to {high:g}"
  high: "{subject} is {high:g} or more"
