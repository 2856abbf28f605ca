// Rapier colliders for solids, and the collision layers.
import RAPIER from '@dimforge/rapier3d-compat';
import { cosDegrees, sinDegrees } from '../../math/portable';
import { boundsOf, centerOf, sizeOf, type Vec3 } from './geometry';
import type { Solid } from './shapes';

export const LAYER = { ground: 1, obstacles: 2, player: 4 } as const;
export const ALL_LAYERS = 0xffff;

export function interactionGroups(memberOf: number, collidesWith: number): number {
  return ((memberOf << 16) | collidesWith) >>> 0;
}

export const SEES_OBSTACLES = interactionGroups(ALL_LAYERS, LAYER.obstacles);
export const SEES_SUPPORT = interactionGroups(ALL_LAYERS, LAYER.obstacles | LAYER.ground);

export function describeSolid({ object, part, vertices, bounds }: Solid): {
  desc: RAPIER.ColliderDesc;
  position: Vec3;
} {
  if (part.enclosure !== 'convex') {
    const desc = RAPIER.ColliderDesc.trimesh(Float32Array.from(vertices), Uint32Array.from(part.indices));
    return { desc, position: object.position };
  }
  const hull = part.isBox ? null : RAPIER.ColliderDesc.convexHull(Float32Array.from(vertices));
  if (hull) return { desc: hull, position: object.position };
  const [width, height, depth] = sizeOf(boundsOf(part.vertices)).map((share, axis) => share * object.size[axis]);
  const yaw = { x: 0, y: sinDegrees(object.yaw / 2), z: 0, w: cosDegrees(object.yaw / 2) };
  return {
    desc: RAPIER.ColliderDesc.cuboid(width / 2, height / 2, depth / 2).setRotation(yaw),
    position: centerOf(bounds),
  };
}
