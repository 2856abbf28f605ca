// Agreement between raters who sort items into categories, some of whose ratings are missing.
import { clamp } from '../math/portable';
import { clusteredShare } from './clustered';
import { type Estimate, type Rate, sum } from './statistics';
import { studentT95 } from './student';

/** A row for each item and a column for each rater. A rating is a category, from 0, or null where it is missing. */
export type Ratings = readonly (readonly (number | null)[])[];

const UNDEFINED: Estimate = { value: null, interval: null, method: null };
/** How many items are added, over all patterns of ratings, before an interval is taken. */
const PSEUDO_ITEMS = 3;
/** A small change in an item's weight, to find the coefficient's slope. */
const WEIGHT_STEP = 1e-6;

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

/** Every ordered pair of categories. */
function categoryPairs(categories: number): number[][] {
  return Array.from({ length: categories * categories }, (_, i) => [Math.floor(i / categories), i % categories]);
}

/**
 * A coefficient of the column totals of `terms`, which has a row for each item.
 *
 * The interval is an adjusted Wald interval, with the delta method's variance. A small sample often lacks some pattern
 * of ratings altogether, and would then look certain. So, as Agresti and Coull do for a share, a fraction of an item
 * is first added for each pattern in `pseudoTerms`.
 */
function estimateCoefficient(
  terms: readonly number[][],
  pseudoTerms: readonly number[][],
  ofTotals: (totals: number[]) => number,
): Estimate {
  if (terms.length === 0) return UNDEFINED;
  const items = inOrder(terms).map((row) => ({ row, weight: 1 }));
  const totalsOf = (rows: typeof items): number[] =>
    terms[0].map((_, column) => sum(rows.map(({ row, weight }) => weight * row[column])));
  const value = ofTotals(totalsOf(items));
  if (!Number.isFinite(value)) return UNDEFINED;
  if (items.length < 2) return { ...UNDEFINED, value };
  const padded = [...items, ...pseudoTerms.map((row) => ({ row, weight: PSEUDO_ITEMS / pseudoTerms.length }))];
  const totals = totalsOf(padded);
  const centre = ofTotals(totals);
  const squares = padded.map(({ row, weight }) => {
    const slope = (ofTotals(totals.map((total, i) => total + WEIGHT_STEP * row[i])) - centre) / WEIGHT_STEP;
    return weight * slope * slope;
  });
  const halfWidth = studentT95(items.length - 1) * Math.sqrt(sum(squares));
  const interval: Estimate['interval'] = [clamp(centre - halfWidth, -1, value), clamp(centre + halfWidth, value, 1)];
  return { value, interval, method: 'adjusted-wald' };
}

/** Agreeing pairs of ratings ÷ pairs, pooled over the items. */
export function percentAgreement(ratings: Ratings): Rate {
  const pairsAmong = (count: number): number => (count * (count - 1)) / 2;
  const items = inOrder(
    pairableCounts(ratings).map((counts) => [sum(counts.map(pairsAmong)), pairsAmong(sum(counts))]),
  );
  return clusteredShare(items.map(([count, total]) => ({ count, total })));
}

/** Cohen's κ over the items that both raters rated. Undefined unless there are two raters and chance agreement is below 1. */
export function cohenKappa(ratings: Ratings): Estimate {
  const categories = categoryCount(ratings);
  const termsOf = ([a, b]: Ratings[number]): number[] => [
    1,
    a === b ? 1 : 0,
    ...countsOf([a], categories),
    ...countsOf([b], categories),
  ];
  const terms = ratings.filter((row) => row.length === 2 && !row.includes(null)).map(termsOf);
  return estimateCoefficient(terms, categoryPairs(categories).map(termsOf), ([items, agreed, ...margins]) => {
    const byChance = dot(margins.slice(0, categories), margins.slice(categories));
    return (items * agreed - byChance) / (items * items - byChance);
  });
}

/** Krippendorff's α for nominal data. Undefined if no item has two ratings, or if those that do never vary. */
export function krippendorffAlpha(ratings: Ratings): Estimate {
  const unlikePairs = (counts: number[]): number => sum(counts) * sum(counts) - dot(counts, counts);
  const termsOf = (counts: number[]): number[] => [unlikePairs(counts) / (sum(counts) - 1), ...counts];
  const items = pairableCounts(ratings);
  const categories = items.reduce((most, counts) => Math.max(most, 1 + counts.findLastIndex(Boolean)), 0);
  // An added item has as many ratings as the mean item, split evenly between a pair of categories.
  const halfSize = sum(items.map(sum)) / items.length / 2;
  const added = categoryPairs(categories).map((pair) => countsOf(pair, categories).map((count) => count * halfSize));
  return estimateCoefficient(
    items.map((counts) => termsOf(counts.slice(0, categories))),
    added.map(termsOf),
    ([observed, ...counts]) => 1 - ((sum(counts) - 1) * observed) / unlikePairs(counts),
  );
}
