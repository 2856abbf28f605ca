// Rapier colliders for solids, and the collision layers.
import RAPIER from '@dimforge/rapier3d-compat';
import { cosDegrees, sinDegrees } from '../../math/portable';
import {
  type Bounds,
  boundsOf,
  centerOf,
  GROUND_DEPTH,
  type GroundRect,
  isOnRect,
  sizeOf,
  type Vec3,
} from '../model/geometry';
import type { Solid } from '../model/shapes';
import { isUprightBox } from '../model/shapes';

export const LAYER = { ground: 1, obstacles: 2, player: 4, hazards: 8 } as const;
export const ALL_LAYERS = 0xffff;

export function interactionGroups(memberOf: number, collidesWith: number): number {
  return ((memberOf << 16) | collidesWith) >>> 0;
}

export const SEES_OBSTACLES = interactionGroups(ALL_LAYERS, LAYER.obstacles);
export const SEES_HAZARDS = interactionGroups(ALL_LAYERS, LAYER.hazards);
export const SEES_SUPPORT = interactionGroups(ALL_LAYERS, LAYER.obstacles | LAYER.ground);

export function describeSolid(solid: Solid): { desc: RAPIER.ColliderDesc; position: Vec3 } {
  const { object, part, vertices, bounds } = solid;
  if (part.enclosure !== 'convex') {
    const desc = RAPIER.ColliderDesc.trimesh(Float32Array.from(vertices), Uint32Array.from(part.indices));
    return { desc, position: object.position };
  }
  const hull = isUprightBox(solid) ? null : RAPIER.ColliderDesc.convexHull(Float32Array.from(vertices));
  if (hull) return { desc: hull, position: object.position };
  const [width, height, depth] = sizeOf(boundsOf(part.vertices)).map((share, axis) => share * object.size[axis]);
  const yaw = { x: 0, y: sinDegrees(object.yaw / 2), z: 0, w: cosDegrees(object.yaw / 2) };
  return {
    desc: RAPIER.ColliderDesc.cuboid(width / 2, height / 2, depth / 2).setRotation(yaw),
    position: centerOf(bounds),
  };
}

interface SlabCollider {
  rect: GroundRect;
  collider: RAPIER.Collider;
  isIgnored: boolean;
}

export interface GroundColliders {
  /** Replaces the colliders, unless the rectangles and the origin are unchanged. */
  update(rects: readonly GroundRect[], originZ: number): void;
  /** A slab that lies under both points, and so under the line between them. */
  slabUnder(from: Vec3, to: Vec3): SlabCollider | undefined;
  /**
   * Makes the player collide with `slab` alone, or with every slab if it is undefined. Slabs overlap where the ground
   * changes width, and the buried edge of one would trip a player running on another.
   */
  collideOnlyWith(slab: SlabCollider | undefined): void;
}

/** `addCollider` takes a position in world coordinates. */
export function createGroundColliders(
  world: RAPIER.World,
  addCollider: (desc: RAPIER.ColliderDesc, position: Vec3) => RAPIER.Collider,
): GroundColliders {
  let slabs: SlabCollider[] = [];
  let currentLayout = '';

  return {
    update(rects, originZ) {
      const layout = JSON.stringify([rects, originZ]);
      if (layout === currentLayout) return;
      currentLayout = layout;
      const old = slabs;
      slabs = rects.map((rect) => {
        const bounds: Bounds = { min: [rect.x[0], -GROUND_DEPTH, rect.z[0]], max: [rect.x[1], 0, rect.z[1]] };
        const [width, height, length] = sizeOf(bounds);
        const desc = RAPIER.ColliderDesc.cuboid(width / 2, height / 2, length / 2);
        return { rect, collider: addCollider(desc, centerOf(bounds)), isIgnored: false };
      });
      // Remove the old colliders last. If a slot is reused before a step, Rapier leaks a node that slows every step.
      for (const { collider } of old) world.removeCollider(collider, false);
    },
    slabUnder: (from, to) => slabs.find(({ rect }) => isOnRect(rect, from[0], from[2]) && isOnRect(rect, to[0], to[2])),
    collideOnlyWith(support) {
      for (const slab of slabs) {
        const isIgnored = support !== undefined && slab !== support;
        if (isIgnored === slab.isIgnored) continue;
        slab.isIgnored = isIgnored;
        slab.collider.setCollisionGroups(
          interactionGroups(LAYER.ground, isIgnored ? ALL_LAYERS & ~LAYER.player : ALL_LAYERS),
        );
      }
    },
  };
}
