"""A metric: how far the player sees along the middle of the corridor."""

from outrider import MeasuredTile, Params, World

UNIT = "m"
HELP = "The distance from a tile's start to the first obstacle at eye level, or else the tile's length."


def measure(tile: MeasuredTile, world: World, params: Params) -> float:
    length = tile["zEnd"] - tile["zStart"]
    eye = [sum(tile["corridor"]) / 2, tile["player"]["height"], tile["zStart"]]
    hit = world.raycast(eye, [0, 0, 1], length)
    return hit["distance"] if hit else length
