// How two sessions or cells differ, in their settings and in their measures.
import type { Span } from '../analysis/chart-basics';
import { type Measure, type MeasureInfo, valueAt } from '../analysis/measure';
import {
  estimateOverSeeds,
  independentDifference,
  type Observations,
  pairedDifference,
  type Value,
} from '../analysis/over-seeds';
import { holmSignificant, pValueOf } from '../analysis/significance';
import { divide } from '../analysis/statistics';
import { type Table, tableOf } from '../analysis/table';
import { flattenOverrides, valueText } from '../session/config';
import type { SessionHeader } from '../session/header';
import type { SessionSummary } from '../session/results';
import { areRepeats, isTiming, outcomeKey } from '../sweep/measures';
import { measureInfo } from '../sweep/results';

export interface MeasureDifference {
  measure: MeasureInfo;
  a: Value;
  b: Value;
  /** B − A. */
  difference: Value;
  /** The seeds that the difference is paired on; 0 where it is not paired. */
  pairs: number;
  /** Whether the difference is significant after Holm's correction for the number of rows. */
  isSignificant: boolean;
}

export interface SettingDifference {
  key: string;
  /** Null where a side has no such setting. */
  a: string | null;
  b: string | null;
}

function observationsOf(summaries: readonly SessionSummary[], measure: Measure): Observations {
  return new Map(
    summaries.flatMap((summary) => {
      const observation = measure.observe(summary);
      return observation ? [[summary.seed, observation] as const] : [];
    }),
  );
}

/** A single session uses the interval in its own summary, which is over its tiles or seconds. */
function estimateOf(summaries: readonly SessionSummary[], measure: Measure): Value {
  if (summaries.length > 1) {
    const { value, interval } = estimateOverSeeds(observationsOf(summaries, measure), measure.kind);
    return { value, interval };
  }
  const observation = measure.observe(summaries[0]);
  const interval = valueAt(summaries[0], `${measure.key.replace(/^metrics\./, 'estimates.')}.interval`) as Span | null;
  return { value: observation && divide(observation.count, observation.total), interval: interval ?? null };
}

/** The clusters behind a side's intervals: its seeds, or the tiles of its one session, or else that session's seconds. */
function clustersOf(summaries: readonly SessionSummary[]): number {
  return summaries.length > 1 ? summaries.length : Number(valueAt(summaries[0], 'tiles') ?? summaries[0].seconds);
}

/**
 * Each side is a list of run summaries. If a side's runs are identical, only the first counts, except for timings.
 * Measures that are undefined on both sides are left out.
 */
export function measureDifferences(
  measures: readonly Measure[],
  allRuns: readonly [a: readonly SessionSummary[], b: readonly SessionSummary[]],
): MeasureDifference[] {
  const distinctRuns = allRuns.map((runs) =>
    areRepeats(runs.map((run) => outcomeKey(run, measures))) ? runs.slice(0, 1) : runs,
  );
  const rows = measures.flatMap((measure) => {
    const sides = isTiming(measure.key) ? allRuns : distinctRuns;
    const [a, b] = sides.map((summaries) => estimateOf(summaries, measure));
    if (a.value === null && b.value === null) return [];
    // A mean that never varies can be paired with one that does, since it adds nothing to the spread.
    const isPairable = measure.kind !== 'share' && sides.some((runs) => runs.length > 1);
    const [left, right] = (isPairable ? allRuns : sides).map((summaries) => observationsOf(summaries, measure));
    const { seeds, ...paired } = pairedDifference(left, right, measure.kind);
    const pairs = seeds > 1 && paired.value !== null ? seeds : 0;
    const difference = pairs > 0 ? paired : independentDifference(a, b);
    const p = pValueOf(difference, (pairs || Math.min(...sides.map(clustersOf))) - 1);
    return { measure: measureInfo(measure), a, b, difference, pairs, p };
  });
  const significant = holmSignificant(rows.map(({ p }) => p));
  return rows.map(({ p, ...row }, i) => ({ ...row, isSignificant: significant[i] }));
}

/** Besides its config, a side may have any other facts, such as its seeds. */
export function settingDifferences(
  sides: readonly (Pick<SessionHeader, 'preset' | 'config' | 'limits' | 'participant'> & Record<string, unknown>)[],
): SettingDifference[] {
  const [a, b] = sides.map(
    ({ config, ...rest }) =>
      new Map(
        flattenOverrides({ ...config, ...rest }).flatMap(([key, value]) =>
          value === undefined || value === null ? [] : [[key, valueText(value)] as const],
        ),
      ),
  );
  return [...new Set([...a.keys(), ...b.keys()])]
    .map((key) => ({ key, a: a.get(key) ?? null, b: b.get(key) ?? null }))
    .filter((setting) => setting.a !== setting.b);
}

export function differencesTable(differences: readonly MeasureDifference[]): Table {
  const columnsOf = (side: 'a' | 'b' | 'difference'): Record<string, (row: MeasureDifference) => number | null> => ({
    [side]: (row) => row[side].value,
    [`${side}.low`]: (row) => row[side].interval?.[0] ?? null,
    [`${side}.high`]: (row) => row[side].interval?.[1] ?? null,
  });
  return tableOf<MeasureDifference>('differences', () => differences, {
    measure: (row) => row.measure.key,
    ...columnsOf('a'),
    ...columnsOf('b'),
    ...columnsOf('difference'),
    pairedSeeds: (row) => row.pairs,
    significant: (row) => row.isSignificant,
  });
}
