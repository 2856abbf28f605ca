import type { PlacedObject } from './shapes';

/** Metres. About the depth of one band of objects. */
const BUCKET_LENGTH = 16;
/** Metres. Longer objects are looked at for every query: in buckets, a few thousand of 100 km would take gigabytes. */
const MAX_BUCKETED_LENGTH = 1000;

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

function isLong({ bounds }: PlacedObject): boolean {
  return bounds.max[2] - bounds.min[2] > MAX_BUCKETED_LENGTH;
}

export function createObjectIndex(): ObjectIndex {
  const buckets = new Map<number, Set<PlacedObject>>();
  const long = new Set<PlacedObject>();
  const serials = new WeakMap<PlacedObject, number>();
  let added = 0;
  return {
    add(placed) {
      serials.set(placed, added++);
      if (isLong(placed)) return void long.add(placed);
      for (let bucket = bucketAt(placed.bounds.min[2]); bucket <= bucketAt(placed.bounds.max[2]); bucket++) {
        buckets.set(bucket, (buckets.get(bucket) ?? new Set<PlacedObject>()).add(placed));
      }
    },
    remove(placed) {
      if (isLong(placed)) return void long.delete(placed);
      for (let bucket = bucketAt(placed.bounds.min[2]); bucket <= bucketAt(placed.bounds.max[2]); bucket++) {
        const members = buckets.get(bucket);
        members?.delete(placed);
        if (members?.size === 0) buckets.delete(bucket);
      }
    },
    between(zStart, zEnd) {
      const touches = ({ bounds }: PlacedObject): boolean => bounds.max[2] >= zStart && bounds.min[2] <= zEnd;
      const firstBucket = ({ bounds }: PlacedObject): number => bucketAt(Math.max(bounds.min[2], zStart));
      const found: PlacedObject[] = [];
      for (let bucket = bucketAt(zStart); bucket <= bucketAt(zEnd); bucket++) {
        for (const placed of buckets.get(bucket) ?? []) {
          // An object in several buckets is taken from the first that is visited.
          if (touches(placed) && firstBucket(placed) === bucket) found.push(placed);
        }
      }
      if (long.size === 0) return found;
      // Digests depend on this order, which is the one that the buckets give.
      const serial = (placed: PlacedObject): number => serials.get(placed) ?? 0;
      return [...found, ...[...long].filter(touches)].sort(
        (a, b) => firstBucket(a) - firstBucket(b) || serial(a) - serial(b),
      );
    },
  };
}
