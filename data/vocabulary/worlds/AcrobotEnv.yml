goal: swinging above the line
actions:
  clockwise: twist clockwise
  anticlockwise: twist anticlockwise
endings:
  success: swing above the line
place: on the bar
