// Downsamples a series of any length for drawing, by merging neighbouring buckets as it grows.

export interface Bucket {
  /** The lowest and highest position in it. */
  first: number;
  last: number;
  count: number;
  sum: number;
  min: number;
  max: number;
}

export interface Buckets {
  /** `position` is a whole number. */
  add(position: number, value: number): void;
  /** In order of position. */
  list(): Bucket[];
}

function mergeInto(buckets: Map<number, Bucket>, key: number, added: Bucket): void {
  const bucket = buckets.get(key);
  if (!bucket) {
    buckets.set(key, added);
    return;
  }
  bucket.first = Math.min(bucket.first, added.first);
  bucket.last = Math.max(bucket.last, added.last);
  bucket.count += added.count;
  bucket.sum += added.sum;
  bucket.min = Math.min(bucket.min, added.min);
  bucket.max = Math.max(bucket.max, added.max);
}

/** `maxBuckets` is at least 2. */
export function createBuckets(maxBuckets: number): Buckets {
  let buckets = new Map<number, Bucket>();
  let width = 1;
  return {
    add(position, value) {
      const single = { first: position, last: position, count: 1, sum: value, min: value, max: value };
      mergeInto(buckets, Math.floor(position / width), single);
      while (buckets.size > maxBuckets) {
        const narrow = buckets;
        buckets = new Map();
        width *= 2;
        for (const bucket of narrow.values()) mergeInto(buckets, Math.floor(bucket.first / width), bucket);
      }
    },
    list: () => [...buckets.values()].sort((a, b) => a.first - b.first),
  };
}
