"""The types of Outrider's plug-ins. Data arrives as plain dicts and lists, so using these is optional.

`from outrider import Stretch, World` works in any plug-in. For your editor and type checker, copy this file beside it.
Lengths are in metres. +z is forward, +y is up, +x is the player's right, and the ground's top is y = 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypedDict, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    Params = dict[str, Any]
    Vec3 = Sequence[float]  # [x, y, z]
    Interval = Sequence[float]  # [low, high]
else:  # Python 3.8 cannot evaluate those.
    Params, Vec3, Interval = dict, list, list


# A generator: def generate(tile: Tile, random: Random, params: Params) -> TileContent


class Prefab(TypedDict):
    name: str  # Give it as an obstacle's shape.
    size: Vec3
    y: float  # The height of its centre when it stands as the catalogue says.
    yawRange: float  # Degrees by which it may be turned either way.


class Tile(TypedDict):
    index: int
    zStart: float  # From the start of the track, as every z is.
    zEnd: float
    x: Interval  # The edges of the ground.
    corridor: Interval  # The edges of the strip that the agents scan.
    theme: str
    prefabs: list[Prefab]


class Random(Protocol):
    """Depends only on the session's seed and the tile's index, and gives the same numbers as in JavaScript."""

    def __call__(self) -> float:
        """From 0 up to, but not including, 1."""

    def between(self, low: float, high: float) -> float: ...

    def pick(self, items: Sequence[T]) -> T: ...

    def int(self, low: int, high: int) -> int:
        """Both ends are included."""


class _Positioned(TypedDict):
    position: Vec3  # The centre of its bounding box.


class Obstacle(_Positioned, total=False):
    name: str
    shape: str  # box (the default), sphere, cylinder, cone, wedge (a ramp that rises toward +z), or a prefab.
    size: Vec3  # Full width, height and depth, before it is turned.
    yaw: float  # Degrees. A positive yaw turns +z toward +x.
    pitch: float  # Raises the +z end. It is applied after roll, and before yaw.
    roll: float  # Raises the +x side.
    hazard: bool  # Any touch ends the attempt.


class _Spanning(TypedDict):
    z: Interval


class Gap(_Spanning, total=False):
    x: Interval  # Left out, the gap crosses the whole track.


class TileContent(TypedDict, total=False):
    obstacles: list[Obstacle]
    gaps: list[Gap]


# A detector: def detect(stretch: Stretch, world: World, params: Params) -> bool | float
# A metric: def measure(tile: MeasuredTile, world: World, params: Params) -> float | None


class PlacedObstacle(TypedDict):
    """An Obstacle with every key given."""

    name: str
    shape: str
    position: Vec3
    size: Vec3
    yaw: float
    pitch: float
    roll: float
    hazard: bool


class Ground(TypedDict):
    """A slab, 4 m deep. Slabs may overlap, and there is a pit wherever none lies."""

    x: Interval
    z: Interval


class Content(TypedDict):
    obstacles: list[PlacedObstacle]  # As generated, before any removal. They include those that lie outside x.
    ground: list[Ground]


class Player(TypedDict):
    """The player.* settings in force. The body is an upright capsule."""

    radius: float
    height: float
    runSpeed: float
    sideSpeed: float
    jumpSpeed: float
    jumpBoost: float
    gravity: float
    damping: float
    groundRay: float
    fallY: float
    mustRun: bool
    fatalContact: bool


class Section(Content):
    zStart: float
    zEnd: float
    x: Interval  # The edges that count.
    player: Player
    nearby: Content  # The content before and after it, which the world holds too.


class Start(TypedDict):
    """The player may start at rest on any floor in z that is no higher than maxY."""

    z: Interval
    maxY: float
    position: Vec3 | None  # Where the feet start, if the level marks that.


class Goal(TypedDict):
    """The player is through once it stands with its centre in z and its feet at minY or higher."""

    z: Interval
    minY: float


class Stretch(Section):
    id: str
    scope: Literal["corridor", "track"]
    centerX: Interval  # Where the body's centre must stay.
    starts: list[Start]  # Its own comes first, then those of earlier stretches.
    goal: Goal


class MeasuredTile(Section):
    index: int
    theme: str
    corridor: Interval


class Hit(TypedDict):
    distance: float
    point: Vec3
    normal: Vec3
    obstacle: PlacedObstacle | None  # None for the ground.


class Mesh(TypedDict):
    vertices: list[float]  # x, y and z of each vertex in turn.
    indices: list[int]  # Three vertices for each triangle.
    enclosure: Literal["convex", "closed", "open"]  # An open mesh is only a surface.


class World(Protocol):
    """The real colliders. Rays and boxes are counted as the caller's cost."""

    def raycast(self, origin: Vec3, direction: Vec3, max_distance: float | None = None) -> Hit | None:
        """The first obstacle or ground along a ray. A ray that starts inside one hits it at distance 0."""

    def overlap(self, center: Vec3, size: Vec3) -> list[PlacedObstacle]:
        """The obstacles that touch an axis-aligned box. The ground is left out."""

    def shape(self, name: str) -> list[Mesh]:
        """The colliders of an obstacle's shape, in the unit cube about the origin."""
