// The `scenery` section of a session's summary.
import type { Spread } from '../../analysis/distribution';
import { divide, entropy, sum } from '../../analysis/statistics';
import type { Inspector } from '../inspector/inspector';
import { meanInUse } from '../inspector/ledger';

interface ItemSummary {
  name: string;
  copies: number;
  picks: number;
  /** Shares of all picks. */
  requestedShare: number | null;
  realisedShare: number | null;
  meanInUse: number;
  peakInUse: number;
  starvedPicks: number;
}

export interface ScenerySummary {
  poolSize: number;
  lanes: number;
  placements: number;
  overlaps: number;
  cooldownViolations: number;
  starvedPicks: number;
  misfits: number;
  poolFaults: number;
  peakOccupancy: number | null;
  meanOccupancy: number | null;
  mixError: number | null;
  entropy: number | null;
  repeatDistance: number | null;
  repeats: Spread | null;
  areaChanges: number;
  secondsToShow: number | null;
  /** The digest of the scenery's events only. */
  digest: string | null;
}

export function summariseItems({ ledger: { items }, totals }: Inspector): ItemSummary[] {
  const picks = sum(items.map((item) => item.picks));
  return items.map((item) => ({
    name: item.name,
    copies: item.copies,
    picks: item.picks,
    requestedShare: divide(item.requested, picks),
    realisedShare: divide(item.picks, picks),
    meanInUse: meanInUse(item, totals.tick),
    peakInUse: item.peakInUse,
    starvedPicks: item.starved,
  }));
}

export function summariseScenery(inspector: Inspector): ScenerySummary {
  const { ledger, findings, totals } = inspector;
  const items = summariseItems(inspector);
  const placed = ledger.meshes.map((mesh) => mesh.placements);
  const [poolSize, placements] = [sum(items.map((item) => item.copies)), sum(placed)];
  const peaks = items.flatMap(({ peakInUse, copies }) => divide(peakInUse, copies) ?? []);
  const misplacedPicks = sum(ledger.items.map(({ picks, requested }) => Math.abs(picks - requested))) / 2;
  const changes = inspector.areaChanges.filter(({ trigger }) => trigger !== 'fill');
  const lags = changes.flatMap((change) => change.secondsToShow ?? []);
  const repeats = ledger.repeats.spread();
  return {
    poolSize,
    lanes: ledger.lanes.size,
    placements,
    overlaps: findings.counts.overlap,
    cooldownViolations: findings.counts.cooldown,
    starvedPicks: totals.starvedPicks,
    misfits: findings.counts.misfit,
    poolFaults: findings.counts.pool,
    peakOccupancy: peaks.length > 0 ? Math.max(...peaks) : null,
    meanOccupancy: divide(sum(items.map((item) => item.meanInUse)), poolSize),
    mixError: divide(misplacedPicks, sum(items.map((item) => item.picks))),
    entropy: placements > 0 ? entropy(placed) / Math.LN2 : null,
    repeatDistance: repeats?.p50 ?? null,
    repeats,
    areaChanges: changes.length,
    secondsToShow: divide(sum(lags), lags.length),
    digest: totals.digest,
  };
}
