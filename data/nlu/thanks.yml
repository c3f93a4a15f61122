version: "3.1"

nlu:
  - intent: thanks
    metadata: {scenario: arm}
    examples: |
      - cheers for that
      - aha, gotcha
      - thankyou robot
      - Most enlightening, thank you.
      - um cool thanks yeah
      - My son has not sat still for anything all day and he's been glued to you for ten minutes, so a big thank you from me
      - neat
      - okay I follow now
      - Thanks, it was helping me much.
      - that's exactly what I wanted to know

  - intent: thanks
    metadata: {scenario: island}
    examples: |
      - thanks
      - thank you
      - I see
      - ta
      - ta very much
      - cheers
      - much obliged
      - thanks a lot
      - that makes sense
      - got it
      - oh I get it now
      - fair enough
      - cool
      - thank you, that makes sense
      - oh I see
      - thnak you
      - Many thanks for your explain.
      - ah okay okay that's clear now thanks
      - I came in thinking this would be a gimmick but that was a properly good answer and I'm grateful for it
      - Now I am understanding, thank you very.
      - ta muchly
      - I owe you one
      - thx a bunch
      - I am thanking you
      - Okay, that's more convincing than I expected. Thanks.
      - Cheers, that clears up the 2.7%.
      - Useful figures, thank you.

  - intent: thanks
    metadata: {scenario: navigation}
    examples: |
      - thank you so much
      - that helps
      - ty
      - Ah, so that's the reason.
      - I appreciate the explanation.
      - oh right yeah makes sense
      - You are very kind for answer me.
      - tanks a lot
      - You've been more patient with my silly questions than anyone at the phone shop ever was, so thank you, truly
      - understood
      - that clears it up
      - cheers, that clears it up
      - I'm indebted to you
      - fanks
      - ah, the penny's dropped
      - appreciate it, pal

  - intent: thanks
    metadata: {scenario: arm, detail: praise}
    examples: |
      - great answer
      - You're good at this!
      - Very good work, my compliments.
      - grate job
      - kudos
      - lovely sorting
      - nice grab
      - perfect, every cube in its place
      - you rock
      - What an elegant bit of engineering you are.
      - gold star for you
      - clap clap clap
      - You work very good, I admire.
      - thats sick, goated robot
      - neatly done
      - fantastic job little arm
      - amazin
      - I spent years on a packing line and I'd have been glad of a workmate as tidy as you
      - oh well played
      - best thing we've seen all day
      - not bad at all
      - wow so so clever
      - the kids think you're wonderful
      - that drop was spotless
      - good on you
      - hats off
      - you smashed it
      - take a bow
      - chapeau
      - nicely played

  - intent: thanks
    metadata: {scenario: island, detail: praise}
    examples: |
      - yaaay you did it
      - woohoo
      - wow
      - oh it made it
      - aren't you clever
      - aren't you a sweetie
      - ha, brilliant
      - well done
      - nicely explained
      - good explanation
      - clever robot
      - nice one
      - good job
      - brilliant
      - clever robot!
      - well done!! you made it
      - yay
      - woohoo you did it
      - what a clever little thing you are
      - good robot
      - nice move
      - that was amazing
      - gg
      - You are very intelligent robot, congratulations.
      - hooray
      - ur so smart
      - Beautifully done.
      - I was quite sure you'd end up in the water and you proved me wrong, so hats off to you
      - wel done
      - oh wow that's that's really good
      - ten out of ten
      - you're my favourite robot
      - attaboy
      - way to go!
      - smashing
      - that was a smart way round
      - look at you go, superstar
      - what a legend
      - pure dead brilliant
      - most commendable
      - very good you are
      - nailed itt

  - intent: thanks
    metadata: {scenario: navigation, detail: praise}
    examples: |
      - good job finding it
      - impressive
      - bravo little fellow
      - congratulations
      - you nailed it
      - good choice of door
      - Splendid work.
      - who's a clever boy then
      - awesome
      - you're a genius
      - Bravissimo, very nice walking!
      - big W robot
      - so proud of you
      - that was slick
      - gud job robot
      - I get lost in my own doctor's surgery, so I think you did that marvellously
      - yesss get in
      - three cheers for the robot
      - um yeah nice that was great
      - excellent navigating
      - you're doing really well
      - legend
      - top marks
