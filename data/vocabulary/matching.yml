# For matching a visitor's description of a place or a state to a scenario's own phrases.

# Words that tell no place from another.
empty: >-
  a an the that this these those it its them they one ones some any anything something all each every
  i me my am you your yours yourself u ur re ve d ll m s t is are was were be been being have has had
  do does did there which where when while if and with at in on onto into inside to of from by for
  between among either ever why what over up just very directly immediately exactly straight already still yet now currently again
  stand standing stood located placed put sitting arrive arrived reach reached reaching get got hit
  square cell tile spot position place point location state room field box space area number no nr
  called named marked labelled labeled coordinate coordinates xy whole entire little own
  case lah lol lmao haha pls plz please mate
  island grid map board lake world maze building house warehouse floor floorplan

# The word that stands for each group, and the others.
alike:
  hold: [carrying, carry, carried, held, gripping, in your hand, in my hand, in hand, in your gripper, grabbed]
  hand: [gripper, claw]
  empty: [nothing, empty handed, free]
  cube: [block, blocks, object, objects, brick]
  aboard: [on board, onboard, in the car, in the taxi, in the cab, in your car, riding,
    have the passenger, got the passenger, have your passenger]
  passenger: [customer, rider, fare]
  sea: [water, ocean, shore, coast, beach]
  start: [starting, beginning, initial, original, started, began, begin, spawn]
  middle: [centre, center, central]
  back: [rear]
  # Everyday names for one thing.
  lorry: [truck]
  present: [gift]
  lift: [elevator]
  toilet: [restroom, loo, lavatory]
  canteen: [cafeteria]
