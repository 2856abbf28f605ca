// Added detectors and metrics over many runs: their measures, and the rule that two versions are never pooled.
import { formatCount } from '../analysis/format';
import { type Measure, pooledMeasure } from '../analysis/measure';
import { groupBy } from '../group-by';
import type { ScorerChoice } from '../runner/evaluation/truth/answers/answer-store';
import { type MetricInfo, metricMeasure } from '../runner/evaluation/truth/answers/metrics';
import type { ScorersSummary } from '../runner/evaluation/truth/answers/scoring';
import { type DetectorPair, detectorPair } from '../runner/evaluation/truth/detector-comparison';
import { SCOPES, type Scope } from '../runner/oracle/verdict';
import { scoped, scoreMeasures } from '../runner/report/oracle-sweep-measures';
import { listScorers, type NamedScorer, TIME_PER_KM } from '../runner/report/scorer-views';
import type { RunnerSummary } from '../runner/report/summary';
import { tileMeanMeasure } from '../runner/report/sweep-measures';
import { isSameJson } from '../same-json';
import { flattenOverrides } from '../session/config';
import type { SessionSummary } from '../session/results';
import type { SweepPlan } from './plan';

/** For a metric that has given no value yet. */
const DEFAULT_DECIMALS = 3;

export function scorersOf(summary: SessionSummary): RunnerSummary['scorers'] {
  return (summary as Partial<RunnerSummary>).scorers ?? null;
}

/** Whether cells may differ in the setting. */
export function variesSetting({ vary, conditions }: SweepPlan, key: string): boolean {
  return key in vary || conditions.some(({ settings }) => flattenOverrides(settings).some(([own]) => own === key));
}

function detectorMeasures(name: string, scope: Scope): Measure[] {
  const path = `scorers.detectors.${name}.cost.${scope}`;
  const time = pooledMeasure(
    `${path}.perKm.micros`,
    scoped(TIME_PER_KM, scope),
    'ratio',
    [`${path}.micros`, `${path}.km`],
    { of: name },
  );
  const rates = scoreMeasures(name, scope).map((measure) => {
    const rate = /\.(precision|recall)$/.exec(measure.key)?.[1];
    return rate ? { ...measure, headline: scope === 'corridor' ? rate : `${rate}-${scope}` } : measure;
  });
  return [...rates, time];
}

/** Of those that `content` names, and those whose answers were `stored` with the runs. */
export function scorerMeasures(content: unknown, stored: ScorersSummary | null): Measure[] {
  const { detectors = [], metrics = [] } = (content ?? {}) as ScorerChoice;
  const names = new Set([...detectors.map(({ name }) => name), ...Object.keys(stored?.detectors ?? {})]);
  const planned = metrics.map(({ name, file = null, unit = '', help = '' }): [string, MetricInfo] => [
    name,
    { file, unit, help, decimals: DEFAULT_DECIMALS },
  ]);
  return [
    ...[...names].flatMap((name) => SCOPES.flatMap((scope) => detectorMeasures(name, scope))),
    ...[...new Map([...planned, ...Object.entries(stored?.metrics ?? {})])].map(([name, metric]) => ({
      ...tileMeanMeasure(metricMeasure(name, metric)),
      headline: `metric-${name}`,
    })),
  ];
}

function withoutScorer(summary: SessionSummary, { kind, name }: NamedScorer): SessionSummary {
  const copy = structuredClone(summary) as RunnerSummary;
  delete copy.scorers?.[`${kind}s`][name];
  if (kind === 'metric') delete copy.measures[name];
  for (const scope of kind === 'detector' ? SCOPES : []) {
    delete copy.scoreboard?.[scope].detectors[name];
    const compared = copy.scorers?.comparison?.[scope];
    if (compared)
      compared.pairs = compared.pairs.filter(({ detector, against }) => detector !== name && against !== name);
  }
  return copy;
}

export interface VersionFilter {
  /** Removes each scorer whose code is not the expected one's, or whose parameters are not those of the cell's first run. */
  admit(summary: SessionSummary, cell: number): SessionSummary;
  /** Says which runs were left out, or lack answers. */
  warnings(): string[];
  /** Whether a scorer failed in any run that was admitted. */
  hasFailed(): boolean;
}

export function createVersionFilter(expected: ScorersSummary | null): VersionFilter {
  const tallies = listScorers(expected).map((scorer) => ({
    scorer,
    params: new Map<number, unknown>(),
    runs: { absent: 0, otherVersion: 0, incomplete: 0 },
    error: null as string | null,
  }));
  return {
    admit(summary, cell) {
      let admitted = summary;
      for (const tally of tallies) {
        const { scorer, params, runs } = tally;
        const own = scorersOf(summary)?.[`${scorer.kind}s`][scorer.name];
        if (own?.hash === scorer.hash && !params.has(cell)) params.set(cell, own.params);
        if (!own) runs.absent++;
        else if (own.hash !== scorer.hash || !isSameJson(own.params, params.get(cell))) {
          runs.otherVersion++;
          admitted = withoutScorer(admitted, scorer);
        } else if (own.missing > 0) {
          runs.incomplete++;
          tally.error ??= own.error;
        }
      }
      return admitted;
    },
    hasFailed: () => tallies.some(({ error }) => error !== null),
    warnings: () =>
      tallies.flatMap(({ scorer: { kind, name }, runs, error }) => {
        const problems = [
          runs.absent > 0 && `was not applied to ${formatCount(runs.absent, 'run')}`,
          runs.otherVersion > 0 && `had other code or parameters in ${formatCount(runs.otherVersion, 'run')}`,
          runs.incomplete > 0 && `left questions unanswered in ${formatCount(runs.incomplete, 'run')}`,
        ].filter(Boolean);
        if (problems.length === 0) return [];
        return `The ${kind} ${name} ${problems.join(', and ')}. Its figures leave those out; "outrider score" completes them.${error ? ` ${error}` : ''}`;
      }),
  };
}

export type ScopedPair = DetectorPair & { scope: Scope };

export function pairsIn(summary: SessionSummary): ScopedPair[] {
  return SCOPES.flatMap(
    (scope) => scorersOf(summary)?.comparison?.[scope].pairs.map((pair) => ({ scope, ...pair })) ?? [],
  );
}

/** Pools the stretches of each pair of detectors. */
export function poolPairs(pairs: readonly ScopedPair[]): ScopedPair[] {
  return [...groupBy(pairs, ({ scope, detector, against }) => `${scope}.${detector}.${against}`).values()].map(
    (alike) => {
      const [{ scope, detector, against }] = alike;
      const counts = alike
        .map((pair) => pair.counts)
        .reduce((totals, more) => totals.map((total, i) => total + more[i]));
      return { scope, ...detectorPair(detector, against, counts) };
    },
  );
}
