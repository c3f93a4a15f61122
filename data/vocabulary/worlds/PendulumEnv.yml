place: on my pivot
readings:
  height:
    low: I am below the pivot
    middle: I am above the pivot
    high: I am nearly upright
  side:
    low: I am on the right
    high: I am on the left
  speed:
    low: I am turning clockwise
    middle: I am turning slowly
    high: I am turning anticlockwise
