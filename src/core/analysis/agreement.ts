// Agreement between raters who sort items into categories, some of whose ratings are missing.
import { randomStream } from '../math/random';
import {
  bootstrap,
  type Estimate,
  estimateRate,
  FEWEST_CLUSTERS,
  percentileInterval,
  type Rate,
  sum,
} from './statistics';

/** A row for each item and a column for each rater. A rating is a category, from 0, or null where it is missing. */
export type Ratings = readonly (readonly (number | null)[])[];

const UNDEFINED: Estimate = { value: null, interval: null, method: null };

function categoryCount(ratings: Ratings): number {
  return 1 + ratings.flat().reduce<number>((highest, rating) => Math.max(highest, rating ?? 0), 0);
}

function countsOf(row: Ratings[number], categories: number): number[] {
  return Array.from({ length: categories }, (_, category) => row.filter((rating) => rating === category).length);
}

/** The ratings in each category, for each item that has at least two. */
function pairableCounts(ratings: Ratings): number[][] {
  const categories = categoryCount(ratings);
  return ratings.map((row) => countsOf(row, categories)).filter((counts) => sum(counts) >= 2);
}

function dot(a: readonly number[], b: readonly number[]): number {
  return sum(a.map((value, i) => value * b[i]));
}

/** Sorted, so that an interval does not depend on the order of the items. */
function inOrder(rows: readonly number[][]): number[][] {
  return [...rows].sort((a, b) => a.reduce((order, value, i) => order || value - b[i], 0));
}

/**
 * A coefficient of the column totals of `terms`, which has a row for each item, with a bootstrap interval over items.
 * Resamples in which it is undefined are left out. If all the rest are alike, no interval is claimed.
 */
function estimateCoefficient(terms: readonly number[][], ofTotals: (totals: number[]) => number): Estimate {
  if (terms.length === 0) return UNDEFINED;
  const rows = inOrder(terms);
  const ofDraws = (draws: Uint32Array): number =>
    ofTotals(rows[0].map((_, column) => rows.reduce((total, row, i) => total + draws[i] * row[column], 0)));
  const value = ofDraws(new Uint32Array(rows.length).fill(1));
  if (!Number.isFinite(value)) return UNDEFINED;
  if (rows.length < FEWEST_CLUSTERS) return { ...UNDEFINED, value };
  const interval = percentileInterval(
    bootstrap(rows.length, randomStream(0, 'agreement'), ofDraws).filter(Number.isFinite),
  );
  return interval[0] < interval[1] ? { value, interval, method: 'bootstrap' } : { ...UNDEFINED, value };
}

/** Agreeing pairs of ratings ÷ pairs, pooled over the items. */
export function percentAgreement(ratings: Ratings): Rate {
  const pairsAmong = (count: number): number => (count * (count - 1)) / 2;
  const units = inOrder(
    pairableCounts(ratings).map((counts) => [sum(counts.map(pairsAmong)), pairsAmong(sum(counts))]),
  );
  const pooled = [0, 1].map((column) => sum(units.map((unit) => unit[column])));
  const ratio = { count: (unit: number[]): number => unit[0], total: (unit: number[]): number => unit[1] };
  return estimateRate(ratio, pooled, { units, random: randomStream(0, 'agreement') });
}

/** Cohen's κ over the items that both raters rated. Undefined unless there are exactly two, or if chance explains all. */
export function cohenKappa(ratings: Ratings): Estimate {
  const categories = categoryCount(ratings);
  const terms = ratings
    .filter((row) => row.length === 2 && !row.includes(null))
    .map(([a, b]) => [1, a === b ? 1 : 0, ...countsOf([a], categories), ...countsOf([b], categories)]);
  return estimateCoefficient(terms, ([items, agreed, ...margins]) => {
    const byChance = dot(margins.slice(0, categories), margins.slice(categories));
    return (items * agreed - byChance) / (items * items - byChance);
  });
}

/** Krippendorff's α for nominal data. Undefined if no item has two ratings, or if those that do never vary. */
export function krippendorffAlpha(ratings: Ratings): Estimate {
  const unlikePairs = (counts: number[]): number => sum(counts) * sum(counts) - dot(counts, counts);
  const terms = pairableCounts(ratings).map((counts) => [unlikePairs(counts) / (sum(counts) - 1), ...counts]);
  return estimateCoefficient(
    terms,
    ([observed, ...counts]) => 1 - ((sum(counts) - 1) * observed) / unlikePairs(counts),
  );
}
