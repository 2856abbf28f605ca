// The track as the autopilot sees it: rectangles that the body's centre must keep out of, or jump.
import { TICK_SECONDS } from '../../../session/time';
import { boundsOf } from '../../model/geometry';
import type { PlayerSettings } from '../../model/settings';
import { convexPieces, type Solid } from '../../model/shapes';
import type { WorldGeometry } from '../world';

export interface Hazard {
  left: number;
  right: number;
  near: number;
  far: number;
  top: number;
}

export interface ArcPoint {
  z: number;
  y: number;
  /** In m/s. */
  forward: number;
  rise: number;
}

/** A running jump from level ground: one point per tick, in metres from take-off, until y is below `lowest`. */
export function jumpArc(
  { runSpeed, jumpBoost, jumpSpeed, gravity, damping }: PlayerSettings,
  lowest: number,
): ArcPoint[] {
  const arc = [{ z: 0, y: 0, forward: runSpeed + jumpBoost, rise: jumpSpeed }];
  const kept = 1 / (1 + damping * TICK_SECONDS);
  for (let [forward, rise, z, y] = [runSpeed + jumpBoost, jumpSpeed, 0, 0]; y >= lowest; ) {
    z += forward * TICK_SECONDS;
    y += (rise - (gravity * TICK_SECONDS) / 2) * TICK_SECONDS;
    [forward, rise] = [forward * kept, (rise - gravity * TICK_SECONDS) * kept];
    arc.push({ z, y, forward, rise });
  }
  return arc;
}

/** Metres that a running jump covers on level ground. */
export function jumpLength(player: PlayerSettings): number {
  return jumpArc(player, 0).at(-1)?.z ?? 0;
}

/** The part of a solid that a standing body could touch, widened by the body's radius; null if there is none. */
function hazardOf({ object, vertices, indices, bounds }: Solid, { radius, height }: PlayerSettings): Hazard | null {
  if (bounds.min[1] >= height || bounds.max[1] <= 0) return null;
  const ceiling = height - object.position[1];
  const low: number[] = [];
  indices.forEach((vertex, i) => {
    const [a, b] = [3 * vertex, 3 * indices[i % 3 === 2 ? i - 2 : i + 1]];
    if (vertices[a + 1] > ceiling) return;
    const reach = vertices[b + 1] > ceiling ? (ceiling - vertices[a + 1]) / (vertices[b + 1] - vertices[a + 1]) : 1;
    for (let axis = 0; axis < 3; axis++)
      low.push(vertices[a + axis] + reach * (vertices[b + axis] - vertices[a + axis]));
  });
  const { min, max } = boundsOf(low);
  return {
    left: object.position[0] + min[0] - radius,
    right: object.position[0] + max[0] + radius,
    near: object.position[2] + min[2] - radius,
    far: object.position[2] + max[2] + radius,
    top: bounds.max[1],
  };
}

/** A mesh with more triangles is avoided as a whole, and its openings are ignored. */
const MAX_TRIANGLES = 500;

function piecesToAvoid(solid: Solid): Solid[] {
  return solid.indices.length <= 3 * MAX_TRIANGLES ? convexPieces(solid) : [solid];
}

/** Returns a function that lists the hazards between two distances, cached for each object. */
export function createHazardFinder(
  world: WorldGeometry,
  body: PlayerSettings,
): (zStart: number, zEnd: number) => Hazard[] {
  const cache = new WeakMap<Solid[], Hazard[]>();
  return (zStart, zEnd) => {
    const found: Hazard[] = [];
    for (const { solids } of world.objectsBetween(zStart - body.radius, zEnd)) {
      const hazards =
        cache.get(solids) ?? solids.flatMap(piecesToAvoid).flatMap((piece) => hazardOf(piece, body) ?? []);
      cache.set(solids, hazards);
      for (const hazard of hazards) if (hazard.far > zStart) found.push(hazard);
    }
    return found;
  };
}
