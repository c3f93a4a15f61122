version: "3.1"

nlu:
  - intent: slipping
    metadata: {scenario: arm}
    examples: |
      - does the arm always do what it intends
      - do cubes ever slip out of your grip
      - how often does a [grab](action) not work as meant
      - does the arm ever overshoot a table
      - is the motion deterministic
      - The gripper can slip?
      - duz the claw ever slip
      - when you move [right](action) do you always land on the next table
      - how dependable is each movement
      - so are the motors like noisy or do they always obey
      - is there any slippage in this task
      - what's the rate of moves that don't come out as commanded

  - intent: slipping
    metadata: {scenario: island}
    examples: |
      - is the ground slippery
      - what's the chance of slipping
      - how often do you slip
      - can you slip here
      - is it slippery on this island
      - how slippery is the floor
      - do your moves always go where you mean them to
      - how often do you skid
      - is it icy out there
      - when you go [north](action), do you always end up north
      - can a step go astray
      - what's the slip probability
      - are the transitions deterministic
      - is the environment stochastic
      - P(intended move is executed)?
      - transition noise level
      - how good is your grip on this ground
      - do you ever lose your footing
      - are you steady on your feet
      - what share of your steps slide sideways
      - if you slip, which way do you get sent
      - The floor is slippy or no?
      - How many times of hundred you are sliding?
      - It can happen that you want one direction and go in other?
      - Ground makes you to slide?
      - do u slip alot
      - is it slipery
      - how ofen do u slide
      - so um does the ground like make you skid ever
      - It looks wet to me. Is there much chance of sliding?
      - I slipped on the ice myself last winter. Does it happen to you often?
      - is it slippery at [2,2](at)
      - how likely is a slip on [square 6](at)
      - how often does a move [east](action) go wrong way because of sliding
      - from [the top row](at), does going [down](action) always take you down
      - how slick is the frozen lake
      - does the ice ever carry you off course
      - do the rover's wheels lose traction
      - does the taxi always go the way it's steered
      - can you get knocked sideways near the cliff
      - is the warehouse floor slippery
      - how reliable are your moves
      - do you have full control over where you land
      - one step in how many is a slip
      - is slipping even possible in this world
      - tell me about the slipping
      - would you slip more [in the rain](unknown)
      - is every square equally slippery
      - Are the dynamics deterministic?
      - What's the slip probability?
      - So actions don't always do what you intend?
      - Is there any transition noise?
      - Do your wheels ever skid on this floor?
      - One in three? Is the ice really that slippery?

  - intent: slipping
    metadata: {scenario: navigation}
    examples: |
      - do you always get through the door you aim for
      - are these floors slippery
      - can you end up in a different room than you meant
      - how often does a move misfire
      - is there any actuator noise
      - are action outcomes certain here
      - When you choose [left](action), is always left what happens?
      - The robot can slide in this rooms?
      - do ur moves ever go wonky
      - uh is the floor like polished do you skid on it
      - is [the kitchen](at) floor slippery
      - how often do you skid in [the main corridor](at)
      - They've just mopped the ward. Do your wheels ever slip?
      - does what you intend always match what happens
      - what are the odds of a slip on any one move
      - do you ever veer off by accident
