# How an action's bare name becomes a phrase, and what lemminflect cannot tell us about verbs.

# Names that are said another way.
spelled_out:
  noop: do nothing
  no op: do nothing
  none: do nothing
  nothing: do nothing
  pickup: pick up
  dropoff: drop off
  stay: stay put

# A name that begins with one of these is a phrase as it stands. Any other may not be a verb at all.
verbs: [
  accelerate, apply, ask, attack, back, be, begin, bend, bet, bid, brake, break, bring, build, buy,
  call, carry, catch, charge, check, choose, clean, climb, close, collect, come, continue, crouch,
  cut, deal, decrease, defend, deliver, dig, do, dock, draw, drink, drive, drop, duck, eat, enter,
  fall, feed, fetch, fight, fill, find, fire, flee, fly, fold, follow, get, give, go, grab, grasp,
  hang, harvest, have, head, hide, hit, hold, hop, hover, hurt, idle, increase, inspect, jump, keep,
  kick, kneel, land, lay, lead, leave, let, lift, light, listen, load, lock, look, lose, lower,
  make, meet, mop, move, open, park, pass, pause, pay, pick, place, plant, play, pour, press, pull,
  push, put, quit, raise, reach, read, recharge, release, repair, rest, return, reverse, ride, ring,
  rise, roll, rotate, run, say, scan, search, see, seek, sell, send, set, shake, shoot, shut, sink,
  sit, skip, sleep, slide, slow, speak, speed, spend, spin, split, stand, stay, steal, steer, step,
  stick, stop, strike, sweep, swim, swing, switch, take, tell, throw, tilt, toggle, turn, undo,
  unload, unlock, use, vacuum, wait, wake, walk, wash, water, win, withdraw, work, write
  ]

compass: [north, south, east, west]
directions: [
  ahead, anticlockwise, back, backward, backwards, clockwise, counterclockwise, down, forward,
  forwards, left, northeast, northwest, right, sideways, southeast, southwest, straight, up
  ]

# The phrase for any other name.
phrases:
  compass: move to the {name}
  compass_doing: moving {name}
  direction: move {name}
  number: take action {name}
  other: take the action "{name}"

# The past and the participle, where lemminflect's first choice is dated or has another sense.
preferred:
  bear: [bore, borne]
  bid: [bid, bid]
  fit: [fitted, fitted]
  get: [got, got]
  lie: [lay, lain]
  quit: [quit, quit]
  wake: [woke, woken]

# The words that put a feature's clause in the past. Most verbs are nouns too ("the lead"), so only
# these are changed. The first have their past here, and the others have their base form.
auxiliaries: {am: was, is: was, are: were, can: could, cannot: could not}
present:
  {has: have, have: have, leads: lead, lies: lie, lie: lie, belongs: belong, remain: remain,
  remains: remain}
