/** A uniform number in [0, 1) on each call. */
export type Random = () => number;

/**
 * An independent stream for each seed and list of labels, such as `(7, 'tile', 12)`. The generator is Doty-Humphrey's
 * sfc32. Changing it changes every digest.
 */
export function randomStream(seed: number, ...labels: (string | number)[]): Random {
  let a = 0x9e3779b9;
  let b = 0x243f6a88;
  let c = 0xb7e15162;
  let counter = 1;
  const nextWord = (): number => {
    const word = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word >>> 0;
  };
  const key = JSON.stringify([seed, ...labels]);
  for (let i = 0; i < key.length; i++) {
    a ^= Math.imul(key.charCodeAt(i), 0x85ebca6b);
    nextWord();
    nextWord();
  }
  // Further rounds spread the key's last characters over the whole state.
  for (let i = 0; i < 15; i++) nextWord();
  return () => nextWord() / 0x1_0000_0000;
}

export function randomIndex(random: Random, count: number): number {
  return Math.floor(random() * count);
}

export function randomBetween(random: Random, min: number, max: number): number {
  return min + random() * (max - min);
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = randomIndex(random, last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

/** An index, drawn in proportion to its weight; −1 if every weight is 0. */
export function weightedIndex(random: Random, weights: readonly number[]): number {
  let total = 0;
  for (const weight of weights) total += weight;
  if (total === 0) return -1;
  let left = random() * total;
  const drawn = weights.findIndex((weight) => {
    left -= weight;
    return left < 0;
  });
  // Rounding can carry the draw just past the last weight.
  return drawn >= 0 ? drawn : weights.findLastIndex((weight) => weight > 0);
}
