goal: reaching the flag
endings:
  success: reach the flag
place: in the valley
readings:
  position:
    low: I am on the left slope
    high: I am on the right slope
  speed:
    low: I am rolling left
    high: I am rolling right
