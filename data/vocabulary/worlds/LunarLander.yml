goal: landing safely
actions:
  left: fire the left engine
  main: fire the main engine
  right: fire the right engine
endings:
  success: land safely
  failure: fail to land
place: over the moon's surface
readings:
  position:
    low: I am left of the pad
    middle: I am over the pad
    high: I am right of the pad
  height:
    low: I am near the ground
    high: I am high up
  drift:
    low: I am drifting left
    high: I am drifting right
  climb:
    low: I am falling fast
    high: I am not falling fast
  tilt:
    low: I am tilted to the right
    high: I am tilted to the left
  spin:
    low: I am turning clockwise
    high: I am turning anticlockwise
  first leg:
    low: my first leg is in the air
    high: my first leg is down
  second leg:
    low: my second leg is in the air
    high: my second leg is down
