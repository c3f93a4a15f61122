# Needs MiniGrid: pip install minigrid
goal: reaching the green square
world: {gymnasium: "minigrid:MiniGrid-LavaGapS7-v0"}
agent: {callable: "walker:act", explore: 0.05}
success: {final_reward_above: 0}
endings: {success: reach the green square}
move_limit: 40
