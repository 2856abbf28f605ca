// A quick, approximate model of the player's movement, in which the autopilot tries keys before it presses them.
//
// Each convex solid is a set of planes. Along a vertical line they give the floor under the player's centre. Pushed
// outward by the body's radius, they give the heights at which the body would overlap the solid. The model never
// slides along a wall: any such touch ends the forecast.
import { TICK_SECONDS } from '../../../session/time';
import { type Triangle, trianglesOf } from '../../model/envelope';
import { type Bounds, GROUND_DEPTH, type GroundRect, MIN_FLOOR_NORMAL_Y, type Vec3 } from '../../model/geometry';
import type { PlayerSettings } from '../../model/settings';
import { convexPieces, isUprightBox, type Solid } from '../../model/shapes';
import type { WorldGeometry } from '../world';
import { type Body, DROP_SHARE, isGrounded, movePlayer, type Player, pressKeys } from './controller';

/** Metres. The side of a cell of the index. */
const CELL = 3;
/** Metres from walls and hazards. At speed Rapier may deflect a body within `close`, and `tight` counts as a touch. */
const MARGIN = { wide: 0.4, close: 0.2, tight: 0.02 };
const MARGINS = Object.values(MARGIN);
/** The highest edge that the body rides over, as a share of its radius. At 0.36 the edge is too steep to be a floor. */
const MAX_KERB = 0.25;

/** The points p with normal · p ≤ offset. */
interface Plane {
  normal: Vec3;
  offset: number;
}

interface Piece extends Bounds {
  planes: Plane[];
  isHazard: boolean;
}

/** The pieces near one cell's length of track. */
interface Row {
  pieces: Piece[];
  cells: Map<number, Piece[]>;
  lowestFloor?: number;
}

/** The state of a forecast. */
export interface Motion {
  position: Vec3;
  velocity: Vec3;
  jumping: boolean;
}

const UP: Vec3 = [0, 1, 0];
const minus = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The plane through `point` that contains the directions `u` and `w`; none if they are parallel. */
function planeOf(point: Vec3, u: Vec3, w: Vec3): Plane[] {
  const cross: Vec3 = [u[1] * w[2] - u[2] * w[1], u[2] * w[0] - u[0] * w[2], u[0] * w[1] - u[1] * w[0]];
  const length = Math.sqrt(dot(cross, cross));
  const normal = cross.map((value) => value / length) as Vec3;
  return length > 0 ? [{ normal, offset: dot(normal, point) }] : [];
}

function pieceOf(solid: Solid): Piece {
  const triangles = trianglesOf(solid);
  const faceOf = ([a, b, c]: Triangle): Plane[] => planeOf(a, minus(b, a), minus(c, a));
  const faces = triangles.flatMap(faceOf);
  // A lone triangle has no faces at its edges.
  const [first] = triangles;
  const rim =
    triangles.length === 2 && faces.length > 0
      ? first.flatMap((corner, i) => planeOf(corner, minus(first[(i + 1) % 3], corner), faces[0].normal))
      : [];
  const distinct = new Map(
    [...faces, ...rim].map((plane) => [String(plane.normal.map((n) => Math.round(n * 1e4))), plane]),
  );
  return { ...solid.bounds, planes: [...distinct.values()], isHazard: solid.object.hazard ?? false };
}

const piecesBySolid = new WeakMap<Solid, Piece[]>();

function piecesOf(solid: Solid): Piece[] {
  const pieces = piecesBySolid.get(solid) ?? convexPieces(solid).map(pieceOf);
  piecesBySolid.set(solid, pieces);
  return pieces;
}

function slabPiece({ x, z }: GroundRect): Piece {
  const planes = [{ normal: UP, offset: 0 }];
  return { min: [x[0], -GROUND_DEPTH, z[0]], max: [x[1], 0, z[1]], planes, isHazard: false };
}

/** The result of `crossPiece`. Reused, for speed. */
const crossing = { low: 0, high: 0, normal: UP };

