import type { PlacedObject } from './shapes';

/** Metres. About the depth of one band of objects. */
const BUCKET_LENGTH = 16;

/** Finds objects by distance along the track. */
export interface ObjectIndex {
  add(placed: PlacedObject): void;
  remove(placed: PlacedObject): void;
  /** The objects whose bounds touch the range. Their order is deterministic. */
  between(zStart: number, zEnd: number): PlacedObject[];
}

function bucketAt(z: number): number {
  return Math.floor(z / BUCKET_LENGTH);
}

export function createObjectIndex(): ObjectIndex {
  const buckets = new Map<number, Set<PlacedObject>>();
  return {
    add(placed) {
      for (let bucket = bucketAt(placed.bounds.min[2]); bucket <= bucketAt(placed.bounds.max[2]); bucket++) {
        buckets.set(bucket, (buckets.get(bucket) ?? new Set<PlacedObject>()).add(placed));
      }
    },
    remove(placed) {
      for (let bucket = bucketAt(placed.bounds.min[2]); bucket <= bucketAt(placed.bounds.max[2]); bucket++) {
        const members = buckets.get(bucket);
        members?.delete(placed);
        if (members?.size === 0) buckets.delete(bucket);
      }
    },
    between(zStart, zEnd) {
      const found: PlacedObject[] = [];
      for (let bucket = bucketAt(zStart); bucket <= bucketAt(zEnd); bucket++) {
        for (const placed of buckets.get(bucket) ?? []) {
          const { min, max } = placed.bounds;
          // An object that spans several buckets is listed only for the first one visited.
          if (max[2] >= zStart && min[2] <= zEnd && bucketAt(Math.max(min[2], zStart)) === bucket) found.push(placed);
        }
      }
      return found;
    },
  };
}
