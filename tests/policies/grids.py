"""Large grids as people draw them, from corner to corner."""

from random import Random


def field(size, hazards=0.0, walls=0.0, seed=0):
    rng = Random(seed)
    weights = 1 - hazards - walls, hazards, walls
    rows = [rng.choices(".H#", weights, k=size) for _ in range(size)]
    for near in range(9):
        rows[near // 3][near % 3] = rows[-1 - near // 3][-1 - near % 3] = "."
    return _marked(rows)


def halls(size, hall=10):
    """Square halls, with one door in each wall."""
    on_wall = [(at + 1) % hall == 0 and at < size - 1 for at in range(size)]

    def is_wall(x, y):
        return (on_wall[x] and y % hall != 2) or (on_wall[y] and x % hall != 6)

    return _marked([["#" if is_wall(x, y) else "." for x in range(size)] for y in range(size)])


def maze(size, seed=0):
    """One way between any two cells, dug depth first. `size` is odd."""
    rng, rows, trail = Random(seed), [["#"] * size for _ in range(size)], [(0, 0)]
    rows[0][0] = "."
    while trail:
        x, y = trail[-1]
        around = (x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)
        if undug := [(a, b) for a, b in around if 0 <= a < size > b >= 0 and rows[b][a] == "#"]:
            a, b = rng.choice(undug)
            rows[b][a] = rows[(y + b) // 2][(x + a) // 2] = "."
            trail.append((a, b))
        else:
            trail.pop()
    return _marked(rows)


def scenario_text(drawing, move_limit=None, **world):
    keys = "".join(f"  {key}: {value}\n" for key, value in world.items())
    limit = f"move_limit: {move_limit}\n" if move_limit else ""
    return f"{limit}world:\n{keys}  grid: |\n" + "".join(f"    {row}\n" for row in drawing)


def _marked(rows):
    rows[0][0], rows[-1][-1] = "S", "G"
    return ["".join(row) for row in rows]
