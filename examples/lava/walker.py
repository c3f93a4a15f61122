"""Crosses MiniGrid's LavaGap by sight alone: east when it can, and along the lava when it can't."""

LEFT, RIGHT, FORWARD = range(3)
EAST, SOUTH, WEST, NORTH = range(4)
WALL, LAVA = 2, 9


def act(observation):
    kinds, facing = observation["image"][:, :, 0], observation["direction"]
    ahead, left, right = (kinds[x, y] not in (WALL, LAVA) for x, y in ((3, 5), (2, 6), (4, 6)))
    if facing == EAST:
        return FORWARD if ahead else RIGHT if right else LEFT
    if facing == SOUTH:
        return FORWARD if ahead and not left else LEFT
    if facing == NORTH:
        return FORWARD if ahead and not right else RIGHT
    return LEFT
