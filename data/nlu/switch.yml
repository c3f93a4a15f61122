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
      - Finished already? You have another game, maybe [the robot arm](thing)?
      - Too easy to be worth a bet. Show me [the frozen lake](thing).
      - Too easy this island. Can we have [the lake](thing)?
      - Enough of farm. Show the one with [the arm](thing).
      - Now I would like [the museum](thing), if possible.
      - Interesting. Now put [the frozen lake](thing) on for us.
      - boring, put [the slidey ice level](thing) on
      - is there a hard mode, like another level
      - My friend said there's one with [a crane](thing). Can I have that one?
      - Have you got a harder environment?
      - I'm sick of this env from my coursework. Show me [the arm](thing).
      - I finished with the beach. Change to [the crane with cubes](thing).
      - Islands done. Let's see [the one with the cubes](thing).
      - Brr, no thanks. Put [the orchard](thing) on.
      - Enough seafaring. Show me [the one with the rooms](thing).
      - Enough of this map. Show me a different world.
      - gg. you got any other maps?
      - thats the baby level. do u have [the ice one](thing)
      - This one is too simple. Show me [the arm](thing), please.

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
      - ok we've done this one, can we have [the ice one](thing)
      - Solved, I guess. Load [the frozen lake](thing).
      - Got anything harder? Show me [the arm](thing).
      - This one's too small. Can we do [the island](thing)?
      - This one passes. Take me to [the robot arm](thing) next.
      - There is other game than the rooms? Change it please.
      - Very nice. Can we have a squiz at [the robot arm](thing) now?
      - I've got the hang of this one. Let's have [the island](thing).
      - We've done the house now. Can we have [the grabby claw](thing)?
      - Too easy. Load [the frozen lake](thing).
      - Too easy, show me [the frozen lake](thing).
      - I was told there's [a robot arm](thing), can I have that one?
      - Nice. My friend said there is also [the one with the ice](thing), show that.
      - This one I did yesterday. Is there [the apple game](thing)?
      - Too easy. Have you got [the frozen lake](thing)?
      - Can we change to [the island](thing) now?
      - We've done the house to death. Can we have [the grabby claw](thing) now?
