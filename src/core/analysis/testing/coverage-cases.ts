// Simulated studies whose true values are known, for every kind of interval that Outrider prints.
// coverage.test.ts runs a few trials of each, and bench/coverage.bench.ts many.
import { measureDifferences } from '../../comparison/differences';
import { naturalLog } from '../../math/portable';
import { type Random, randomIndex, randomStream } from '../../math/random';
import { entropyInterval, normalisedEntropy } from '../../runner/evaluation/tallies/estimates';
import type { SessionSummary } from '../../session/results';
import { cohenKappa, krippendorffAlpha, percentAgreement, type Ratings } from '../agreement';
import { clusteredRatio, clusteredShare } from '../clustered';
import type { Measure, Observation } from '../measure';
import { independentDifference, type Observations, pairedDifference, type Value } from '../over-seeds';
import { type PairedFlags, pairedRates } from '../paired-rates';
import { sum, wilsonRate, Z_95 } from '../statistics';
import { stratifiedShare } from '../stratified';

export interface CoverageCase {
  name: string;
  truth: number;
  /** Independent units in one study: stretches, tiles, seeds or items. */
  size: number;
  simulate(random: Random): Value;
}

export interface Coverage {
  /** Trials that gave an interval, and the share of those that held the truth. */
  printed: number;
  covered: number;
  /** The mean width ÷ that of a normal interval whose standard error is known. */
  relativeWidth: number;
}

export function measureCoverage({ name, truth, simulate }: CoverageCase, trials: number): Coverage {
  const random = randomStream(1, name);
  const estimates = times(trials, () => simulate(random));
  const intervals = estimates.flatMap(({ interval }) => (interval ? [interval] : []));
  const errors = estimates.flatMap(({ value }) => (value === null ? [] : value - truth));
  const mean = (values: number[]): number => sum(values) / values.length;
  const standardError = Math.sqrt(mean(errors.map((error) => error * error)));
  return {
    printed: intervals.length,
    covered: mean(intervals.map(([low, high]) => Number(low <= truth && truth <= high))),
    relativeWidth: mean(intervals.map(([low, high]) => high - low)) / (2 * Z_95 * standardError),
  };
}

