# Needs Box2D: pip install box2d
world: {gymnasium: LunarLander-v3}
agent: {callable: "pilot:act"}
success: {final_reward_above: 0}  # Coming to rest earns 100, and a crash -100.
