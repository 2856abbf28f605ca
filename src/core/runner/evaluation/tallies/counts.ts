// The counts kept for each tile, each theme and the whole track, and the metrics as ratios of them.
import type { Ratio } from '../../../analysis/clustered';
import type { Agent, PaperDetector } from '../../model/events';
import { PAPER_DETECTORS } from '../../model/events';

/** A segment's state is a bit mask: which agents scanned it, and which detectors flagged it. */
export const SCANNED: Record<Agent, number> = { aerial: 1, ground: 2 };
export const FLAGGED = Object.fromEntries(PAPER_DETECTORS.map((name, i) => [name, 4 << i])) as Record<
  PaperDetector,
  number
>;

/** An agent's block rate counts its rays and overlap box, but not the navmesh. */
export const BLOCKED: Record<Agent, number> = {
  aerial: FLAGGED['aerial-rays'] | FLAGGED['aerial-overlap'],
  ground: FLAGGED['ground-rays'] | FLAGGED['ground-overlap'],
};
const BOTH_SCANNED = SCANNED.aerial | SCANNED.ground;

export interface Counts {
  /** How many segments are in each state. */
  segments: Map<number, number>;
  /** The lead-in tile is not counted. */
  tiles: number;
  placed: number;
  removed: number;
  /** Placed by the spawner, and asked of it. */
  spawned: number;
  requested: number;
  /** On tiles that the aerial agent has finished. */
  finishedPlaced: number;
  finishedRemoved: number;
}

export function noCounts(): Counts {
  return {
    segments: new Map(),
    tiles: 0,
    placed: 0,
    removed: 0,
    spawned: 0,
    requested: 0,
    finishedPlaced: 0,
    finishedRemoved: 0,
  };
}

/** Segments that have all the bits of `scanned`, and one of the bits of each of `flags`. */
export function countSegments({ segments }: Counts, scanned: number, ...flags: number[]): number {
  let total = 0;
  for (const [state, count] of segments) {
    if ((state & scanned) === scanned && flags.every((bits) => state & bits)) total += count;
  }
  return total;
}

export function flagRatio(agent: Agent, flags: number): Ratio<Counts> {
  return {
    count: (counts) => countSegments(counts, SCANNED[agent], flags),
    total: (counts) => countSegments(counts, SCANNED[agent]),
  };
}

/** Segments with both `a` and `b` ÷ those with either, among those that have `scanned`. */
export function jaccardRatio(scanned: number, a: number, b: number): Ratio<Counts> {
  return {
    count: (counts) => countSegments(counts, scanned, a, b),
    total: (counts) => countSegments(counts, scanned, a | b),
  };
}

export const RATIOS = {
  removalRate: { count: (counts) => counts.finishedRemoved, total: (counts) => counts.finishedPlaced },
  spawnYield: { count: (counts) => counts.spawned, total: (counts) => counts.requested },
  objectsPerTile: { count: (counts) => counts.placed, total: (counts) => counts.tiles, unbounded: true },
  agentJaccard: jaccardRatio(BOTH_SCANNED, BLOCKED.aerial, BLOCKED.ground),
  coverageOverlap: jaccardRatio(0, SCANNED.aerial, SCANNED.ground),
} satisfies Record<string, Ratio<Counts>>;
