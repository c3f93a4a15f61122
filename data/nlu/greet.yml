version: "3.1"

nlu:
  - intent: greet
    metadata: {scenario: arm}
    examples: |
      - hello mr arm
      - top of the morning to you
      - sup
      - A very good day to you.
      - hii robto
      - er hello there I suppose
      - Namaste robot ji
      - Just popped over from the dinosaur hall because we saw something moving and thought we'd come and say hi
      - afternoon
      - Hi, greetings to you from Brazil!
      - ello ello
      - hey hey good morning good morning
      - I bid you welcome, or rather hello, since I'm the visitor and you're the one who lives here
      - now then, hello
      - heyy
      - morning, sunshine
      - greetings to you, machine
      - hullo
      - Hiya, is this the tidying robot?
      - Hello arm, my twins want to meet you.

  - intent: greet
    metadata: {scenario: island}
    examples: |
      - hello can you hear me
      - is this on
      - is this thing working
      - anybody there
      - can you hear me robot
      - hey are you listening
      - heya little one
      - hello is it switched on
      - ey up
      - hiya pal
      - hello
      - hi
      - good morning
      - hey there robot
      - hiya
      - howdy
      - yo
      - good evening
      - hello robot
      - hey
      - morning!
      - nice to meet you
      - how are you
      - how are you doing
      - how's it going robot
      - hi there little explorer
      - good afternoon
      - hey robot
      - Greetings from class 4B!
      - um hi hello
      - Hello mister robot, I am new student, nice to meet.
      - We've come all the way from Dundee on the coach this morning and the children have been dying to meet you, so hello from all of us
      - evening all
      - hi hi is this on hello
      - Good morning, I am pleased for knowing you.
      - heyyy
      - ahoy there
      - how do
      - top of the morning
      - a very good afternoon to you
      - Good afternoon, little robot, we are visiting from abroad.
      - Morning! First customers of the day, I think.
      - Hiya, is this thing on?
      - Hello, we've come up from the south coast to see you.
      - hiii robot its me again
      - Oh, it talks! Hello there.
      - Well, hello, little one.

  - intent: greet
    metadata: {scenario: navigation}
    examples: |
      - Good evening, robot.
      - hallo nao
      - well hello there
      - alright mate
      - Pleased to make your acquaintance.
      - gud morning
      - oh hey there you are hi
      - Salutations!
      - I don't usually talk to machines, my daughter put me up to it, but here goes, good morning to you
      - Hello, I am first time here.
      - g'day
      - hey buddy nice to see you
      - hello again, it's me
      - high there robot
      - wotcher
      - howdy partner
      - salutations
      - yo yo
      - good day dear robot
      - hi there, just thought I'd drop in
      - Morning! Are you the one that delivers the books?
      - Hello there, we're the last group of the day.
      - Good afternoon. May I ask you a few things?
      - Oh, it talks! Hello.
      - Good morning, dear. My granddaughter said I must come and say hello.
      - Hello, I'm from the Gazette.
      - Say good morning, class. Good morning, robot!
      - Afternoon. I'm the duty manager.
