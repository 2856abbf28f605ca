"""A detector: flags a stretch if something tall stands between its edges."""

from outrider import Params, Stretch, World

PARAMS = {"height": {"default": 2, "min": 0, "max": 10, "unit": "m"}}


def detect(stretch: Stretch, world: World, params: Params) -> bool:
    left, right = stretch["x"]
    start, end = stretch["zStart"], stretch["zEnd"]
    center = [(left + right) / 2, params["height"] + 5, (start + end) / 2]
    return len(world.overlap(center, [right - left, 10, end - start])) > 0
