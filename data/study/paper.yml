# The study of section III-B of Cruz, Young, Dazeley and Vamplew, "Evaluating Human-like
# Explanations for Robot Actions in Reinforcement Learning Scenarios", IROS 2022, arXiv 2207.03214.
# Its stimuli are staged: each move is forced, and its figures are those that the paper printed.
title: How useful are a robot's explanations?

# The paper does not print its consent form. Replace this with the one that your ethics board
# approved, and say who you are in `contact`.
consent: |
  You are invited to take part in a research study. You will see pictures of robots at work, read
  how each robot explains one of its moves, and rate that explanation. There are no right or wrong
  ratings. Please allow about 12 minutes.

  We store your answers and when you gave them. If you came from a recruiting site, we
  also store the IDs that it sends, so that you can be paid. We do not store your name or your IP
  address. A cookie lets you go on where you left off.

  Taking part is voluntary. You may stop at any time by closing this page, and you may ask the
  researcher to erase your answers.

  By beginning, you confirm that you are at least 18 years old and agree to take part.

conditions: [technical, human]
assignment: independent

scenarios:
  - scenario: island
    situations:
      - paper: island-east
      - paper: island-south
  - scenario: navigation
    situations:
      - paper: navigation-right
      - paper: navigation-straight
  - scenario: arm
    situations:
      - paper: arm-right
      - paper: arm-grab
  - scenario: nao
    situations:
      - paper: nao-straight
      - paper: nao-left
