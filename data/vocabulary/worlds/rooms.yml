phrases:
  # A room in a sentence: "the kitchen", but "room 2" and "room B".
  named: the {name}
  numbered: room {name}
  goals: the goal  # Where there are several.
  hazards: danger

  goal: reaching {room}
  success: reach {room}
  failure: end up in {room}
  failure_outside: end up outside
  inside: in {room}
  outside: outside

  # What lies behind a door. {way} is the door, or the move if its name points to no side.
  door: the door {side}
  wall: there is a wall {side}
  no_door: "{way} leads nowhere"
  to_room: "{way} leads to another room"
  to: "{way} leads to {room}"
  to_outside: "{way} leads outside"

  # The side that an action points to, by the last word of its name.
  side left: on my left
  side right: on my right
  side back: behind me
  side up: above me
  side down: below me
  side straight: ahead
  side forward: ahead
  side ahead: ahead
  side north: to my north
  side south: to my south
  side east: to my east
  side west: to my west
