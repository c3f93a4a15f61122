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
      - thats not wat i ment
      - hardly
      - It's a fair guess, and I can see how you got there from what I said, but no
      - I'd say no
      - none of the above
      - false
      - no, something else
      - No no, I am not asking like that.
      - not that one either
      - nooo wrong
      - that's a no from me
      - I don't mean that, no
      - not in the slightest
      - nuh-uh
      - you misread me
      - by no means
      - thanks but no thanks
      - no no, other thing
      - nahh m8
      - I think not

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
      - that's not what I meant
      - you misunderstood me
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
      - you misheard me
      - you got me wrong
      - no that's not it
      - not what I meant
      - noo
      - No, you have not understood me.
      - uh no not that
      - No, and I don't blame you because I mumble, but that isn't what I was asking at all
      - none of those
      - incorrect
      - Is not this, no.
      - definitely not
      - no no no
      - that's not my question
      - not on your nelly
      - no chance
      - wide of the mark
      - that's not what I was getting at
      - I must respectfully decline
      - no is not this
      - not a bit of it

  - intent: deny
    metadata: {scenario: navigation}
    examples: |
      - no thank you
      - neither one
      - you misheard
      - Certainly not.
      - nop
      - um no i don't think so
      - Not one and not the other.
      - way off
      - I'm afraid not
      - You've offered me two things there and I'm sorry to say that I didn't mean either of them
      - not quite
      - that isn't right
      - No, I asked other thing.
      - niether
      - both wrong
      - I didn't say that
      - no, forget it
      - no way jose
      - wrong end of the stick
      - I'll pass
      - nae
      - far from it
      - I not meant that
      - you're barking up the wrong tree
