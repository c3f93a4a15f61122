version: "3.1"

nlu:
  - intent: optimal
    metadata: {scenario: arm}
    examples: |
      - is that the best possible way to sort
      - could the arm be doing a better job
      - is your sorting policy optimal
      - would a perfect arm succeed more often
      - how much could your technique be improved
      - have you mastered this or is there more to gain
      - gap between your policy and the best one
      - The arm works in optimal manner?
      - Is possible to sort with better strategy?
      - cn the arm do beter
      - so is this the the ideal method or not
      - I ran a production line for years. Is this as efficient as the job can be made?
      - when you're [holding a red cube](at), is your policy the best there is
      - if you [didn't explore](no_explore) would you be optimal
      - what would perfect play get on this task
      - is your method second to none

  - intent: optimal
    metadata: {scenario: island}
    examples: |
      - is your policy optimal?
      - could you do any better than this
      - is this really the best a robot could manage
      - would a perfect player beat you
      - how far are you from perfect play
      - is there a smarter strategy than yours
      - have you learned the best possible way across
      - is there room for improvement
      - how much are you leaving on the table
      - what's your optimality gap
      - regret relative to the optimal policy?
      - does your policy match value iteration
      - V* minus V pi, how big
      - has your Q-table converged to the optimum
      - Your strategy is the most good possible?
      - It exists a better way than what you learned?
      - You can be more better or this is maximum?
      - Is perfect your politic of moves?
      - r u optimal
      - cud u do better tho
      - is ur stratgy the best one
      - so is that like as good as it gets or
      - um could a cleverer robot do better here
      - I don't mean to be rude, but is that the best you can do?
      - My son says he's found a better method than yours. Is that possible?
      - what would the best possible chance be
      - what's the ceiling, with flawless play
      - how do you measure up against the ideal policy
      - are there any squares where your policy is wrong
      - did you learn any bad habits
      - is your way of playing unbeatable
      - by how many points could your odds be improved
      - are you playing at the top of your game
      - is your policy the best one from [0,3](at)
      - starting at [the top left corner](at), could a perfect robot do better than you
      - would your policy still be optimal if the ground were [slippery](slip)
      - with only [six](limit) moves, is your strategy the best there is
      - [leaving exploration aside](no_explore), is your policy perfect
      - if [2,1](hazard) were a hole would your strategy still be the best
      - is your way still the best [in a gale](unknown)
      - is that the best anyone can do on this frozen lake
      - could another policy get over the ice more reliably
      - is hugging the cliff really the optimal strategy
      - does the taxi drive as well as it possibly could
      - have you truly solved this maze, or just found something that works
      - is the warehouse routing as good as it can be
      - what would an ideal rover score compared with you
      - is your policy suboptimal anywhere
      - how close to the theoretical maximum are you
      - 74% sounds so-so. Could any strategy get more?
      - is there a better policy
      - are you as good as it's possible to be

  - intent: optimal
    metadata: {scenario: navigation}
    examples: |
      - is your way through the rooms the best possible
      - could some other robot pick doors better than you
      - do you always know the best door, in every room
      - is your strategy flawless
      - how much better could you be
      - would a perfect navigator have higher odds
      - is the learned policy the optimal one here
      - distance from optimal, in percentage points
      - Another strategy can give more success?
      - You have learned the ideal way or only good way?
      - is this the bestest u can do
      - optimal or nah
      - okay but is there like a better way of doing all this
      - Very neat. Still, could an expert improve on your policy?
      - can your route-finding be beaten
      - is there any slack in your strategy
      - from [the front left room](at), is what you do the best possible
      - could you do better than you do from [the pharmacy](at)
      - with [the corridor](wall) shut, would your policy still be the best
      - is the hospital round as well planned as it could be
      - could anyone get round this museum more safely than you do
      - what's the most that any policy could achieve in this house
      - are there rooms where you've learned the wrong thing
      - would you call your behaviour optimal
