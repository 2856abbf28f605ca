// The slabs of ground that Rapier holds: only those near the origin, since only the player touches them.
import RAPIER from '@dimforge/rapier3d-compat';
import { ALL_LAYERS, interactionGroups, LAYER } from './colliders';
import { type Bounds, centerOf, GROUND_DEPTH, type GroundRect, isOnRect, sizeOf, type Vec3 } from './geometry';

export interface LaidSlab {
  rect: GroundRect;
  collider: RAPIER.Collider;
  isMuted: boolean;
}

export interface LaidGround {
  /** Does nothing if these are laid already, about this origin. */
  lay(rects: readonly GroundRect[], originZ: number): void;
  /** A slab that lies under both points, and so under the whole way between them. */
  slabUnder(from: Vec3, to: Vec3): LaidSlab | undefined;
  /**
   * Where the ground changes width, slabs overlap, and the buried edge of one would trip a player running on another.
   * So while one slab carries the player through the whole tick, the rest do not touch it.
   */
  muteAllBut(carrier: LaidSlab | undefined): void;
}

/** `fix` makes a collider at a true position. */
export function createLaidGround(
  world: RAPIER.World,
  fix: (desc: RAPIER.ColliderDesc, position: Vec3) => RAPIER.Collider,
): LaidGround {
  let slabs: LaidSlab[] = [];
  let laidAs = '';

  return {
    lay(rects, originZ) {
      const layout = JSON.stringify([rects, originZ]);
      if (layout === laidAs) return;
      laidAs = layout;
      const old = slabs;
      slabs = rects.map((rect) => {
        const bounds: Bounds = { min: [rect.x[0], -GROUND_DEPTH, rect.z[0]], max: [rect.x[1], 0, rect.z[1]] };
        const [width, height, length] = sizeOf(bounds);
        const desc = RAPIER.ColliderDesc.cuboid(width / 2, height / 2, length / 2);
        return { rect, collider: fix(desc, centerOf(bounds)), isMuted: false };
      });
      // Only now: if a touched collider's slot is reused before a step, Rapier keeps a dead node that slows every step.
      for (const { collider } of old) world.removeCollider(collider, false);
    },
    slabUnder: (from, to) => slabs.find(({ rect }) => isOnRect(rect, from[0], from[2]) && isOnRect(rect, to[0], to[2])),
    muteAllBut(carrier) {
      for (const slab of slabs) {
        const isMuted = carrier !== undefined && slab !== carrier;
        if (isMuted === slab.isMuted) continue;
        slab.isMuted = isMuted;
        slab.collider.setCollisionGroups(
          interactionGroups(LAYER.ground, isMuted ? ALL_LAYERS & ~LAYER.player : ALL_LAYERS),
        );
      }
    },
  };
}
