version: "3.1"

nlu:
  - intent: style
    metadata: {scenario: arm, detail: expert}
    examples: |
      - expert here
      - I'm no beginner, I build these
      - consider me an advanced user
      - I know all about Q-learning
      - I am specialist for artificial intelligence.
      - data scientst here
      - You needn't go gently with me, as my whole thesis was about agents very like you and I know the theory backwards
      - i'm uh pretty well versed in this stuff

  - intent: style
    metadata: {scenario: island, detail: expert}
    examples: |
      - I am an expert
      - I'm an RL researcher
      - I do reinforcement learning for a living
      - I have a PhD in machine learning
      - treat me as an expert
      - I know this stuff, I teach robotics
      - expert mode
      - I'm a specialist so talk to me as one
      - I work in AI
      - assume I know RL
      - I'm an expert
      - I work in machine learning
      - I know reinforcement learning well
      - you can assume I have a background in AI
      - I am researcher of robotics.
      - im a ml enginer
      - I've been teaching this subject at university for twelve years, so you may treat me as someone who knows the field
      - um i'm actually a a computer scientist
      - Cute. But I'm an RL engineer, you know.
      - Assume I know the field.
      - fyi i'm a phd student in reinforcement learning
      - I should have said, I lecture on this.
      - Expert audience here, no hand-holding needed.
      - You can skip the intro, I wrote my thesis on TD methods.
      - I make my doctorate in this field, you can speak professional.
      - Morning. I do RL for a living, so skip the basics.
      - Good afternoon, I am doctoral student in robotics, no need to simplify.
      - You can skip the baby talk, I teach this stuff.
      - Ah, FrozenLake. I did my thesis on this, so don't hold back.

  - intent: style
    metadata: {scenario: navigation, detail: expert}
    examples: |
      - I'm a roboticist
      - treat me as a specialist
      - I've implemented SARSA myself
      - Markov decision processes are my day job.
      - I have PhD in this domain.
      - i'm an exprt in rl
      - Just so you know who you're talking to, I spent most of my career writing control software and I've read Sutton and Barto twice
      - so yeah i do this for a living
      - You needn't simplify, I did my doctorate on this.
      - That's the tourist version. I'm a machine learning researcher.
      - I review for robotics journals, so pitch it accordingly.
      - Talk to me as a colleague, I build these things.
      - I know my Bellman equations, treat me as a specialist.
      - I audit machine learning systems, so don't simplify anything.
      - Finally real statistics! I do master in data science, you can keep this level.

  - intent: style
    metadata: {scenario: arm, detail: goal}
    examples: |
      - switch to goal style
      - make your reasons about the chance of finishing
      - Base your explanations on the likelihood of success.
      - Please motivate by chances, not by what you see.
      - reasons as odds plz
      - Telling me what colour you're holding doesn't persuade me, so in future put your reasons as chances of completing the job

  - intent: style
    metadata: {scenario: island, detail: goal}
    examples: |
      - give goal-driven reasons
      - explain with chances only
      - stick to the odds when you explain
      - reasons in terms of the goal only
      - leave out what you see, just give chances as reasons
      - goal-based explanations please
      - from now on justify moves by their chances
      - base your explanations on your chance of success
      - explain your moves in terms of your chances
      - use goal-based explanations
      - give reasons by how likely you are to succeed
      - Explain with the chance of goal, please.
      - goal driven explanatons
      - um reasons in in chances please
      - I don't much care what's next to you, so when you give a reason just tell me how it affects the odds of getting there
      - Okay, now the goal-based kind of explanation, please.
      - Base your reasons on reaching the goal, not on what's next to you.
      - We're doing probability this week, so keep your reasons to the odds.
      - Hm. Go back to explaining by likelihood of success.
      - Spare me the slip details in future, just give reasons as chances of winning.
      - I don't need the landscape. Give reasons only with the chance, from now.

  - intent: style
    metadata: {scenario: navigation, detail: goal}
    examples: |
      - justify things by the odds from now on
      - goal-oriented answers please
      - stick to success chances when you explain
      - I want reasons only by probability of success.
      - use the gaol based style
      - so explain by the goal not by the room
      - Never mind the scenery. Give your reasons as chances from now on.
      - I liked the odds better. Explain your moves by those.
      - For my report, justify each move by its chance of success only.
      - Stick with goal-driven reasons, they're easier to quote.
      - less about the doors, explain with ur chance of winning
      - I'd sooner have your reasons as plain odds from now on.

  - intent: style
    metadata: {scenario: arm, detail: human}
    examples: |
      - I have no idea what Q-values are, please give me chances instead
      - what even is a Q-value, just use percent from here on
      - Q-values mean nothing to me so switch to percentages
      - never heard of a q value, can you talk in probabilities
      - I don't get what that Q number means, put it as a percentage in future
      - that's jargon, talk like a human
      - too long, keep it simple
      - shorter answers please
      - everyday language please
      - I'd rather have chances in percent
      - Please avoid specialist terminology.
      - make it kid friendly
      - cut the technobabble
      - talk to me like you would to your gran
      - switch to the non-technical style
      - easier words
      - can you be less of a computer about it
      - Use normal words if you can, because I have to repeat all this to my dad afterwards and he won't have any patience with values and functions
      - The technical version was what my son wanted but he's gone now, so you can go back to talking like a human being.
      - Please no technical, only easy talk.
      - With percentage is more clear, use it.
      - simpl words pls
      - no jargen
      - can you just um talk normally
      - down to earth answers, please
      - Talk to me like a person, would you, and skip the Q business.

  - intent: style
    metadata: {scenario: island, detail: human}
    examples: |
      - back to normal please
      - go back to the normal way of answering
      - use percentages
      - be less technical
      - less jargon
      - no more Q-values
      - drop the jargon
      - keep it simple
      - speak like a normal person
      - go back to percentages
      - switch to the human style
      - give me chances instead of Q-values
      - cut the gobbledygook
      - I'd rather hear percentages
      - talk human
      - be less of a computer
      - use normal words
      - use ordinary language
      - use plain English
      - give me percentages instead
      - no jargon
      - talk like a normal person
      - I don't want Q-values, just chances
      - human mode
      - keep it easy to understand
      - I'm sure that means something to the people who built you, but I'd get on much better with a simple percent
      - Please speak more easy.
      - My English is small, use simple words.
      - simpeler pls
      - use percentiges
      - Okay, I've got my values. Back to the human style.
      - Drop the technical mode, the children have come in.
      - Plain probabilities again, please. That made my head spin.
      - I can't put that in a family newspaper. Drop the Q-values.
      - I deal in odds, not rewards. Go back to plain talk.
      - Meaningless to the board. Give it to us in percentages from now on.
      - I regret asking for Q-values. Plain English again.
      - Less like a laboratory report from now on, please.
      - These Q things are Chinese for me. Speak with normal percents from now.

  - intent: style
    metadata: {scenario: navigation, detail: human}
    examples: |
      - drop the technical stuff
      - make your answers friendlier
      - percentages from now on
      - less maths
      - speak human
      - turn off the geek talk
      - go back to the easy explanations
      - enough with the Q numbers
      - honestly nought point six six means nothing to me so just say how many times out of a hundred from now on
      - Explain with the words of every day.
      - I like better the percent, not Q.
      - less technicl
      - normal langauge plz
      - so without all the uh jargon
      - Goodness, Q-this and Q-that. Go back to ordinary chances.
      - My readers won't know a Q-value from a barcode. Use percentages from now on.
      - That's enough jargon, thanks. Everyday wording from here.
      - stop with the q stuff, talk normal
      - Switch back to probabilities please.
      - Please, speak normal from now, here are children.
      - ok no more Q stuff, it's making my head hurt
      - My friend isn't following, switch back to percentages.
      - I drove a bus for a living. Leave out the Greek letters from here on.
      - Oh heavens, no more decimals. Talk to me like a person.
      - My readers won't stand for that. Plain words from here on.
      - That's an awful lot of numbers. Just talk to me normally from here on.
      - I'm a midwife, not a mathematician. Drop the Q business from now on.
      - She's seven, so no more decimals from here on, please

  - intent: style
    metadata: {scenario: arm, detail: introspection}
    examples: |
      - can you use the introspection approach
      - Select the introspection estimator.
      - Change please on introspection.
      - intraspection pls
      - I can hardly pronounce it, but the one called introspection is the method that I'd like you to use from here

  - intent: style
    metadata: {scenario: island, detail: introspection}
    examples: |
      - use the introspection estimator
      - switch to introspection
      - use introspection
      - introspection please
      - work the chances out from your Q-values by introspection
      - change the estimator to introspection
      - go introspective
      - switch to the introspection-based estimator
      - derive the chances from your Q-values from now on
      - Please make with introspection method.
      - introspecton mode
      - um do the intro introspection one
      - I'm told the interesting part of the paper is where the chance is worked out by introspection, so please switch to that
      - Right, next condition: introspection-based.
      - can u use the introspection thingy now
      - Change over to introspection. I want to see how it behaves.
      - Good. Keep to introspection estimates for the rest.
      - For my thesis I need the introspection one, change to it please.
      - I read about the introspection one in a paper. Use it from now, please.

  - intent: style
    metadata: {scenario: navigation, detail: introspection}
    examples: |
      - introspective estimates please
      - set your method to introspection
      - let's hear the odds by introspection instead
      - I want that you use the introspective way.
      - use intro spection
      - okay change to uh introspection
      - Okay. From now on answer with the introspection estimator.
      - Let's try the introspective method for a while.
      - I'm curious about the Q-based transform, so switch over to introspection.
      - Set the estimator to introspection, if you would.
      - Enough of the exact ones. Introspection from here.
      - Give me the introspection-based numbers from now on.
      - The pessimist interests me. Answer with introspection from here on.

  - intent: style
    metadata: {scenario: arm, detail: lay}
    examples: |
      - I'm no expert
      - newbie here
      - computers are a mystery to me
      - this is my first time hearing about machine learning
      - I am beginner in robot things.
      - not a techy persn
      - I should warn you that I can barely work the television remote, never mind understand artificial intelligence
      - yeah i'm uh clueless about tech
      - I'm bringing over thirty seven-year-olds, so pitch it for beginners.
      - Whoa there. We're in Year 3, please talk to us like beginners.

  - intent: style
    metadata: {scenario: island, detail: lay}
    examples: |
      - I am a beginner
      - I'm not an expert
      - I'm a plumber, I know nothing about robots
      - I'm new to all this
      - I'm just a nurse, none of this is my field
      - treat me as a novice
      - I have no background in AI
      - beginner mode
      - I'm only ten
      - assume I know nothing
      - I'm a layperson
      - I'm a retired baker and computers are a mystery to me
      - I'm a beginner
      - I don't know anything about AI
      - I'm not a technical person
      - total novice here
      - I am not expert, only tourist.
      - im new to all ths
      - I left school at fifteen and have never owned a computer, so you'll have to bear in mind that I'm starting from nothing
      - um i'm not really a a science person
      - Oh my. Do assume I'm a total novice.
      - None of us has studied AI, so go gently.
      - I'm just a member of the public.
      - Sorry, I'm no expert, whatever my badge says.
      - Pitch it for an amateur from here on.
      - You've lost us both, I'm afraid. Talk as if we're in Year 3.
      - I teach history, not computing. Please pitch it for a beginner.
      - Please speak to me like to a grandmother, I know zero of computers.
      - Steady on, I left school at fifteen and I'm no mathematician.
      - You're talking to a retired dinner lady here, not a professor.
      - I'm a solicitor with no science at all, so go gently.
      - Whoosh, right over my head. I'm a florist, go easy on me.
      - I should say I'm from the features desk and have no maths at all.

  - intent: style
    metadata: {scenario: navigation, detail: lay}
    examples: |
      - I'm just an ordinary visitor with no background in this
      - I'm only eight and I haven't learned about robots
      - I'm a layperson.
      - I have no knowledges of informatics.
      - complete begginer
      - My field is medieval history, about as far from robots as you can get, so treat me as an absolute newcomer
      - so i've never like studied any of this
      - I was a dinner lady for thirty years, I know nothing of computers.
      - Bear in mind we're all complete beginners in this group.
      - I cover arts, not science, so treat me as a layman.
      - im only 9 i dont know robot stuff
      - I run the building, I'm not a technical person.
      - Please less decimals, I am a simple cook, not engineer.
      - I left school at fourteen, love, so go easy on me from here on.
      - I am grandmother and I know nothing of computers, so be gentle.
      - First-year student here, no ML yet, so go gently.
      - Please, I am a cook, not mathematician. Talk to me like to a beginner.
      - Before we begin, I know zero about informatics, so easy words please.
      - Be gentle with me, I'm eighty-one and don't do computers.
      - I should say I'm just a mum on a day out, I know nothing about computers

  - intent: style
    metadata: {scenario: arm, detail: learning}
    examples: |
      - estimator: learning
      - could you go over to the learning-based method
      - I'd like the P-table estimates.
      - Use the way which is called learning.
      - swap 2 learning
      - We've heard what the other methods say, so for completeness let's have your answers by the learning approach now

  - intent: style
    metadata: {scenario: island, detail: learning}
    examples: |
      - use the learning estimator
      - switch to learning-based
      - use learning
      - use the learned P-values
      - learning-based estimates please
      - change the estimator to learning
      - use the learning-based estimator
      - switch to learning
      - give me the learned probabilities instead
      - Please take the learning method.
      - lerning estimator
      - uh the learning based one please
      - The sign says you can also learn the chance as you go along, like a second table, and I'd like you to use that one
      - try the learning one now
      - For the next few answers go by the learned estimate.
      - Swap to the learning estimator, it's the one in my thesis.
      - Fine. Select the learning-based approach.
      - The 93 was closest. Report that learning estimator from here on.

  - intent: style
    metadata: {scenario: navigation, detail: learning}
    examples: |
      - learning mode for the chances
      - answer from your P-values from now on
      - change the estimator to the learning one
      - I prefer estimation of learning type.
      - use learnign based
      - so try it with the the learning approach
      - Thanks. Now switch to the learning-based estimator.
      - Use the probabilities you learned in training from here on.
      - Let's have the learning method next, I've noted the others.
      - Put yourself on the P-value estimator, please.
      - Hm, okay. Learning-based from now on.
      - Switch to the learning estimator, I want to watch it drift.

  - intent: style
    metadata: {scenario: arm, detail: memory}
    examples: |
      - set the estimator to memory
      - can you answer using the memory approach
      - Let's have the memory-based probabilities.
      - Change for the memory calculation.
      - swtich to memory
      - Of the ways of working it out listed on that panel, the memory one sounds most sensible to me, so use that
      - For curiosity, put me anyway the one from memory.
      - I prefer form to theory, quote me from memory from now on.

  - intent: style
    metadata: {scenario: island, detail: memory}
    examples: |
      - use the memory estimator
      - switch to memory
      - use memory
      - go by your memory of past episodes from now on
      - memory-based estimates please
      - change the estimator to memory
      - answer with the memory method
      - use the memory-based estimator
      - base your chances on what you remember
      - Please use method of memory.
      - memmory estimator pls
      - um the memory one use that
      - I'd trust it more if you simply counted how your past tries went, so change over to the memory method
      - ok now the memory one
      - Base your numbers on remembered episodes from now on.
      - Good, got that down. Change to memory-based.
      - Would you use the memory approach for a bit? My student asked.
      - I like the memory one, it's bigger. Use that one.
      - Anyway I am curious. Use from now the memory one.
      - I'm a great believer in experience. Go by memory from now on.
      - With n at 52 thousand I'll trust the counts. Use memory.
      - I trust experience. Give me the memory ones from now on.
      - I trust a ship's log over theory. Use the memory one from here on.
      - Even so, I prefer empirical data. Use the memory one from now.

  - intent: style
    metadata: {scenario: navigation, detail: memory}
    examples: |
      - memory mode
      - give me the odds from your episodic memory from now on
      - estimate by counting past runs instead
      - I want the estimation by memory.
      - use memry based
      - okay go with uh memory based numbers
      - Interesting. Now use the memory-based estimator instead.
      - From here, answer from your counts of past runs.
      - I trust experience more than sums. Switch to the memory method.
      - Let's go over to episodic memory for the figures.
      - Memory estimator next, please, for comparison.
      - I trust counts. Report the memory figures from here on.
      - Before I liked it more. Return to the numbers from your memory.

  - intent: style
    metadata: {scenario: arm, detail: mixed}
    examples: |
      - mixed mode
      - include both your observations and your probabilities
      - Blend state-based and goal-based reasons.
      - Make explanation with state plus chance.
      - use a mixtur of both
      - Either sort on its own feels like half an answer, so from now on give me what you're holding along with the chances

  - intent: style
    metadata: {scenario: island, detail: mixed}
    examples: |
      - give mixed reasons
      - use both kinds of reason
      - I want both the odds and what you see in your answers
      - combine the two kinds of explanation
      - mix chances and surroundings
      - mixed explanations please
      - give me both kinds of reason
      - use mixed explanations
      - combine what you see with your chances
      - Please explain with the two, state and goal.
      - mixd style
      - um both like the odds and what you see
      - I liked hearing about the surroundings and I liked the percentages too, and I don't see why I should choose, so do both
      - Fine. Now the mixed explanations, please.
      - I'd like your reasons to have the view as well as the figure.
      - Blend the two types of explanation from now on.
      - Put what's around you alongside the odds in your reasons, it helps me.

  - intent: style
    metadata: {scenario: navigation, detail: mixed}
    examples: |
      - mix the two styles
      - tell me the situation and the odds each time
      - switch to the combined explanation
      - I want both together, the seeing and the chance.
      - both typs of reasons pls
      - so do the the mixed one
      - Oh, both kinds of reason if you don't mind, the odds and what you see.
      - Give me the surroundings and the percentage each time you explain.
      - Half the class likes numbers and half doesn't, so mix the two sorts of reason.
      - Why choose? Use state and goal reasons together.
      - can u explain with chances AND what u see

  - intent: style
    metadata: {scenario: arm, detail: state}
    examples: |
      - give your reasons in terms of what you're holding
      - state-driven explanations please
      - Refer to your observations when explaining, rather than probabilities.
      - Use the state for explain, no chance numbers.
      - use the stait style
      - I'd follow better if your reasons were about the cube and the table in front of you, so do them that way

  - intent: style
    metadata: {scenario: island, detail: state}
    examples: |
      - give state-based reasons
      - explain by what you see
      - explain using your surroundings
      - base your reasons on what you observe
      - leave out the odds and tell me what you see as the reason
      - state-based explanations please
      - from now on justify things by what's around you
      - I want reasons based on what you see
      - justify your moves by your surroundings
      - explain in terms of what you see
      - use state-based explanations
      - give reasons from your position, not the odds
      - Explain by the situation around you, please.
      - state basd answers
      - uh reasons from from what you can see
      - Numbers don't do much for me, so when you explain a move I'd prefer to hear about where you were and what was nearby
      - Let your reasons be about the sea and the edges rather than the odds.
      - For the second condition I need feature-based explanations.
      - That's too abstract. Justify your moves by what's nearby.
      - Could you give your reasons in terms of where things are? It reads better.
      - Numbers don't land with my pupils. Give your reasons by what's around you from now on.
      - The percents don't convince me. Explain with what you see around, from now.

  - intent: style
    metadata: {scenario: navigation, detail: state}
    examples: |
      - base your reasons on the room you're in
      - switch to state style
      - from now on justify moves by what you observe
      - I want reasons with what you are seeing.
      - explain by wat u see
      - so like use your surroundings for the reasons
      - The children can't do percentages yet. Give reasons by what you can see.
      - From here on, explain yourself by what's in the room.
      - Numbers go over my head, dear. Use your surroundings when you give reasons.
      - Interesting. Now switch to state-based reasons.
      - explain using stuff u can see from now on
      - Numbers aside, give your reasons by what's in the room from now on.

  - intent: style
    metadata: {scenario: arm, detail: technical}
    examples: |
      - go full technical
      - I want Q-values
      - express your reasons as discounted returns
      - engineer's version please
      - Kindly adopt a more technical register.
      - give me the hard numbers from the value function
      - no need to keep it simple, use the jargon
      - values rather than percentages
      - talk shop to me
      - turn on the technical explanations
      - can you phrase things more scientifically
      - let me see the Q-table entries in your answers
      - I'm trying to debug something similar at home and chances of success don't help me much, so I'd like you to answer in action values
      - Use the technical wording, and don't worry about the children, they've gone off to look at the rocket anyway
      - We've had the version for visitors, which was charming, and now I'd like to hear the one you'd give at a conference.
      - Answer in technical way, please.
      - Not simple, I want professional explanation.
      - b more technicle
      - swich to technical
      - like the the nerd version with the q numbers
      - uh raw values please not percent
      - crank up the technicality
      - In that case explain with the table's scores from here on.
      - I'm an engineer by training, so keep it at that level of detail.
      - Now we are talking! Keep on with this technical language.

  - intent: style
    metadata: {scenario: island, detail: technical}
    examples: |
      - I know what a probability is, give me the Q-values instead
      - percentages tell me little, could you use Q-values from now on
      - be more technical
      - use Q-values
      - talk in Q-values
      - technical
      - skip the baby talk and give me the raw values
      - show me action values
      - give me Q-values from now on
      - drop the percentages, I want Q
      - nerd mode
      - technical mode
      - switch to technical style
      - use the jargon
      - don't dumb it down
      - answer with expected returns
      - I'd prefer the technical version
      - more technical please
      - raw numbers instead of chances
      - Use cue values.
      - answer with Q-values from now on
      - I want the raw numbers, not percentages
      - Please report state-action values in your explanations.
      - talk to me like an engineer
      - switch to the nerdy version
      - use the proper jargon
      - can I have expected returns instead
      - show the underlying values when you answer
      - The percentages are all very nice for the general public, but I'd like to see what's really in the table, so give me Q-values from here on
      - Go technical, please, because I've brought my students along specifically to hear what this sounds like without the sugar coating
      - I keep feeling that you're translating for my benefit and I'd rather you didn't, just use the actual learned values
      - Please speak more technic.
      - I prefer the answer with Q value.
      - Can you explain in scientific manner?
      - more techincal pls
      - give me the cue values
      - um can you do like the technical version
      - so yeah use the the q values instead
      - less fluff, more maths
      - ooh do the nerdy mode
      - Fine so far. Now give it to me in raw Q-values.
      - My sixth-formers can cope. Be technical.
      - I'd sooner have Q-values than percentages from now on.
      - I was an instrument tech at the refinery, so keep it technical from here.
      - Now we're talking. Stick to Q-values from here on.

  - intent: style
    metadata: {scenario: navigation, detail: technical}
    examples: |
      - technical answers please
      - put that in terms of Q
      - I'd prefer the reinforcement learning terminology
      - drop the plain talk and give me values
      - Use the formal, quantitative style.
      - say it the way you'd say it to a programmer
      - geek mode on
      - quote your action values
      - make it more rigorous
      - let's have the under-the-hood numbers
      - explain it in RL terms
      - stop simplifying
      - My colleague here builds these things and he's rolling his eyes at the friendly version, so could you switch to the technical one for him?
      - I read that there are two ways you can answer, one for ordinary folk and one with the Q numbers, and I want the second sort
      - it's fine you won't scare me I like decimals so from now on answer with the real internal values
      - Use please the technical language.
      - I want listen the Q-values version.
      - More mathematic explanation is better for me.
      - tecnical mode
      - use queue values
      - show qvalues insted
      - er give it to me more more technically
      - okay switch to uh technical
      - same answer, but in Q-values
      - Percentages are for visitors. Switch to Q-values.
      - Thanks, but I'd like the technical version from now on.
      - Answer in action values, I want to check them against my own.
      - Now we're talking. Keep it at this level.
      - I am master student in informatics, you may give me the Q-values from now.
      - Good, that's my language. Stick to Q-values in your answers.
      - Dev here. Raw values please, no friendly wording.
      - I can take decimals, give me the technical version from now on.

  - intent: style
    metadata: {scenario: arm, detail: verified}
    examples: |
      - go over to verified
      - only exact odds from here
      - Use the mathematically exact method.
      - Give me true probability, no estimation.
      - true valeus only pls
      - Since the other three are apparently just guesses of one sort or another, let's stick to the verified one
      - Then stick with the trustworthy one, the verified.
      - Unaudited figures are no good to me, go back to the checked ones.

  - intent: style
    metadata: {scenario: island, detail: verified}
    examples: |
      - use the verified estimator
      - give me exact numbers from now on
      - use verified
      - switch to verified
      - use the true probabilities
      - back to the exact estimator
      - use the verified numbers
      - give me the true probabilities from now on
      - switch to exact
      - Please use the real exact calculation.
      - verifed mode
      - uh the exact ones use the exact ones
      - Estimates are all very well, but if you're able to compute the true chance then I'd rather you always gave me that
      - Oops, I didn't mean to change that. Go back to the exact numbers.
      - That wasn't meant to stick. Return to the verified figures, please.
      - no no, put it back to exact
      - I only wanted a peek. Use the exact chances again.
      - Switch back to the true figures. My mistake.
      - ugh i didnt ask for that mode. exact figures pls
      - Enough of the estimates, revert to the verified ones.
      - Please restore the exact probabilities.
      - I wasn't asking for a new default. Exact figures again, please.
      - hey why'd u switch, go back to exact
      - use the real exact ones now
      - Right. Ground truth from here on, please.
      - Those estimates wobble too much. Verified mode.
      - Return to the verified estimator, I've seen what I needed.
      - Unvalidated figures are no use to me. Use the exact ones from here on.
      - Hmm, I don't like without checking. Put back the verified numbers.
      - I don't like unchecked things. Give me from now the checked numbers.
      - Stick with the trustworthy one, then, the verified.

  - intent: style
    metadata: {scenario: navigation, detail: verified}
    examples: |
      - verified estimator please
      - I want ground truth, not approximations
      - answer with the exactly computed chances
      - I prefer the verificated values.
      - use the exsact figures
      - so switch to like the true numbers
      - I never asked you to switch. Back to verified, please.
      - Sorry, my fault. Could you go back to giving exact values?
      - change back to the exact ones
      - That was a one-off. From here on use the exact figures again.
      - Drop the memory estimates and return to the exact chances, thanks.
      - whoops. back to the verified numbers
      - Oh, I didn't want that changed. Put the verified figures back.
      - That's not what I intended. Resume using the exact values.
      - Enough guessing. Use the verified figures from now on.
      - This goes to the board, so switch to the exact numbers.
      - Thanks, that's the estimators done. Back to verified.
      - I can only print checked figures. Use the verified ones.
      - Go over to the exact calculation, dear, if it's no bother.
      - Well, stick to the verified one then and never mind the others.
