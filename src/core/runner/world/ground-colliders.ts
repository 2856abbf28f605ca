// The ground's colliders. Only slabs near the origin have one, since only the player touches the ground.
import RAPIER from '@dimforge/rapier3d-compat';
import { ALL_LAYERS, interactionGroups, LAYER } from './colliders';
import { type Bounds, centerOf, GROUND_DEPTH, type GroundRect, isOnRect, sizeOf, type Vec3 } from './geometry';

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