/** Whether a sphere on the vertical line at x, z can overlap the piece. `crossing` gets the heights of its centre. */
function crossPiece({ min, max, planes }: Piece, x: number, z: number, radius: number, margin: number): boolean {
  const dx = Math.max(0, min[0] - margin - x, x - max[0] - margin);
  const dz = Math.max(0, min[2] - margin - z, z - max[2] - margin);
  const riseSquared = radius * radius - dx * dx - dz * dz;
  if (riseSquared < 0) return false;
  let [low, high] = [-Infinity, Infinity];
  for (const { normal, offset } of planes) {
    const room =
      offset +
      radius +
      (normal[1] < MIN_FLOOR_NORMAL_Y && normal[1] > -0.99 ? margin : 0) -
      normal[0] * x -
      normal[2] * z;
    if (normal[1] > 1e-6) {
      if (room / normal[1] >= high) continue;
      high = room / normal[1];
      crossing.normal = normal;
    } else if (normal[1] < -1e-6) low = Math.max(low, room / normal[1]);
    else if (room < -1e-6) return false;
  }
  const rise = Math.sqrt(riseSquared);
  crossing.low = Math.max(low, min[1] - rise);
  crossing.high = Math.min(high, max[1] + rise);
  return crossing.low <= crossing.high + 1e-6;
}

/** Stands in for the physics under the player's own controller. It sees the world as it was when it was made. */
export class Forecast implements Body {
  position: Vec3 = [0, 0, 0];
  velocity: Vec3 = [0, 0, 0];
  /** Ticks spent near a wall or a hazard since `resume`. Closer ones count for more. */
  nearMisses = 0;
  /** How many solids have been tested. It bounds a search without the use of a clock. */
  work = 0;
  private hasFailed = false;
  private readonly player: Player = {
    position: [0, 0, 0],
    speed: 0,
    grounded: true,
    jumping: false,
    riseBeforeStep: 0,
  };
  private readonly rows = new Map<number, Row>();
  /** The normal of the floor that `floorBelow` last found. */
  private floorNormal = UP;

  constructor(
    private readonly world: WorldGeometry,
    readonly settings: PlayerSettings,
  ) {}

  get motion(): Motion {
    return { position: this.position, velocity: [...this.velocity], jumping: this.player.jumping };
  }

  get isGrounded(): boolean {
    return isGrounded(this.player, this, this.settings);
  }

  resume({ position, velocity, jumping }: Motion): void {
    [this.position, this.velocity] = [position, [...velocity]];
    [this.player.position, this.player.jumping] = [position, jumping];
    [this.nearMisses, this.hasFailed] = [0, false];
  }

  /** Plays one tick. Returns false if the player has fallen or run into something. */
  press(keys: number): boolean {
    pressKeys(this.player, this, keys, this.settings);
    movePlayer(this.player, this);
    return !this.hasFailed;
  }

  /** Whether the floor under the player ends within a comfortable margin, behind or to either side. */
  isNearEdge(): boolean {
    const [x, y, z] = this.position;
    const { wide } = MARGIN;
    const reach = 2 * wide + this.settings.groundRay;
    const isOpen = (atX: number, atZ: number): boolean => this.floorBelow(atX, y + wide, atZ) < y - reach;
    return isOpen(x - wide, z) || isOpen(x + wide, z) || isOpen(x, z - wide) || isOpen(x, z + wide);
  }

  hasSupport([x, y, z]: Vec3, reach: number): boolean {
    return this.floorBelow(x, y + MAX_KERB * this.settings.radius, z) >= y - reach;
  }

  step(): Solid[] {
    const { radius, gravity, damping, fallY } = this.settings;
    let [x, y, z] = this.position;
    let [vx, vy, vz] = this.velocity;
    const parts = Math.max(1, Math.ceil((Math.max(Math.abs(vx), Math.abs(vz)) * TICK_SECONDS) / radius));
    const seconds = TICK_SECONDS / parts;
    let isResting = false;
    for (let part = 0; part < parts && !this.hasFailed; part++) {
      const stride = (Math.abs(vx) + Math.abs(vz)) * seconds;
      const fromY = y;
      x += vx * seconds;
      z += vz * seconds;
      y += (vy - DROP_SHARE * gravity * TICK_SECONDS) * seconds;
      // Nothing steeper than 50° is a floor, so none rises more than about a stride.
      const floorY = this.floorBelow(x, fromY + MAX_KERB * radius + stride, z);
      const [nx, ny, nz] = this.floorNormal;
      const slope = floorY > -Infinity ? Math.sqrt(1 - Math.min(1, ny * ny)) / ny : 0;
      const restY = floorY + radius * (1 / ny - 1);
      isResting = y <= restY;
      if (isResting) {
        this.hasFailed ||= restY - fromY > MAX_KERB * radius + slope * stride;
        // The floor takes away the part of the velocity that points into it.
        const into = Math.min(0, vx * nx + vy * ny + vz * nz);
        [vx, vz] = [vx - into * nx, vz - into * nz];
        const [backX, backZ] = [into * nx * seconds, into * nz * seconds];
        [x, y, z] = [x - backX, Math.max(y, restY + (backX * nx + backZ * nz) / ny), z - backZ];
      }
      // On a slope, the next floor's edge is reached before the feet are level with it.
      this.checkClearance(x, y, z, isResting ? MAX_KERB * radius + slope * (radius + MARGIN.wide) : 0);
    }
    const kept = 1 / (1 + damping * TICK_SECONDS);
    this.position = [x, y, z];
    this.velocity = [vx * kept, isResting ? 0 : (vy - gravity * TICK_SECONDS) * kept, vz * kept];
    this.hasFailed ||= y < fallY || (!isResting && vy < 0 && y < this.lowestFloorNear(z) - radius);
    return [];
  }

