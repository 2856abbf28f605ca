// How two sessions or cells differ, in their settings and in their measures.
import type { Span } from '../analysis/chart';
import { type Measure, type MeasureInfo, valueAt } from '../analysis/measure';
import { estimateOverSeeds, type Observations, pairedDifference } from '../analysis/over-seeds';
import { divide, type Estimate } from '../analysis/statistics';
import { type Table, tableOf } from '../analysis/table';
import { flattenOverrides, valueText } from '../session/config';
import type { SessionHeader } from '../session/header';
import type { SessionSummary } from '../session/results';
import { measureInfo } from '../sweep/results';

export type Value = Pick<Estimate, 'value' | 'interval'>;

export interface MeasureDifference {
  measure: MeasureInfo;
  a: Value;
  b: Value;
  /** B − A. */
  difference: Value;
  /** The seeds that the difference is paired on; 0 where it is not paired. */
  pairs: number;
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

/** One session has the interval of its own summary, which is over its tiles or seconds. */
function estimateOf(summaries: readonly SessionSummary[], measure: Measure): Value {
  if (summaries.length > 1) {
    const { value, interval } = estimateOverSeeds(observationsOf(summaries, measure), measure.kind);
    return { value, interval };
  }
  const observation = measure.observe(summaries[0]);
  const interval = valueAt(summaries[0], `${measure.key.replace(/^metrics\./, 'estimates.')}.interval`) as Span | null;
  return { value: observation && divide(observation.count, observation.total), interval: interval ?? null };
}

/** Newcombe's square-and-add method: each arm joins the two arms that push B − A its way. */
export function independentDifference(a: Value, b: Value): Value {
  if (a.value === null || b.value === null) return { value: null, interval: null };
  const value = b.value - a.value;
  if (!a.interval || !b.interval) return { value, interval: null };
  const joined = (one: number, other: number): number => Math.sqrt(one * one + other * other);
  const below = joined(b.value - b.interval[0], a.interval[1] - a.value);
  const above = joined(b.interval[1] - b.value, a.value - a.interval[0]);
  return { value, interval: [value - below, value + above] };
}

/** A side is the summaries of its runs. Measures that are undefined on both sides are left out. */
export function measureDifferences(
  measures: readonly Measure[],
  sides: readonly [a: readonly SessionSummary[], b: readonly SessionSummary[]],
): MeasureDifference[] {
  return measures.flatMap((measure) => {
    const [a, b] = sides.map((summaries) => estimateOf(summaries, measure));
    if (a.value === null && b.value === null) return [];
    const [left, right] = sides.map((summaries) => observationsOf(summaries, measure));
    const { value, interval, seeds } = pairedDifference(left, right, measure.kind);
    const found = interval
      ? { difference: { value, interval }, pairs: seeds }
      : { difference: independentDifference(a, b), pairs: 0 };
    return { measure: measureInfo(measure), a, b, ...found };
  });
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
  });
}
