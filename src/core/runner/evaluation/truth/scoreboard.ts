// Scores each detector, each agent and their union against any source of truth: the oracle, or people's labels.
import { divide, type Rate, sum, wilsonRate } from '../../../analysis/statistics';
import { stratifiedShare } from '../../../analysis/stratified';
import { groupBy } from '../../../group-by';
import { clamp, roundToMilli } from '../../../math/portable';
import { agentOf } from '../../detectors/list';
import { AGENTS, type Agent, PAPER_DETECTORS, type PaperDetector } from '../../model/events';
import type { Interval } from '../../model/geometry';
import type { Stretch } from '../../model/stretches';
import type { Scope } from '../../oracle/verdict';
import { type StretchFlags, wasScanned } from './flags';

/** The rows that every scoreboard has. An agent's row is the union of its detectors, and `any` that of all five. */
export const PAPER_ROWS = [...PAPER_DETECTORS, ...AGENTS, 'any'] as const;
type PaperRow = (typeof PAPER_ROWS)[number];

export function isPaperRow(name: string): name is PaperRow {
  return PAPER_ROWS.includes(name as PaperRow);
}

export interface Truth {
  verdict: 'blocked' | 'passable' | 'unknown';
  /** How many stretches this one represents: 1 ÷ its stratum's sampling fraction. By default 1. */
  weight?: number;
  /** What it was sampled from. By default, stretches of one weight are one stratum. */
  stratum?: string;
}

const CELLS = ['truePositives', 'falsePositives', 'falseNegatives', 'trueNegatives'] as const;
/** Left out of every rate. The first that applies is counted. */
const EXCLUDED = ['unseen', 'afterRemoval', 'undecided'] as const;
type Cell = (typeof CELLS)[number];
export type Outcome = Cell | (typeof EXCLUDED)[number];
export const OUTCOMES: readonly Outcome[] = [...CELLS, ...EXCLUDED];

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

/** The paper's rows, then one for each added detector. */
export type Scoreboard = Record<PaperRow, Score> & Record<string, Score>;

/** Kilometres of track examined. */
export interface Coverage {
  /** By each agent. One that scanned nothing is left out of the unions. */
  scannedKm: Record<Agent, number>;
  /** By each added detector. One that is absent here has no row. */
  detectorKm: Record<string, number>;
}

/** The km of `span`, less the track that leads up to and through each stretch without an answer. */
export function answeredKm<Item extends { stretch: Stretch }>(
  stretches: readonly Item[],
  isAnswered: (item: Item) => boolean,
  [from, to]: Interval,
): number {
  const endOf = (i: number): number =>
    i < 0 ? from : i === stretches.length - 1 ? to : clamp(stretches[i].stretch.zEnd, from, to);
  const unanswered = sum(stretches.map((item, i) => (isAnswered(item) ? 0 : endOf(i) - endOf(i - 1))));
  return roundToMilli(to - from - unanswered) / 1000;
}

export function membersOf(row: string, { scannedKm }: Coverage): PaperDetector[] {
  return PAPER_DETECTORS.filter((name) => scannedKm[agentOf(name)] > 0 && [name, agentOf(name), 'any'].includes(row));
}

/** A union has flagged a stretch once any member has, but has cleared it only when all have. */
export function unionOutcome(
  { flaggedBy, sight }: StretchFlags,
  members: readonly PaperDetector[],
  truth: Truth,
): Outcome {
  if (flaggedBy.some((name) => sight[name] === 'whole' && members.includes(name))) return outcomeOf(true, truth);
  if (members.length === 0 || members.some((name) => sight[name] === 'unseen')) return 'unseen';
  return members.some((name) => sight[name] === 'after-removal') ? 'afterRemoval' : outcomeOf(false, truth);
}

/** An added detector is scored only as far as the agents came, so that the rows can be compared. With no agent, it has no such limit. */
export function rowOutcome(
  row: string,
  stretch: StretchFlags,
  truth: Truth,
  scope: Scope,
  coverage: Coverage,
): Outcome {
  if (isPaperRow(row)) return unionOutcome(stretch, membersOf(row, coverage), truth);
  const isInRange = wasScanned(stretch) || AGENTS.every((agent) => coverage.scannedKm[agent] === 0);
  return outcomeOf(isInRange ? stretch.flags[row]?.[scope] : undefined, truth);
}

/** `isFlagged` is undefined if the detector gave no answer. */
function outcomeOf(isFlagged: boolean | undefined, truth: Truth): Outcome {
  if (isFlagged === undefined) return 'unseen';
  if (truth.verdict === 'unknown') return 'undecided';
  if (truth.verdict === 'blocked') return isFlagged ? 'truePositives' : 'falseNegatives';
  return isFlagged ? 'falsePositives' : 'trueNegatives';
}

interface Sampled {
  stretch: StretchFlags;
  truth: Truth;
  outcome: Outcome;
}

/**
 * Strata are defined by the paper's five, so some cells are empty by construction and add no uncertainty:
 * none of the five flags an unflagged stretch, and the union of them all clears no flagged one.
 */
function weightedRate(share: Share, sample: readonly Sampled[], row: 'added' | 'union' | 'member'): Rate {
  const strata = [...groupBy(sample, ({ truth }) => truth.stratum ?? truth.weight ?? 1).values()].map((members) => {
    const flagged = members.filter(({ stretch }) => stretch.flaggedBy.length > 0).length;
    const [hits, misses] = SHARES[share].map((cell) => {
      const isPossible = cell.endsWith('Positives')
        ? row === 'added' || flagged > 0
        : row !== 'union' || flagged < members.length;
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
export function scoreDetectors<Item extends StretchFlags>(
  stretches: readonly Item[],
  truthOf: (stretch: Item) => Truth | undefined,
  scope: Scope,
  coverage: Coverage,
): Scoreboard {
  const known = stretches.flatMap((stretch) => {
    const truth = truthOf(stretch);
    return truth ? { stretch, truth } : [];
  });
  const isWeighted = known.some(({ truth: { weight = 1 } }) => weight !== 1);

  function score(name: string): Score {
    const members = membersOf(name, coverage);
    const row = !isPaperRow(name) ? 'added' : members.length === membersOf('any', coverage).length ? 'union' : 'member';
    const sample = known.map(({ stretch, truth }) => ({
      stretch,
      truth,
      outcome: rowOutcome(name, stretch, truth, scope, coverage),
    }));
    const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
    for (const { outcome } of sample) counts[outcome]++;
    const rates = Object.fromEntries(
      SHARE_NAMES.map((share) => [share, isWeighted ? weightedRate(share, sample, row) : plainRate(share, counts)]),
    ) as Record<Share, Rate>;
    const km =
      row === 'added'
        ? coverage.detectorKm[name]
        : Math.max(0, ...members.map((member) => coverage.scannedKm[agentOf(member)]));
    return { ...counts, ...rates, falseAlarmsPerKm: divide(rates.falseAlarmShare.count, km), km };
  }

  const names = [...PAPER_ROWS, ...Object.keys(coverage.detectorKm)];
  return Object.fromEntries(names.map((name) => [name, score(name)])) as Scoreboard;
}
