"""A generator: a wall across each tile, with one opening."""

from outrider import Obstacle, Params, Random, Tile, TileContent

PARAMS = {"opening": {"default": 2, "min": 0.2, "max": 6, "unit": "m"}}


def generate(tile: Tile, random: Random, params: Params) -> TileContent:
    z = tile["zStart"] + random.between(30, 60)
    middle = random.between(-0.3, 0.3)
    half = params["opening"] / 2
    left, right = tile["x"]

    def wall(start: float, end: float) -> Obstacle:
        return {"name": "wall", "position": [(start + end) / 2, 2, z], "size": [end - start, 4, 1]}

    return {"obstacles": [wall(left - 1, middle - half), wall(middle + half, right + 1)]}
