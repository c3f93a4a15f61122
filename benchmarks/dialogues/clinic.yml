title: The clinic
introduction: A robot has to bring medicine to the ward without rolling into the scanner.
goal: reaching the ward
endings: {success: reach the ward, failure: roll into the scanner}
world:
  rooms:
    reception: {onward: corridor, ramp: canteen}
    canteen: {retreat: reception, hatch: pharmacy}
    corridor: {retreat: reception, onward: surgery, hatch: scanner}
    pharmacy: {retreat: canteen, ramp: surgery, onward: laundry}
    surgery: {retreat: corridor, hatch: scanner, ramp: landing}
    laundry: {retreat: pharmacy, hatch: landing}
    landing: {retreat: surgery, onward: ward}
  goals: [ward]
  hazards: [scanner]
  start: reception
actions:
  onward: go onward
  retreat: retreat
  hatch: {do: use the hatch, did: used the hatch, doing: using the hatch}
  ramp: {do: climb the ramp, did: climbed the ramp, doing: climbing the ramp}
place: in the {state}
move_limit: 8
agent: {explore: 0.2}
