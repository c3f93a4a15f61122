title: The museum
introduction: A robot has to find the exit of a museum without setting off the alarm in the vault.
goal: reaching the exit
endings: {success: reach the exit, failure: set off the alarm}
world:
  rooms:
    foyer: {forward: gallery, sideways: cloakroom}
    cloakroom: {back: foyer, upstairs: library}
    gallery: {back: foyer, sideways: vault, upstairs: balcony}
    library: {back: cloakroom, forward: balcony}
    balcony: {back: gallery, forward: shop, sideways: vault}
    shop: {back: balcony, forward: exit}
  goals: [exit]
  hazards: [vault]
  start: foyer
actions:
  forward: go forward
  back: go back
  sideways: go sideways
  upstairs: go upstairs
place: in the {state}
move_limit: 7
agent: {explore: 0.2}
