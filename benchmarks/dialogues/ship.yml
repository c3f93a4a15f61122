title: The ship
introduction: A robot has to get to the bridge of a ship without ending up in the bilge.
goal: reaching the bridge
endings: {success: reach the bridge, failure: end up in the bilge}
world:
  rooms:
    cabin: {onward: galley, across: workshop}
    workshop: {across: cabin, ladder: lounge, aft: bilge}
    galley: {aft: cabin, across: pantry, ladder: deck}
    pantry: {across: galley, onward: bilge, aft: workshop}
    lounge: {onward: deck, ladder: workshop}
    deck: {aft: lounge, onward: chartroom, across: bilge, ladder: galley}
    chartroom: {aft: deck, ladder: bridge}
  goals: [bridge]
  hazards: [bilge]
  start: cabin
actions:
  onward: go onward
  aft: go aft
  across: go across
  ladder: {do: take the ladder, did: took the ladder, doing: taking the ladder}
place: in the {state}
move_limit: 8
agent: {explore: 0.2}
