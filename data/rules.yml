version: "3.1"

rules:
  - rule: A request for information never moves the robot
    steps:
      - or:
          - intent: why
          - intent: why_not
          - intent: what_if
          - intent: follow_up
          - intent: chance
          - intent: risk
          - intent: duration
          - intent: plan
          - intent: confidence
          - intent: goal
          - intent: where
          - intent: history
          - intent: why_ended
          - intent: when
          - intent: abilities
          - intent: compare
          - intent: places
          - intent: would_change
          - intent: review
          - intent: record
          - intent: optimal
          - intent: exploring
          - intent: slipping
          - intent: shortfall
          - intent: locate
          - intent: check
          - intent: switch
          - intent: several
          - intent: more
      - action: action_answer

  - rule: Nor does talk about the talk, or about anything else
    steps:
      - or:
          - intent: style
          - intent: greet
          - intent: thanks
          - intent: goodbye
          - intent: out_of_scope
          - intent: nlu_fallback
      - action: action_answer

  - rule: An order may, and so may the reply to an offer
    steps:
      - or:
          - intent: step
          - intent: command
          - intent: reset
          - intent: stop
          - intent: affirm
          - intent: deny
          - intent: choose
      - action: action_act

  - rule: A door opens a conversation
    steps:
      - intent: opened
      - action: action_welcome

  - rule: A real robot reports on its walk
    steps:
      - intent: walked
      - action: action_report_walk
