// All scenery objects, made once at the start. Each is available, queued or moving.
import { type Random, shuffled } from '../../math/random';
import type { SceneryMesh } from '../layout';

export interface PooledObject {
  readonly id: number;
  readonly mesh: SceneryMesh;
  state: 'available' | 'queued' | 'moving';
  /** While it is queued: the spacing to leave before it. */
  spacing: number;
  /** While it moves: the odometer reading of its far end. */
  end: number;
}

export interface ObjectPool {
  readonly objects: readonly PooledObject[];
  available(mesh: SceneryMesh): number;
  /** Takes the copy that has been available longest, and marks it queued. */
  take(mesh: SceneryMesh): PooledObject;
  release(object: PooledObject): void;
}

export function createPool(meshes: readonly SceneryMesh[], random: Random): ObjectPool {
  const copies = meshes.map((mesh) =>
    Array.from(
      { length: mesh.copies },
      (_, copy): PooledObject => ({ id: mesh.firstObject + copy, mesh, state: 'available', spacing: 0, end: 0 }),
    ),
  );
  const rings = copies.map((objects) => ({ slots: shuffled(random, objects), first: 0, count: objects.length }));
  return {
    objects: copies.flat(),
    available: (mesh) => rings[mesh.index].count,
    take(mesh) {
      const ring = rings[mesh.index];
      const object = ring.slots[ring.first];
      ring.first = (ring.first + 1) % mesh.copies;
      ring.count--;
      object.state = 'queued';
      return object;
    },
    release(object) {
      const ring = rings[object.mesh.index];
      ring.slots[(ring.first + ring.count++) % object.mesh.copies] = object;
      object.state = 'available';
    },
  };
}
