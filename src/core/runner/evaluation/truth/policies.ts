// Counts what each removal policy removed, and the blockages that it left.
import { groupBy } from '../../../group-by';
import { segmentsOver } from './flags';
import type { GroundTruth } from './ground-truth';
import { type RemovalPolicy, type StretchResult, verdictAfterRemoval, verdictOf } from './stretch-result';

/** Metres. A player stopped by a stretch's first obstacle stands a radius and at most this much short of it. */
const ARRIVAL_MARGIN = 0.5;

/** Verdicts are the corridor's, since removal tries to clear only that. */
export interface PolicySummary {
  policy: RemovalPolicy;
  objectsRemoved: number;
  /** Of those, from stretches that were passable as generated. */
  removedNeedlessly: number;
  /** The stretches that the player reached. The counts below are subsets of these. */
  stretches: number;
  /** Impassable as generated. */
  trueBlockages: number;
  /** Of those, by the verdict after the removals: passable, impassable, or neither. */
  opened: number;
  reachedPlayer: number;
  undecided: number;
  /** Passable as generated and impassable after the removals, as when a stepping stone is taken. */
  closed: number;
}

const COUNT_FOR_VERDICT = {
  passable: 'opened',
  impassable: 'reachedPlayer',
  undecided: 'undecided',
  pending: 'undecided',
} as const;

/** The policy of its first removal, or else the one in force when the aerial agent reached it. */
export function policyOf({ removed, stretch, config }: StretchResult, { order }: GroundTruth): RemovalPolicy {
  const [segment] = segmentsOver([stretch.zStart, stretch.zEnd], config.scanner.segmentLength);
  return removed.at(0)?.policy ?? order.policyAt(segment);
}

export function wasReached({ stretch, config }: StretchResult, { order }: GroundTruth): boolean {
  return order.farthestPlayerZ + config.player.radius + ARRIVAL_MARGIN >= stretch.zStart;
}

export function summarisePolicies(truth: GroundTruth): PolicySummary[] {
  const rows = new Map<RemovalPolicy, PolicySummary>();
  function rowOf(policy: RemovalPolicy): PolicySummary {
    const row = rows.get(policy) ?? {
      policy,
      objectsRemoved: 0,
      removedNeedlessly: 0,
      stretches: 0,
      trueBlockages: 0,
      opened: 0,
      reachedPlayer: 0,
      undecided: 0,
      closed: 0,
    };
    rows.set(policy, row);
    return row;
  }

  for (const { policy, objects } of truth.order.removals) rowOf(policy).objectsRemoved += objects.length;
  // An object that lies across a cut is counted once, and only if all of its stretches were passable.
  const losses = truth.stretches().flatMap((finding) => finding.removed.map((loss) => ({ ...loss, finding })));
  for (const same of groupBy(losses, ({ object }) => object).values()) {
    if (same.every(({ finding }) => verdictOf(finding, 'corridor') === 'passable'))
      rowOf(same[0].policy).removedNeedlessly++;
  }
  for (const finding of truth.stretches()) {
    const [before, after] = [verdictOf(finding, 'corridor'), verdictAfterRemoval(finding)];
    if (!wasReached(finding, truth)) continue;
    const row = rowOf(policyOf(finding, truth));
    row.stretches++;
    if (before === 'passable' && after === 'impassable') row.closed++;
    if (before !== 'impassable') continue;
    row.trueBlockages++;
    row[COUNT_FOR_VERDICT[after]]++;
  }
  return [...rows.values()];
}
