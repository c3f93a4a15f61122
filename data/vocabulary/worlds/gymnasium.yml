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
  # The subject, for one of the two or three numbers under a key of a Dict.
  part 1: the first value of the {name}
  part 2: the second value of the {name}
  part 3: the third value of the {name}
  flag: '"{name}" is {value}'  # For a feature that is true or false.
