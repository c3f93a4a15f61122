# An agent that is a function, and draws its actions by their probabilities.
world: {gymnasium: "robots:Ledge"}
move_limit: 6
actions: [creep, leap]
success: {states: [3]}
failure: {reward_below: -5}
agent: {callable: "robots.py:leap_sometimes", returns: probabilities, sample: true}
