import type { Random } from '../../math/random';

/** An index, drawn in proportion to its weight; −1 if every weight is 0. */
export function drawWeighted(random: Random, weights: readonly number[]): number {
  let total = 0;
  for (const weight of weights) total += weight;
  if (total === 0) return -1;
  let left = random() * total;
  const drawn = weights.findIndex((weight) => {
    left -= weight;
    return left < 0;
  });
  // Rounding can leave a sliver beyond the last weight.
  return drawn >= 0 ? drawn : weights.findLastIndex((weight) => weight > 0);
}
