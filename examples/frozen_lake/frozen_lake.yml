goal: reaching the present
world: {gymnasium: FrozenLake-v1, options: {map_name: 4x4}}
agent: {q_table: q.csv}
actions: [left, down, right, up]
success: {final_reward_above: 0}
variants:
  dry ice: {options: {is_slippery: false}, synonyms: [not slippery]}
