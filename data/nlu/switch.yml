version: "3.1"

nlu:
  - intent: switch
    metadata: {scenario: arm}
    examples: |
      - go to [the island](thing) scenario
      - show me [navigation](thing) instead
      - different task please
      - no more cubes, let's have [the rooms](thing)
      - switch world
      - change to [the gridworld](thing)
      - my daughter wants [the island one](thing)
      - select scenario [navigation](thing)
      - please to open [the labyrinth](thing)
      - can u load [mars rover](thing)
      - let's leave the arm and look at another robot
      - jump over to [the office](thing) world
      - start [the island](thing) demo instead
      - I'd rather watch [the walking robot](thing)

  - intent: switch
    metadata: {scenario: island}
    examples: |
      - can I see [the arm](thing) instead?
      - load [navigation](thing)
      - switch to [the arm](thing)
      - change the scenario
      - show me a different world
      - let's try [the rooms](thing) now
      - open [frozen lake](thing)
      - I'm bored of the island, give me another one
      - scenario [arm](thing)
      - take me to [the cube sorting one](thing)
      - could we do [the one with the doors](thing)
      - swap to [the taxi world](thing)
      - next scenario please
      - bring up [the cliff walk](thing)
      - I want other world please
      - swich to [navigaton](thing)
      - env = [warehouse](thing)
      - let's play a different game altogether
      - go over to [the maze](thing) scenario
      - enough of this map, load another
      - put on [the robot arm](thing) demo
      - use [my own world](thing)
      - Okay, I get the grid. Load [the rooms](thing) scenario.
      - Could we swap to [the museum](thing)? It's closer to our use case.
      - can we play [the ice](thing) level instead
      - Thanks. Next I'd like [the navigation task](thing).
      - Enough sea for me. Switch over to [the house](thing).

  - intent: switch
    metadata: {scenario: navigation}
    examples: |
      - switch to [the island](thing)
      - back to [the island](thing) please
      - can we change worlds
      - I'd like to see [the grid one](thing)
      - load up [the hospital](thing) map
      - try another environment
      - let me talk to [the arm robot](thing)
      - move on to [the sorting task](thing)
      - is it possible to change for [island](thing) scenario? do it
      - gimme [the lake](thing) one
      - um can we do the the other scenario
      - change level to [museum](thing)
      - We've seen the rooms. Show us [the one in the sea](thing).
      - pick some other setting
      - That was fun. Can we see [the island](thing) now?
      - The class did rooms already. Put on [the frozen lake](thing), please.
      - boring, do [the taxi](thing) one
      - I'd like a photo of [the arm](thing) demo. Could you change to it?
      - Very nice, dear. My grandson mentioned [a cliff](thing) one, may I see that?
