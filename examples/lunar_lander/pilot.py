"""A controller for LunarLander with no learning in it: lean toward the pad, and sink gently."""

NOTHING, LEFT, MAIN, RIGHT = range(4)


def act(observation):
    x, height, drift, climb, tilt, spin, *legs = map(float, observation)
    if any(legs):
        return MAIN if climb < -0.15 else NOTHING
    lean = max(-0.35, min(0.35, 0.5 * x + drift))
    turn = 0.5 * (lean - tilt) - spin
    too_fast = -climb - (0.12 + 0.35 * max(height - 0.5 * abs(x), 0))
    if too_fast > abs(turn):
        return MAIN
    if abs(turn) > 0.05:
        return LEFT if turn > 0 else RIGHT
    return NOTHING
