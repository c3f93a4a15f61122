version: "3.1"

# Events that the host sends. No visitor's words are ever read as these.
intents:
  - opened
  - walked

slots:
  conversation:  # actions/dialogue/conversation.py, as JSON.
    type: any
    influence_conversation: false
    mappings:
      - type: custom

actions:
  - action_answer
  - action_act
  - action_welcome
  - action_report_walk

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
