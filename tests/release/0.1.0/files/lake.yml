# A Gymnasium world with a table of transitions, and an agent that is a file of Q-values.
python: python
timeout: 300
world:
  gymnasium: FrozenLake-v1
  options: {desc: [SFF, FHF, FFG], is_slippery: no}
  slip: 0.2
move_limit: 7
actions: [left, down, right, up]
success: {final_reward_above: 0}
failure: {states: [6]}
agent: {q_table: lake.csv, explore: 0.1}
