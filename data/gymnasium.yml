# What robowhy knows of the environments that come with Gymnasium, by their class: the names of the
# actions in order, the rule of success to suggest, R^T of Eq. 3, and the name and cuts of each
# number of an observation. Their words are in vocabulary/worlds/.

- name: FrozenLakeEnv
  actions: [left, down, right, up]
  success: "final_reward_above: 0"

- name: CliffWalkingEnv
  actions: [up, right, down, left]
  success: "states: [47]"

- name: TaxiEnv
  actions: [south, north, east, west, pickup, dropoff]
  success: "final_reward_above: 0"
  total_reward: 20

- name: BlackjackEnv
  actions: [stick, hit]
  success: "final_reward_above: 0"
  readings:
    my total: [12, 17]
    dealer's card: []
    usable ace: []

- name: CartPoleEnv
  actions: [left, right]
  success: "survive: true"
  total_reward: 500
  readings:
    cart position: [-0.8, 0.8]
    cart speed: [0]
    pole angle: [0]
    pole speed: [0]

- name: MountainCarEnv
  actions: [left, coast, right]
  success: "final_reward_above: -2"
  readings:
    position: [-0.52]
    speed: [0]

- name: Continuous_MountainCarEnv
  success: "final_reward_above: 0"
  readings:
    position: [-0.52]
    speed: [0]

- name: PendulumEnv
  success: "return_above: -300"
  readings:
    height: [0, 0.9]
    side: [0]
    speed: [-1, 1]

- name: AcrobotEnv
  actions: [clockwise, rest, anticlockwise]
  success: "final_reward_above: -1"
  readings:
    upper link's height: [0]
    upper link's side: [0]
    joint's fold: [0]
    joint's side: [0]
    upper link's speed: [0]
    joint's speed: [0]

- name: MiniGridEnv
  actions: [left, right, forward, pickup, drop, toggle, done]
  success: "final_reward_above: 0"

- name: LunarLander
  actions: [nothing, left, main, right]
  success: "final_reward_above: 0"
  total_reward: 200
  readings:
    position: [-0.2, 0.2]
    height: [0.3]
    drift: [0]
    climb: [-0.3]
    tilt: [0]
    spin: [0]
    first leg: [0.5]
    second leg: [0.5]
