goal: swinging above the line
actions:
  clockwise: twist clockwise
  anticlockwise: twist anticlockwise
endings:
  success: swing above the line
place: on the bar
readings:
  upper link's height:
    low: my upper link is above the bar
    high: my upper link is below the bar
  upper link's side:
    low: my upper link is left of the bar
    high: my upper link is right of the bar
  joint's fold:
    low: my joint is folded
    high: my joint is fairly straight
  joint's side:
    low: my joint is bent clockwise
    high: my joint is bent anticlockwise
  upper link's speed:
    low: my upper link is swinging clockwise
    high: my upper link is swinging anticlockwise
  joint's speed:
    low: my joint is turning clockwise
    high: my joint is turning anticlockwise
