# A robowhy scenario. Paths are relative to this file.
# Every key is described in docs/scenario-files.md.
format: 1
goal: reaching the present              # Completes "a 70% probability of ...".

# python: .venv/bin/python              # Your own interpreter.
# Chances in this world are exact.
world:
  gymnasium: FrozenLake-v1              # An id, or module:name.
  # options: {}                         # Arguments for making it.
# move_limit: 100                       # Replaces its own limit.

# What counts as success. Give one of:
#   {final_reward_above: 0}  {states: [15]}  {info: is_success}  {survive: true}
success: {final_reward_above: 0}

agent:
  train: {algorithm: q-learning, episodes: 50000, gamma: 0.99}  # Train a table here.
  # q_table: q.csv                      # Or load one: .csv, .json, .npy or .npz.
  # callable: "my_agent:act"            # Or call a function: observation in, action out.
  # sb3: model.zip                      # Or load a Stable-Baselines3 DQN or PPO.
  # vec_normalize: statistics.pkl       # With sb3, if it was trained with them.
  # explore: 0.1                        # How often it moves at random. Default 0.

# A name for each action, in the environment's order. For your own wording, write:
#   actions:
#     jump: {do: jump over the gap, synonyms: [leap, hop]}
actions: [left, down, right, up]

# Words for visitors, all optional.
# title: My robot
# introduction: A robot has to find its way home.
# endings: {success: reach the goal, failure: fall into a hole}
# states: {0: at the start}
