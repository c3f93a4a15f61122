goal: winning the hand
actions:
  stick: stick
  hit: take a card
endings:
  success: win the hand
  failure: fail to win
phrases:
  place: on {hand} against the dealer's {card}
  soft: a soft {total}
  ace: ace
readings:
  my total:
    low: I hold under 12
    middle: I hold 12 to 16
    high: I hold 17 or more
  dealer's card:
    1: the dealer shows an ace
    2: the dealer shows 2
    3: the dealer shows 3
    4: the dealer shows 4
    5: the dealer shows 5
    6: the dealer shows 6
    7: the dealer shows 7
    8: the dealer shows 8
    9: the dealer shows 9
    10: the dealer shows 10
  usable ace:
    0: no ace of mine counts 11
    1: my ace counts 11
