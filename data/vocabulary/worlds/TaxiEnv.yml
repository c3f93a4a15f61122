goal: delivering the passenger
actions:
  south: drive south
  north: drive north
  east: drive east
  west: drive west
  pickup: pick up the passenger
  dropoff: drop off the passenger
endings:
  success: deliver the passenger
phrases:
  stand: at the {stand} stand
  road: in row {row}, column {column}
  aboard: "{place} with the passenger"
features:
  passenger:
    red: the passenger is waiting at the red stand
    green: the passenger is waiting at the green stand
    yellow: the passenger is waiting at the yellow stand
    blue: the passenger is waiting at the blue stand
    aboard: the passenger is aboard
    delivered: the passenger has arrived
  destination:
    red: the destination is the red stand
    green: the destination is the green stand
    yellow: the destination is the yellow stand
    blue: the destination is the blue stand
  arrived:
    passenger: I am where the passenger is waiting
    destination: I have brought the passenger to the destination
  north_south:
    passenger north: the passenger is to my north
    passenger south: the passenger is to my south
    destination north: the destination is to my north
    destination south: the destination is to my south
  east_west:
    passenger east: the passenger is to my east
    passenger west: the passenger is to my west
    destination east: the destination is to my east
    destination west: the destination is to my west
