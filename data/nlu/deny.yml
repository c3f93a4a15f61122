version: "3.1"

nlu:
  - intent: deny
    metadata: {scenario: arm}
    examples: |
      - no robot
      - you've got it wrong
      - absolutely not
      - nope neither
      - er no sorry no
      - No, is mistake.
      - hardly
      - It's a fair guess, and I can see how you got there from what I said, but no
      - I'd say no
      - none of the above
      - false
      - no, something else
      - not that one either
      - nooo wrong
      - that's a no from me
      - I don't mean that, no
      - not in the slightest
      - nuh-uh
      - by no means
      - thanks but no thanks
      - no no, other thing
      - nahh m8
      - I think not
      - No, don't drop it yet.
      - Neither, you've already answered it.

  - intent: deny
    metadata: {scenario: island}
    examples: |
      - no
      - nope
      - neither
      - no thanks
      - nah
      - no way
      - not that
      - not really
      - wrong
      - neither of those
      - none of them
      - negative
      - n
      - no no
      - not at all
      - never mind
      - forget it
      - nuh uh
      - naw
      - no that's not it
      - noo
      - uh no not that
      - none of those
      - incorrect
      - Is not this, no.
      - definitely not
      - no no no
      - not on your nelly
      - no chance
      - wide of the mark
      - I must respectfully decline
      - no is not this
      - not a bit of it
      - No, stay put, it was only a question.
      - Neither, you've got the wrong end of the stick.
      - no don't do it she's only asking
      - No, no, nothing of the sort.
      - Neither of those, I'm afraid. Never mind.
      - neither, thats not what i asked
      - Neither of those, no.
      - Neither of those, sorry.
      - No no, I did not want that.
      - None from the two, you misunderstood me.
      - No, neither, sorry.

  - intent: deny
    metadata: {scenario: navigation}
    examples: |
      - no thank you
      - neither one
      - Certainly not.
      - nop
      - um no i don't think so
      - Not one and not the other.
      - way off
      - I'm afraid not
      - You've offered me two things there and I'm sorry to say that I didn't mean either of them
      - not quite
      - that isn't right
      - niether
      - both wrong
      - no, forget it
      - no way jose
      - I'll pass
      - nae
      - far from it
      - No no, don't, I was only asking.
      - Neither, dear, I must have muddled you.
      - nope not either of them
      - No, not yet, Grandma's still coming.
      - No, I was only asking, don't move.
      - no no, not one and not the other
      - sorry, no thanks
