// A share estimated from a stratified sample, such as labels of all flagged stretches and of some unflagged ones.
//
// The share is hits ÷ (hits + misses). Each stratum's counts get Wilson's interval, and the method of variance estimates
// recovery (MOVER; Donner and Zou, 2012) joins them: into weighted totals first, and then into their ratio. So a stratum
// that stands for many stretches adds its uncertainty even if its sample held no hit.
import { divide, type Rate, sum, wilsonInterval } from './statistics';

export interface Stratum {
  /** How many were sampled, and how many each of them stands for. */
  size: number;
  weight: number;
  /** Null where the stratum cannot hold any. */
  hits: number | null;
  misses: number | null;
}

/** A weighted total, with the distances to its interval's ends and its binomial variance. */
type Total = Record<'value' | 'below' | 'above' | 'variance', number>;

function totalOf(strata: readonly Stratum[], kind: 'hits' | 'misses'): Total {
  const parts = strata.flatMap(({ size, weight, [kind]: count }) => {
    if (count === null) return [];
    const [low, high] = wilsonInterval(count, size).map((end) => end * size * weight);
    const value = count * weight;
    return { value, below: value - low, above: high - value, variance: weight * value * (1 - count / size) };
  });
  const joined = (side: 'below' | 'above'): number => Math.sqrt(sum(parts.map((part) => part[side] * part[side])));
  const added = (key: 'value' | 'variance'): number => sum(parts.map((part) => part[key]));
  return { value: added('value'), below: joined('below'), above: joined('above'), variance: added('variance') };
}

/** The lower end for a ÷ (a + b). It solves (a − r·b)² = below² + r²·above² − 2·r·correlation·below·above for r = a ÷ b. */
function lowerEnd(a: Total, b: Total, correlation: number): number {
  if (a.value === 0) return 0;
  const constant = a.value * a.value - a.below * a.below;
  const linear = a.value * b.value - correlation * a.below * b.above;
  const square = b.value * b.value - b.above * b.above;
  return constant / (constant + linear + Math.sqrt(Math.max(0, linear * linear - constant * square)));
}

export function stratifiedShare(strata: readonly Stratum[]): Rate {
  const [hits, misses] = [totalOf(strata, 'hits'), totalOf(strata, 'misses')];
  const [count, total] = [hits.value, hits.value + misses.value];
  const rate = { value: divide(count, total), count, total };
  if (rate.value === null) return { ...rate, interval: null, method: null };
  const [first, ...others] = strata.filter((stratum) => stratum.hits !== null || stratum.misses !== null);
  if (others.length === 0) {
    return { ...rate, interval: wilsonInterval(count / first.weight, total / first.weight), method: 'wilson' };
  }
  // Within a stratum, one more hit is one less miss.
  const covariance = -sum(
    strata.map((one) => (one.weight * one.weight * (one.hits ?? 0) * (one.misses ?? 0)) / one.size),
  );
  const correlation = covariance && covariance / Math.sqrt(hits.variance * misses.variance);
  const [low, complement] = [lowerEnd(hits, misses, correlation), lowerEnd(misses, hits, correlation)];
  return { ...rate, interval: [low, 1 - complement], method: 'mover' };
}
