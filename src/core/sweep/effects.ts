// Which measures a sweep's varied settings moved, allowing for noise and for the number of comparisons.
//
// For each measure, among cells that differ in one setting only, the two that are furthest apart are compared.
// The p-value is multiplied by the number of pairs that could have been picked, and Holm's method then corrects for
// the number of measures. Cells are treated as independent, which is cautious when they share seeds.
import type { Span } from '../analysis/chart-basics';
import type { MeasureInfo } from '../analysis/measure';
import { independentDifference } from '../analysis/over-seeds';
import { holmSignificant, pValueOf } from '../analysis/significance';
import { sum } from '../analysis/statistics';
import { groupBy } from '../group-by';
import { axesOf, isCourseSweep } from './grid';
import { isTiming } from './measures';
import type { SweepPlan } from './plan';
import type { CellResults, Effect } from './results';

/** A difference below this share of the values is rounding error. */
const ROUNDING = 1e-9;

/** One cell's estimate of one measure. Without an interval, its span is its value. */
interface Side {
  cell: number;
  value: number;
  interval: Span;
  seeds: number;
  /** The seed cannot change it. */
  isExact: boolean;
}

function sidesOf(cells: readonly CellResults[], key: string, isCourse: boolean): Side[] {
  return cells.flatMap(({ number, runs, distinctRuns, estimates }): Side | [] => {
    const { value, interval, seeds } = estimates[key];
    const isExact = !isTiming(key) && distinctRuns === 1 && (isCourse || runs > 1);
    if (value === null || (seeds < 2 && !isExact)) return [];
    return { cell: number, value, interval: interval ?? [value, value], seeds: isExact ? runs : seeds, isExact };
  });
}

/**
 * For cells whose runs all agree: the chance that shuffling the runs among them would leave each cell of one value.
 * It is the ways to deal the values to the cells ÷ the ways to deal them to the runs, built up so as not to overflow.
 */
function permutationP(sides: readonly Side[]): number {
  let [p, cells, runs] = [1, 0, 0];
  for (const group of groupBy(sides, ({ value }) => value).values()) {
    let runsOfValue = 0;
    for (const [i, { seeds }] of group.entries()) {
      p *= ++cells / (i + 1);
      for (let seed = 0; seed < seeds; seed++) p *= ++runsOfValue / ++runs;
    }
  }
  return p;
}

function pValueBetween(low: Side, high: Side): number {
  if (low.isExact && high.isExact) return 0;
  const variances = [low.interval[1] - low.value, high.value - high.interval[0]].map((arm) => arm * arm);
  const total = sum(variances);
  if (total === 0) return permutationP([low, high]);
  // The Welch–Satterthwaite degrees of freedom.
  const parts = [low, high].map(({ seeds }, i) => (variances[i] * variances[i]) / Math.max(1, seeds - 1));
  return pValueOf(independentDifference(low, high), (total * total) / sum(parts)) ?? 1;
}

function compareExtremes(measure: MeasureInfo, setting: string, sides: readonly Side[]): Effect | [] {
  // By their intervals, so that a noisy cell does not hide a clear difference between two others.
  const low = sides.reduce((a, b) => (b.interval[1] < a.interval[1] ? b : a));
  const high = sides.reduce((a, b) => (b.interval[0] > a.interval[0] ? b : a));
  const largest = Math.max(Math.abs(low.value), Math.abs(high.value));
  if (high.value - low.value <= ROUNDING * largest) return [];
  const atLeast = independentDifference(low, high).interval?.[0] ?? 0;
  const scale = measure.kind === 'share' || measure.kind === 'index' ? Math.max(1, largest) : largest;
  const cells = [low.cell, high.cell].sort((a, b) => a - b) as Effect['cells'];
  return { measure: measure.key, setting, cells, size: atLeast / scale, p: pValueBetween(low, high) };
}

/** The significant effects, largest first, at most one for each measure. Only a rendered sweep's timings count. */
export function findEffects(
  plan: SweepPlan,
  measures: readonly MeasureInfo[],
  cells: readonly CellResults[],
): Effect[] {
  const isCourse = isCourseSweep(plan);
  const groups = axesOf(plan).flatMap(({ key: setting }) => {
    const byOthers = groupBy(cells, ({ values }) => JSON.stringify({ ...values, [setting]: null }));
    return [...byOthers.values()].map((group) => ({ setting, group }));
  });
  const pairs = sum(groups.map(({ group: { length } }) => (length * (length - 1)) / 2));
  const tested = measures.filter(({ key }) => plan.rendered || !isTiming(key));
  // Measures with the same counts in every cell, as the two scopes often have, are one test.
  const countsOf = ({ key }: MeasureInfo): string =>
    cells.map(({ estimates }) => `${estimates[key].count}/${estimates[key].total}`).join();
  const candidates = [...groupBy(tested, countsOf).values()].flatMap((alike) => {
    const found = groups.flatMap(({ setting, group }) => {
      const sides = sidesOf(group, alike[0].key, isCourse);
      return sides.length > 1 ? compareExtremes(alike[0], setting, sides) : [];
    });
    const [clearest] = found.sort((a, b) => a.p - b.p || b.size - a.size);
    if (!clearest) return [];
    const sides = sidesOf(cells, alike[0].key, isCourse);
    // A measure that the settings alone determine is tested on all cells at once, so no pair has been picked.
    const isDetermined = clearest.p > 0 && sides.every(({ interval }) => interval[0] === interval[1]);
    return { effect: { ...clearest, p: Math.min(1, isDetermined ? permutationP(sides) : clearest.p * pairs) }, alike };
  });
  const significant = holmSignificant(candidates.map(({ effect }) => effect.p));
  return candidates
    .filter((_, i) => significant[i])
    .flatMap(({ effect, alike }) => alike.map(({ key }) => ({ ...effect, measure: key })))
    .sort((a, b) => b.size - a.size);
}
