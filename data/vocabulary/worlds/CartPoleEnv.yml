goal: keeping the pole up
actions:
  left: push left
  right: push right
endings:
  success: keep the pole up
  failure: lose control
place: on the track
readings:
  cart position:
    low: the cart is on the left
    middle: the cart is near the middle
    high: the cart is on the right
  cart speed:
    low: the cart is rolling left
    high: the cart is rolling right
  pole angle:
    low: the pole is leaning left
    high: the pole is leaning right
  pole speed:
    low: the pole is swinging left
    high: the pole is swinging right
