// Scores each detector, each agent and their union against any source of truth: the oracle, or people's labels.
import { divide, type Rate, wilsonRate } from '../../../analysis/statistics';
import { stratifiedShare } from '../../../analysis/stratified';
import { groupBy } from '../../../group-by';
import { AGENTS, type Agent, DETECTORS, type Detector } from '../../model/events';
import { agentOf } from '../tallies/counts';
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

interface Sampled {
  stretch: Sighted;
  truth: Truth;
  outcome: Outcome;
}

/** `isUnion` is set for the union of every detector at work, which clears no stretch that any of them flagged. */
function weightedRate(share: Share, sample: readonly Sampled[], isUnion: boolean): Rate {
  const strata = [...groupBy(sample, ({ truth }) => truth.stratum ?? truth.weight ?? 1).values()].map((members) => {
    const flagged = members.filter(({ stretch }) => stretch.flaggedBy.length > 0).length;
    const [hits, misses] = SHARES[share].map((cell) => {
      const isPossible = cell.endsWith('Positives') ? flagged > 0 : !isUnion || flagged < members.length;
      return isPossible ? members.filter(({ outcome }) => outcome === cell).length : null;
    });
    return { size: members.length, weight: members[0].truth.weight ?? 1, hits, misses };
  });
  return stratifiedShare(strata);
}

function plainRate(share: Share, counts: Record<Outcome, number>): Rate {
  const [count, rest] = SHARES[share].map((cell) => counts[cell]);
  return wilsonRate(count, count + rest);
}

/** A stretch that `truthOf` does not know, such as one outside a sample, is left out altogether. */
export function scoreDetectors<Item extends Sighted>(
  stretches: readonly Item[],
  truthOf: (stretch: Item) => Truth | undefined,
  { scannedKm }: ScoreOptions,
): Scoreboard {
  const known = stretches.flatMap((stretch) => {
    const truth = truthOf(stretch);
    return truth ? { stretch, truth } : [];
  });
  const isWeighted = known.some(({ truth: { weight = 1 } }) => weight !== 1);

  function score(scored: Scored): Score {
    const detectors = detectorsOf(scored, scannedKm);
    const isUnion = detectors.length === detectorsOf('any', scannedKm).length;
    const sample = known.map((one) => ({ ...one, outcome: outcomeOf(one.stretch, detectors, one.truth) }));
    const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
    for (const { outcome } of sample) counts[outcome]++;
    const rates = Object.fromEntries(
      SHARE_NAMES.map((share) => [share, isWeighted ? weightedRate(share, sample, isUnion) : plainRate(share, counts)]),
    ) as Record<Share, Rate>;
    const km = Math.max(0, ...detectors.map((detector) => scannedKm[agentOf(detector)]));
    return { ...counts, ...rates, falseAlarmsPerKm: divide(rates.falseAlarmShare.count, km), km };
  }

  return Object.fromEntries(SCORED.map((scored) => [scored, score(scored)])) as Scoreboard;
}