/** The median relative width among the studies of 10 units or more. With fewer, even an exact interval is much wider. */
export function typicalWidth(results: readonly (Coverage & { size: number })[]): number {
  return median(results.filter(({ size }) => size >= 10).map(({ relativeWidth }) => relativeWidth));
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function times<T>(count: number, make: () => T): T[] {
  return Array.from({ length: count }, make);
}

function binomial(random: Random, trials: number, chance: number): number {
  let hits = 0;
  for (let i = 0; i < trials; i++) if (random() < chance) hits++;
  return hits;
}

const exponential = (random: Random): number => -naturalLog(1 - random());
const normal = (random: Random): number => sum(times(12, random)) - 6;

function poisson(random: Random, mean: number): number {
  let count = 0;
  for (let time = exponential(random); time < mean; time += exponential(random)) count++;
  return count;
}

/** The true value, and how to draw one cluster. */
type Population = [truth: number, draw: (random: Random) => Observation];

const trialsOf = (random: Random, total: number, chance: number): Observation => ({
  count: binomial(random, total, chance),
  total,
});
const one = (count: number): Observation => ({ count, total: 1 });
const fewTrials = (mean: number, chance: number): Population => [chance, (r) => trialsOf(r, poisson(r, mean), chance)];

const SHARES: Record<string, Population> = {
  'independent segments, 1%': [0.01, (r) => trialsOf(r, 10, 0.01)],
  'independent segments, 30%': [0.3, (r) => trialsOf(r, 10, 0.3)],
  'independent segments, 97%': [0.97, (r) => trialsOf(r, 10, 0.97)],
  'one or two flags on 30% of tiles': [0.045, (r) => ({ count: r() < 0.3 ? 1 + randomIndex(r, 2) : 0, total: 10 })],
  'five flags on 40% of tiles': [0.2, (r) => ({ count: r() < 0.4 ? 5 : 0, total: 10 })],
  'three flags on 5% of tiles': [0.015, (r) => ({ count: r() < 0.05 ? 3 : 0, total: 10 })],
  'half of the tiles wholly flagged': [0.5, (r) => ({ count: r() < 0.5 ? 10 : 0, total: 10 })],
  'bursts of late frames': [0.02, (r) => trialsOf(r, 60, r() < 0.15 ? 0.8 / 6 : 0)],
  'a rate of 5% to 25% by seed': [0.15, (r) => trialsOf(r, 50 + randomIndex(r, 100), 0.05 + 0.2 * r())],
  'a skewed rate by seed': [0.04, (r) => trialsOf(r, 100, 0.04 * exponential(r))],
  '0.5 trials a seed': fewTrials(0.5, 0.3),
  '3 trials a seed': fewTrials(3, 0.3),
  '3 trials a seed, 95%': fewTrials(3, 0.95),
};

const MEANS: Record<string, Population> = {
  normal: [50, (r) => one(50 + normal(r))],
  exponential: [1, (r) => one(exponential(r))],
  'timings with a long tail': [11, (r) => one(10 + exponential(r))],
  'counts of 0.2 a run': [0.2, (r) => one(poisson(r, 0.2))],
  'counts of 3 a run': [3, (r) => one(poisson(r, 3))],
  'objects near their cap': [5.7, (r) => one(binomial(r, 6, 0.95))],
  'seconds lost in 30% of runs': [0.9, (r) => one(r() < 0.3 ? 2 + exponential(r) : 0)],
  'false alarms per km': [2, (r) => ((km) => ({ count: poisson(r, 2 * km), total: km }))(0.5 + r())],
};

/** The true B − A, and how to draw both sides of one seed. */
type Pairing = [truth: number, draw: (random: Random) => Observation[]];

const apart = ([a, drawA]: Population, [b, drawB]: Population): Pairing => [b - a, (r) => [drawA(r), drawB(r)]];

/** B flags all that A does, and `extra` of the rest. */
function nested(extra: number): Pairing {
  const draw = (random: Random): Observation[] => {
    const a = trialsOf(random, 100, 0.1 + 0.2 * random());
    return [a, { ...a, count: a.count + binomial(random, a.total - a.count, extra) }];
  };
  return [0.8 * extra, draw];
}

const SHARE_PAIRS: Record<string, Pairing> = {
  '0.5 against 3 trials a seed': apart(fewTrials(0.5, 0.3), fewTrials(3, 0.3)),
  '3 against 20 trials a seed': apart(fewTrials(3, 0.3), fewTrials(20, 0.5)),
  'rare against common': apart(SHARES['three flags on 5% of tiles'], SHARES['five flags on 40% of tiles']),
  'skewed against even': apart(SHARES['a skewed rate by seed'], SHARES['a rate of 5% to 25% by seed']),
};

const MEAN_PAIRS: Record<string, Pairing> = {
  'rare against common counts': apart(MEANS['counts of 0.2 a run'], MEANS['counts of 3 a run']),
  'two skewed sides': apart(MEANS.exponential, MEANS['seconds lost in 30% of runs']),
};

function withSharedNoise(random: Random): Observation[] {
  const luck = 500 + 50 * normal(random);
  return [one(luck + normal(random)), one(luck + 2 + normal(random))];
}

const CLUSTERS = [2, 3, 5, 10, 30];

function overClusters<Drawn>(
  populations: Record<string, [number, (random: Random) => Drawn]>,
  estimate: (clusters: Drawn[]) => Value,
  sizes = CLUSTERS,
): CoverageCase[] {
  return Object.entries(populations).flatMap(([name, [truth, draw]]) =>
    sizes.map((size) => ({
      name: `${name}, n = ${size}`,
      truth,
      size,
      simulate: (random) => estimate(times(size, () => draw(random))),
    })),
  );
}

const sideOf = (pairs: Observation[][], side: number): Observations => new Map(pairs.map((pair, i) => [i, pair[side]]));

function pairedCases(pairings: Record<string, Pairing>, kind: 'share' | 'mean'): CoverageCase[] {
  return overClusters(pairings, (pairs) => pairedDifference(sideOf(pairs, 0), sideOf(pairs, 1), kind));
}

function unpairedCases(pairings: Record<string, Pairing>, estimate: typeof clusteredShare): CoverageCase[] {
  return overClusters(pairings, (pairs) => {
    const [a, b] = [0, 1].map((side) => estimate(pairs.map((pair) => pair[side])));
    return independentDifference(a, b);
  });
}

/** Tiles of about `objects` objects, in one theme whose prefabs have these weights. */
function entropyCases(weights: number[], objects: number): CoverageCase[] {
  const urn = weights.flatMap((weight, prefab) => times(weight, () => prefab));
  const draw = (r: Random): number[] => times(1 + poisson(r, objects - 1), () => urn[randomIndex(r, urn.length)]);
  const estimate = (tiles: number[][]): Value => {
    const counts = weights.map((_, prefab) => tiles.flat().filter((placed) => placed === prefab).length);
    const interval = entropyInterval(
      [counts],
      tiles.map((prefabs) => ({ theme: 0, prefabs })),
    );
    return { value: normalisedEntropy([counts]), interval };
  };
  const name = `weights ${weights.join(':')}, ${objects} objects a tile`;
  return overClusters({ [name]: [normalisedEntropy([weights]) as number, draw] }, estimate, [5, 10, 30]);
}

/** Recall and false-positive rate of a detector, from samples of 100 flagged and 400 unflagged stretches. */
function stratifiedCases([flagged, unflagged]: number[], [ifFlagged, ifUnflagged]: number[]): CoverageCase[] {
  return [true, false].map((isRecall) => {
    const [hit, miss] = isRecall ? [ifFlagged, ifUnflagged] : [1 - ifFlagged, 1 - ifUnflagged];
    const simulate = (r: Random): Value =>
      stratifiedShare([
        { size: flagged, weight: 100 / flagged, hits: binomial(r, flagged, hit), misses: null },
        { size: unflagged, weight: 400 / unflagged, hits: null, misses: binomial(r, unflagged, miss) },
      ]);
    const name = `${flagged} + ${unflagged} labels, ${hit} and ${miss}`;
    return { name, size: flagged + unflagged, truth: hit / (hit + 4 * miss), simulate };
  });
}

/** One detector of several, which misses some of the blocked stretches that others flagged. */
function partialDetectorCase(size: number): CoverageCase {
  const simulate = (r: Random): Value => {
    const blocked = binomial(r, size, 0.6);
    const hits = binomial(r, blocked, 0.7);
    return stratifiedShare([
      { size, weight: 100 / size, hits, misses: blocked - hits },
      { size, weight: 50 / size, hits: null, misses: binomial(r, size, 0.04) },
    ]);
  };
  return { name: `one detector of several, ${size} + ${size} labels`, size: 2 * size, truth: 42 / 62, simulate };
}

/** A detector's chance of flagging a blocked stretch, and a passable one. */
type FlagChances = [blocked: number, passable: number];

/** Two detectors on the same stretches, 30% of them blocked. With the chance `shared`, one draw decides both flags. */
function twoDetectorCases(ofA: FlagChances, ofB: FlagChances, shared: number): CoverageCase[] {
  const precisionOf = ([hit, alarm]: FlagChances): number => (0.3 * hit) / (0.3 * hit + 0.7 * alarm);
  const truths = { precision: precisionOf(ofB) - precisionOf(ofA), recall: ofB[0] - ofA[0] };
  const draw = (r: Random): PairedFlags => {
    const [isBlocked, luck] = [r() < 0.3, r()];
    const row = isBlocked ? 0 : 1;
    return { isBlocked, a: luck < ofA[row], b: (r() < shared ? luck : r()) < ofB[row] };
  };
  return (['precision', 'recall'] as const).flatMap((rate) => {
    const name = `${rate} of ${ofA} and ${ofB}, ${shared} shared`;
    return overClusters<PairedFlags>(
      { [name]: [truths[rate], draw] },
      (stretches) => pairedRates(stretches)[rate],
      [10, 30, 100, 300],
    );
  });
}

/** Raters who each give an item's true category, but for a chance of error, and who skip some items. */
function agreementCases(
  coefficient: (ratings: Ratings) => Value,
  truthOf: (agreement: number, margins: number[]) => number,
  errorRates: number[][],
): CoverageCase[] {
  const populations = errorRates.flatMap((errors) =>
    [0.5, 0.2, 0.05].map((prevalence) => {
      const [a, b] = errors;
      const margins = [a, b].map((error) => prevalence * (1 - error) + (1 - prevalence) * error);
      const draw = (r: Random): Ratings[number] => {
        const category = Number(r() < prevalence);
        return errors.map((error) => (r() < 0.1 ? null : r() < error ? 1 - category : category));
      };
      const name = `errors ${errors.join(', ')}; prevalence ${prevalence}`;
      return [name, [truthOf(a * b + (1 - a) * (1 - b), margins), draw]];
    }),
  );
  return overClusters<Ratings[number]>(Object.fromEntries(populations), coefficient, [5, 10, 30, 100]);
}

function beyondChance(agreement: number, [a, b]: number[]): number {
  const byChance = a * b + (1 - a) * (1 - b);
  return (agreement - byChance) / (1 - byChance);
}

const alike = (raters: number): number[][] => [0.02, 0.1, 0.3].map((error) => times(raters, () => error));

export const COVERAGE_CASES: Record<string, CoverageCase[]> = {
  'Shares of stretches': [1, 3, 5, 10, 30, 100].flatMap((size) =>
    [0.17 / size, 0.05, 0.3, 0.5, 0.98].map((truth) => ({
      name: `${truth} of ${size}`,
      truth,
      size,
      simulate: (r: Random) => wilsonRate(binomial(r, size, truth), size),
    })),
  ),
  'Shares over tiles, frames or seeds': overClusters(SHARES, clusteredShare),
  'Means and other ratios': overClusters(MEANS, clusteredRatio),
  'Prefab entropy': [
    [1, 1, 1, 1, 1, 1],
    [6, 3, 2, 1, 1],
    [20, 1, 1],
  ].flatMap((weights) => [2, 6].flatMap((objects) => entropyCases(weights, objects))),
  'Paired differences': [
    ...pairedCases({ ...SHARE_PAIRS, 'B adds 0.2%': nested(0.002), 'B adds 5%': nested(0.05) }, 'share'),
    ...pairedCases({ ...MEAN_PAIRS, 'shared noise': [2, withSharedNoise] }, 'mean'),
  ],
  'Unpaired differences': [...unpairedCases(SHARE_PAIRS, clusteredShare), ...unpairedCases(MEAN_PAIRS, clusteredRatio)],
  'Differences between two detectors': [
    ...twoDetectorCases([0.95, 0.6], [0.99, 0.01], 0),
    ...twoDetectorCases([0.6, 0.2], [0.65, 0.15], 0.9),
    ...twoDetectorCases([0.3, 0.05], [0.9, 0.3], 1),
    ...twoDetectorCases([0.8, 0.1], [0.8, 0.1], 0.5),
  ],
  'Weighted shares by label': [
    ...[
      [5, 5],
      [30, 10],
      [100, 40],
    ].flatMap((sizes) =>
      [
        [0.3, 0.01],
        [0.9, 0.05],
        [0.5, 0.3],
      ].flatMap((chances) => stratifiedCases(sizes, chances)),
    ),
    ...[5, 20, 50].map(partialDetectorCase),
  ],
  'Percent agreement': agreementCases(percentAgreement, (agreement) => agreement, [...alike(2), ...alike(4)]),
  'Cohen’s κ': agreementCases(cohenKappa, beyondChance, [...alike(2), [0, 0.15]]),
  'Krippendorff’s α': agreementCases(krippendorffAlpha, beyondChance, [...alike(2), ...alike(4)]),
};

/** The share of comparisons with any bold row, among 42 independent rows in which nothing differs. */
export function falseBoldRate(seeds: number, trials: number): number {
  const random = randomStream(1, 'bold', seeds);
  const kinds = [
    ...Object.values(SHARES).map(([, draw]) => ({ kind: 'share' as const, draw })),
    ...Object.values(MEANS).map(([, draw]) => ({ kind: 'ratio' as const, draw })),
  ];
  const rows = [...kinds, ...kinds];
  const definition = { label: '', unit: '', decimals: 0, text: '' };
  const measures = rows.map(({ kind }, i): Measure => {
    return { key: String(i), definition, kind, observe: (run) => (run as Observation[])[i] };
  });
  const side = (): SessionSummary[] =>
    Array.from({ length: seeds }, (_, seed) => ({ seed, ...rows.map(({ draw }) => draw(random)) }) as never);
  const anyBold = times(trials, () => measureDifferences(measures, [side(), side()]).some((row) => row.isSignificant));
  return anyBold.filter(Boolean).length / trials;
}