  /** The height of the highest floor under a point, or −Infinity. */
  private floorBelow(x: number, y: number, z: number): number {
    let floorY = -Infinity;
    this.floorNormal = UP;
    for (const piece of this.piecesNear(x, z)) {
      if (piece.isHazard || piece.min[1] > y || piece.max[1] <= floorY || !crossPiece(piece, x, z, 0, 0)) continue;
      if (crossing.high > y || crossing.high <= floorY || crossing.normal[1] < MIN_FLOOR_NORMAL_Y) continue;
      [floorY, this.floorNormal] = [crossing.high, crossing.normal];
    }
    return floorY;
  }

  /** `kerb` is the height above the feet of the highest edge that they would ride over. */
  private checkClearance(x: number, y: number, z: number, kerb: number): void {
    const { radius, height } = this.settings;
    for (const piece of this.piecesNear(x, z)) {
      // The body's round foot clears the edge that it has just left.
      const allowed = piece.isHazard ? 0 : piece.max[2] < z ? Math.max(kerb, MAX_KERB * radius) : kerb;
      if (piece.max[1] < y - MARGIN.wide || piece.min[1] > y + height + MARGIN.wide) continue;
      if (!piece.isHazard && crossPiece(piece, x, z, 0, 0) && crossing.high <= y + kerb + MARGIN.tight) continue;
      for (let level = 0; level < MARGINS.length; level++) {
        const margin = MARGINS[level];
        const below = allowed > 0 ? y + allowed : y - margin / 3;
        if (!crossPiece(piece, x, z, radius, margin)) break;
        if (crossing.high - radius <= below || crossing.low >= y + height - radius + margin / 3) break;
        this.nearMisses += level === 0 ? 1 : 3;
        this.hasFailed ||= margin === MARGIN.tight;
      }
    }
  }

  /** A player below this has nothing left to land on, which ends a hopeless fall early. */
  private lowestFloorNear(z: number): number {
    const { runSpeed, jumpBoost } = this.settings;
    const row = this.rowAt(z);
    if (row.lowestFloor === undefined) {
      const end = z + runSpeed + jumpBoost;
      const tops = this.world
        .objectsBetween(z - CELL, end)
        .map(({ object, solids, bounds }) =>
          object.hazard ? Infinity : solids.length === 1 && isUprightBox(solids[0]) ? bounds.max[1] : bounds.min[1],
        );
      row.lowestFloor = tops.reduce((low, top) => Math.min(low, top), 0);
    }
    return row.lowestFloor;
  }

  private rowAt(z: number): Row {
    const index = Math.floor(z / CELL);
    let row = this.rows.get(index);
    if (!row) {
      const [from, to] = this.reachOf(index);
      const all = this.world.objectsBetween(from, to).flatMap(({ solids }) => solids.flatMap(piecesOf));
      const pieces = [...this.world.slabs.map(slabPiece), ...all].filter(
        ({ min, max }) => max[2] >= from && min[2] <= to,
      );
      row = { pieces, cells: new Map() };
      this.rows.set(index, row);
    }
    return row;
  }

  private piecesNear(x: number, z: number): Piece[] {
    const { pieces, cells } = this.rowAt(z);
    const index = Math.floor(x / CELL);
    let near = cells.get(index);
    if (!near) {
      const [from, to] = this.reachOf(index);
      near = pieces.filter(({ min, max }) => max[0] >= from && min[0] <= to);
      cells.set(index, near);
    }
    this.work += 1 + near.length;
    return near;
  }

  /** All that a body in one cell could come near, along either axis. */
  private reachOf(cell: number): [number, number] {
    const reach = this.settings.radius + MARGIN.wide;
    return [cell * CELL - reach, (cell + 1) * CELL + reach];
  }
}
