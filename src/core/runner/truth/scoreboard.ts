// Scores each detector, each agent and their union against any source of truth: the oracle, or people's labels.
import {
  bootstrap,
  divide,
  percentileInterval,
  type Rate,
  sum,
  wilsonInterval,
  wilsonRate,
} from '../../analysis/statistics';
import { groupBy } from '../../group-by';
import { randomIndex, randomStream } from '../../math/random';
import { AGENTS, type Agent, DETECTORS, type Detector } from '../events';
import { agentOf } from '../results/counts';
import type { StretchFinding } from './finding';

/** `any` is the union of all five detectors. An agent is the union of its own, the ground agent's navmesh included. */
export const SCORED = [...DETECTORS, ...AGENTS, 'any'] as const;
export type Scored = (typeof SCORED)[number];

export type Sighted = Pick<StretchFinding, 'flaggedBy' | 'sight'>;

export interface Truth {
  verdict: 'blocked' | 'passable' | 'unknown';
  /** How many stretches this one stands for: 1 ÷ its stratum's sampling fraction. By default 1. */
  weight?: number;
  /** What it was sampled from. By default, stretches of one weight are one stratum. */
  stratum?: string;
}

const CELLS = ['truePositives', 'falsePositives', 'falseNegatives', 'trueNegatives'] as const;
/** Counted apart, in this order of precedence. */
const APART = ['unseen', 'afterRemoval', 'undecided'] as const;
type Cell = (typeof CELLS)[number];
export type Outcome = Cell | (typeof APART)[number];
export const OUTCOMES: readonly Outcome[] = [...CELLS, ...APART];

/** Each is its first cell ÷ the two together. */
const SHARES = {
  precision: ['truePositives', 'falsePositives'],
  recall: ['truePositives', 'falseNegatives'],
  falsePositiveRate: ['falsePositives', 'trueNegatives'],
  falseAlarmShare: ['falsePositives', 'truePositives'],
} satisfies Record<string, [Cell, Cell]>;
export type Share = keyof typeof SHARES;
export const SHARE_NAMES = Object.keys(SHARES) as Share[];

/** The outcomes are plain counts of stretches. The rates, and their `count` and `total`, are weighted. */
export interface Score extends Record<Outcome, number>, Record<Share, Rate> {
  falseAlarmsPerKm: number | null;
  /** Of track scanned. */
  km: number;
}

export type Scoreboard = Record<Scored, Score>;

export interface ScoreOptions {
  /** An agent that scanned nothing takes no part in a union. */
  scannedKm: Record<Agent, number>;
  /** For the bootstrap of a weighted sample. */
  seed?: number;
}

export function detectorsOf(scored: Scored, scannedKm: ScoreOptions['scannedKm']): Detector[] {
  return DETECTORS.filter(
    (detector) => scannedKm[agentOf(detector)] > 0 && [detector, agentOf(detector), 'any'].includes(scored),
  );
}

/** A union has flagged a stretch once any member has, but has cleared it only when all have. */
export function outcomeOf({ flaggedBy, sight }: Sighted, detectors: readonly Detector[], truth: Truth): Outcome {
  const isFlagged = flaggedBy.some((detector) => sight[detector] === 'whole' && detectors.includes(detector));
  if (!isFlagged) {
    if (detectors.length === 0 || detectors.some((detector) => sight[detector] === 'unseen')) return 'unseen';
    if (detectors.some((detector) => sight[detector] === 'after-removal')) return 'afterRemoval';
  }
  if (truth.verdict === 'unknown') return 'undecided';
  if (truth.verdict === 'blocked') return isFlagged ? 'truePositives' : 'falseNegatives';
  return isFlagged ? 'falsePositives' : 'trueNegatives';
}

/** For each stratum, what each of its stretches adds to the count and to the total. */
type Strata = { count: number; total: number }[][];

function resampleWithin(strata: Strata, seed: number, value: number): Rate['interval'] {
  const random = randomStream(seed, 'bootstrap', 'scoreboard');
  return percentileInterval(
    bootstrap(0, random, () => {
      let [count, total] = [0, 0];
      for (const members of strata) {
        for (let i = 0; i < members.length; i++) {
          const drawn = members[randomIndex(random, members.length)];
          count += drawn.count;
          total += drawn.total;
        }
      }
      return divide(count, total) ?? value;
    }),
  );
}

function weightedRate(share: Share, outcomes: readonly Outcome[], truths: readonly Truth[], seed: number): Rate {
  const [hit, miss] = SHARES[share];
  const weighted = truths.map(({ weight = 1, stratum = weight }, i) => ({
    stratum,
    count: outcomes[i] === hit ? weight : 0,
    total: outcomes[i] === hit || outcomes[i] === miss ? weight : 0,
  }));
  const strata = [...groupBy(weighted, ({ stratum }) => stratum).values()];
  const members = strata.flat();
  const [count, total] = [sum(members.map((one) => one.count)), sum(members.map((one) => one.total))];
  const value = divide(count, total);
  if (value === null) return { value, count, total, interval: null, method: null };
  const interval = resampleWithin(strata, seed, value);
  if (interval && interval[0] < interval[1]) return { value, count, total, interval, method: 'bootstrap' };
  // Every resample is alike, so Wilson's interval stands in, at Kish's effective sample size.
  const size = (total * total) / sum(members.map((one) => one.total * one.total));
  return { value, count, total, interval: wilsonInterval(value * size, size), method: 'wilson' };
}

function plainRate(share: Share, counts: Record<Outcome, number>): Rate {
  const [count, rest] = SHARES[share].map((cell) => counts[cell]);
  return wilsonRate(count, count + rest);
}

/** A stretch that `truthOf` does not know, such as one outside a sample, is left out altogether. */
export function scoreDetectors<Item extends Sighted>(
  stretches: readonly Item[],
  truthOf: (stretch: Item) => Truth | undefined,
  { scannedKm, seed = 0 }: ScoreOptions,
): Scoreboard {
  const known = stretches.flatMap((stretch) => {
    const truth = truthOf(stretch);
    return truth ? { stretch, truth } : [];
  });
  const truths = known.map(({ truth }) => truth);
  const isWeighted = truths.some(({ weight = 1 }) => weight !== 1);

  function score(scored: Scored): Score {
    const detectors = detectorsOf(scored, scannedKm);
    const outcomes = known.map(({ stretch, truth }) => outcomeOf(stretch, detectors, truth));
    const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
    for (const outcome of outcomes) counts[outcome]++;
    const rates = Object.fromEntries(
      SHARE_NAMES.map((share) => [
        share,
        isWeighted ? weightedRate(share, outcomes, truths, seed) : plainRate(share, counts),
      ]),
    ) as Record<Share, Rate>;
    const km = Math.max(0, ...detectors.map((detector) => scannedKm[agentOf(detector)]));
    return { ...counts, ...rates, falseAlarmsPerKm: divide(rates.falseAlarmShare.count, km), km };
  }

  return Object.fromEntries(SCORED.map((scored) => [scored, score(scored)])) as Scoreboard;
}
