version: "3.1"

nlu:
  - intent: choose
    metadata: {scenario: arm, detail: "1"}
    examples: |
      - one please
      - 1st
      - I'll go with the first reading
      - The first, if you'd be so kind.
      - not the second, the first
      - I choose number first.
      - the one you began with
      - The first, the one about this round.

  - intent: choose
    metadata: {scenario: island, detail: "1"}
    examples: |
      - 1
      - the first one
      - first
      - one
      - 1.
      - option 1
      - number one
      - the former
      - former please
      - the first
      - first one please
      - I meant the first
      - the 1st
      - number 1
      - the first thing you said
      - go with the first option
      - I meant the former
      - the frist
      - First one is what I want say.
      - The first thing you said, the looking back one.
      - The first, how often you succeed.
      - first one, the odds
      - The former, your goal.
      - Oh, the first, please. The route.
      - 1st, where u are
      - The first, whether that's so now.

  - intent: choose
    metadata: {scenario: navigation, detail: "1"}
    examples: |
      - your first guess was it
      - um the first the first one yeah
      - option a
      - Both are interesting, now that you mention it, but what I was really after was the first of the two
      - the earlier of those two
      - Your chances, the first option.
      - The first of those, the plan.
      - The first, the risks.
      - Number one, the two moves.
      - The first one, your plan. Thanks.
      - The first, the shortest way. Cheers.
      - Oh, either would do, but let's have the first.
      - Both, really. Begin with the first one.
      - I'd like the two of them, dear, so start with the first.
      - both lol, first one first
      - I've got all afternoon, so the first to begin with.
      - The first, if it's no trouble. My bus isn't till four.
      - Hm, good question. The former.

  - intent: choose
    metadata: {scenario: arm, detail: "2"}
    examples: |
      - two please
      - 2nd
      - let's have the later one
      - The latter of the two, thank you.
      - second option's what I asked
      - Number two is correct for me.
      - the ladder one not the former
      - The second, how sure you are.

  - intent: choose
    metadata: {scenario: island, detail: "2"}
    examples: |
      - 2
      - the second one
      - second
      - two
      - 2.
      - option 2
      - number two
      - the latter
      - latter please
      - the second
      - second one please
      - I meant the second
      - the 2nd
      - b
      - number 2
      - the other one
      - go with the second option
      - secnod one
      - I am meaning the second.
      - No, the second of those, please.
      - The second, the bit about exploring.
      - second one, the plan
      - The second please, why you move at random.
      - Number two, the dangers.
      - the latter, about the shortest way
      - Oh, the second, dear. The ponds.
      - 2nd, the random stuff
      - The second, the one about mistakes.
      - uh second, my odds

  - intent: choose
    metadata: {scenario: navigation, detail: "2"}
    examples: |
      - the last thing you said
      - uh no the second one second
      - I can see why you'd think it was the first, the way I put it, but it's actually the second I wanted
      - your second suggestion
      - The second thing you said, about the doors.
      - The second, your chances.
      - The second one, the slips.
      - Second, the goal. Sorry, I was unclear.
      - option two, the comparison
      - The latter, the random doors.
      - The second, dear, where the stairs are.
      - the second, how u learned
      - Oh, I don't mind really. The second, then.
      - The children are voting for the second one.
      - Ha, you do like a choice. The latter.
      - second one pls, i already know the first
      - The second, if you'd be so kind. I'm in no rush.

  - intent: choose
    metadata: {scenario: island, detail: "3"}
    examples: |
      - 3
      - the third one
      - third
      - three
      - option 3
      - number three
      - I meant the third
      - 3 please
      - Ooh, the third, I think.
      - Not those two, the third one.
      - let's have number 3
      - The third thing you offered, please.

  - intent: choose
    metadata: {scenario: island, detail: last}
    examples: |
      - the last one
      - last
      - the last option
      - I meant the last of those
      - the final one
      - last one please
      - Hm. Whichever you said last.
      - The one at the end of your list, dear.
      - ooh the last one
      - I'll take the final option, thanks.
      - The last thing you said, please.
      - err the last thing u said

  - intent: choose
    metadata: {scenario: navigation, detail: 2}
    examples: |
      - The second, please.
      - In for a penny. The second.
      - The second, let's see the strongroom.
      - the second lol
      - that second thing u said
      - Oh, the second of those, I think.
      - second one, where it is
      - Not the best place, the second, please.
      - The second, I already know the reason.
      - The second. Location of the hazard.
      - Give me the latter of those.

  - intent: choose
    metadata: {scenario: arm, detail: 2}
    examples: |
      - the latter one
      - that other thing u said, the 2nd
      - Second option, although you sort of just told me.
      - Second one is better for me, thank you.
      - The second, and then I must find my wife.
      - The option number two, please.
      - I take the second proposition.
      - ugh ok the second i guess

  - intent: choose
    metadata: {scenario: navigation, detail: 1}
    examples: |
      - The former, if you would.
      - that first thing u offered
      - The first, and keep it short.
      - The first, please.
      - I prefer the first proposition.
      - Option one, s'il vous plaît.
      - Lord, not the vault! The first.
      - The odds, obviously, the first.
      - I take first option, please.
      - Oh, the former, I think, dear.
      - The first, where each door goes.
      - I choose the first of the two.
      - ya first

  - intent: choose
    metadata: {scenario: island, detail: 2}
    examples: |
      - The latter, if you don't mind.
      - I take your second proposal.
      - She's holding up two fingers, so the second.
      - worst move lol, second
      - second, i meant restart
      - Second one, mate.
      - The falling over one, the second.
      - Second, I just want the number.
      - Second. Confessions sell papers.
      - Segundo, from zero again.
      - The thing of the highest, second.
      - second one, bring the bed there
      - I'll have the latter, thanks.
      - um the 2nd thing u said
      - 2nd one, what couldve happened
      - The second from these two, yes.
      - second option, where the danger is
      - Is the second that I need.

  - intent: choose
    metadata: {scenario: island, detail: 1}
    examples: |
      - umm the first one
      - The first. He loves a disaster.
      - The comparison, don't wipe anything.
      - The plan, if you'd be so kind. The first one.
      - first i guess
      - the failure modes, so first
      - The what-could-go-wrong one, that's my department.
      - The compare thing, the first.
      - How often you succeed, the first one.
      - The first. I never asked you to wheel anywhere.
      - The first one, please, love.
      - the first thing you said, the simple one
      - We'll have the former, thank you.
      - Oh, the first one please, love.
      - first one, the luck thing
      - lol a dialogue tree. option one
      - The first, dear.
      - first thing u said
      - yeah the 1st of those
      - uh 1st one pls
      - The first, please, dear.
      - 1st one, the quick route

  - intent: choose
    metadata: {scenario: arm, detail: 1}
    examples: |
      - the ETA one, first
      - How long, please, the parking runs out at three.
      - umm first one i guess
      - I take the first possibility, please.
      - The first one, dear.
      - I take the option one.
      - The first, and then we'll hand back to the studio.
      - Let's have the former, chief.
      - The first. Finish that one off.
      - The first one. Get that block out of the way.
      - first, just wrap up this cube
      - Number one, please. Complete only this piece.
      - The former. See that one through and no more.
      - Oh, the first will do nicely.
